package build

import (
	"context"

	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// tell reaches a hero only if they are online.
func (s *Workshop) tell(ctx context.Context, hero, words string) {
	_, _ = s.World.Ask(ctx, wire.Query{Op: wire.Tell, Name: hero, Message: wire.ForActor(wire.Notice{Words: words})})
}

// membersOf returns those who are to hear of something that stands whether they hear of it or not.
func (s *Workshop) membersOf(ctx context.Context, row store.Draft) []store.Member {
	members, err := s.db().Members(ctx, row.ID)
	if err != nil {
		s.Log.Error("cannot find a realm's builders to tell them", "realm", row.Name, "error", err)
	}
	return members
}

// tellOfAdminDecision also leaves each builder a letter, since one who is away, or whose link has died, would never hear.
func (s *Workshop) tellOfAdminDecision(ctx context.Context, members []store.Member, words string) {
	for _, m := range members {
		if err := s.db().PostRuling(ctx, m.ID, words); err != nil {
			s.Log.Error("cannot leave a builder a letter", "hero", m.Name, "error", err)
		}
		s.tell(ctx, m.Name, words)
	}
}
