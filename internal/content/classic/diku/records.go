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

// A Dialect is a server whose files have the Form of another, but whose authors are credited differently.
type Dialect uint8

// These are the dialects. The zero Dialect is none of them.
const (
	// Original is DikuMUD itself, whose files have Circle's form.
	Original Dialect = iota + 1
	// Envy's files have Merc's form.
	Envy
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
	Dialect  Dialect
	// OtherFamily names the file's format if it is one that cannot be read. The part then has no records.
	OtherFamily string
	Areas       []*Area
	Rooms       []Room
	Monsters    []Monster
	Objects     []Object
	Shops       []Shop
	Specials    []Special
	Triggers    []Trigger
	Quests      []Quest
	Helps       []Help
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
	Programs     = "mob programs, which are not run"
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
	// OnGrid means that a tbaMUD zone is among those that players are told of.
	OnGrid bool
	// HasRoomLimits means that the resets M and P have a fifth number, as they do from ROM 2.4 on.
	HasRoomLimits bool
	// IsEdited means that ROM's online editor wrote the file. In such a file, a limit of 0 means no limit.
	IsEdited bool
	Resets   []Reset
	// Variables has the name and value of each V reset.
	Variables []Variable
}

// A Reset is one reset command. The meaning of its Args depends on the Command and on the format.
//
// The Args of tbaMUD's T are an Owner, a trigger and a room. Those of V are an Owner, a context, a room and an index in
// the area's Variables.
type Reset struct {
	Line    int32
	Command byte
	// If makes the command run only if the previous one succeeded.
	If   bool
	Args [4]int32
}

// A Variable is what a reset sets for the triggers of a monster, an object or a room.
type Variable struct{ Name, Value string }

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
	// Triggers has the vnums of the attached triggers.
	Triggers []int32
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

	// The dice are zero in Merc's format, and if they cannot be read. Only ROM has ManaDice.
	HitDice, ManaDice, DamageDice Dice
	// Circle's family has THAC0 and Experience, and ROM has Hitroll.
	THAC0, Hitroll, Experience int32
	Alignment                  int32
	// Sex is 0 for neither, 1 for male and 2 for female. ROM also has 3, for either.
	Sex                       uint8
	Position, DefaultPosition Position
	// Verb names the monster's bare blow, such as "bite". It is empty if the file names none.
	Verb string
	// Triggers has the vnums of the attached triggers.
	Triggers []int32

	// Abilities are Str, Dex, Int, Wis, Con and Cha, from Circle's E block. One that is not stated is 0.
	Abilities [6]int8
	// StrAdd is the percentage of strength beyond 18.
	StrAdd int8
	// Saves are against paralysis, rods, petrification, breath and spells, from Circle's E block.
	Saves [5]int8

	// The remaining fields are ROM's. These sets of flags, and Flags and Effects too, include what the race implies,
	// less what the record's F lines remove.
	Offence, Immune, Resistant, Vulnerable Flags
	Race                                   string
	// Armors are against piercing, bashing, slashing and magic, on the scale of Armor.
	Armors [4]int32
	// Monsters that share a Group other than 0 assist each other.
	Group int32
}

// Dice are a roll such as 3d6+20.
type Dice struct{ Count, Sides, Bonus int32 }

// A Position is numbered as in Circle, from 0 for dead.
type Position uint8

// These are the positions of a monster that is not hurt.
const (
	Sleeping Position = iota + 4
	Resting
	Sitting
	Fighting
	Standing
)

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
	// Spells has the names of the object's spells, as ROM spells them. A spell that is cast twice is there twice.
	Spells      []string
	Cost, Level int
	Bonuses     []Bonus
	Extras      []Extra
	// Weight is in pounds, but in ROM's format it is in tenths of a pound.
	Weight, Timer int32
	// Effects are what a tbaMUD object gives its wearer. The bits are those of a Circle monster's Effects.
	Effects Flags
	// Grants has the F entries of a ROM object.
	Grants []Grant
	// Class is the kind of a ROM weapon, such as "sword". Verb names the blow of any weapon, such as "slash".
	Class, Verb string
	// Liquid is what a drink or a fountain holds, such as "water".
	Liquid   string
	Poisoned bool
	// Triggers has the vnums of the attached triggers.
	Triggers []int32
}

// A Grant is a bonus and some flags that a worn object gives its wearer.
type Grant struct {
	Bonus
	// To is the set that the Flags join: 'A' for effects, 'I' for immune, 'R' for resistant or 'V' for vulnerable.
	To    byte
	Flags Flags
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
	// Hours are when the shop opens, closes, opens again and closes again. Merc's family has only the first two.
	Hours [4]int
}

// AlwaysOpen is the Hours of a shop that states none.
var AlwaysOpen = [4]int{0, 28}

// A Special names a special procedure, which is code that a Merc server runs for a monster.
type Special struct {
	Monster, Line int
	Name          string
}

// An Owner is the kind of thing that a trigger is for.
type Owner uint8

// These are the owners, as the files number them.
const (
	MonsterOwner Owner = iota
	ObjectOwner
	RoomOwner
)

// A Trigger is the record of a DG trigger.
type Trigger struct {
	Record
	Name  string
	Owner Owner
	// Events has bit 0 for the letter a.
	Events Flags
	Number int
	// Argument and Script are as written, as Scanner.Script describes.
	Argument, Script string
}

// A Quest is the record of one of tbaMUD's quests. A vnum in it is -1 for none.
type Quest struct {
	Record
	Name, Summary string
	// These are told to a player who joins, finishes or abandons the quest.
	Joining, Finishing, Abandoning string
	Goal                           Goal
	// Master is the monster that gives the quest. Target is the object, room or monster that the Goal is about.
	Master, Target int
	Repeatable     bool
	// Previous and Next are quests, and Required is an object that a player needs in order to join.
	Previous, Next, Required int
	Points, Penalty          int
	Levels                   [2]int
	// Ticks is the time allowed in game hours, or -1 for no limit.
	Ticks int
	// Recipient is the monster that ReturnObject is about.
	Recipient, Quantity int
	// Gold, Experience and the object Prize are the rewards.
	Gold, Experience, Prize int
}

// A Goal is what a quest asks for.
type Goal int

// These are the goals, as the files number them.
const (
	GetObject Goal = iota
	ReachRoom
	FindMonster
	KillMonster
	SaveMonster
	ReturnObject
	ClearRoom
)

// A Help is one page of a world's own help.
type Help struct {
	// Keywords are in lower case. One that is quoted in the file may have several words.
	Keywords []string
	Text     string
	// Level is the least level that may read the page. In Merc's family, -1 means anyone, and hides the keywords.
	Level int
	// IsCredit means that the page is among the world's credits.
	IsCredit bool
}
