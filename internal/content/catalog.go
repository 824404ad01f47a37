package content

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Catalog holds the definitions of the monsters, items, callings and skills of a game, by ID.
type Catalog struct {
	Monsters map[string]*MonsterKind `toml:"monster"`
	Items    map[string]*Item        `toml:"item"`
	Callings map[string]*Calling     `toml:"calling"`
	Skills   map[string]*Skill       `toml:"skill"`

	// PackSize is how many things a hero can carry in addition to those that are worn.
	PackSize int `toml:"-"`
	// Money is the name of the currency.
	Money string `toml:"-"`

	// AllItems, AllCallings and AllSkills are sorted by ID, because a game must not depend on the order of a map.
	AllItems    []*Item    `toml:"-"`
	AllCallings []*Calling `toml:"-"`
	AllSkills   []*Skill   `toml:"-"`
}

// A Calling is a character class.
type Calling struct {
	ID     string   `toml:"-"`
	About  string   `toml:"about"`
	Health int      `toml:"health"`
	Breath int      `toml:"breath"`
	Growth Growth   `toml:"growth"`
	Skills []string `toml:"skills"`
	// Gear has the IDs of the items that a new hero starts with.
	Gear []string `toml:"gear"`
	// Unlock is the price of the calling in banked gold, or 0 if it is free.
	Unlock int          `toml:"unlock"`
	Learns []SkillGrant `toml:"-"`
}

// A SkillGrant is a skill that a hero learns on reaching a level. The first level is 1.
type SkillGrant struct {
	Level int    `toml:"level"`
	Skill string `toml:"skill"`
}

// Growth is what a hero gains with each level.
type Growth struct {
	Health int `toml:"health"`
	// Force is a percentage that is added to every attack.
	Force int `toml:"force"`
}

// A Skill is an effect that costs breath. Its ID is the verb that a player types to use it.
type Skill struct {
	ID     string `toml:"-"`
	Breath int    `toml:"breath"`
	Effect Effect `toml:"effect"`
	// Summary states the skill's cost and its exact effect.
	Summary string `toml:"-"`
}

// Index prepares a catalog for play, and reports every mistake in it. Nothing may change it afterwards.
func (c *Catalog) Index() error {
	var problems []error
	check := func(table, id string, err error) {
		if err != nil {
			problems = append(problems, fmt.Errorf("%s.%s: %w", table, id, err))
		}
	}
	for _, id := range slices.Sorted(maps.Keys(c.Monsters)) {
		c.Monsters[id].ID = id
		c.Monsters[id].names = foldNames(c.Monsters[id].Name, c.Monsters[id].Keywords)
		check("monster", id, c.Monsters[id].check(c))
	}
	for _, id := range slices.Sorted(maps.Keys(c.Items)) {
		c.Items[id].ID = id
		c.AllItems = append(c.AllItems, c.Items[id])
		check("item", id, c.Items[id].index())
	}
	for _, id := range slices.Sorted(maps.Keys(c.Skills)) {
		skill := c.Skills[id]
		skill.ID = id
		skill.Summary = fmt.Sprintf("%d breath: %s", skill.Breath, skill.Effect.Summary())
		c.AllSkills = append(c.AllSkills, skill)
	}
	for _, id := range slices.Sorted(maps.Keys(c.Callings)) {
		calling := c.Callings[id]
		calling.ID = id
		c.AllCallings = append(c.AllCallings, calling)
		skillsErr := checkDefined("skill", c.Skills, calling.Skills...)
		gearErr := checkDefined("item", c.Items, calling.Gear...)
		check("calling", id, errors.Join(skillsErr, gearErr))
	}
	return errors.Join(problems...)
}

func checkDefined[T any](table string, known map[string]*T, ids ...string) (err error) {
	for _, id := range ids {
		if known[id] == nil {
			err = errors.Join(err, fmt.Errorf("there is no %s called %q", table, id))
		}
	}
	return err
}

// Item returns the item with an ID. It never returns nil: a saved hero may hold an item that a builder has since
// deleted, so an unknown ID gives a placeholder.
func (c *Catalog) Item(id string) *Item {
	if item := c.Items[id]; item != nil {
		return item
	}
	return &Item{ID: id, Name: "a forgotten thing", Summary: "does nothing"}
}

// CallingNamed returns the first calling whose ID starts with a lower-case word, or nil.
func (c *Catalog) CallingNamed(word string) *Calling {
	for _, calling := range c.AllCallings {
		if word != "" && strings.HasPrefix(calling.ID, word) {
			return calling
		}
	}
	return nil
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

// WithDefiniteArticle turns "a rat" into "the rat", and leaves a proper name alone.
func WithDefiniteArticle(name string) string {
	if bare := WithoutArticle(name); bare != name {
		return "the " + bare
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
