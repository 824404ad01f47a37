package realm

import (
	"flag"
	"strings"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/games/realm/state"
)

var (
	levellingSeeds = flag.Int("levelling", 0, "take a bot of each class to level 10 in the classic worlds, with this many seeds")
	showsLevelling = flag.Bool("levelling.show", false, "print all that the levelling bots type and read")
)

// A career is a class, with the level that it must reach by default and with the flag -levelling.
type career struct {
	calling     string
	quick, full int
}

func TestBotsGainLevelsAndFearTheDragon(t *testing.T) {
	for _, world := range []struct {
		name    string
		careers []career
	}{
		{"tbamud", []career{{"warrior", 5, 10}, {"mage", 5, 10}, {"cleric", 5, 10}, {"thief", 10, 10}}},
		{"rom", []career{{"warrior", 5, 10}, {"mage", 5, 10}}},
		{"merc", []career{{"warrior", 5, 5}}},
	} {
		t.Run(world.name, func(t *testing.T) {
			layout, _ := published(t, world.name)
			for _, c := range world.careers {
				t.Run(c.calling, func(t *testing.T) {
					if *levellingSeeds == 0 {
						checkCareer(t, layout, c.calling, c.quick, 1)
					}
					for seed := range *levellingSeeds {
						checkCareer(t, layout, c.calling, c.full, int64(seed+1))
					}
				})
			}
		})
	}
}

func checkCareer(t *testing.T, layout *content.Layout, calling string, level int, seed int64) {
	const newcomersLevel, mostMinutes = 5, 1200
	newcomersMinutes := 240
	if calling == "warrior" {
		newcomersMinutes = 120
	}
	v := newVeteran(t, layout, calling, seed)
	v.playUntil(newcomersMinutes, func() bool { return state.Level(v.h) >= newcomersLevel })
	if state.Level(v.h) < newcomersLevel || state.Of(v.h).Deaths > 1 {
		t.Errorf("seed %d: the first levels are too hard: %s", seed, v.record())
	}
	checkDragons(t, v.Zone, v.h)
	v.playUntil(mostMinutes, func() bool { return state.Level(v.h) >= level && v.missing() == nil })
	t.Logf("seed %d: %s", seed, v.record())
	if state.Level(v.h) < level || v.h.Calling != calling || state.Of(v.h).Deaths > level/3 {
		t.Errorf("that is too hard for a %s", v.h.Calling)
	}
	if missing := v.missing(); missing != nil {
		t.Errorf("the bot has never managed to %v", missing)
	}
}

// Circle has no zone for newcomers, and the few monsters that one can beat there are worth very little.
func TestABotGetsByInCircle(t *testing.T) {
	const kills = 15
	layout, _ := published(t, "circle")
	for seed := range int64(3) {
		v := newVeteran(t, layout, "warrior", seed)
		v.playUntil(200, func() bool { return v.h.Kills >= kills })
		if v.h.Kills < kills || state.Of(v.h).Deaths > 3 {
			t.Errorf("seed %d: that is too hard: %s", seed, v.record())
		}
		checkDragons(t, v.Zone, v.h)
	}
}

// feebleDragon is one of tbaMUD's. Its own file gives it a blow of 3d3+3, which a newcomer in the armourer's best can outlast.
const feebleDragon = "287/28764"

func checkDragons(t *testing.T, z *game.Zone, h *game.Hero) {
	dragons := 0
	for _, kind := range z.Catalog.Monsters {
		if strings.HasSuffix(strings.ToLower(kind.Name), " dragon") && kind.Level >= 20 {
			dragons++
			fearsome := h.MaxHealth
			if kind.ID == feebleDragon {
				fearsome /= 2
			}
			if combat.EstimateDamage(z, h, game.NewMonster(kind, 0, 0)) < fearsome {
				t.Errorf("%s (%s) is nothing to fear", kind.Name, kind.ID)
			}
		}
	}
	if dragons == 0 {
		t.Error("the world has no dragon")
	}
}
