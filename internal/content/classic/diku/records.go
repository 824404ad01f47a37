// Package diku is what the descendants of DikuMUD have in common: their records,
// the scanner for their files, and the readers of rooms, monsters and objects.
//
// A record has its file's numbers, and text that is fit to show. A number by
// which one record names another is a vnum, and may name nothing.
package diku

import "catacomb/internal/content/worldfile"

// A Form is the family whose layout a record has. One world may mix them.
type Form uint8

// The forms.
const (
	Circle Form = iota
	TBA
	Merc
	ROM
)

// Flags are bits, counted from 0.
type Flags uint64

// Has reports whether one is set.
func (f Flags) Has(bit int) bool { return f>>bit&1 != 0 }

// A Part is what one file holds, in the order written.
type Part struct {
	Log
	Sum      uint32 // of its text
	Areas    []*Area
	Rooms    []Room
	Monsters []Monster
	Objects  []Object
	Shops    []Shop
	Specials []Special
	Helps    []Extra
}

// A Log is what was wrong with a file, and what was passed over in it.
type Log struct {
	File       string
	Warnings   worldfile.Problems
	PassedOver worldfile.PassedOver
}

// Warn notes a fault.
func (l *Log) Warn(line int, cause, fix string) {
	l.Warnings.Add(worldfile.At(l.File, line, cause, fix))
}

// Omit notes one thing that is passed over. What is its sort, in the plural.
func (l *Log) Omit(what string, line int, detail string) {
	if l.PassedOver == nil {
		l.PassedOver = make(worldfile.PassedOver)
	}
	l.PassedOver.Add(what, 1, worldfile.Omission{File: l.File, Line: line, Detail: detail})
}

// Sorts of omission that several readers make.
const (
	Triggers     = "triggers and mob programs, which are not run"
	UnknownLines = "lines and sections of kinds that are not known"
)

// A Record is the start of any.
type Record struct {
	Vnum, Line int
	Form       Form
	Area       *Area // or nil, if the ranges of areas decide
}

// An Area is a zone, or one area file.
type Area struct {
	Form              Form
	ID, Title, Author string
	Credits           string
	Bottom, Top       int // the vnums that belong to a zone
	Levels            [2]int
	Minutes, Mode     int  // of a zone's resets
	Closed            bool // to players
	HasRoomLimits     bool // as from ROM 2.4, where M and P have a fifth number
	IsEdited          bool // by ROM's online editor, for which a limit of 0 is none
	Resets            []Reset
}

// A Reset is one command. What its numbers mean depends on the letter and the family.
type Reset struct {
	Line    int32
	Command byte
	If      bool
	Args    [4]int32
}

// An Extra is text that is found by some keywords.
type Extra struct{ Keywords, Text string }

// A Room is one.
type Room struct {
	Record
	Name, Description string
	Flags             Flags
	Sector            int
	Exits             []Exit // one a direction, in their order
	Extras            []Extra
}

// Directions are in the order of their numbers.
var Directions = []string{"north", "east", "south", "west", "up", "down", "northwest", "northeast", "southeast", "southwest"}

// An Exit is one.
type Exit struct {
	Description, Keywords    string
	Line, Way, Door, Key, To int32
}

// Names are how a monster or an object is named and shown.
type Names struct {
	Keywords, Name string
	InRoom         string
}

// A Monster is a kind of one. A number that its file lacks, or that its family ignores, is Unknown.
type Monster struct {
	Record
	Names
	Description           string
	Flags, Effects        Flags
	Level                 int
	Health, Damage, Coins int // the means of any dice
	Armor                 int // from 10, which is bare, downwards
	Asleep                bool
}

// Unknown is no number that a file can hold.
const Unknown = -1 << 31

// An Object is a kind of one.
type Object struct {
	Record
	Names
	Sort        string // its type, as one of our words
	Message     string
	Flags, Wear Flags
	Values      [5]int
	Spells      []string // in lower case
	Cost, Level int
	Bonuses     []Bonus
	Extras      []Extra
}

// A Bonus is what a worn object adds to one of its wearer's numbers.
type Bonus struct{ Kind, Amount int }

// A Shop is one.
type Shop struct {
	Record
	Keeper        int
	Products      []int // in Circle; Merc's keepers sell all that they are given
	Sorts         []string
	Rooms         []int
	Charges, Pays int // percent
}

// A Special is the name of code that a Merc server runs for a monster.
type Special struct {
	Monster, Line int
	Name          string
}
