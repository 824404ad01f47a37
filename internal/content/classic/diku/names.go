package diku

import (
	"strings"

	"catacomb/internal/content/worldfile"
)

// These tables name what a file may give by number. The index is the number.
var (
	circleVerbs = strings.Fields("hit sting whip slash bite bludgeon crush pound claw maul thrash pierce blast punch stab")
	mercVerbs   = strings.Fields(`hit slice stab slash whip claw blast pound crush grep bite pierce suction beating digestion charge
		slap punch wrath magic divine cleave scratch peck peckb chop sting smash shbite flbite frbite acbite chomp drain thrust slime
		shock thwack flame chill`)
	weaponClasses = strings.Fields("exotic sword dagger spear mace axe flail whip polearm")
	liquids       = []string{
		"water", "beer", "wine", "ale", "dark ale", "whisky", "lemonade", "firebreather", "local specialty", "slime mold juice",
		"milk", "tea", "coffee", "blood", "salt water",
	}
)

// nameIn returns the name of something that is given by number or by name. An unknown number has the table's first name.
func nameIn(table []string, word string) string {
	if word != "" && !IsNumber(word) {
		return strings.Clone(worldfile.Truncate(worldfile.Words(word), worldfile.MaxID))
	}
	if number := Number(word); number >= 0 && number < len(table) {
		return table[number]
	}
	return table[0]
}

func verbOf(word string, form Form) string {
	switch {
	case form < Merc:
		return nameIn(circleVerbs, word)
	case strings.EqualFold(word, "none"):
		return mercVerbs[0]
	}
	return nameIn(mercVerbs, word)
}
