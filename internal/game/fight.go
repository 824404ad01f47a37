package game

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game/entity"
)

// A Fight is between all the heroes and all the monsters in one room.
type Fight struct {
	Room content.RoomID `json:"room"`
	Next int            `json:"next,omitempty"` // the hero, in order of arrival, whom a monster strikes next

	FoesFirst bool `json:"foes_first,omitempty"`
	Melee     bool `json:"melee,omitempty"` // every monster takes part, not the front one alone
	Turns     bool `json:"turns,omitempty"` // a round waits for orders, not for the pace
	Brief     bool `json:"brief,omitempty"` // fought at once, with no blow told

	Tactics bool `json:"tactics,omitempty"` // monsters show their intents, and heroes have a choice of orders
	Round   int  `json:"round,omitempty"`   // with Tactics: how many have been fought
	Shown   bool `json:"shown,omitempty"`   // with Tactics: the heroes have been told this round's intents
	Due     Tick `json:"-"`                 // with Tactics and no Turns: when the next round is fought
}

// Fights are those of one zone.
type Fights []*Fight

// In returns the fight in a room, or nil.
func (all Fights) In(room content.RoomID) *Fight {
	for _, fight := range all {
		if fight.Room == room {
			return fight
		}
	}
	return nil
}

// Of returns the fight that a hero takes part in, or nil.
func (all Fights) Of(h *Hero) *Fight {
	if h.Fallen || h.Noncombatant {
		return nil
	}
	return all.In(h.Room)
}

func (all *Fights) End(fight *Fight) {
	*all = slices.DeleteFunc(*all, func(other *Fight) bool { return other == fight })
}

// An Order is what a hero will do in the next round. With none, they attack their Target.
type Order struct {
	Kind   OrderKind `json:"do"`
	With   string    `json:"with,omitempty"`   // the ID of a skill or an item
	Thing  entity.ID `json:"thing,omitempty"`  // In a realm, this says which item of that kind is meant.
	Friend HeroID    `json:"friend,omitempty"` // whom it is for, if not the hero
	// IsCommitted has the order carried out even if the last monster falls before the hero's turn.
	IsCommitted bool `json:"-"`
}

// OrderKind says what an Order is.
type OrderKind string

// The kinds of order.
const (
	Attack   OrderKind = "attack"
	Auto     OrderKind = "auto" // attacks, and is still in force afterwards
	Guard    OrderKind = "guard"
	UseSkill OrderKind = "skill"
	UseItem  OrderKind = "use"
	Flee     OrderKind = "flee"
)
