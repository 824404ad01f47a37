package content

import (
	"strconv"
	"strings"
)

// A Trait is one way in which a worn item changes the rules. Its amounts add up.
type Trait uint8

// The traits.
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
	Scent // this and the rest are for the Descent alone
	Retrace
	Stride
	Trapwise
	Dowsing
	Haggle
	Greed
	Rested
	traitCount
)

// Traits is an amount of each.
type Traits [traitCount]int16

// traitWords has each trait's key in a file, and its rule, in which N is the amount.
var traitWords = [traitCount]struct{ key, rule string }{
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
	for _, words := range traitWords[:Scent] {
		rules[words.key] = words.rule
	}
	return rules
}

func traitNamed(key string) (Trait, bool) {
	for trait, words := range traitWords {
		if words.key == key {
			return Trait(trait), true
		}
	}
	return 0, false
}

func (t Trait) says(amount int) string {
	return strings.Replace(traitWords[t].rule, "N", strconv.Itoa(amount), 1)
}
