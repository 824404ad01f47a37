package convert

import (
	"math"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/classic/diku"
)

// A scale converts one world's numbers to this server's range. Derivatives have more levels and stronger monsters than
// the stock worlds, so a world with enough monsters is measured against its own averages.
type scale struct {
	// top is the level that few of the world's monsters exceed.
	top int
	// health and damage are the world's medians, as percentages of the stock values for its format.
	health, damage int
	isROM          bool
}

const (
	// usualTop is the top level of the stock worlds, whose heroes stop near this server's highest level.
	usualTop = 40
	// fewestToMeasure is how many monsters a world needs for its averages to be used.
	fewestToMeasure = 200
)

func scaleOf(monsters []monster) scale {
	s := scale{top: usualTop, health: 100, damage: 100}
	var levels, healths, damages []int
	for _, m := range monsters {
		levels = append(levels, m.Level)
		s.isROM = s.isROM || m.Form == diku.ROM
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
	s.top = max(usualTop, percentile(levels, 95, 0))
	s.health = percentile(healths, 50, 100)
	s.damage = percentile(damages, 50, 100)
	return s
}

func (s scale) level(theirs int) int {
	return clamp(1+(clamp(theirs, 1, 10_000)-1)*(usualTop-1)/(s.top-1), 1, content.MaxMonsterLevel)
}

// healthPercent returns a monster's health as a percentage of that of a stock monster with the same format and level.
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

// dampedRatio returns the square root of the ratio of percent to usual, as a percentage between least and most. The root
// softens extremes, so that a monster's level still says roughly what to expect.
func dampedRatio(percent, usual, least, most int) int {
	return clamp(int(math.Sqrt(float64(10_000*int64(percent)/int64(usual)))), least, most)
}
