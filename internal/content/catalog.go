package content

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content/ruleset"
)

// A Catalog holds the monsters and items of a game by ID, and the rules that they follow.
type Catalog struct {
	Monsters map[string]*MonsterKind `toml:"monster"`
	Items    map[string]*Item        `toml:"item"`
	// CallingPrices gives the banked gold that unlocks each calling that is not free.
	CallingPrices map[string]int `toml:"calling_prices"`

	Rules *ruleset.Ruleset `toml:"-"`
	// Money is the name of the currency.
	Money string `toml:"-"`
	// AllItems is sorted by ID, because a game must not depend on the order of a map.
	AllItems []*Item `toml:"-"`

	// These are set only while Index runs.
	traits map[tableID]*compiledTraits
	uses   map[tableID]*ruleset.Skill
}

// Index prepares a catalog for play under some rules, and reports every mistake in it. Nothing may change it afterwards.
func (c *Catalog) Index(rules *ruleset.Ruleset) error {
	c.Rules = rules
	c.Money = rules.Words.Text("money_many")
	c.traits = make(map[tableID]*compiledTraits)
	c.uses = make(map[tableID]*ruleset.Skill)
	var problems []error
	check := func(table, id string, err error) {
		if err != nil {
			problems = append(problems, fmt.Errorf("%s.%s: %w", table, id, err))
		}
	}
	for _, id := range slices.Sorted(maps.Keys(c.Monsters)) {
		c.Monsters[id].ID = id
		check("monster", id, c.Monsters[id].index(c))
	}
	for _, id := range slices.Sorted(maps.Keys(c.Items)) {
		c.Items[id].ID = id
		c.AllItems = append(c.AllItems, c.Items[id])
		check("item", id, c.Items[id].index(c))
	}
	c.traits = nil
	c.uses = nil
	return errors.Join(problems...)
}

// Item returns the item with an ID. It never returns nil: a saved hero may hold an item that a builder has since
// deleted, so an unknown ID gives a placeholder.
func (c *Catalog) Item(id string) *Item {
	if item := c.Items[id]; item != nil {
		return item
	}
	return &Item{ID: id, Name: c.Rules.Words.Text("forgotten_thing"), Summary: c.Rules.Words.Text("summary_nothing")}
}

// CallingsByID returns the callings in the order in which players are shown them.
func (c *Catalog) CallingsByID() []*ruleset.Calling {
	return slices.SortedFunc(slices.Values(c.Rules.Callings.All), func(a, b *ruleset.Calling) int { return strings.Compare(a.ID, b.ID) })
}

// WithoutArticle turns "a rat" into "rat".
func WithoutArticle(name string) string {
	for _, article := range [...]string{"a ", "an ", "the ", "some "} {
		if bare, had := strings.CutPrefix(name, article); had {
			return bare
		}
	}
	return name
}

// ItemKeywords returns the words, other than its name, by which a player can refer to an item.
func (c *Catalog) ItemKeywords(id string) string { return c.Item(id).Keywords }

// MonsterKeywords returns the words, other than its name, by which a player can refer to a kind of monster.
func (c *Catalog) MonsterKeywords(id string) string {
	if kind := c.Monsters[id]; kind != nil {
		return kind.Keywords
	}
	return ""
}

// CountedNames returns the names of some kinds of item. A kind that is repeated in a row is named once, with its count.
func (c *Catalog) CountedNames(kinds []string) (names []string) {
	for i := 0; i < len(kinds); {
		count := 1
		for i+count < len(kinds) && kinds[i+count] == kinds[i] {
			count++
		}
		name := c.Item(kinds[i]).Name
		if count > 1 {
			name = c.Rules.Words.Bare(name) + " (" + strconv.Itoa(count) + ")"
		}
		names = append(names, name)
		i += count
	}
	return names
}
