// Package game has the parts that all games are made from: zones, heroes, monsters, fights, timers, dice and verbs. It knows
// no particular game. The games are in internal/games, and package world runs them.
//
// Start with four types. A [Game] declares a game to the server. A [Zone] is one running copy of a game, and its
// [Rules] are the code that makes that game different. [Zone.Step] applies one [Input] to a zone, and returns the
// events that each hero saw. The package gametest/well is a small example.
//
// This package and the games are pure: they use no clock, goroutine, lock, I/O, float or map order. The same zone, given
// the same inputs at the same ticks, always plays the same game. Journals, snapshots and transcripts depend on that.
package game

import (
	"cmp"
	"fmt"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/script"
)

// A Game declares one set of rules to the rest of the server. Its functions
// read nothing but their arguments, and may be called from any goroutine.
type Game struct {
	// Title names the game in a sentence, as in "that command is for the arena".
	Title string
	// Kinds are the sorts of zone that the game plays.
	Kinds map[Kind]Policy
	// Version must be raised with any change that could make saved steps play differently. A zone that another version
	// saved resumes from its snapshot alone.
	Version int
	// New returns the empty rules of one zone.
	New func() Rules
	// Name returns the name of a zone as a place, in words that read well after "in".
	Name func(Spec) string
	// Verbs is the table of all the commands that the game carries out.
	Verbs []Verb
	// VocabularyFor is set by a game whose worlds bring their own rules. Verbs is then the table for the default rules.
	VocabularyFor func(*content.Catalog, *script.Program) *Vocabulary

	// A game may leave out any of the fields below.

	// Starts are the entries that the game adds to the list that the play command shows.
	Starts []Start
	// World returns the play command's entry for a loaded world, and reports whether this game plays that world.
	World func(*content.Layout) (start Start, plays bool)
	// Rooms returns the layout of a zone whose Spec names no world. If Rooms is nil, such a zone has one room.
	Rooms func(Spec) *content.Layout
	// Catalog defines the game's callings, items and monsters. Fights have Tactics only in a game with a catalog.
	Catalog *content.Catalog
	// Wares are for sale at the camp.
	Wares []Ware
	// StepCost is the most health that one move between rooms can cost.
	StepCost int
	// Reseed replaces the contents of a zone. It is needed if a Policy of the game has Reseeds set.
	Reseed func(z *Zone, seed int64, size int)
	// Unpost removes the notes with a number or an author, and marks the step as changed if it finds any. A Persistence needs it.
	Unpost func(z *Zone, number int, author HeroID)
	// Persistence saves characters and rooms as separate records. If it is nil, a zone is saved as a snapshot and a journal.
	Persistence *Persistence
	// Contest lets an admin schedule the game as an event.
	Contest *Contest

	Help    Help
	Wording Wording
	Leaving Leaving
	Scoring Scoring

	verbsByName map[string]*Verb
}

// Help is what a game teaches beyond the help of each verb.
type Help struct {
	Topics []Topic
	Tips   []Tip
	// Goal says what the game is about, in one sentence, to a newcomer who starts in it.
	Goal string
	// Instead maps the name of another game's verb to what a player should do in this one.
	Instead map[string]string
	// Advertise is called when a hero ends a run of any game. It may return blocks that suggest trying this one.
	Advertise func(Run) []event.Block
}

// Wording is the phrases that shared code takes from a game.
type Wording struct {
	// Noun is the word for one of the game's zones. A game needs it if it has a daily, or a Policy with TellsSeed.
	Noun string
	// UnknownWord is the refusal for a word that means nothing in the game.
	UnknownWord string
	// Epitaph is the line that follows a hero's death.
	Epitaph string
	// TellsHealthLeft adds the defender's health to the line for each blow.
	TellsHealthLeft bool
}

// Leaving says what happens when a hero walks away from a run.
type Leaving struct {
	// Stake names what the hero would lose besides gold. It returns "" if there is nothing.
	Stake func(InputState) string
	// QuitVerb names a verb that is carried out for a hero who quits. It returns "" if there is none.
	QuitVerb func(s InputState, registered bool) (verb string)
}

// A Contest is how a game is played as a scheduled event. The game's Rank must give every run of it a score.
type Contest struct {
	// Spec reads the words that an admin has typed after the game's name.
	Spec func(args string) (Spec, error)
	Name func(Spec) string
	// Unit is what the board's points count, such as "gold".
	Unit string
}

// A Start is one choice that a player can type after "play".
type Start struct {
	Name, Args, About string
	// Title is what the game is called in a sentence. A player may type it in place of the Name. It may be empty.
	Title string
	Spec  Spec
	// Choose is optional. It makes the Spec from the words after the name, and calls ask for anything that they leave out.
	Choose func(args string, ask func(SetupQuestion) error) (Spec, error)

	// Daily marks a game that has one seed a day, and gives each hero one ranked try at it.
	Daily bool
	// Online marks a game that cannot be played without a server.
	Online bool
	// Featured marks one of the best games, which head the list of games.
	Featured bool
}

// A SetupQuestion is a question about a new game. It is repeated until the player gives an acceptable answer.
type SetupQuestion struct {
	Prompt  string
	Choices []event.Choice
	// Given is an answer that the player has already typed. It is tried before the question is asked.
	Given string
	// Accept reports whether an answer is valid. The answer has been trimmed and put in lower case.
	Accept func(answer string) bool
	// Wrong is the message for an answer that Accept rejects.
	Wrong string
}

// A Topic is help on something larger than one verb.
type Topic struct{ Name, Text string }

// A Tip is a hint that a hero is given once, after the first event for which Due returns true.
type Tip struct {
	// Bit is the bit of the hero's stored settings that records the tip as given. No two tips may share one.
	Bit   uint
	Words string
	Due   func(event.Event, InputState) bool
}

// A Ware is a permanent unlock that a hero can buy with banked gold.
type Ware struct {
	ID, Name, About string
	Sort            WareSort
	Price           int
}

// WareSort says what a Ware is.
type WareSort string

// These are the sorts of ware.
const (
	CallingWare WareSort = "calling"
	RelicWare   WareSort = "relic"
	// TitleWare is a title, whose Name is shown after the hero's name.
	TitleWare WareSort = "title"
)

// The registry is written only while the program starts, so it needs no lock.
var (
	registered []*Game
	byKind     = make(map[Kind]*Game)
)

// Register makes games available to players, in the order given. It must be called while the program starts.
func Register(games ...*Game) {
	for _, g := range games {
		for kind := range g.Kinds {
			if byKind[kind] != nil {
				panic(fmt.Sprintf("two games play zones of kind %q", kind))
			}
			byKind[kind] = g
		}
		g.verbsByName = make(map[string]*Verb)
		for i, verb := range g.Verbs {
			if g.Verb(verb.Name) != nil {
				panic(fmt.Sprintf("%s has two verbs called %q", g.Title, verb.Name))
			}
			g.verbsByName[verb.Name] = &g.Verbs[i]
		}
		g.Wording.UnknownWord = cmp.Or(g.Wording.UnknownWord, "That means nothing here. Type help for the commands.")
		registered = append(registered, g)
	}
}

// All returns the registered games.
func All() []*Game { return registered }

// unknown stands for the game of any Kind that is not registered.
var unknown = &Game{Name: func(s Spec) string { return cmp.Or(s.Title, string(s.Kind), "no game") }}
