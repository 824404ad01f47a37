// Package dg reads and interprets DG triggers, the scripts of tbaMUD and its relatives. The readers of world files call
// Compile, and a realm calls Run.Continue with a Host that stands for the world.
//
// A trigger can wait in the middle of a block, so it is interpreted line by line. A Run is plain data that can be saved.
package dg

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Trigger is a script, together with the events that start it.
type Trigger struct {
	// ID has the form "area/number".
	ID, Name string
	Owner    Owner
	Events   Events
	// Number is usually the percent chance that the trigger fires. Each Event says if it means something else.
	Number int
	// Argument has the command or the words that the trigger listens for.
	Argument string
	Program  *Program
}

// An Owner is what a trigger is written for.
type Owner uint8

// These are the owners, in the order in which world files number them.
const (
	Monster Owner = iota
	Item
	Room
)

// Owners has the name of each Owner.
var Owners = []string{"monster", "item", "room"}

func (o Owner) String() string { return Owners[o] }

// An Event is something that can start a trigger.
type Event uint8

// These are the events. Their names in a realm's files are in eventNames.
const (
	// Global asks for a Random trigger to run in an area that has no heroes. It starts nothing by itself.
	Global Event = iota
	Random
	// Command fires for a typed word that starts with the Argument. An item's Number is a sum of the places below.
	Command
	// Speech and Act fire for words that contain the Argument. Unless the Number is 0, any one word of the Argument will do.
	Speech
	Act
	Death
	Greet
	GreetAll
	Entry
	Receive
	Fight
	// LowHealth fires in a fight, while the monster's health is at or under the Number, as a percent.
	LowHealth
	// Bribe fires for a gift of at least the Number of coins.
	Bribe
	Load
	Recognise
	Cast
	Leave
	Door
	// Time fires when the hour that is the Number begins.
	Time
	Timer
	Get
	Drop
	Give
	Wear
	Remove
	Consume
	Reset
	Enter
	Login
)

// The Number of an item's Command trigger is the sum of the places in which the item listens.
const (
	WhenWorn    = 1
	WhenCarried = 2
	WhenInRoom  = 4
)

var eventNames = strings.Fields(`global random command speech act death greet greet_all entry receive fight hitprcnt bribe load memory
	cast leave door time timer get drop give wear remove consume reset enter login`)

func (e Event) String() string { return eventNames[e] }

// eventsByLetter has the events of each Owner, by the letters that world files use for them.
var eventsByLetter = []map[rune]Event{
	Monster: {
		'a': Global, 'b': Random, 'c': Command, 'd': Speech, 'e': Act, 'f': Death, 'g': Greet, 'h': GreetAll, 'i': Entry, 'j': Receive,
		'k': Fight, 'l': LowHealth, 'm': Bribe, 'n': Load, 'o': Recognise, 'p': Cast, 'q': Leave, 'r': Door, 't': Time,
	},
	Item: {
		'a': Global, 'b': Random, 'c': Command, 'f': Timer, 'g': Get, 'h': Drop, 'i': Give, 'j': Wear, 'l': Remove, 'n': Load,
		'p': Cast, 'q': Leave, 's': Consume, 't': Time,
	},
	Room: {
		'a': Global, 'b': Random, 'c': Command, 'd': Speech, 'f': Reset, 'g': Enter, 'h': Drop, 'p': Cast, 'q': Leave, 'r': Door,
		's': Login, 't': Time,
	},
}

// Events is a set of events.
type Events uint32

// SetOf returns the set of some events.
func SetOf(events ...Event) (set Events) {
	for _, e := range events {
		set |= 1 << e
	}
	return set
}

// Has reports whether an event is in the set.
func (set Events) Has(e Event) bool { return set>>e&1 != 0 }

// Names returns the names of the events in the set.
func (set Events) Names() (names []string) {
	for e, name := range eventNames {
		if set.Has(Event(e)) {
			names = append(names, name)
		}
	}
	return names
}

// EventNamed returns the event with a name, if an owner can have it.
func (o Owner) EventNamed(name string) (_ Event, found bool) {
	i := slices.Index(eventNames, name)
	return Event(max(i, 0)), i >= 0 && o.Events().Has(Event(i))
}

// Events returns all the events that an owner can have.
func (o Owner) Events() (set Events) {
	for _, e := range eventsByLetter[o] {
		set |= 1 << e
	}
	return set
}

// EventsOf reads a world file's flags, in which the letter a is bit 0. It also returns the letters that mean nothing for the owner.
func (o Owner) EventsOf(flags uint64) (set Events, unknown string) {
	for bit := range 26 {
		letter := 'a' + rune(bit)
		e, isKnown := eventsByLetter[o][letter]
		switch {
		case flags>>bit&1 == 0:
		case isKnown:
			set |= 1 << e
		default:
			unknown += string(letter)
		}
	}
	return set, unknown
}

// EventsFor returns the events that start a trigger on an owner. A trigger that is written for another sort of owner gets the events
// that have the same letters, which some published worlds rely on.
func (t *Trigger) EventsFor(owner Owner) (set Events) {
	if owner == t.Owner {
		return t.Events
	}
	for letter, written := range eventsByLetter[t.Owner] {
		if e, isKnown := eventsByLetter[owner][letter]; isKnown && t.Events.Has(written) {
			set |= 1 << e
		}
	}
	return set
}

// AnyWord is the Argument of a trigger that listens for everything.
const AnyWord = "*"

// MatchesCommand reports whether a typed word starts a Command trigger that has an Argument.
func MatchesCommand(argument, word string) bool {
	if strings.HasPrefix(argument, AnyWord) {
		return true
	}
	return argument != "" && len(word) >= len(argument) && strings.EqualFold(word[:len(argument)], argument)
}

// MatchesWords reports whether something that is said or seen starts a Speech or an Act trigger.
func (t *Trigger) MatchesWords(words string) bool {
	words = strings.ToLower(words)
	argument := strings.ToLower(t.Argument)
	if t.Number == 0 {
		return containsPhrase(words, argument)
	}
	if strings.HasPrefix(argument, AnyWord) {
		return true
	}
	// The odd pieces are between double quotes, and so are whole phrases.
	for i, piece := range strings.Split(argument, `"`) {
		phrases := []string{piece}
		if i%2 == 0 {
			phrases = strings.Fields(piece)
		}
		if slices.ContainsFunc(phrases, func(phrase string) bool { return containsPhrase(words, phrase) }) {
			return true
		}
	}
	return false
}

// containsPhrase reports whether a phrase is in some words, and is not just part of a longer word.
func containsPhrase(words, phrase string) bool {
	isInWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	for from := 0; phrase != ""; from++ {
		i := strings.Index(words[from:], phrase)
		if i < 0 {
			break
		}
		from += i
		before, _ := utf8.DecodeLastRuneInString(words[:from])
		after, _ := utf8.DecodeRuneInString(words[from+len(phrase):])
		if !isInWord(before) && !isInWord(after) {
			return true
		}
	}
	return false
}
