// Package circle parses the files of CircleMUD, tbaMUD and their derivatives into records. Package classic calls it.
package circle

import (
	"strconv"

	"catacomb/internal/content/classic/diku"
)

// Kinds lists the extensions of the files, which are also the names of their folders.
var Kinds = []string{"zon", "wld", "mob", "obj", "shp", "trg", "qst"}

// Read parses a file of singular of the Kinds into a part.
func Read(part *diku.Part, kind, file string) {
	s := diku.NewScanner(part, file, diku.Circle)
	if kind == "trg" || hasLongFlags(file) {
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
		skipRecords(s, diku.Triggers, "trigger", 3)
	case "qst":
		skipRecords(s, "tba's quests", "quest", 5)
	}
}

// skipRecords records each record of a file as an omission. It reads past the strings that a record starts with,
// because a line inside a string may look like a header.
func skipRecords(s *diku.Scanner, what, singular string, stringCount int) {
	s.Records(singular, func(record diku.Record) {
		for range stringCount {
			_ = s.String()
		}
		for !s.AtRecordEnd() {
			s.TakeLine()
		}
		s.Omit(what, record.Line, singular+" "+strconv.Itoa(record.Vnum))
	})
}
