package catacomb

import (
	"catacomb/internal/game"
)

// graveLifetime is how long heroes can see a grave.
const graveLifetime = game.Day

// addGrave marks the room in which a run ended. Only the latest game.MaxFallen graves are kept.
func (r *rules) addGrave(run game.Run) {
	grave := Grave{Hero: run.Name, Killer: run.Killer, Room: run.Room, Gold: run.Lost, Dug: run.Ended}
	excess := max(0, len(r.Graves)+1-game.MaxFallen)
	r.Graves = append(r.Graves[excess:], grave)
}

func (r *rules) showGraves(z *game.Zone, h *game.Hero) {
	for _, grave := range r.Graves {
		if grave.Room == h.Room && z.Now-grave.Dug < graveLifetime {
			z.Show(h, grave)
		}
	}
}
