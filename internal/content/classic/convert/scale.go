package convert

import (
	"math"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/classic/diku"
)

// A scale puts one world's numbers onto ours. Derivatives stretch their levels and
// swell their monsters, so a world that is large enough is measured against itself.
type scale struct {
	top            int // the level that few of its monsters pass
	health, damage int // percent of its family's, that is usual in it
	isROM          bool
}

const (
	// usualTop is that of the stock worlds, whose heroes stop near our last level.
	usualTop = 40
	// fewestToMeasure is in monsters.
	fewestToMeasure = 200
)

func scaleOf(monsters []monster) scale {
	s := scale{top: usualTop, health: 100, damage: 100}
	var levels, healths, damages []int
	for _, m := range monsters {
		levels, s.isROM = append(levels, m.Level), s.isROM || m.Form == diku.ROM
		if m.Health != diku.Unknown {
			healths = append(healths, healthPercent(m.Monster))
			damages = append(damages, damagePercent(m.Monster))
		}
	}
	percentile := func(all []int, percent, otherwise int) int {
		if len(all) < fewestToMeasure {
			return otherwise
		}
		slices.Sort(all)
		return max(1, all[len(all)*percent/100])
	}
	s.top, s.health, s.damage = max(usualTop, percentile(levels, 95, 0)), percentile(healths, 50, 100), percentile(damages, 50, 100)
	return s
}

func (s scale) level(theirs int) int {
	return clamp(1+(clamp(theirs, 1, 10_000)-1)*(usualTop-1)/(s.top-1), 1, content.MaxMonsterLevel)
}

// healthPercent compares a monster with the stock ones of its family and level.
func healthPercent(m *diku.Monster) int {
	level := clamp(m.Level, 1, 1000)
	usual := 10 + 4*level + 17*level*level/20
	if m.Form == diku.TBA {
		usual = 21 * level / 2
	}
	return 100 * min(m.Health, 10_000_000) / usual
}

func damagePercent(m *diku.Monster) int {
	return 1000 * min(m.Damage, 1_000_000) / (20 + 6*clamp(m.Level, 1, 1000))
}

// temper takes the square root of how far a number is from the usual, so that a level still says roughly what to expect.
func temper(percent, usual, least, most int) int {
	return clamp(int(math.Sqrt(float64(10_000*int64(percent)/int64(usual)))), least, most)
}
