package gametest

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"catacomb/internal/game"
)

// A character is what a stage has saved of one hero in a Persistent zone, as a store would.
type character struct {
	record []byte
	seen   map[int32]bool
}

func (s *Stage) isPersistent() bool { return s.Zone != nil && s.Zone.Spec.Policy().Persistent }

// keep saves a hero's character, and reports whether it had changed.
func (s *Stage) keep(h *game.Hero) (changed bool) {
	record, seen := s.Zone.Spec.Game().Keeping.Character(s.Zone, h)
	encoded, err := json.Marshal(record)
	s.must(err)
	if s.characters == nil {
		s.characters = make(map[game.HeroID]*character)
	}
	if s.characters[h.ID] == nil {
		s.characters[h.ID] = &character{seen: make(map[int32]bool)}
	}
	c := s.characters[h.ID]
	changed, c.record = len(seen) > 0 || !bytes.Equal(encoded, c.record), encoded
	for _, room := range seen {
		c.seen[room] = true
	}
	return changed
}

// keepAltered also shows up any step that changed a character without saying so.
func (s *Stage) keepAltered(result game.Result) {
	s.Helper()
	for _, h := range result.Altered {
		s.keep(h)
	}
	for _, h := range s.Zone.Heroes {
		if !slices.Contains(result.Altered, h) && s.keep(h) {
			s.Fatalf("%s was changed, and would not have been saved", h.Name)
		}
	}
}

func (s *Stage) kept(id game.HeroID) *game.Kept {
	c := s.characters[id]
	if c == nil {
		return nil
	}
	kept := &game.Kept{Character: s.Zone.Spec.Game().Keeping.NewCharacter(), Seen: maps.Clone(c.seen)}
	s.must(json.Unmarshal(c.record, kept.Character))
	return kept
}

// Reopen replaces a Persistent zone with an empty one, as after a clean stop or a crash.
func (s *Stage) Reopen(cleanly bool) {
	z, keeping := s.Zone, s.Zone.Spec.Game().Keeping
	opening := game.Opening{Spec: z.Spec, World: z.Layout, Seed: z.Seed, Pace: Pace}
	if cleanly {
		encoded, err := json.Marshal(keeping.Fixtures(z))
		s.must(err)
		opening.Kept = keeping.NewFixtures()
		s.must(json.Unmarshal(encoded, opening.Kept))
	}
	s.Zone = game.New(opening)
}
