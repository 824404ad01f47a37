package content

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/wording"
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
	// Traits gives the amount of each effect or bonus that applies while the item is worn.
	Traits map[string]int `toml:"traits"`
	// Use gives the amount of each action that using the item does. Using the item consumes it, or one of its Charges.
	Use   map[string]int `toml:"use"`
	Price int            `toml:"price"`
	// Depth is the floor of the Descent on which the item first appears, or 0 if it never does.
	Depth int `toml:"depth"`
	// Unlock is the price, in banked gold, of adding the item to those that a hero can find.
	Unlock int `toml:"unlock"`

	RealmItem `toml:"-"`

	Grammar `toml:"-"`

	// Grants is made from Traits, and Skill from Use. Skill is nil for an item that has no use.
	Grants []ruleset.Grant `toml:"-"`
	Skill  *ruleset.Skill  `toml:"-"`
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

// Grammar says how phrases agree with a name. The zero value leaves that to the name's article.
type Grammar struct {
	Gender wording.Gender
	Plural bool
}

func (g Grammar) nameOf(name string) wording.Name {
	// An English name such as "some bronze bracers" is plural, but "some bread" and "some moss" are not.
	looksPlural := strings.HasPrefix(name, "some ") && strings.HasSuffix(name, "s") && !strings.HasSuffix(name, "ss")
	return wording.Name{Text: name, Gender: g.Gender, Plural: g.Plural || looksPlural && !strings.Contains(name, " of ")}
}

// Noun returns the item's name, for use in a phrase.
func (i *Item) Noun() wording.Name { return i.nameOf(i.Name) }

// index fills in the fields that are derived from the others, and reports every mistake in the item.
func (i *Item) index(catalog *Catalog) (err error) {
	rules := catalog.Rules
	words := rules.Words
	i.names = foldNames(words.Bare(i.Name), i.Keywords)
	var parts []string
	if i.Slot != "" && rules.Slots[string(i.Slot)] == 0 {
		err = fmt.Errorf("%q is no slot", i.Slot)
	}
	if i.Slot == Weapon {
		parts = append(parts, words.Text("summary_weapon", "least", i.Damage[0], "most", i.Damage[1]))
		if i.Damage[0] < 1 || i.Damage[1] < i.Damage[0] {
			err = errors.Join(err, errors.New("a weapon needs damage = [LEAST, MOST]"))
		}
	}
	if percent, isKnown := rules.ArmorPercent(i.Armor); isKnown && i.Armor > 0 {
		parts = append(parts, words.Text("summary_armor", "percent", percent))
	} else if i.Armor > 0 {
		parts = append(parts, rules.DescribeBonus(words.Text("summary_armor_name"), i.Armor))
	}
	traits := catalog.traitsOf(i.Traits)
	i.Grants = traits.grants
	parts = append(parts, traits.summaries...)
	if i.Use != nil {
		i.Skill = catalog.skillOf(i.Use)
		parts = append(parts, i.Skill.Does)
	}
	if i.Light && i.Burns {
		parts = append(parts, words.Text("summary_burns", "n", i.Charges))
	} else if i.Charges > 1 {
		parts = append(parts, words.Text("summary_charges", "n", i.Charges))
	}
	if i.Light && !i.Burns {
		parts = append(parts, words.Text("summary_light"))
	}
	if i.Holds > 0 {
		parts = append(parts, words.Text("summary_holds", "n", i.Holds))
	}
	if i.Level > 1 {
		parts = append(parts, words.Text("summary_level", "n", i.Level))
	}
	i.Summary = strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "; ")
	return errors.Join(err, traits.err)
}

// compiledTraits are what a table of traits grants, with a description of each and any mistakes.
type compiledTraits struct {
	grants    []ruleset.Grant
	summaries []string
	err       error
}

// A tableID identifies one map. The items and monsters of a classic world share their maps, and so share what is made from them.
type tableID = uintptr

func (c *Catalog) traitsOf(traits map[string]int) *compiledTraits {
	id := reflect.ValueOf(traits).Pointer()
	if known := c.traits[id]; known != nil {
		return known
	}
	compiled := new(compiledTraits)
	for _, trait := range slices.Sorted(maps.Keys(traits)) {
		grant, summary, isKnown := c.Rules.Grant(trait, traits[trait])
		if !isKnown {
			compiled.err = errors.Join(compiled.err, fmt.Errorf("%q is no trait", trait))
			continue
		}
		compiled.grants = append(compiled.grants, grant)
		compiled.summaries = append(compiled.summaries, summary)
	}
	c.traits[id] = compiled
	return compiled
}

func (c *Catalog) skillOf(use map[string]int) *ruleset.Skill {
	id := reflect.ValueOf(use).Pointer()
	if c.uses[id] == nil {
		c.uses[id] = c.Rules.ItemSkill(use)
	}
	return c.uses[id]
}

// Names returns the item's folded name and keywords, which are matched against what a player types.
func (i *Item) Names() (key, words string) { return i.names.key, i.names.words }

// foldedNames caches the results of text.Fold, which is too slow to repeat for each thing at each command.
type foldedNames struct {
	key, words string
}

func foldNames(bareName, keywords string) foldedNames {
	return foldedNames{text.Fold(bareName), text.Fold(keywords)}
}
