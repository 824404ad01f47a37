package content

import (
	"errors"
	"fmt"
	"slices"
)

// A MonsterKind is a kind of monster.
type MonsterKind struct {
	ID          string `toml:"-"`
	Name        string `toml:"name"` // with its article
	Description string `toml:"description"`
	Smell       string `toml:"smell"`
	Health      int    `toml:"health"`
	Damage      [2]int `toml:"damage"` // of an ordinary strike, least and most
	Armor       int    `toml:"armor"`
	Coins       int    `toml:"coins"`
	Moves       []Move `toml:"moves"` // made in this order, over and over
	Calls       string `toml:"calls"` // the creature that Call brings
	Boss        bool   `toml:"boss"`  // nobody flees from it

	RealmMonster `toml:"-"`

	names foldedNames
}

// Names returns the key and the words by which the kind can be named, for game.MatchEntities.
func (c *MonsterKind) Names() (key, words string) { return c.names.key, c.names.words }

// A Move is what a monster does in one round.
type Move string

// The moves.
const (
	Strike Move = "strike"
	WindUp Move = "windup" // for the next move, which is lost if this one is
	Heavy  Move = "heavy"
	Brace  Move = "brace"
	Heal   Move = "heal"
	Burst  Move = "burst" // over every hero, and dies of it
	Sweep  Move = "sweep" // over every hero
	Poison Move = "poison"
	Sap    Move = "sap"   // a strike that takes a breath
	Drain  Move = "drain" // a strike that heals the striker
	Steal  Move = "steal"
	Run    Move = "run"   // with what it has stolen
	Rally  Move = "rally" // every monster hits harder from now on
	Call   Move = "call"
)

// Moves is all of them.
var Moves = []Move{Strike, WindUp, Heavy, Brace, Heal, Burst, Sweep, Poison, Sap, Drain, Steal, Run, Rally, Call}

func (c *MonsterKind) check(catalog *Catalog) (err error) {
	if c.Health < 1 || c.Damage[0] < 1 || c.Damage[1] < c.Damage[0] || len(c.Moves) == 0 {
		err = errors.New("it needs health, damage = [LEAST, MOST] and moves")
	}
	for _, move := range c.Moves {
		if !slices.Contains(Moves, move) {
			err = errors.Join(err, fmt.Errorf("%q is no move; the moves are %v", move, Moves))
		}
	}
	if slices.Contains(c.Moves, Call) {
		err = errors.Join(err, missing("monster", catalog.Monsters, c.Calls))
	}
	return err
}
