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
func (w *Workshop) ScriptErrors(ctx context.Context, who Builder, name string) ([]string, error) {
	row, err := w.findDraft(ctx, who, name)
	if err != nil {
		return nil, err
	}
	return w.db().Faults(ctx, row.ID, maxScriptErrorsListed)
}

// ReportFault keeps an error of a published script, and tells those of its builders who are online, unless it is no news.
func (w *Workshop) ReportFault(ctx context.Context, name, thing, words string) error {
	row, err := w.db().Named(ctx, name)
	if errors.Is(err, store.ErrNotFound) { // its home is a folder, and its builder reads the log
		return nil
	} else if err != nil {
		return err
	}
	isNews, err := w.db().NoteFault(ctx, row.ID, thing, words)
	if isNews {
		w.tellOfScriptError(ctx, row, "In "+name+": "+words)
	}
	return err
}

// tellOfScriptError counts as the owner's talk, since a script chooses the words of its own error and the owner chooses who hears them.
func (w *Workshop) tellOfScriptError(ctx context.Context, row store.Draft, words string) {
	members := w.membersOf(ctx, row)
	var owner Builder
	if i := slices.IndexFunc(members, func(m store.Member) bool { return m.ID == row.Owner }); i >= 0 {
		owner = Builder{ID: row.Owner, Name: members[i].Name}
	}
	for _, m := range members {
		listener, err := w.Store.HeroNamed(ctx, m.Name)
		if err == nil && (m.ID == owner.ID || w.checkPermission(ctx, owner, permit.Reach(listener)) == nil) {
			w.tell(ctx, m.Name, words)
		}
	}
}
