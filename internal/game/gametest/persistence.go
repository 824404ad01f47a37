package gametest

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/entity"
)

// A character is the saved form of one hero, which a server would keep in its store.
type character struct {
	record  []byte
	seen    map[int32]bool
	history [][]byte
}

func (s *Stage) isPersistent() bool { return s.Zone != nil && s.Zone.Game().Persistence != nil }

func (s *Stage) persistence() *game.Persistence { return s.Zone.Spec.Game().Persistence }

// saveCharacter saves a hero's character, and reports whether it had changed.
func (s *Stage) saveCharacter(h *game.Hero) (isChanged bool) {
	record, seen := s.persistence().SaveCharacter(h, nil)
	encoded, err := json.Marshal(record)
	s.must(err)
	if s.characters == nil {
		s.characters = make(map[game.HeroID]*character)
	}
	if s.characters[h.ID] == nil {
		s.characters[h.ID] = &character{seen: make(map[int32]bool)}
	}
	c := s.characters[h.ID]
	isChanged = len(seen) > 0 || !bytes.Equal(encoded, c.record)
	c.record = encoded
	for _, room := range seen {
		c.seen[room] = true
	}
	return isChanged
}

// save does what the journal would after a step. It fails the test if the step changed a character without saying so.
func (s *Stage) save(result game.Result) {
	s.Helper()
	for _, h := range result.ChangedHeroes {
		s.saveCharacter(h)
	}
	for _, h := range s.Zone.Heroes {
		if !slices.Contains(result.ChangedHeroes, h) && s.saveCharacter(h) {
			s.Fatalf("%s was changed, and would not have been saved", h.Name)
		}
	}
	s.saveHistory(result.History)
	if s.Records == nil {
		s.Records = make(map[string][]byte)
	}
	for _, change := range s.persistence().TakeChanges(s.Zone) {
		encoded, err := json.Marshal(change.Record)
		s.must(err)
		s.Records[change.Key] = encoded
		if change.Record == nil {
			delete(s.Records, change.Key)
		}
	}
}

func (s *Stage) saveHistory(entries []game.HistoryEntry) {
	if s.holders == nil {
		s.holders = make(map[entity.ID]game.HeroID)
	}
	for _, e := range entries {
		encoded, err := json.Marshal(e.Record)
		s.must(err)
		s.characters[e.Hero].history = append(s.characters[e.Hero].history, encoded)
	}
	for id, e := range game.LastHolders(entries) {
		s.holders[id] = e.Hero
	}
	for _, id := range s.persistence().TakePassedOn(s.Zone) {
		delete(s.holders, id)
	}
}

// History returns the saved history of the hero with a name.
func (s *Stage) History(name string) *game.History {
	history := &game.History{HeldLast: make(map[entity.ID]bool)}
	for _, data := range s.characters[s.ID(name)].history {
		record, err := s.persistence().DecodeHistory(data)
		s.must(err)
		history.Records = append(history.Records, record)
	}
	for id, holder := range s.holders {
		history.HeldLast[id] = holder == s.ID(name)
	}
	return history
}

// RollBack rolls back the character of the hero whom a request names, who need not be in the zone.
func (s *Stage) RollBack(request game.RollbackRequest) *game.RollbackReport {
	request.Hero = s.ID(request.Name)
	in := game.Input{Kind: game.Rollback, Rollback: &request, Saved: s.savedCharacter(request.Hero), History: s.History(request.Name)}
	return s.Step(in).Rollback
}

func (s *Stage) savedCharacter(id game.HeroID) *game.SavedCharacter {
	c := s.characters[id]
	if c == nil {
		return nil
	}
	decoded, err := s.persistence().DecodeCharacter(c.record)
	s.must(err)
	return &game.SavedCharacter{Character: decoded, Seen: maps.Clone(c.seen)}
}

// Reopen replaces a zone that has Persistence with one that is loaded from its saved records, as after a restart. The
// new zone has no heroes.
func (s *Stage) Reopen(world *content.Layout) {
	state, err := s.persistence().DecodeState(s.Records)
	s.must(err)
	s.Zone = game.New(game.ZoneConfig{Spec: s.Zone.Spec, World: world, Seed: s.Zone.Seed, Pace: Pace, State: state})
}

// CopyCharacter gives this stage the saved character of a hero on another stage, so that the hero can enter as they were there.
func (s *Stage) CopyCharacter(from *Stage, name string) {
	original := from.characters[from.ID(name)]
	if s.characters == nil {
		s.characters = make(map[game.HeroID]*character)
	}
	s.characters[s.ID(name)] = &character{record: original.record, seen: maps.Clone(original.seen)}
}
