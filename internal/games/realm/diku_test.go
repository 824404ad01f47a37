package realm

import (
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"catacomb/internal/content"
	"catacomb/internal/content/classic"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/roundtrip"
	builtin "catacomb/internal/content/native/rules"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/game/gametest"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
)

// weir loads a small world in Circle's format, which plays by the diku rules.
func weir(t testing.TB) *content.Layout {
	t.Helper()
	world, err := classic.Load("testdata/weir")
	if err != nil {
		t.Fatal(err)
	}
	return world.Layout
}

// masterSkills makes every check of a hero's present skills succeed.
func masterSkills(h *game.Hero) {
	for _, skill := range h.Skills() {
		h.Stats.Teach(skill, 200)
	}
}

func TestTheWeirIsTheSameAsRealmFiles(t *testing.T) {
	if err := roundtrip.Check(weir(t)); err != nil {
		t.Error(err)
	}
}

func TestTheClassesNeedTheirOwnExperience(t *testing.T) {
	for calling, want := range map[string][]int{
		"mage": {2500, 250_000, 3_750_000, 7_400_000}, "cleric": {1500, 450_000, 3_000_000, 6_400_000},
		"thief": {1250, 160_000, 3_500_000, 6_650_000}, "warrior": {2000, 500_000, 3_600_000, 7_400_000},
	} {
		totals := builtin.Classic(builtin.Diku).Callings.Get(calling).Thresholds
		if got := []int{totals[1], totals[9], totals[19], totals[29]}; !slices.Equal(got, want) {
			t.Errorf("a %s reaches levels 2, 10, 20 and 30 at %v, want %v", calling, got, want)
		}
	}
}

// The record was saved by the last release that played classic worlds by the default rules.
func TestACharacterFromBeforeTheDikuRulesOpensWhole(t *testing.T) {
	record, err := os.ReadFile("testdata/weir-lamplighter.json")
	if err != nil {
		t.Fatal(err)
	}
	layout := weir(t)
	for _, c := range []struct {
		old, calling, level string
		leastHealth         int
	}{{"lamplighter", "mage", "2", 12}, {"mourner", "cleric", "17", 80}, {"warden", "warrior", "40", 400}} {
		data := strings.NewReplacer("lamplighter", c.old, `"level":2`, `"level":`+c.level).Replace(string(record))
		decoded, err := state.DecodeCharacter([]byte(data))
		if err != nil {
			t.Fatal(err)
		}
		s := gametest.NewStage(t, open(layout, 1, gametest.Pace))
		saved := &game.SavedCharacter{Character: decoded, Seen: map[int32]bool{}}
		s.Send("Ann", game.Input{Kind: game.Enter, Text: "Ann", Saved: saved})
		h := s.Hero("Ann")
		told := "You were a " + c.old + ", and are now a " + c.calling + " of level " + c.level
		if !strings.Contains(s.Out.String(), told) || h.Calling != c.calling {
			t.Errorf("a %s is a %s, and was told:\n%s", c.old, h.Calling, &s.Out)
		}
		if len(h.Worn) != 2 || len(h.Pack) != 12 || h.Gold != 112 || h.Kills != 7 || h.Room != "30/3005" {
			t.Errorf("a %s wears %v, and has %v and %d coins in %s", c.old, h.Worn, h.Pack, h.Gold, h.Room)
		}
		practices := h.Stats.Stored(layout.Realm.Catalog.Rules.Practice.Costs)
		isAtLevel := h.Experience == h.ExperienceFor(min(state.Level(h), 30))
		if h.Health != h.MaxHealth || h.Health < c.leastHealth || practices < state.Level(h) || !isAtLevel {
			t.Errorf("a %s has %d of %d health, %d practices and %d experience", c.old, h.Health, h.MaxHealth, practices, h.Experience)
		}
		health := h.MaxHealth
		s.Do("Ann> leave")
		s.Out.Reset()
		s.Do("Ann enters")
		if strings.Contains(s.Out.String(), "You were") || s.Hero("Ann").MaxHealth != health {
			t.Errorf("a %s has changed again:\n%s", c.old, &s.Out)
		}
	}
}

func TestEachMonsterRollsItsOwnHealthAndKeepsIt(t *testing.T) {
	s := gametest.NewStage(t, open(weir(t), 1, gametest.Pace))
	r := actions.In(s.Zone)
	room := r.Room("30/3002")
	for range 20 {
		actions.Summon(r, room, r.Catalog.Monsters["30/3040"])
	}
	rolled := make(map[int]bool)
	for _, m := range room.Monsters {
		health := m.MaxHealth
		rolled[health] = true
		r.RefitMonster(m)
		if health < 6 || health > 12 || m.MaxHealth != health {
			t.Errorf("2d4+4 gave %d, and then %d", health, m.MaxHealth)
		}
	}
	if len(rolled) < 4 {
		t.Errorf("the only rolls are %v", rolled)
	}
}

func TestAMonsterNeedsLightToAttack(t *testing.T) {
	for room, isLit := range map[content.RoomID]bool{"30/3005": true, "30/3006": false} {
		s := gametest.NewStage(t, open(weir(t), 1, gametest.Pace))
		s.Do("Ann enters")
		r := actions.In(s.Zone)
		vole := r.Catalog.Monsters["30/3040"]
		vole.Aggressive = true
		actions.Summon(r, r.Room(room), vole)
		state.Of(s.Hero("Ann")).SparedUntil = 0
		if err := actions.Teleport(r, actions.Hero(s.Hero("Ann")), room, nil); err != nil || state.IsFighting(s.Hero("Ann")) != isLit {
			t.Errorf("in %s, the vole should attack only if there is light: %v", room, err)
		}
	}
}

func TestAMonstersCoinsCannotBeSpentAndStolen(t *testing.T) {
	s := gametest.NewStage(t, open(weir(t), 1, gametest.Pace))
	s.Do("Ann enters")
	r := actions.In(s.Zone)
	ann := s.Hero("Ann")
	before := ann.Gold
	vole := r.Room("30/3002").Monsters[0]
	vole.Gold = 10
	vole.Stolen = -7
	actions.PilferCoins(r, ann, vole, 10)
	if ann.Gold != before+3 {
		t.Errorf("Ann stole %d of the 3 coins that were left", ann.Gold-before)
	}
}

func TestAnyoneOrNobodyCanCastASpell(t *testing.T) {
	s := gametest.NewStage(t, open(weir(t), 1, gametest.Pace))
	s.Do("Ann enters")
	s.Do("Ann> go west")
	r := actions.In(s.Zone)
	ann := actions.Hero(s.Hero("Ann"))
	ghost := actions.Monster(r.Room("30/3007").Monsters[0])
	if actions.CanSee(r, ann, ghost) || !actions.CanSee(r, ghost, ann) {
		t.Error("only the ghost should see the other")
	}
	if err := actions.Cast(r, actions.Actor{}, 10, "detect_invisibility", ann); err != nil || !actions.CanSee(r, ann, ghost) {
		t.Errorf("Ann cannot see the ghost: %v", err)
	}
	actions.SetValue(r, ghost, "position", 4)
	if actions.CanSee(r, ghost, ann) {
		t.Error("the ghost sees in its sleep")
	}
	if err := actions.Cast(r, ghost, 1, "magic_missile", ann); err != nil || ann.Hero.Health == ann.Hero.MaxHealth {
		t.Errorf("Ann is unhurt: %v", err)
	}
	if actions.Cast(r, ghost, 1, "no_such_spell", ann) == nil {
		t.Error("an unknown spell was cast")
	}
}

// Each class of each ruleset uses everything that it knows at the highest level, on every sort of target, in a fight and out of one.
func TestEverySkillCanBeUsedOnAnything(t *testing.T) {
	for _, base := range []string{builtin.Diku, builtin.ROM} {
		source := native.SourceOf(weir(t))
		source.Realm.Base.Word = base
		files := make(fstest.MapFS)
		for _, file := range source.Files() {
			files[file.Name] = &fstest.MapFile{Data: file.Data}
		}
		layout := load(t, files)
		for _, calling := range layout.Realm.Catalog.Rules.Callings.All {
			s := gametest.NewStage(t, open(layout, 1, gametest.Pace), setUps...)
			for _, line := range []string{"Ann enters", "Ann> calling " + calling.ID, "Ann gains 8000000 experience", "wait 200"} {
				s.Do(line)
			}
			h := s.Hero("Ann")
			masterSkills(h)
			for _, grant := range calling.Learns {
				useOnEverything(s, h, grant.Skill)
			}
		}
	}
}

func useOnEverything(s *gametest.Stage, h *game.Hero, skill *ruleset.Skill) {
	r := actions.In(s.Zone)
	for _, target := range []string{"", "bread", "eel", "eel"} {
		if !state.IsFighting(h) {
			_ = actions.Teleport(r, actions.Hero(h), "30/3005", nil)
			r.Refill(h, func(v *ruleset.Value) bool { return v.Refills })
			s.Do("Ann> sit")
			s.Do("Ann> stand")
		}
		s.Out.Reset()
		s.Do(strings.TrimSpace("Ann> " + skill.Command() + " " + target))
		if said := s.Out.String(); said == "" || strings.Contains(said, "You do not know") || strings.Contains(said, "Cast what?") {
			s.Errorf("%s %s: %s", skill.Command(), target, said)
		}
	}
	s.WaitForFights()
}
