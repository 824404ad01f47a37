// Package bot plays the Descent, to balance it.
//
// A bot is given a game.Status, and answers with a line to type. Beyond that it
// knows only the catalog, as a player does who has looked at each monster and item.
package bot

import (
	"catacomb/internal/content/stock"
	"catacomb/internal/game"
)

var catalog = stock.Catalog

// A Style is what a bot is able to do.
type Style struct {
	Explores bool // goes for shrines and glints, and wears the best that it finds
	Guards   bool
	Items    bool // takes and uses things that are used up
	Plans    bool // tries each order in its head, weighs a fight against its prize, and shops
	Skills   bool
	Targets  bool // attacks any monster but the first
	Smells   bool

	EscapesBelow int // percent of its health, on the stairs

	Relic      string // given at the start, and never put down
	SpareSlots int    // for relics, that it leaves empty
}

// The three bots.
var (
	Blind   = Style{}
	Reflex  = Style{Explores: true, Guards: true, Items: true}
	Planner = Style{Explores: true, Guards: true, Items: true, Plans: true, Skills: true, Targets: true, Smells: true}
)

// A Bot plays one hero through one run.
type Bot struct {
	Style
	leader string // whom it has said that it follows
	wanted string // the line that takes what it has just made room for
	path   []int  // the rooms ahead, from the one that it stands in
	fight  fightMemory
	fled   map[string]bool // by the name of the room
	ring   *ring
}

// A friend is what one of a party can tell the others.
type friend struct {
	*game.Status
	order string // that they have given this round
}

// decide returns a line, or nothing if it is for another to act. The party is in a steady order, and includes the bot.
func (b *Bot) decide(s *game.Status, party []friend) string {
	switch {
	case s.Health == 0:
		return ""
	case len(s.Enemies) > 0:
		return b.order(s, party)
	}
	b.fight = fightMemory{}
	if line := b.chore(s); line != "" {
		return line
	}
	if s.ToExit == 0 && s.Health*100 < b.EscapesBelow*s.MaxHealth {
		return "escape"
	} else if s.ToExit == 0 {
		return "descend"
	}
	switch leader := firstStanding(party); {
	case leader.Hero == s.Hero || leader.Room != s.Room:
		return b.way(s)
	case b.leader != leader.Hero:
		b.leader = leader.Hero
		return "follow " + leader.Hero
	}
	return ""
}

func firstStanding(party []friend) *game.Status {
	for _, f := range party {
		if f.Health > 0 {
			return f.Status
		}
	}
	return nil
}
