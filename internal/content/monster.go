package content

import (
	"errors"
	"fmt"
	"slices"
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
	// Moves are made in order, and then repeat.
	Moves []Move `toml:"moves"`
	// Calls is the ID of the kind of monster that the move Call summons.
	Calls string `toml:"calls"`
	// Boss means that heroes cannot flee from the monster.
	Boss bool `toml:"boss"`

	RealmMonster `toml:"-"`

	names foldedNames
}

// Names returns the kind's folded name and keywords, which are matched against what a player types.
func (m *MonsterKind) Names() (key, words string) { return m.names.key, m.names.words }

// A Move is what a monster does in one round.
type Move string

// These are the moves.
const (
	Strike Move = "strike"
	// WindUp prepares the next move. If the monster loses this move, it loses the next one too.
	WindUp Move = "windup"
	Heavy  Move = "heavy"
	Brace  Move = "brace"
	Heal   Move = "heal"
	// Burst hits every hero, and kills the monster.
	Burst Move = "burst"
	// Sweep hits every hero.
	Sweep  Move = "sweep"
	Poison Move = "poison"
	// Sap is a strike that also takes a breath from the hero.
	Sap Move = "sap"
	// Drain is a strike that also heals the monster.
	Drain Move = "drain"
	Steal Move = "steal"
	// Run makes the monster escape with what it has stolen.
	Run Move = "run"
	// Rally makes every monster hit harder for the rest of the fight.
	Rally Move = "rally"
	Call  Move = "call"
)

// Moves lists every move.
var Moves = []Move{Strike, WindUp, Heavy, Brace, Heal, Burst, Sweep, Poison, Sap, Drain, Steal, Run, Rally, Call}

func (m *MonsterKind) check(catalog *Catalog) (err error) {
	if m.Health < 1 || m.Damage[0] < 1 || m.Damage[1] < m.Damage[0] || len(m.Moves) == 0 {
		err = errors.New("it needs health, damage = [LEAST, MOST] and moves")
	}
	for _, move := range m.Moves {
		if !slices.Contains(Moves, move) {
			err = errors.Join(err, fmt.Errorf("%q is no move; the moves are %v", move, Moves))
		}
	}
	if slices.Contains(m.Moves, Call) {
		err = errors.Join(err, checkDefined("monster", catalog.Monsters, m.Calls))
	}
	return err
}
