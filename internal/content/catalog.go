package content

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Catalog is the kinds of monster, item, calling and skill that a game knows, by their IDs.
type Catalog struct {
	Monsters map[string]*MonsterKind `toml:"monster"`
	Items    map[string]*Item        `toml:"item"`
	Callings map[string]*Calling     `toml:"calling"`
	Skills   map[string]*Skill       `toml:"skill"`

	PackSize int    `toml:"-"` // how many things a hero can carry besides those that they wear
	Money    string `toml:"-"` // what it is called

	// These are in order of ID, since a game may not depend on the order of a map.
	AllItems    []*Item    `toml:"-"`
	AllCallings []*Calling `toml:"-"`
	AllSkills   []*Skill   `toml:"-"`
}

// A Calling is a way to be a hero.
type Calling struct {
	ID     string       `toml:"-"`
	About  string       `toml:"about"`
	Health int          `toml:"health"`
	Breath int          `toml:"breath"`
	Growth Growth       `toml:"growth"`
	Skills []string     `toml:"skills"`
	Gear   []string     `toml:"gear"`   // to start with
	Unlock int          `toml:"unlock"` // its price in banked gold; 0 is free
	Learns []SkillGrant `toml:"-"`
}

// A SkillGrant is a skill that comes with a level, counted from 1.
type SkillGrant struct {
	Level int    `toml:"level"`
	Skill string `toml:"skill"`
}

// Growth is what each level adds.
type Growth struct {
	Health int `toml:"health"`
	Force  int `toml:"force"` // percent, of every attack
}

// A Skill is an effect that is paid for in breath. Its ID is its verb.
type Skill struct {
	ID      string `toml:"-"`
	Breath  int    `toml:"breath"`
	Effect  Effect `toml:"effect"`
	Summary string `toml:"-"` // exactly, and starting with its cost
}

// Index prepares a catalog for play, and reports every mistake in it. Nothing may change it afterwards.
func (c *Catalog) Index() error {
	var problems []error
	note := func(table, id string, err error) {
		if err != nil {
			problems = append(problems, fmt.Errorf("%s.%s: %w", table, id, err))
		}
	}
	for _, id := range slices.Sorted(maps.Keys(c.Monsters)) {
		c.Monsters[id].ID = id
		c.Monsters[id].names = foldNames(c.Monsters[id].Name, c.Monsters[id].Keywords)
		note("monster", id, c.Monsters[id].check(c))
	}
	for _, id := range slices.Sorted(maps.Keys(c.Items)) {
		c.Items[id].ID = id
		c.AllItems = append(c.AllItems, c.Items[id])
		note("item", id, c.Items[id].index())
	}
	for _, id := range slices.Sorted(maps.Keys(c.Skills)) {
		skill := c.Skills[id]
		skill.ID, skill.Summary, c.AllSkills = id, fmt.Sprintf("%d breath: %s", skill.Breath, skill.Effect.Summary()), append(c.AllSkills, skill)
	}
	for _, id := range slices.Sorted(maps.Keys(c.Callings)) {
		calling := c.Callings[id]
		calling.ID = id
		c.AllCallings = append(c.AllCallings, calling)
		note("calling", id, errors.Join(missing("skill", c.Skills, calling.Skills...), missing("item", c.Items, calling.Gear...)))
	}
	return errors.Join(problems...)
}

func missing[T any](table string, known map[string]*T, ids ...string) (err error) {
	for _, id := range ids {
		if known[id] == nil {
			err = errors.Join(err, fmt.Errorf("there is no %s called %q", table, id))
		}
	}
	return err
}

// Item is never nil: a saved hero may hold one that has since been edited away.
func (c *Catalog) Item(id string) *Item {
	if item := c.Items[id]; item != nil {
		return item
	}
	return &Item{ID: id, Name: "a forgotten thing", Summary: "does nothing"}
}

// CallingNamed returns the one whose name starts with a word in lower case, or nil.
func (c *Catalog) CallingNamed(word string) *Calling {
	for _, calling := range c.AllCallings {
		if word != "" && strings.HasPrefix(calling.ID, word) {
			return calling
		}
	}
	return nil
}

// WithoutArticle returns a name without its article.
func WithoutArticle(name string) string {
	for _, article := range [...]string{"a ", "an ", "the ", "some "} {
		if bare, had := strings.CutPrefix(name, article); had {
			return bare
		}
	}
	return name
}

// Definite turns "a rat" into "the rat", and leaves a proper name alone.
func Definite(name string) string {
	if bare := WithoutArticle(name); bare != name {
		return "the " + bare
	}
	return name
}

// ItemKeywords returns the words besides its name by which a kind of item can be named.
func (c *Catalog) ItemKeywords(id string) string { return c.Item(id).Keywords }

// MonsterKeywords is ItemKeywords for a kind of monster.
func (c *Catalog) MonsterKeywords(id string) string {
	if kind := c.Monsters[id]; kind != nil {
		return kind.Keywords
	}
	return ""
}
