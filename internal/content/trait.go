package content

import (
	"strconv"
	"strings"
)

// A Trait is one way in which a worn item changes the rules. The amounts of a trait on all worn items are added
// together.
type Trait uint8

// These are the traits. Their rules are in traitRules.
const (
	Ambush Trait = iota
	Opportunist
	Desperate
	Pierce
	Cleave
	Execute
	Venom
	Riposte
	Thorns
	FreeGuard
	Lungs
	SecondWind
	Feast
	Composure
	Warded
	Antidote
	QuickHands
	Thrift
	Slippery
	Reprieve
	// Scent and the traits after it work only in the Descent.
	Scent
	Retrace
	Stride
	Trapwise
	Dowsing
	Haggle
	Greed
	Rested
	traitCount
)

// Traits holds an amount for each trait.
type Traits [traitCount]int16

// traitRules gives each trait's key in a world file, and its rule as players read it. N stands for the amount.
var traitRules = [traitCount]struct{ key, rule string }{
	Ambush:      {"ambush", "in the first round of a fight you hit N% harder"},
	Opportunist: {"opportunist", "you hit N% harder at a monster that is winding up or about to land a heavy blow"},
	Desperate:   {"desperate", "at half health or less you hit N% harder"},
	Pierce:      {"pierce", "your blows ignore bracing and armor"},
	Cleave:      {"cleave", "damage left over from a kill goes on to the next monster"},
	Execute:     {"execute", "a monster that you leave with N health or less dies"},
	Venom:       {"venom", "each attack adds N to what its target loses every round"},
	Riposte:     {"riposte", "when you guard you also attack, at N%"},
	Thorns:      {"thorns", "a monster that hits you takes N"},
	FreeGuard:   {"free_guard", "your first guard in each fight costs no breath"},
	Lungs:       {"lungs", "you have N more breath"},
	SecondWind:  {"second_wind", "a kill gives you N more breath"},
	Feast:       {"feast", "a kill heals you N"},
	Composure:   {"composure", "a victory heals you N for each breath that you have left"},
	Warded:      {"warded", "you start each fight with a ward that takes N damage"},
	Antidote:    {"antidote", "you cannot be poisoned or lose breath to a monster"},
	QuickHands:  {"quick_hands", "using an item does not take your round"},
	Thrift:      {"thrift", "items heal N% more"},
	Slippery:    {"slippery", "you flee with no parting blow"},
	Reprieve:    {"reprieve", "once, a blow that would kill you leaves you with N health, and it breaks"},
	Scent:       {"scent", "you smell exactly which rooms hold monsters, up to N steps away"},
	Retrace:     {"retrace", "steps into rooms that you have seen are free"},
	Stride:      {"stride", "one step in N is free"},
	Trapwise:    {"trapwise", "traps do you no harm"},
	Dowsing:     {"dowsing", "your map shows every item on the floor"},
	Haggle:      {"haggle", "the pedlar charges you N% less"},
	Greed:       {"greed", "piles hold N% more gold for you"},
	Rested:      {"rested", "descending heals you N more"},
}

// RealmTraits returns the rule of each trait that works in a realm, by its key. N stands for its amount.
func RealmTraits() map[string]string {
	rules := make(map[string]string)
	for _, entry := range traitRules[:Scent] {
		rules[entry.key] = entry.rule
	}
	return rules
}

func traitNamed(key string) (Trait, bool) {
	for trait, entry := range traitRules {
		if entry.key == key {
			return Trait(trait), true
		}
	}
	return 0, false
}

func (t Trait) describe(amount int) string {
	return strings.Replace(traitRules[t].rule, "N", strconv.Itoa(amount), 1)
}
