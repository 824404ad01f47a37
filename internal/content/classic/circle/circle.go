// Package circle parses the files of CircleMUD, tbaMUD and their derivatives into records. Package classic calls it.
package circle

import (
	"catacomb/internal/content/classic/diku"
)

// Kinds lists the extensions of the files, which are also the names of their folders.
var Kinds = []string{"zon", "wld", "mob", "obj", "shp", "trg", "qst"}

// HelpKind is the extension of help files, which are kept apart from the world.
const HelpKind = "hlp"

// Read parses a help file, or a file of one of the Kinds, into a part.
func Read(part *diku.Part, kind, file string) {
	s := diku.NewScanner(part, file, diku.Circle)
	if kind == "trg" || kind == "qst" || hasLongFlags(file) {
		s.UseTBA()
	}
	switch kind {
	case "zon":
		s.Records("zone", func(record diku.Record) { readZone(s, record) })
	case "wld":
		s.ReadRooms()
	case "mob":
		s.ReadMonsters()
	case "obj":
		s.ReadObjects()
	case "shp":
		readShops(s)
	case "trg":
		s.Records("trigger", func(record diku.Record) { readTrigger(s, record) })
	case "qst":
		s.Records("quest", func(record diku.Record) { readQuest(s, record) })
	case HelpKind:
		readHelps(s, file)
	}
}
