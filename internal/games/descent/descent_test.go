package descent

import (
	"slices"
	"strings"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/game/gametest"
	"catacomb/internal/game/noun"
)

func TestMain(m *testing.M) {
	game.Register(Game)
	m.Run()
}

func roomAt(s *gametest.Stage, room string) *roomState {
	at := rulesOf(s.Zone).Rooms.at(s.Zone, s.Room(room).ID)
	at.Dice = game.Dice(s.Room(room).Number)
	return at
}

var directives = []gametest.Directive{
	gametest.On(`descent seed (\d+)`, func(s *gametest.Stage, a gametest.Args) { s.Open(game.Spec{Kind: Kind}, a.Num(1)) }),
	gametest.On(`empty floor (\d)`, func(s *gametest.Stage, a gametest.Args) {
		s.Open(game.Spec{Kind: Kind}, 1)
		r := rulesOf(s.Zone)
		r.generateFloor(s.Zone, a.Num(1))
		clear(r.Rooms[:len(r.Rooms)-1])
		if r.floorPlan().Boss == "" {
			clear(r.Rooms)
		}
	}),
	gametest.On(`(\w+) joins as a (\w+)`, func(s *gametest.Stage, a gametest.Args) {
		loadout := &game.CallingChoice{WantedCalling: a[2], Unlocks: a[2:]}
		s.Zone.Step(s.Now, game.Input{Kind: game.Enter, Hero: s.ID(a[1]), Text: a[1], CallingChoice: loadout})
	}),
	gametest.On(`lair at (\S+) of (.+)`, func(s *gametest.Stage, a gametest.Args) { roomAt(s, a[1]).Pack = strings.Fields(a[2]) }),
	gametest.On(`(shrine|pedlar|trap) at (\S+)`, func(s *gametest.Stage, a gametest.Args) {
		_ = roomAt(s, a[2]).Feature.UnmarshalText([]byte(a[1])) // The pattern admits only valid marks.
	}),
	gametest.On(`gold (\d+) at (\S+)`, func(s *gametest.Stage, a gametest.Args) { roomAt(s, a[2]).Gold = a.Num(1) }),
	gametest.On(`item (\S+) at (\S+)`, func(s *gametest.Stage, a gametest.Args) { roomAt(s, a[2]).Item = a[1] }),
	gametest.On(`ghost of (\w+) with (\S+) at (\S+)`, func(s *gametest.Stage, a gametest.Args) {
		at := roomAt(s, a[3])
		at.Pack = []string{ghostKind}
		at.Ghost = &ghost{Hero: 99, Name: a[1], Item: a[2]}
		at.Item = a[2]
	}),
	gametest.On(`(\w+) wears (\S+)`, func(s *gametest.Stage, a gametest.Args) { s.Hero(a[1]).Wear(game.Thing{Kind: a[2]}) }),
	gametest.On(`(\w+) carries (.+)`, func(s *gametest.Stage, a gametest.Args) {
		h := s.Hero(a[1])
		h.Pack = nil
		for id := range strings.FieldsSeq(a[2]) {
			h.Pack = append(h.Pack, game.Thing{Kind: id})
		}
	}),
	gametest.On(`monster (\d) has (\d+) health`, func(s *gametest.Stage, a gametest.Args) {
		s.Zone.Monsters.Target(a.Num(1)).Health = a.Num(2)
	}),
}

func TestTranscripts(t *testing.T) {
	gametest.Transcripts(t, func() []gametest.Directive { return directives })
}

func TestThePlanAndTheCatalogAgree(t *testing.T) {
	unused := make(map[string]bool)
	for id := range catalog.Monsters {
		unused[id] = id != ghostKind
	}
	for i, f := range floors {
		if (f.Boss != "") != (i%3 == 2) {
			t.Errorf("floor %d has the boss %q", i+1, f.Boss)
		}
		kinds := slices.Concat(slices.Concat(f.Packs...), f.Keepers, []string{ghostKind})
		if f.Boss != "" {
			kinds = append(kinds, f.Boss, catalog.Monsters[f.Boss].Calls)
		}
		for _, id := range kinds {
			if kind := catalog.Monsters[id]; kind == nil || !slices.Contains(f.depth.Smells, kind.Smell) {
				t.Errorf("floor %d cannot tell of %s: %+v", i+1, id, kind)
			}
			unused[id] = false
		}
	}
	for id, is := range unused {
		if is {
			t.Errorf("%s is on no floor", id)
		}
	}
}

func TestEverythingSaysWhatItDoes(t *testing.T) {
	said := make(map[string]string)
	for _, item := range catalog.AllItems {
		said[item.ID] = item.Summary
	}
	for _, skill := range catalog.Rules.Skills.All {
		if skill.User == ruleset.Learners {
			said[skill.ID] = skill.Does
		}
	}
	for id, does := range said {
		if does == "" || strings.Contains(does, "%!") || strings.Contains(does, "\n") {
			t.Errorf("%s: %q", id, does)
		}
	}
}

// Every name that a button sends must pick out its own item, whatever else the hero has.
func TestNoItemHidesBehindAnother(t *testing.T) {
	name := func(item *content.Item) (string, string) {
		return content.WithoutArticle(item.Name), content.WithoutArticle(item.Name)
	}
	for _, item := range catalog.AllItems {
		if got := noun.Match(noun.Parse(content.WithoutArticle(item.Name)), catalog.AllItems, name); len(got) == 0 || got[0] != item {
			t.Errorf("%s names %v", item.Name, got)
		}
	}
}

func TestGhostsChangeNothingElseAndNeverHauntThemselves(t *testing.T) {
	fallen := []game.Run{{Hero: 7, Name: "Old Tom", Floor: 1, Keepsake: "spade"}}
	haunted := 0
	for seed := range int64(40) {
		open := func(fallen []game.Run, hero game.HeroID) roomStates {
			z := game.New(game.ZoneConfig{Spec: game.Spec{Kind: Kind}, Seed: seed, Fallen: fallen})
			z.Step(0, game.Input{Kind: game.Enter, Hero: hero, Text: "Ann"})
			return rulesOf(z).Rooms
		}
		plain, own := open(nil, 1), open(fallen, 7)
		for i, s := range open(fallen, 1) {
			if s.Ghost != nil && s.Ghost.Name == "Old Tom" && s.Item == "spade" && plain[i].Pack == nil && plain[i].Item == "" {
				haunted++
			} else if !slices.Equal(s.Pack, plain[i].Pack) || s.Item != plain[i].Item || s.Gold != plain[i].Gold || s.Dice != plain[i].Dice {
				t.Errorf("seed %d, room %d: %+v, and with no ghosts %+v", seed, i, s, plain[i])
			}
			if own[i].Ghost != nil {
				t.Errorf("seed %d: a hero meets their own ghost", seed)
			}
		}
	}
	if haunted == 0 || haunted == 40 {
		t.Errorf("%d of 40 floors are haunted", haunted)
	}
}

func TestOnlyADeathBelowTheFirstBossEarnsSalvage(t *testing.T) {
	for _, want := range []struct {
		floor    int
		outcome  game.Outcome
		practice bool
		salvage  int
	}{{3, game.Died, false, 0}, {4, game.Died, false, 30}, {9, game.Died, false, 180}, {9, game.Left, false, 0}, {9, game.Died, true, 0}} {
		z := game.New(game.ZoneConfig{Spec: game.Spec{Kind: Daily, Practice: want.practice}})
		z.Step(0, game.Input{Kind: game.Enter, Hero: 1, Text: "Ann"})
		rulesOf(z).Floor = want.floor
		run := game.Run{Spec: z.Spec, Outcome: want.outcome}
		z.Rules.Record(z, z.Hero(1), &run)
		if run.Salvage != want.salvage {
			t.Errorf("%+v: got %d", want, run.Salvage)
		}
	}
}
