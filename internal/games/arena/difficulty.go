package arena

import (
	"slices"

	"catacomb/internal/game"
)

// difficulties are in the order in which players number them, from 1.
var difficulties = []string{"newbie", "easy", "standard", "hard", "bonus"}

// terms are what a difficulty means in Survival.
type terms struct {
	largest   int // group
	growth    int // percent, each round
	healing   int // percent of starting health, after each round
	foesFirst bool
	gold      int // for each round won
	greeting  string

	// These replace the hero's own, unless they are 0.
	attack, armor, health int
}

var difficultyTerms = []terms{
	{largest: 3, healing: 100, greeting: "You have chosen newbie difficulty??? You disappoint me. " +
		"Well, you regain all your health after each round. Your enemies won't get stronger as we go on."},
	{largest: 5, growth: 3, healing: 3, gold: 1,
		greeting: "Easy: groups of up to 5, 3% stronger each round. You strike first, and heal 3% after each round."},
	{largest: 8, growth: 5, gold: 3,
		greeting: "Standard: groups of up to 8, 5% stronger each round. You strike first, and nothing heals you."},
	{largest: 12, growth: 10, gold: 5, foesFirst: true,
		greeting: "Hard: groups of up to 12, 10% stronger each round. They strike first, and nothing heals you."},
	{largest: 50, growth: 5, gold: 3, foesFirst: true,
		greeting: "Bonus: groups of up to 50, 5% stronger each round. One die decides what help you get."},
}

// perks are what the Bonus die gives, from a 2 up. A face has all those below it too.
var perks = []struct {
	name  string
	grant func(*terms)
}{
	{"the first blow", func(t *terms) { t.foesFirst = false }},
	{"full health after each round", func(t *terms) { t.healing = 100 }},
	{"100 attack", func(t *terms) { t.attack = 100 }},
	{"50 armor", func(t *terms) { t.armor = 50 }},
	{"10000 health", func(t *terms) { t.health = 10000 }},
}

// termsOf returns those of the zone's difficulty, with the die's perks.
func termsOf(z *game.Zone) terms {
	if z.Spec.Mode != Survival {
		return terms{}
	}
	t := difficultyTerms[slices.Index(difficulties, z.Spec.Difficulty)]
	for _, perk := range perks[:max(0, contestOf(z).Die-1)] {
		perk.grant(&t)
	}
	return t
}

func showTerms(z *game.Zone, h *game.Hero) {
	if z.Spec.Mode == Survival {
		z.Show(h, game.Narration{Description: termsOf(z).greeting})
	}
	if face := contestOf(z).Die; face > 0 {
		roll := DieRolled{Face: face, Perks: []string{}}
		for _, perk := range perks[:face-1] {
			roll.Perks = append(roll.Perks, perk.name)
		}
		z.Show(h, roll)
	}
}
