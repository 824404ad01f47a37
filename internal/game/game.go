// Package game is the kit that games are made from: zones, heroes, monsters,
// fights, timers, dice and verbs. It knows no game; those are in internal/games.
//
// The kit and the games are pure: no clock, goroutine, lock, I/O, float or map
// order. The same zone given the same inputs at the same ticks always plays the
// same game, which is what makes journals, snapshots and transcripts work.
package game

import (
	"cmp"
	"fmt"

	"catacomb/internal/content"
	"catacomb/internal/event"
)

// A Game declares one set of rules to the rest of the server. Its functions
// read nothing but their arguments, and may be called from any goroutine.
type Game struct {
	// Title names the game in a sentence, as in "that command is for the arena".
	Title string
	// Kinds are the sorts of zone that the game plays.
	Kinds map[Kind]Policy
	// Version is raised with any change that could make saved steps play
	// differently. A zone that another version saved resumes from its snapshot alone.
	Version int
	// New returns rules with nothing in them yet.
	New func() Rules
	// Name names a zone as a place, so that it reads well after "in".
	Name func(Spec) string
	// Verbs is the table of all the commands that the game carries out.
	Verbs []Verb

	// A game may leave out any of the fields below.

	// Starts are the entries that the game adds to the list that play shows.
	Starts []Start
	// World returns the entry in that list for a world on the shelf, if this game plays that world.
	World func(*content.Layout) (start Start, plays bool)
	// Rooms returns the layout of a zone whose Spec names no world. Without it, such a zone has one room.
	Rooms func(Spec) *content.Layout
	// Catalog gives heroes callings, and gives fights Tactics.
	Catalog *content.Catalog
	// Wares are for sale at the camp.
	Wares []Ware
	// StepCost is the most health that one step takes.
	StepCost int
	// Reseed replaces the contents of a zone whose Policy Reseeds.
	Reseed func(z *Zone, seed int64, size int)
	// Persistence saves characters and rooms as records. Without it, a zone is saved as a snapshot and its steps.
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
	// Advertise may advertise this game to a hero who has just ended a run of any game.
	Advertise func(Run) []event.Block
}

// Wording is the phrases that shared code takes from a game.
type Wording struct {
	// Noun is what one of the game's zones is called. It is needed by a daily, and by a Policy that TellsSeed.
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
	// Stake names what the hero would lose besides gold, or is empty.
	Stake func(InputState) string
	// Parting names a verb that is carried out for a hero who quits, or is empty.
	Parting func(s InputState, lasting bool) (verb string)
}

// Scoring is how a game's finished runs are ranked and told.
type Scoring struct {
	Boards []Board
	Rank   func(Run) []Score
	// Tell says how a run went, in a phrase.
	Tell func(Run) string
	// Modest reports whether a successful run is too small for the news.
	Modest func(Run) bool
	// Boast tells a successful run as news.
	Boast func(Run) string
	// Card returns the summary of a ranked daily that a player can paste anywhere.
	Card func(r Run, art bool) string
}

// A Contest is how a game is played as a scheduled event. The game's Rank must give every run of it a score.
type Contest struct {
	// Spec reads the words that an admin has typed after the game's name.
	Spec func(args string) (Spec, error)
	Name func(Spec) string
	// Unit is what the board's points count, such as "gold".
	Unit string
}

// A Policy is how the world keeps the zones of one Kind. Shared code reads these fields, and never the Kind itself.
type Policy struct {
	Admission Admission
	// Hold is how long a lasting hero's place is kept while they are away.
	Hold Tick
	// Series sets the seeds and tries of this kind's dailies apart from those of the catacomb.
	Series string

	// Lobby marks where heroes wait between runs. Nothing there is saved, recorded or watched.
	Lobby bool
	// Resident keeps the zone in memory while its heroes are away, since strangers may come.
	Resident bool
	// Portable means that a hero's progress is all their own, so they can change zones in the middle of a run.
	Portable bool
	// Restarts makes an ending lead back to the start.
	Restarts bool
	// Reseeds lets the operator choose the zone's size and seed, and replace it.
	Reseeds bool
	// KeepsFallen has each new zone told of the heroes who lately died in others.
	KeepsFallen bool
	// TellsSeed has the last hero out told the zone's seed.
	TellsSeed bool
	// Pauses makes fights wait for orders, and for absent heroes. A hero who leaves a fight forfeits the run.
	Pauses bool
	// OffWeek keeps the gold that is banked here off the week's board.
	OffWeek bool

	// Visited means that heroes have characters here, and no runs. Any run of theirs elsewhere is held until they go back.
	Visited bool
	// Crowded means that one zone holds any number of heroes, so no step may cost work for each of them.
	Crowded bool
	// OptionalFights lets a hero stand by while others fight in the same room.
	OptionalFights bool
	// BuilderText means that anyone may have written the zone's text, so text clients indent it.
	BuilderText bool
	// BuildersOnly lets only the builders of the zone's world enter it, watch it or read its title.
	BuildersOnly bool
	// Editable means that the building commands work here, and patch the zone's layout in place.
	Editable bool
}

// Admission says who may come into a zone.
type Admission uint8

// The admissions.
const (
	Anyone  Admission = iota // strangers are put together
	Invited                  // an owner chooses the company
	Nobody                   // each hero has a zone alone
)

// UsualHold is the Hold of a run that nobody else is waiting on.
const UsualHold = 30 * Day

// A Start is one thing that can follow "play".
type Start struct {
	Name, Args, About string
	Spec              Spec
	// Choose, if set, makes the Spec from what followed the name, and asks for the rest.
	Choose func(args string, ask func(SetupQuestion) error) (Spec, error)

	Daily  bool // has one seed a day, and one ranked try
	Online bool // needs a server
}

// A SetupQuestion is a question that is put until it has an answer.
type SetupQuestion struct {
	Prompt  string
	Choices []event.Choice
	Given   string                   // is tried before anything is asked
	Accept  func(answer string) bool // is given each answer, trimmed and in lower case
	Wrong   string                   // refuses the others
}

// A Topic is help on something larger than one verb.
type Topic struct{ Name, Text string }

// A Tip is a hint that a hero is given once, after the first event for which it is Due.
type Tip struct {
	Bit   uint // its own among all lessons, in the hero's stored settings
	Words string
	Due   func(event.Event, InputState) bool
}

// A Board ranks heroes at one thing.
type Board struct {
	Name, Title, Unit string
	Key               string // under which it is stored
	Daily             bool   // starts anew each day
}

// A Ware is something that banked gold buys, for good.
type Ware struct {
	ID, Name, About string
	Sort            WareSort
	Price           int
}

// WareSort says what a Ware is.
type WareSort string

// The sorts of ware.
const (
	CallingWare WareSort = "calling"
	RelicWare   WareSort = "relic"
	TitleWare   WareSort = "title" // its Name follows the hero's
)

// A Score is a run's place on the board with that Key. Higher is better.
type Score struct {
	Key              string
	Points, Tiebreak int
	Rolled           bool // the run began with a roll, so those that its hero has Abandoned count against it
}

// These are written only while the program starts.
var (
	registered []*Game
	byKind     = make(map[Kind]*Game)
)

// Register puts games on offer, in this order.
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

// unknown stands for a game that this version lacks, or for none.
var unknown = &Game{Name: func(s Spec) string { return cmp.Or(s.Title, string(s.Kind), "no game") }}
