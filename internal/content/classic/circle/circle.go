// Package circle reads the files of CircleMUD, tbaMUD and their derivatives.
package circle

import (
	"strconv"

	"catacomb/internal/content/classic/diku"
)

// Kinds are the endings of the files, and the names of their folders.
var Kinds = []string{"zon", "wld", "mob", "obj", "shp", "trg", "qst"}

// Read fills a part from a file of one of the Kinds.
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
		count(s, diku.Triggers, "trigger", 3)
	case "qst":
		count(s, "tba's quests", "quest", 5)
	}
}

// count notes records that are not read. It passes their strings, in which any line may look like a header.
func count(s *diku.Scanner, what, one string, strings int) {
	s.Records(one, func(record diku.Record) {
		for range strings {
			_ = s.String()
		}
		for !s.AtEnd() {
			s.TakeLine()
		}
		s.Omit(what, record.Line, one+" "+strconv.Itoa(record.Vnum))
	})
}
