package convert

import (
	"cmp"
	"slices"
	"strings"

	"catacomb/internal/content/native/rules"
	"catacomb/internal/content/ruleset"
)

// spellIDs gives the rules' action for each spell that the readers call by another name.
var spellIDs = map[string]string{
	"colour spray": "color_spray", "cure blindness": "cure_blind", "cure critical": "cure_critic", "cure poison": "remove_poison",
	"cure disease": "remove_poison", "detect evil": "detect_alignment", "detect good": "detect_alignment",
	"know alignment": "detect_alignment", "detect invis": "detect_invisibility", "detect hidden": "sense_life",
	"giant strength": "strength", "invis": "invisibility", "mass invis": "invisibility", "mass healing": "group_heal",
	"protection evil": "protection_from_evil", "plague": "poison", "slow": "weaken", "cancellation": "dispel_magic",
	"acid breath": "breath", "fire breath": "breath", "frost breath": "breath", "gas breath": "breath", "lightning breath": "breath",
}

// useOf returns the use that casts an object's spells. It returns nil if the rules have none of them.
func (b *builder) useOf(o *object) map[string]int {
	const usualLevel, mostLevel = 12, 1000
	t := &b.tables
	level := cmp.Or(clamp(o.Values[0], 0, mostLevel), usualLevel)
	harms := false
	for _, name := range o.Spells {
		action := rules.Classic(b.base).Actions.Get(cmp.Or(spellIDs[name], strings.ReplaceAll(name, " ", "_")))
		isListed := func(e entry) bool { return e.name == action.ID }
		switch {
		case action == nil || action.Name == "":
			o.log.Omit("spells with no effect like them", o.Line, name)
		case !slices.ContainsFunc(t.pending, isListed):
			t.add(action.ID, level)
			harms = harms || action.Harms
		}
	}
	switch {
	case len(t.pending) == 0:
	case o.Sort == "potion" || o.Sort == "pill":
		t.add(ruleset.SelfKey, 1)
	case o.Sort == "staff" && harms:
		t.add(ruleset.AllKey, 1)
	}
	return t.finish(mostLevel)
}
