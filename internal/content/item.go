package content

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"catacomb/internal/text"
)

// An Item is a kind of thing to wear, use or carry.
type Item struct {
	ID           string         `toml:"-"`
	Name         string         `toml:"name"` // with its article
	Slot         Slot           `toml:"slot"` // empty if it is only carried
	Damage       [2]int         `toml:"damage"`
	Armor        int            `toml:"armor"`
	TraitsByName map[string]int `toml:"traits"` // in force while it is worn
	Use          *Effect        `toml:"use"`    // which uses it up
	Price        int            `toml:"price"`
	Depth        int            `toml:"depth"`  // of the Descent, where it is first found; 0 is never
	Unlock       int            `toml:"unlock"` // the banked gold that adds it to what a hero can find

	RealmItem `toml:"-"`

	Traits  Traits `toml:"-"`
	Summary string `toml:"-"` // all of the above in a line, so that it cannot be wrong

	names foldedNames
}

// A Slot is where an item is worn.
type Slot string

// The slots that the rules know by name.
const (
	Weapon Slot = "weapon"
	Body   Slot = "body"
	Relic  Slot = "relic"
)

// slots says how many items each holds.
var slots = map[Slot]int{
	Weapon: 1, Body: 1, Relic: 4,
	"light": 1, "finger": 2, "neck": 2, "head": 1, "legs": 1, "feet": 1, "hands": 1, "arms": 1,
	"shield": 1, "about": 1, "waist": 1, "wrist": 2, "hold": 1,
}

// Slots returns them all, in order of name.
func Slots() []Slot { return slices.Sorted(maps.Keys(slots)) }

// Holds returns how many items can be worn there.
func (s Slot) Holds() int { return slots[s] }

func (i *Item) index() (err error) {
	i.names = foldNames(i.Name, i.Keywords)
	var does []string
	if i.Slot != "" && i.Slot.Holds() == 0 {
		err = fmt.Errorf("%q is no slot; the slots are %v", i.Slot, Slots())
	}
	if i.Slot == Weapon {
		does = append(does, fmt.Sprintf("hits for %d-%d", i.Damage[0], i.Damage[1]))
		if i.Damage[0] < 1 || i.Damage[1] < i.Damage[0] {
			err = errors.Join(err, errors.New("a weapon needs damage = [LEAST, MOST]"))
		}
	}
	if i.Armor > 0 {
		does = append(does, fmt.Sprintf("blows do %d%% less to you", ArmorReduction(i.Armor)))
	}
	for _, key := range slices.Sorted(maps.Keys(i.TraitsByName)) {
		trait, known := traitNamed(key)
		if !known {
			err = errors.Join(err, fmt.Errorf("%q is no trait", key))
			continue
		}
		i.Traits[trait] = int16(i.TraitsByName[key])
		does = append(does, trait.says(i.TraitsByName[key]))
	}
	if i.Use != nil {
		does = append(does, i.Use.Summary())
	}
	if i.Charges > 1 {
		does = append(does, fmt.Sprintf("has %d uses when new", i.Charges))
	}
	if i.Light {
		does = append(does, "gives light")
	}
	if i.Holds > 0 {
		does = append(does, "holds "+text.Count(i.Holds, "thing", "things"))
	}
	if i.Level > 1 {
		does = append(does, fmt.Sprintf("needs level %d", i.Level))
	}
	i.Summary = strings.Join(does, "; ")
	return err
}

// Names returns the key and the words by which the item can be named, for game.MatchEntities.
func (i *Item) Names() (key, words string) { return i.names.key, i.names.words }

// foldedNames are worked out once, because text.Fold is too slow to repeat for each thing at each command.
type foldedNames struct {
	key, words string
}

func foldNames(name, keywords string) foldedNames {
	return foldedNames{text.Fold(WithoutArticle(name)), text.Fold(keywords)}
}

// ArmorReduction is the percent that armor takes off a blow.
func ArmorReduction(armor int) int { return (100*armor + (100+armor)/2) / (100 + armor) }
