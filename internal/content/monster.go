package content

import (
	"cmp"
	"errors"
	"fmt"
	"sync"

	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/wording"
)

// A MonsterKind is the definition of a monster. Many monsters may be of the same kind.
type MonsterKind struct {
	ID string `toml:"-"`
	// Name includes the article, as in "a rat".
	Name        string `toml:"name"`
	Description string `toml:"description"`
	Smell       string `toml:"smell"`
	Health      int    `toml:"health"`
	// Damage is the least and the most that an ordinary strike does.
	Damage [2]int `toml:"damage"`
	Armor  int    `toml:"armor"`
	Coins  int    `toml:"coins"`
	// Moves has the ids of the skills that the monster uses. They are used in order, and then repeat.
	Moves []string `toml:"moves"`
	// Calls is the ID of the kind of monster that the monster summons.
	Calls string `toml:"calls"`
	// Boss means that heroes cannot flee from the monster.
	Boss bool `toml:"boss"`

	// Values replaces the start of some values, and Traits gives effects that the monster always has.
	Values, Traits map[string]int `toml:"-"`

	RealmMonster `toml:"-"`
	Grammar      `toml:"-"`

	// stats is called only when a monster is first made, since most kinds in a large realm never are.
	stats func() *ruleset.Stats
	names foldedNames
}

// Names returns the kind's folded name and keywords, which are matched against what a player types.
func (m *MonsterKind) Names() (key, words string) { return m.names.key, m.names.words }

// Stats returns what each new monster of the kind starts with. The caller must not change it.
func (m *MonsterKind) Stats() *ruleset.Stats { return m.stats() }

// Noun returns the kind's name, for use in a phrase.
func (m *MonsterKind) Noun() wording.Name { return m.nameOf(m.Name) }

// MaxMonsterLevel is the highest level of a monster.
const MaxMonsterLevel = 60

// CoinsFromLevel is the value of Coins for a monster that gets the usual coins for its level. Zero cannot mean that, because a
// builder may want a monster to have no coins.
const CoinsFromLevel = -1

// FillFromLevel gives a monster the rules' defaults for any numbers and moves that it lacks.
func (m *MonsterKind) FillFromLevel(rules *ruleset.Ruleset) {
	m.Level = cmp.Or(m.Level, 1)
	defaults := &rules.Monsters
	context := ruleset.ContextOf(&ruleset.Blank{Level: m.Level})
	within := func(least int, f ruleset.Formula, most int) int { return min(max(f.Eval(context), least), most) }
	m.Health = cmp.Or(m.Health, within(1, defaults.Health, 1_000_000))
	if m.Damage == [2]int{} {
		least := within(1, defaults.Least, 100_000)
		m.Damage = [2]int{least, within(least, defaults.Most, 100_000)}
	}
	if m.Coins == CoinsFromLevel {
		m.Coins = within(0, defaults.Coins, ruleset.MaxValue)
	}
	m.Experience = cmp.Or(m.Experience, within(0, defaults.Experience, ruleset.MaxValue))
	for _, list := range defaults.Moves {
		if len(m.Moves) == 0 && m.Level >= list.Level {
			m.Moves = list.Moves
		}
	}
	if rules.Fights == nil {
		m.Peaceful = true
	} else if len(m.Moves) == 0 {
		m.Moves = []string{rules.Fights.Strike.ID}
	}
}

// index fills in the fields that are derived from the others, and reports every mistake in the kind.
func (m *MonsterKind) index(catalog *Catalog) error {
	rules := catalog.Rules
	m.names = foldNames(rules.Words.Bare(m.Name), m.Keywords)
	traits := catalog.traitsOf(m.Traits)
	err := traits.err
	m.stats = sync.OnceValue(func() *ruleset.Stats {
		blank := &ruleset.Blank{Level: m.Level, Stats: ruleset.FromSaved(ruleset.Saved{Values: m.Values})}
		blank.Stats.SetWorn(traits.grants)
		blank.Stats.Fit(ruleset.ContextOf(blank), rules, nil, nil)
		return &blank.Stats
	})
	if m.Health < 1 || m.Damage[0] < 1 || m.Damage[1] < m.Damage[0] || len(m.Moves) == 0 && rules.Fights != nil {
		err = errors.Join(err, errors.New("it needs health, damage = [LEAST, MOST] and moves"))
	}
	for _, move := range m.Moves {
		if rules.Skills.Get(move) == nil {
			err = errors.Join(err, fmt.Errorf("%q is no move", move))
		}
	}
	if m.Calls != "" && catalog.Monsters[m.Calls] == nil {
		err = errors.Join(err, fmt.Errorf("there is no monster called %q", m.Calls))
	}
	return err
}
