package content

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"catacomb/internal/text"
)

// An Item is the definition of something that a hero can wear, use or carry. One instance of an item is a game.Thing.
type Item struct {
	ID string `toml:"-"`
	// Name includes the article, as in "a rusty sword".
	Name string `toml:"name"`
	// Slot is empty for an item that cannot be worn.
	Slot   Slot   `toml:"slot"`
	Damage [2]int `toml:"damage"`
	Armor  int    `toml:"armor"`
	// TraitsByName apply while the item is worn.
	TraitsByName map[string]int `toml:"traits"`
	// Use is what the item does when it is used. Using the item consumes it, or one of its Charges.
	Use   *Effect `toml:"use"`
	Price int     `toml:"price"`
	// Depth is the floor of the Descent on which the item first appears, or 0 if it never does.
	Depth int `toml:"depth"`
	// Unlock is the price, in banked gold, of adding the item to those that a hero can find.
	Unlock int `toml:"unlock"`

	RealmItem `toml:"-"`

	Traits Traits `toml:"-"`
	// Summary describes the item's rules in one line. It is generated from the other fields, so it always agrees with
	// them.
	Summary string `toml:"-"`

	names foldedNames
}

// A Slot is where an item is worn.
type Slot string

// These are the slots that the rules treat specially.
const (
	Weapon Slot = "weapon"
	Body   Slot = "body"
	Relic  Slot = "relic"
)

// slots gives the number of items that each slot holds.
var slots = map[Slot]int{
	Weapon: 1, Body: 1, Relic: 4,
	"light": 1, "finger": 2, "neck": 2, "head": 1, "legs": 1, "feet": 1, "hands": 1, "arms": 1,
	"shield": 1, "about": 1, "waist": 1, "wrist": 2, "hold": 1,
}

// Slots returns every slot, in order of name.
func Slots() []Slot { return slices.Sorted(maps.Keys(slots)) }

// Capacity returns how many items can be worn in the slot.
func (s Slot) Capacity() int { return slots[s] }

// index fills in the fields that are derived from the others, and reports every mistake in the item.
func (i *Item) index() (err error) {
	i.names = foldNames(i.Name, i.Keywords)
	var rules []string
	if i.Slot != "" && i.Slot.Capacity() == 0 {
		err = fmt.Errorf("%q is no slot; the slots are %v", i.Slot, Slots())
	}
	if i.Slot == Weapon {
		rules = append(rules, fmt.Sprintf("hits for %d-%d", i.Damage[0], i.Damage[1]))
		if i.Damage[0] < 1 || i.Damage[1] < i.Damage[0] {
			err = errors.Join(err, errors.New("a weapon needs damage = [LEAST, MOST]"))
		}
	}
	if i.Armor > 0 {
		rules = append(rules, fmt.Sprintf("blows do %d%% less to you", ArmorReduction(i.Armor)))
	}
	for _, key := range slices.Sorted(maps.Keys(i.TraitsByName)) {
		trait, known := traitNamed(key)
		if !known {
			err = errors.Join(err, fmt.Errorf("%q is no trait", key))
			continue
		}
		i.Traits[trait] = int16(i.TraitsByName[key])
		rules = append(rules, trait.describe(i.TraitsByName[key]))
	}
	if i.Use != nil {
		rules = append(rules, i.Use.Summary())
	}
	if i.Charges > 1 {
		rules = append(rules, fmt.Sprintf("has %d uses when new", i.Charges))
	}
	if i.Light {
		rules = append(rules, "gives light")
	}
	if i.Holds > 0 {
		rules = append(rules, "holds "+text.Count(i.Holds, "thing", "things"))
	}
	if i.Level > 1 {
		rules = append(rules, fmt.Sprintf("needs level %d", i.Level))
	}
	i.Summary = strings.Join(rules, "; ")
	return err
}

// Names returns the item's folded name and keywords, which are matched against what a player types.
func (i *Item) Names() (key, words string) { return i.names.key, i.names.words }

// foldedNames caches the results of text.Fold, which is too slow to repeat for each thing at each command.
type foldedNames struct {
	key, words string
}

func foldNames(name, keywords string) foldedNames {
	return foldedNames{text.Fold(WithoutArticle(name)), text.Fold(keywords)}
}

// ArmorReduction returns the percentage that armor takes off a blow.
func ArmorReduction(armor int) int { return (100*armor + (100+armor)/2) / (100 + armor) }
