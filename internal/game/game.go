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
	// Title names the game in a sentence: "is for the arena".
	Title string
	// Kinds are the sorts of zone that the game plays.
	Kinds map[Kind]Policy
	// Version is raised with any change that could make saved steps play
	// differently. A zone saved by another version resumes from its snapshot alone.
	Version int
	// New returns rules with nothing in them yet.
	New func() Rules
	// Name names a zone as a place: "in " + name reads well.
	Name func(Spec) string

	// All below may be left out.

	Catalog *content.Catalog // gives heroes callings, and fights Tactics
	Wares   []Ware           // for sale at the camp

	Rooms  func(Spec) *content.Layout                      // unless the Spec names a world; nil is one room
	Starts []Start                                         // what play offers
	World  func(*content.Layout) (start Start, plays bool) // what play offers for a world on the shelf

	Persistence *Persistence // A game whose zones are Persistent must have this.

	Topics  []Topic
	Lessons []Lesson
	Instead map[string]string // what to do here, by the name of another game's verb

	Goal            string // in a sentence, for a newcomer who starts here
	Noun            string // what one of its zones is called, if it is a daily or TellsSeed
	NoWay           string // refuses a word that means nothing here
	Epitaph         string // follows a hero's death
	TellsHealthLeft bool   // with every blow
	StepCost        int    // the most health that a step takes

	Stake   func(Standing) string                        // what leaving would lose, beyond gold
	Parting func(s Standing, lasting bool) (verb string) // to be done for a hero who quits

	Boards []Board
	Rank   func(Run) []Score
	Tell   func(Run) string             // how a run went, in a phrase
	Modest func(Run) bool               // keeps a successful run out of the news
	Boast  func(Run) string             // a successful run as news
	Card   func(r Run, art bool) string // of a ranked daily, to paste anywhere

	// Event, if the game can be one, makes its Spec from an admin's words. Rank must then give every ranked run a score.
	Event     func(args string) (Spec, error)
	EventName func(Spec) string
	EventUnit string

	// Beckon may offer this game to a hero who has just ended a run of any.
	Beckon func(Run) []event.Block

	verbs []*Verb
}

// A Policy is how the world keeps the zones of one Kind.
type Policy struct {
	Admission Admission
	Hold      Tick // how long a lasting hero's place is held

	Lobby       bool // between runs: nothing is saved, recorded or watched
	Persistent  bool // is one place for any number of heroes, who have characters in it, and no runs
	Draft       bool // is Persistent, in a world that is being built, which only its builders may enter or see
	Resident    bool // stays in memory while its heroes are away, since strangers may come
	Portable    bool // a hero's progress is all their own, so they can change zones in mid-run
	Restarts    bool // an ending leads back to the start
	Reseeds     bool // the operator chooses its size and seed, and can replace it
	KeepsFallen bool // a new zone is told of those who lately died in others
	TellsSeed   bool // to the last hero out
	Pauses      bool // fights wait for orders, and for absent heroes; to leave one forfeits the run
	OffWeek     bool // its gold is banked, but stays off the week's board

	Series string // sets its dailies' seeds and tries apart from those of the first game to have any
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
	Choose func(args string, ask func(Query) error) (Spec, error)

	Daily  bool // has one seed a day, and one ranked try
	Online bool // needs a server
}

// A Query is a question that is put until it has an answer.
type Query struct {
	Prompt  string
	Choices []event.Choice
	Given   string                   // is tried before anything is asked
	Accept  func(answer string) bool // is given each answer, trimmed and in lower case
	Wrong   string                   // refuses the others
}

// A Topic is help on something larger than one verb.
type Topic struct{ Name, Text string }

// A Lesson is a hint that a hero is given once, after the first event for which it is Due.
type Lesson struct {
	Bit   uint // its own among all lessons, in the hero's stored settings
	Words string
	Due   func(event.Event, Standing) bool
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
		for _, verb := range commonVerbs() {
			if g.Verb(verb.Name) == nil {
				g.Add(verb)
			}
		}
		g.NoWay = cmp.Or(g.NoWay, "That means nothing here. Type help for the commands.")
		registered = append(registered, g)
	}
}

// All returns the registered games.
func All() []*Game { return registered }

// unknown stands for a game that this version lacks, or for none.
var unknown = &Game{Name: func(s Spec) string { return cmp.Or(s.Title, string(s.Kind), "no game") }}
