package build

import (
	"context"

	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// tell reaches a hero only if they are online.
func (w *Workshop) tell(ctx context.Context, hero, words string) {
	_, _ = w.World.Ask(ctx, wire.Query{Op: wire.Tell, Name: hero, Message: wire.ForActor(wire.Notice{Words: words})})
}

// membersOf returns those who are to hear of something that stands whether they hear of it or not.
func (w *Workshop) membersOf(ctx context.Context, row store.Draft) []store.Member {
	members, err := w.db().Members(ctx, row.ID)
	if err != nil {
		w.Log.Error("cannot find a realm's builders to tell them", "realm", row.Name, "error", err)
	}
	return members
}

// tellOfAdminDecision also leaves each builder a letter, since one who is away, or whose link has died, would never hear.
func (w *Workshop) tellOfAdminDecision(ctx context.Context, members []store.Member, words string) {
	for _, m := range members {
		if err := w.db().PostRuling(ctx, m.ID, words); err != nil {
			w.Log.Error("cannot leave a builder a letter", "hero", m.Name, "error", err)
		}
		w.tell(ctx, m.Name, words)
	}
}
