package build

import (
	"context"
	"errors"
	"slices"

	"catacomb/internal/login/permit"
	"catacomb/internal/store"
)

const maxScriptErrorsListed = 20

// ScriptErrors returns the last error of each script that has failed for players.
func (s *Workshop) ScriptErrors(ctx context.Context, who Builder, name string) ([]string, error) {
	row, err := s.findDraft(ctx, who, name)
	if err != nil {
		return nil, err
	}
	return s.db().Faults(ctx, row.ID, maxScriptErrorsListed)
}

// ReportFault keeps an error of a published script, and tells those of its builders who are online, unless it is no news.
func (s *Workshop) ReportFault(ctx context.Context, name, thing, words string) error {
	row, err := s.db().Named(ctx, name)
	if errors.Is(err, store.ErrNotFound) { // its home is a folder, and its builder reads the log
		return nil
	} else if err != nil {
		return err
	}
	isNews, err := s.db().NoteFault(ctx, row.ID, thing, words)
	if isNews {
		s.tellOfScriptError(ctx, row, "In "+name+": "+words)
	}
	return err
}

// tellOfScriptError counts as the owner's talk, since a script chooses the words of its own error and the owner chooses who hears them.
func (s *Workshop) tellOfScriptError(ctx context.Context, row store.Draft, words string) {
	members := s.membersOf(ctx, row)
	var owner Builder
	if i := slices.IndexFunc(members, func(m store.Member) bool { return m.ID == row.Owner }); i >= 0 {
		owner = Builder{ID: row.Owner, Name: members[i].Name}
	}
	for _, m := range members {
		listener, err := s.Store.HeroNamed(ctx, m.Name)
		if err == nil && (m.ID == owner.ID || s.checkPermission(ctx, owner, permit.Reach(listener)) == nil) {
			s.tell(ctx, m.Name, words)
		}
	}
}
