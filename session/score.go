package session

import (
	"fmt"

	"catacomb/internal/game"
)

// A tally is a hero's record so far.
type tally struct{ gold, runs, escapes, deaths int }

func (t *tally) add(run game.Run) {
	t.gold += run.Gold
	t.runs++
	switch run.Outcome {
	case game.Escaped:
		t.escapes++
	case game.Died:
		t.deaths++
	}
}

func (s *session) score(string) error {
	s.notify(fmt.Sprintf("%s, in %s\nCarried gold: %d\nBanked gold: %d\nRuns: %d, with %s and %s",
		s.hero.Name, s.place.Spec, s.place.Gold, s.tally.gold, s.tally.runs,
		game.Count(s.tally.escapes, "escape", "escapes"), game.Count(s.tally.deaths, "death", "deaths")))
	return nil
}
