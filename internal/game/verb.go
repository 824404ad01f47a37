package game

import (
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/event"
)

// A Verb declares one command that a zone carries out. Help, completion, buttons and queueing are all made from it.
type Verb struct {
	// Name is the word that players type. Args shows in help what may follow it, such as "ITEM to NAME".
	Name, Args string
	// Kind is set only if the verb's Name cannot serve as the Kind of its Input, as when a builder has chosen the name.
	Kind InputKind
	// Aliases are other words for the verb. They cannot be abbreviated.
	Aliases []string
	// Group is the heading under which help lists the verb.
	Group string
	Help  string
	When  Timing
	// Role is the least that a hero must be to use the verb. Zone.runVerb checks it. A verb that has one must also be Hidden, which
	// keeps it from scripts and triggers.
	Role Role
	// Run carries out the command. It must call Zone.MarkStepChanged if it changes anything.
	Run func(z *Zone, h *Hero, argument string) `json:"-"`
	// Needs reports whether the verb has a use under some rules. If it is nil, the verb always has.
	Needs func(*ruleset.Ruleset) bool `json:"-"`

	Takes Argument
	// StaysInForce marks an order that stays in force, so that giving it again has no effect.
	StaysInForce bool
	// Repeat marks the verb that an empty line means in a fight.
	Repeat bool
	// Supersedes drops the waiting moves that this verb overtakes.
	Supersedes bool
	// Unlisted leaves the verb out of the overview in help, and gives it the last claim to an abbreviation.
	Unlisted bool
	// Yields marks an unlisted verb that takes no word from anything else. Every other command has a better claim to an abbreviation,
	// and a verb of the realm's own script replaces it.
	Yields bool
	// IsSkill marks a verb that uses a skill. Its words and its Help are already in the zone's language.
	IsSkill bool
	// Hidden marks a verb that a session sends, and that a player cannot type.
	Hidden bool

	// Button returns the label of the verb's button, or "" if the hero should have no button now. It may be nil.
	Button func(*Zone, *Hero) (label string) `json:"-"`
	// Targets returns whole commands that use the verb, for buttons and Tab completion. It may be nil.
	Targets func(*Zone, *Hero) []event.Choice `json:"-"`
}

// SkillPrefix starts the Kind of each skill's verb, in a zone that has rules of its own.
const SkillPrefix = "skill "

// CanBeOverridden reports whether a builder's own verb may take the name or an alias of this verb.
func (v *Verb) CanBeOverridden() bool { return !v.Hidden && v.Takes != Speech && v.Takes != Way }

// A Role says what a hero may do in their zone.
type Role uint8

// These are the roles, from the least to the most.
const (
	Player Role = iota
	// Staff are the admins, and a realm's owner in that realm.
	Staff
)

// StaffPrefix starts the name and each alias of a verb for staff, so that none takes a word from a skill or a script.
const StaffPrefix = "@"

// Timing says when a verb may run. A verb that has to wait is dropped if the hero's run ends first.
type Timing uint8

// These are the values of Timing.
const (
	// Anytime runs the verb at once, even while the world is paused. Such a verb should only look or talk.
	Anytime Timing = iota
	// BetweenRounds runs the verb whenever no blows are being traded.
	BetweenRounds
	// NextRound is for an order. It runs once the previous order has been carried out.
	NextRound
	// AfterFight is for a move. It runs once the hero is free, and after any earlier move.
	AfterFight
)

// Argument says what follows a verb, and so what a session does with it first.
type Argument uint8

// These are the values of Argument.
const (
	// Anything is passed to the verb as it was typed.
	Anything Argument = iota
	// Object names a thing, so the world's synonyms apply to it.
	Object
	// Speech is talk, so mutes and the rate limit on talk apply to it.
	Speech
	// Way names an exit. If the verb has no Args, its own name is the exit.
	Way
	// Writing is talk that is kept for anyone to read, so blocked words apply to it as well. A builder's verb may take its word.
	Writing
)

// IsTalk reports whether the argument is a player's own words, which nothing may write in their name.
func (a Argument) IsTalk() bool { return a == Speech || a == Writing }

// Labelled returns a Button function for a verb whose button is always shown.
func Labelled(label string) func(*Zone, *Hero) string {
	return func(*Zone, *Hero) string { return label }
}

// Verb returns the game's verb with that name, or nil.
func (g *Game) Verb(name string) *Verb { return g.verbsByName[name] }

// IsMove reports whether an input makes sense only in the run that it was meant for.
func (g *Game) IsMove(kind InputKind) bool {
	verb := g.Verb(string(kind))
	return verb != nil && verb.When != Anytime || strings.HasPrefix(string(kind), SkillPrefix)
}

// Walks reports whether heroes move between rooms in this game.
func (g *Game) Walks() bool { return g.Verb("north") != nil }

// MoveVerbs returns go, exits and the compass directions, for a game whose heroes walk by calling move. The cost is a
// sentence that is added to the help of each direction.
func MoveVerbs(cost string, move func(z *Zone, h *Hero, way string)) []Verb {
	verbs := []Verb{{
		Name: string(Go), Args: "WAY", Group: "Move", When: AfterFight, Takes: Way, Run: move,
		Help: "Goes that way, even if the word is also a command.",
	}, {
		Name: "exits", Group: "Move", Run: listExits,
		Help: "Lists the ways out of this room.",
	}}
	for _, way := range content.Compass {
		verbs = append(verbs, Verb{
			Name: way.Name, Group: "Move", When: AfterFight, Takes: Way,
			Help: "Goes " + way.Name + ". " + cost,
			Run:  func(z *Zone, h *Hero, _ string) { move(z, h, way.Name) },
		})
	}
	return verbs
}

func listExits(z *Zone, h *Hero, _ string) {
	z.Show(h, ExitList{Exits: z.Layout.Room(h.Room).Directions()})
	z.Ask(h)
}

// MapVerb returns the map verb, for a game that shows its map by calling draw.
func MapVerb(draw func(*Zone, *Hero)) Verb {
	return Verb{
		Name: "map", Group: "Move", Help: "Draws the rooms you have seen. It costs nothing.",
		Run: func(z *Zone, h *Hero, _ string) {
			draw(z, h)
			z.Ask(h)
		},
	}
}

// LookVerb returns the look verb, for a game that has things to look at.
func LookVerb(look func(z *Zone, h *Hero, at string)) Verb {
	return Verb{
		Name: string(Look), Group: "Move", Help: "Shows where you are again. It costs nothing.", Run: look,
		Button: func(z *Zone, _ *Hero) string {
			if len(z.Layout.Rooms) > 1 {
				return z.Words.Text("zone_look_button")
			}
			return ""
		},
	}
}

// PlainLook is the look verb for a game that has only the room to look at.
var PlainLook = LookVerb(func(z *Zone, h *Hero, _ string) { z.Rules.Look(z, h) })

// NoMap is the map verb for a game that has one room.
var NoMap = MapVerb(func(z *Zone, h *Hero) { z.Show(h, event.Refused{Reason: "This place is too small to need a map."}) })
