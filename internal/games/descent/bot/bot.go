// Package bot plays the Descent, so that the balance command and the tests can measure how hard it is.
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
	// Explores makes the bot visit shrines and items, and wear the best that it finds.
	Explores bool
	// Guards lets the bot guard against dangerous blows.
	Guards bool
	// Items lets the bot take and use consumable items.
	Items bool
	// Plans makes the bot simulate each order before it gives one, flee from costly fights, and buy from the pedlar.
	Plans bool
	// Skills lets the bot use its calling's skills.
	Skills bool
	// Targets lets the bot choose which monster to attack. Without it, the bot attacks the first.
	Targets bool
	// Smells lets the bot work out from smells where the monsters are.
	Smells bool

	// EscapesBelow is the percentage of full health below which the bot escapes when it reaches the stairs.
	EscapesBelow int

	// Relic is given to the bot at the start, and the bot never drops it.
	Relic string
	// SpareSlots is how many relic slots the bot leaves empty.
	SpareSlots int
}

// These styles stand for a careless player, an ordinary one and a careful one.
var (
	Blind   = Style{}
	Reflex  = Style{Explores: true, Guards: true, Items: true}
	Planner = Style{Explores: true, Guards: true, Items: true, Plans: true, Skills: true, Targets: true, Smells: true}
)

// A Bot plays one hero through one run.
type Bot struct {
	Style
	// leader is the hero whom the bot follows.
	leader string
	// nextLine takes the item for which the bot has just made space.
	nextLine string
	// path holds the indexes of the rooms ahead, starting with the bot's own room.
	path  []int
	fight fightMemory
	// fled holds the names of the rooms from which the bot has fled.
	fled      map[string]bool
	simulator *simulator
}

// A partyMember is what one hero of a party can tell the others.
type partyMember struct {
	*game.Status
	// order is the line that the hero has typed this round, if any.
	order string
}

// decide returns the line to type, or "" if the bot is waiting for another hero. The party includes the bot, and is
// always in the same order.
func (b *Bot) decide(s *game.Status, party []partyMember) string {
	switch {
	case s.Health == 0:
		return ""
	case len(s.Enemies) > 0:
		return b.order(s, party)
	}
	b.fight = fightMemory{}
	if line := b.upkeep(s); line != "" {
		return line
	}
	if s.ToExit == 0 && s.Health*100 < b.EscapesBelow*s.MaxHealth {
		return "escape"
	}
	if s.ToExit == 0 {
		return "descend"
	}
	leader := firstStanding(party)
	switch {
	case leader.Hero == s.Hero || leader.Room != s.Room:
		return b.nextDirection(s)
	case b.leader != leader.Hero:
		b.leader = leader.Hero
		return "follow " + leader.Hero
	}
	return ""
}

func firstStanding(party []partyMember) *game.Status {
	for _, f := range party {
		if f.Health > 0 {
			return f.Status
		}
	}
	return nil
}
