package arena

import (
	"slices"

	"catacomb/internal/game"
)

// difficulties are in the order in which players number them, from 1.
var difficulties = []string{"newbie", "easy", "standard", "hard", "bonus"}

// settings are the numbers that a difficulty of Survival stands for.
type settings struct {
	// maxGroup is the most enemies that one round can have.
	maxGroup int
	// growthPercent is how much stronger the enemies become with each round.
	growthPercent int
	// healPercent is the share of full health that a hero regains after each round.
	healPercent  int
	enemiesFirst bool
	goldPerRound int
	greeting     string

	// attack, armor and health replace the values that a hero rolls, unless they are 0.
	attack, armor, health int
}

// difficultySettings has one entry for each of difficulties, in the same order.
var difficultySettings = []settings{
	{maxGroup: 3, healPercent: 100, greeting: "You have chosen newbie difficulty??? You disappoint me. " +
		"Well, you regain all your health after each round. Your enemies won't get stronger as we go on."},
	{maxGroup: 5, growthPercent: 3, healPercent: 3, goldPerRound: 1,
		greeting: "Easy: groups of up to 5, 3% stronger each round. You strike first, and heal 3% after each round."},
	{maxGroup: 8, growthPercent: 5, goldPerRound: 3,
		greeting: "Standard: groups of up to 8, 5% stronger each round. You strike first, and nothing heals you."},
	{maxGroup: 12, growthPercent: 10, goldPerRound: 5, enemiesFirst: true,
		greeting: "Hard: groups of up to 12, 10% stronger each round. They strike first, and nothing heals you."},
	{maxGroup: 50, growthPercent: 5, goldPerRound: 3, enemiesFirst: true,
		greeting: "Bonus: groups of up to 50, 5% stronger each round. One die decides what help you get."},
}

// perks are what the Bonus die gives. A 2 gives the first perk, and each higher face adds the next one.
var perks = []struct {
	name  string
	grant func(*settings)
}{
	{"the first blow", func(s *settings) { s.enemiesFirst = false }},
	{"full health after each round", func(s *settings) { s.healPercent = 100 }},
	{"100 attack", func(s *settings) { s.attack = 100 }},
	{"50 armor", func(s *settings) { s.armor = 50 }},
	{"10000 health", func(s *settings) { s.health = 10000 }},
}

// settingsOf returns the settings of a zone's difficulty, with the die's perks applied. A Standard battle has none.
func settingsOf(z *game.Zone) settings {
	if z.Spec.Mode != Survival {
		return settings{}
	}
	s := difficultySettings[slices.Index(difficulties, z.Spec.Difficulty)]
	for _, perk := range perks[:max(0, matchOf(z).Die-1)] {
		perk.grant(&s)
	}
	return s
}

func showSettings(z *game.Zone, h *game.Hero) {
	if z.Spec.Mode == Survival {
		z.Show(h, game.Narration{Description: settingsOf(z).greeting})
	}
	if face := matchOf(z).Die; face > 0 {
		roll := DieRolled{Face: face, Perks: []string{}}
		for _, perk := range perks[:face-1] {
			roll.Perks = append(roll.Perks, perk.name)
		}
		z.Show(h, roll)
	}
}
