package build

import (
	"context"

	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// tell sends a notice to a hero. The notice is lost if the hero is not online.
func (s *Service) tell(ctx context.Context, hero, words string) {
	_, _ = s.World.Ask(ctx, wire.Query{Op: wire.Tell, Name: hero, Message: wire.ForActor(wire.Notice{Words: words})})
}

// membersOf returns the builders to notify of something that is already done. An error is only logged, since it cannot
// undo that.
func (s *Service) membersOf(ctx context.Context, row store.Draft) []store.Member {
	members, err := s.db().Members(ctx, row.ID)
	if err != nil {
		s.Log.Error("cannot find a realm's builders to tell them", "realm", row.Name, "error", err)
	}
	return members
}

// tellOfAdminDecision tells each builder and also sends them mail, since a builder who is offline would otherwise never hear.
func (s *Service) tellOfAdminDecision(ctx context.Context, members []store.Member, words string) {
	for _, m := range members {
		if err := s.db().SendAdminMail(ctx, m.ID, words); err != nil {
			s.Log.Error("cannot leave a builder a letter", "hero", m.Name, "error", err)
		}
		s.tell(ctx, m.Name, words)
	}
}
