package build

import (
	"context"
	"errors"

	"catacomb/internal/store"
)

const faultsListed = 20

// Faults returns the last error of each script that has failed for players.
func (w *Workshop) Faults(ctx context.Context, who Builder, name string) ([]string, error) {
	row, err := w.find(ctx, who, name)
	if err != nil {
		return nil, err
	}
	return w.db().Faults(ctx, row.ID, faultsListed)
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
		for _, m := range w.membersOf(ctx, row) {
			w.tell(ctx, m.Name, "In "+name+": "+words)
		}
	}
	return err
}
