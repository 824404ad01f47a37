package game

import (
	"catacomb/internal/content"
	"catacomb/internal/event"
)

// A Verb is everything about one command that a zone carries out. Help,
// completion, buttons and queueing are all made from it.
type Verb struct {
	Name, Args string
	Aliases    []string // other whole words for it
	Group      string   // its row in help
	Help       string
	When       Timing
	Run        func(z *Zone, h *Hero, argument string)

	Takes      Argument
	Lasts      bool // the order stays in force, so to give it again means nothing
	Repeat     bool // in a fight, Enter alone means it
	Supersedes bool // the moves that it overtakes are dropped
	Unlisted   bool // in the overview of help, and last in its claim to an abbreviation
	Hidden     bool // it is sent for a player, who cannot type it

	Button  func(*Zone, *Hero) (label string) // if it is worth one just now
	Targets func(*Zone, *Hero) []event.Choice // whole lines, for buttons and Tab
}

// GivesWay reports whether a builder's own verb can take one of this one's words.
func (v *Verb) GivesWay() bool { return !v.Hidden && v.Takes != Speech && v.Takes != Way }

// Timing says when a verb may run. One that has to wait is dropped if its run ends first.
type Timing uint8

// The timings.
const (
	Anytime       Timing = iota // even while the world is paused, so it should only look or talk
	BetweenRounds               // whenever no blows are being traded
	NextRound                   // an order: once the last has been carried out
	AfterFight                  // a move: once the hero is free, and after any earlier move
)

// Argument says what follows a verb, and so what a session does with it first.
type Argument uint8

// The arguments.
const (
	Anything Argument = iota
	Object            // subject to the world's synonyms
	Speech            // subject to mutes and the limit on talk
	Way               // a way to go; with no Args, the verb's own name
)

// Labelled is the Button of a verb that always has one.
func Labelled(label string) func(*Zone, *Hero) string {
	return func(*Zone, *Hero) string { return label }
}

// Verb returns the game's verb with that name, or nil.
func (g *Game) Verb(name string) *Verb { return g.verbsByName[name] }

// IsMove reports whether an input makes sense only in the run that it was meant for.
func (g *Game) IsMove(kind InputKind) bool {
	verb := g.Verb(string(kind))
	return verb != nil && verb.When != Anytime
}

// Walks reports whether the game is one of ways to go.
func (g *Game) Walks() bool { return g.Verb("north") != nil }

// MoveVerbs returns the verbs of a game in which move takes a hero along a way,
// at the cost that a sentence states.
func MoveVerbs(cost string, move func(z *Zone, h *Hero, way string)) []Verb {
	verbs := []Verb{{
		Name: string(Go), Args: "WAY", Group: "Move", When: AfterFight, Takes: Way, Run: move,
		Help: "Goes that way, even if the word is also a command.",
	}}
	verbs = append(verbs, Verb{Name: "exits", Group: "Move", Help: "Lists the ways out of this room.", Run: func(z *Zone, h *Hero, _ string) {
		room := z.Layout.Room(h.Room)
		z.Show(h, ExitList{Exits: room.Ways()})
		z.Ask(h)
	}})
	for _, way := range content.Compass {
		verbs = append(verbs, Verb{
			Name: way.Name, Group: "Move", When: AfterFight, Takes: Way,
			Help: "Goes " + way.Name + ". " + cost,
			Run:  func(z *Zone, h *Hero, _ string) { move(z, h, way.Name) },
		})
	}
	return verbs
}

// MapVerb returns the verb of a game in which draw shows a hero their map.
func MapVerb(draw func(*Zone, *Hero)) Verb {
	return Verb{
		Name: "map", Group: "Move", Help: "Draws the rooms you have seen. It costs nothing.",
		Run: func(z *Zone, h *Hero, _ string) {
			draw(z, h)
			z.Ask(h)
		},
	}
}

// LookVerb returns the verb look, for a game in which it may be given something to look at.
func LookVerb(look func(z *Zone, h *Hero, at string)) Verb {
	return Verb{
		Name: string(Look), Group: "Move", Help: "Shows where you are again. It costs nothing.", Run: look,
		Button: func(z *Zone, _ *Hero) string {
			if len(z.Layout.Rooms) > 1 {
				return "Look"
			}
			return ""
		},
	}
}

// PlainLook is the verb look of a game in which there is only the room to look at.
var PlainLook = LookVerb(func(z *Zone, h *Hero, _ string) { z.Rules.Look(z, h) })

// NoMap is the verb map of a game that has one room.
var NoMap = MapVerb(func(z *Zone, h *Hero) { z.Show(h, event.Refused{Reason: "This place is too small to need a map."}) })
