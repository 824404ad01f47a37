// Package diku holds what the descendants of DikuMUD have in common: their records, a scanner for their files, and the
// parsers of rooms, monsters and objects. Packages circle and merc call it.
//
// A record holds the numbers as they are in the file, and text that has been cleaned for display. A vnum is the number
// by which one record refers to another. The record that a vnum refers to may not exist.
package diku

import "catacomb/internal/content/worldfile"

// A Form is the file format of a record. One world may mix formats.
type Form uint8

// These are the formats. Circle's family comes before Merc's, so form < Merc tests for Circle's family.
const (
	Circle Form = iota
	TBA
	Merc
	ROM
)

// Flags is a set of bits, numbered from 0.
type Flags uint64

// Has reports whether a bit is set.
func (f Flags) Has(bit int) bool { return f>>bit&1 != 0 }

// A Part holds the records of one file, in the order in which they are written.
type Part struct {
	Log
	// Checksum is the checksum of the file's text.
	Checksum uint32
	Areas    []*Area
	Rooms    []Room
	Monsters []Monster
	Objects  []Object
	Shops    []Shop
	Specials []Special
	Helps    []Extra
}

// A Log collects the warnings and omissions of one file.
type Log struct {
	File      string
	Warnings  worldfile.Problems
	Omissions worldfile.OmissionsByKind
}

// Warn records a mistake in the file.
func (l *Log) Warn(line int, cause, fix string) {
	l.Warnings.Add(worldfile.At(l.File, line, cause, fix))
}

// Omit records that something was skipped. The argument what names its kind, in the plural.
func (l *Log) Omit(what string, line int, detail string) {
	if l.Omissions == nil {
		l.Omissions = make(worldfile.OmissionsByKind)
	}
	l.Omissions.Add(what, 1, worldfile.Omission{File: l.File, Line: line, Detail: detail})
}

// Several parsers report these kinds of omission.
const (
	Triggers     = "triggers and mob programs, which are not run"
	UnknownLines = "lines and sections of kinds that are not known"
)

// A Record holds the fields that every kind of record has.
type Record struct {
	Vnum, Line int
	Form       Form
	// Area is nil if the record's area must be found from its vnum.
	Area *Area
}

// An Area is a zone of Circle's family, or an area of Merc's.
type Area struct {
	Form              Form
	ID, Title, Author string
	Credits           string
	// Bottom and Top are the range of vnums that belong to a zone.
	Bottom, Top int
	Levels      [2]int
	// Minutes and Mode say how often, and on what condition, a zone resets.
	Minutes, Mode int
	// Closed means that the area is not meant for players.
	Closed bool
	// HasRoomLimits means that the resets M and P have a fifth number, as they do from ROM 2.4 on.
	HasRoomLimits bool
	// IsEdited means that ROM's online editor wrote the file. In such a file, a limit of 0 means no limit.
	IsEdited bool
	Resets   []Reset
}

// A Reset is one reset command. The meaning of its Args depends on the Command and on the format.
type Reset struct {
	Line    int32
	Command byte
	// If makes the command run only if the previous one succeeded.
	If   bool
	Args [4]int32
}

// An Extra is text that a player finds by keyword.
type Extra struct{ Keywords, Text string }

// A Room is the record of a room.
type Room struct {
	Record
	Name, Description string
	Flags             Flags
	Sector            int
	// Exits has at most one exit for each direction, in the order of Directions.
	Exits  []Exit
	Extras []Extra
}

// Directions lists the directions in the order in which the files number them.
var Directions = []string{"north", "east", "south", "west", "up", "down", "northwest", "northeast", "southeast", "southwest"}

// An Exit is one exit of a room. Its Way is an index in Directions, and its Key and To are vnums.
type Exit struct {
	Description, Keywords          string
	Line, Direction, Door, Key, To int32
}

// Names are how a monster or an object is named and shown.
type Names struct {
	Keywords, Name string
	InRoom         string
}

// A Monster is the record of a kind of monster. A number is Unknown if the file lacks it, or if servers of that format
// ignore it.
type Monster struct {
	Record
	Names
	Description    string
	Flags, Effects Flags
	Level          int
	// Health, Damage and Coins are averages where the file gives dice.
	Health, Damage, Coins int
	// Armor is the armor class. It is 10 for no armor, and lower is better.
	Armor  int
	Asleep bool
}

// Unknown marks a missing number. No number that is read from a file can equal it.
const Unknown = -1 << 31

// An Object is the record of a kind of item.
type Object struct {
	Record
	Names
	// Sort is the object's type, as returned by SortOf.
	Sort        string
	Message     string
	Flags, Wear Flags
	Values      [5]int
	// Spells has the names of the object's spells, in lower case.
	Spells      []string
	Cost, Level int
	Bonuses     []Bonus
	Extras      []Extra
}

// A Bonus is what a worn object adds to one of its wearer's numbers.
type Bonus struct{ Kind, Amount int }

// A Shop is the record of a shop.
type Shop struct {
	Record
	Keeper int
	// Products is used only by Circle's family. In Merc's, a keeper sells everything that the resets give it.
	Products []int
	Sorts    []string
	Rooms    []int
	// Charges and Pays are percentages of an object's cost.
	Charges, Pays int
}

// A Special names a special procedure, which is code that a Merc server runs for a monster.
type Special struct {
	Monster, Line int
	Name          string
}
