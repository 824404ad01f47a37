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
func (s *Service) ScriptErrors(ctx context.Context, who Builder, name string) ([]string, error) {
	row, err := s.findDraft(ctx, who, name)
	if err != nil {
		return nil, err
	}
	return s.db().ScriptErrors(ctx, row.ID, maxScriptErrorsListed)
}

// ReportScriptError stores an error of a published script. If the error is new, it also tells the realm's builders who are online.
func (s *Service) ReportScriptError(ctx context.Context, name, thing, words string) error {
	row, err := s.db().Named(ctx, name)
	// A realm that is not in the database was loaded from a folder, and its builder reads the log.
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	isNew, err := s.db().RecordScriptError(ctx, row.ID, thing, words)
	if isNew {
		s.tellOfScriptError(ctx, row, "In "+name+": "+words)
	}
	return err
}

// tellOfScriptError tells the builders whom the owner may talk to. A script chooses the words of its own error and the
// owner chooses the builders, so the notice could otherwise get round a mute.
func (s *Service) tellOfScriptError(ctx context.Context, row store.Draft, words string) {
	members := s.membersOf(ctx, row)
	var owner Builder
	if i := slices.IndexFunc(members, func(m store.Member) bool { return m.ID == row.Owner }); i >= 0 {
		owner = Builder{ID: row.Owner, Name: members[i].Name}
	}
	for _, m := range members {
		listener, err := s.Store.HeroNamed(ctx, m.Name)
		if err == nil && (m.ID == owner.ID || s.checkPermission(ctx, owner, permit.TalkTo(listener)) == nil) {
			s.tell(ctx, m.Name, words)
		}
	}
}
