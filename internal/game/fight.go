package game

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game/entity"
)

// A Fight is between all the heroes and all the monsters in one room.
type Fight struct {
	Room content.RoomID `json:"room"`
	// NextVictim is the index of the hero whom a monster strikes next. Heroes are counted in their order of arrival.
	NextVictim int `json:"next,omitempty"`

	MonstersFirst bool `json:"foes_first,omitempty"`
	// Melee makes every monster in the room take part. Otherwise only the front monster does.
	Melee bool `json:"melee,omitempty"`
	// TurnBased makes each round wait for the heroes' orders, instead of for the zone's Pace.
	TurnBased bool `json:"turns,omitempty"`
	// Brief makes the whole fight happen at once, and hides its blows.
	Brief bool `json:"brief,omitempty"`

	// Tactics makes monsters show their intents, and gives heroes a choice of orders. The fields below are used only with Tactics.
	Tactics bool `json:"tactics,omitempty"`
	// IntentsShown is true once the heroes have been told the intents for the next round.
	IntentsShown bool `json:"shown,omitempty"`
	// Round counts the rounds that have been fought.
	Round int `json:"round,omitempty"`
	// NextRoundAt is when the next round will be fought. It is 0 in a turn-based fight.
	NextRoundAt Tick `json:"-"`
}

// Fights lists the fights of one zone.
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

// End removes a fight from the list.
func (all *Fights) End(fight *Fight) {
	*all = slices.DeleteFunc(*all, func(other *Fight) bool { return other == fight })
}

// An Order is what a hero will do in the next round. A hero who has no order attacks their Target.
type Order struct {
	Kind OrderKind `json:"do"`
	// With is the ID of the skill or the item to use.
	With string `json:"with,omitempty"`
	// Thing says which instance of the item is meant, in a realm.
	Thing entity.ID `json:"thing,omitempty"`
	// Words is what the hero typed after a skill that has a script.
	Words string `json:"words,omitempty"`
	// Friend is the hero whom the order helps, if that is someone else.
	Friend HeroID `json:"friend,omitempty"`
	// Other is the monster that the order is aimed at, and OnThing the thing. Only an order outside a fight has either.
	Other   *Monster `json:"-"`
	OnThing *Thing   `json:"-"`
	// IsCommitted makes the hero carry out the order even if the last monster falls before their turn.
	IsCommitted bool `json:"-"`
}

// OrderKind says what an Order is.
type OrderKind string

// These are the kinds of order.
const (
	Attack OrderKind = "attack"
	// Auto is an attack that stays in force after the round.
	Auto     OrderKind = "auto"
	UseSkill OrderKind = "skill"
	UseItem  OrderKind = "use"
	Flee     OrderKind = "flee"
)

// OnePoint is one point of attack or armor. Both are kept in hundredths, so that
// growth keeps its fractions without floating point.
const OnePoint = 100

// A Fighter is what heroes and monsters have in common.
type Fighter struct {
	Name      string `json:"name"`
	Health    int    `json:"health"`
	MaxHealth int    `json:"max_health"`
	Attack    int    `json:"attack"`
	// Spread is the most whole points that chance adds to a blow.
	Spread int `json:"spread,omitempty"`
	Armor  int `json:"armor,omitempty"`
}

// Roll returns the force of one blow, in hundredths.
func (f *Fighter) Roll(dice *Dice) int {
	if f.Spread == 0 {
		return f.Attack
	}
	return f.Attack + OnePoint*dice.Roll(0, f.Spread)
}

// Heal restores up to amount of health, and returns how much it restored.
func (f *Fighter) Heal(amount int) int {
	amount = min(amount, f.MaxHealth-f.Health)
	f.Health += amount
	return amount
}

// A FighterView is a fighter as players are shown it. No rule reads it, so it can use floats.
type FighterView struct {
	// Number is what a hero types to attack the monster.
	Number    int     `json:"number,omitempty"`
	Name      string  `json:"name"`
	Health    int     `json:"health"`
	MaxHealth int     `json:"max_health"`
	Attack    float64 `json:"attack"`
	Armor     float64 `json:"armor"`

	// The fields below are set only for a monster in a fight with Tactics.
	//
	// Ref is the word by which a command can name the monster in a realm.
	Ref    string `json:"ref,omitempty"`
	Kind   string `json:"kind,omitempty"`
	Intent string `json:"intent,omitempty"`
	// Move is the Plan in one word: the name of the intent, or of the effect that costs the monster its turn.
	Move string `json:"move,omitempty"`
	// Aim is the name of the hero whom the Intent is aimed at.
	Aim string `json:"aim,omitempty"`
	// Plan describes the monster's intent and effects in words.
	Plan      string `json:"plan,omitempty"`
	Dangerous bool   `json:"dangerous,omitempty"`
	// Targeted is true if the reader's next attack will go to this monster.
	Targeted bool `json:"targeted,omitempty"`
	DefaultMonsterFields
	Actions []event.Choice `json:"actions,omitempty"`
}

// View returns the fighter as players are shown it. The number is 0 for a hero.
func (f *Fighter) View(number int) FighterView {
	return FighterView{
		Number: number, Name: f.Name, Health: f.Health, MaxHealth: f.MaxHealth,
		Attack: float64(f.Attack) / OnePoint, Armor: float64(f.Armor) / OnePoint,
	}
}

func (s FighterView) String() string {
	return fmt.Sprintf("%d health, %v attack, %v armor", s.Health, s.Attack, s.Armor)
}

// Noun returns what a button sends to mean this monster.
func (s *FighterView) Noun() string { return cmp.Or(s.Ref, strconv.Itoa(s.Number)) }
