// Package merc reads the area files of Merc, ROM and their derivatives.
package merc

import (
	"strconv"
	"strings"

	"catacomb/internal/content/classic/diku"
	"catacomb/internal/content/worldfile"
)

// Read fills a part from a file. Its areas take their ID from the file's.
func Read(part *diku.Part, id, file string) {
	s := diku.NewScanner(part, file, diku.Merc)
	startArea := func() {
		s.Area = &diku.Area{Form: diku.Merc, ID: id}
		s.Areas = append(s.Areas, s.Area)
	}
	for s.SkipComments(); !s.Done(); s.SkipComments() {
		if !s.AtSection() {
			for s.PassLine(); !s.AtSection(); {
				s.TakeLine()
			}
			continue
		}
		line := s.Line()
		section := strings.ToUpper(s.Word())
		if section == "#$" {
			return
		} else if s.Area == nil || section == "#AREA" || section == "#AREADATA" {
			startArea()
		}
		readSection(s, section)
		s.Recover(line, "the section "+section)
	}
}

func readSection(s *diku.Scanner, section string) {
	switch section {
	case "#AREA":
		readHeader(s)
	case "#AREADATA":
		readKeyedHeader(s)
	case "#ROOMS":
		s.ReadRooms()
	case "#MOBILES", "#MOBOLD":
		s.ReadMonsters()
	case "#OBJECTS", "#OBJOLD":
		s.ReadObjects()
	case "#RESETS":
		readLines(s, "S", readReset)
	case "#SHOPS":
		readLines(s, "0", readShop)
	case "#SPECIALS":
		readLines(s, "S", readSpecial)
	case "#HELPS":
		readHelps(s)
	case "#MOBPROGS":
		countPrograms(s)
	}
}

// readLines gives read the first word of each entry, and passes the comment that follows it.
func readLines(s *diku.Scanner, end string, read func(s *diku.Scanner, line int, first string)) {
	for s.SkipComments(); !s.AtSection(); s.SkipComments() {
		line := s.Line()
		first := strings.ToUpper(s.Word())
		if first == end {
			s.RestOfLine()
			return
		}
		read(s, line, first)
		s.EndLine()
	}
}

// numbers takes up to so many, and stops at a word that is none.
func numbers(s *diku.Scanner, most int) (all []int) {
	for len(all) < most && diku.IsNumber(s.PeekWord()) {
		all = append(all, diku.Number(s.Word()))
	}
	return all
}

// arguments has how many numbers each command needs after its first, which means nothing.
var arguments = map[string]int{"M": 3, "O": 3, "G": 2, "E": 3, "P": 3, "D": 3, "R": 2}

func readReset(s *diku.Scanner, line int, command string) {
	needs, isKnown := arguments[command]
	if !isKnown {
		s.Omit(diku.UnknownLines, line, worldfile.Quote(command+" "+s.RestOfLine()))
		return
	}
	reset := diku.Reset{Line: int32(line), Command: command[0]}
	args := numbers(s, 1+needs)
	if len(args) <= needs {
		s.Warn(line, "the reset "+command+" is left out, since it needs "+strconv.Itoa(1+needs)+" numbers", "add what is missing")
		args = []int{0, -1, -1, -1} // so that those which depend on it fail too
	} else if s.Area.HasRoomLimits && (command == "M" || command == "P") {
		args = append(args, numbers(s, 1)...)
	}
	for i, arg := range args[1:] {
		reset.Args[i] = int32(arg)
	}
	s.Area.Resets = append(s.Area.Resets, reset)
}

func readShop(s *diku.Scanner, line int, keeper string) {
	const types = 5
	var terms []int
	// They may run over several lines, but not into one that is a whole shop.
	for len(terms) < types+4 && diku.IsNumber(s.PeekWord()) && (s.Line() == line || len(strings.Fields(s.PeekLine())) <= types+4) {
		terms = append(terms, diku.Number(s.Word()))
	}
	if !diku.IsNumber(keeper) || len(terms) < types+2 {
		s.Warn(line, "the shop is left out, since it needs a keeper, five types and two percentages", "add what is missing")
		return
	}
	shop := diku.Shop{Keeper: diku.Number(keeper), Charges: terms[types], Pays: terms[types+1]}
	shop.Record = diku.Record{Vnum: shop.Keeper, Line: line, Form: diku.Merc, Area: s.Area}
	for _, number := range terms[:types] {
		if number > 0 {
			shop.Sorts = append(shop.Sorts, diku.SortOf(strconv.Itoa(number), diku.Merc))
		}
	}
	s.Shops = append(s.Shops, shop)
}

func readSpecial(s *diku.Scanner, line int, letter string) {
	if letter != "M" {
		s.Omit(diku.UnknownLines, line, worldfile.Quote(letter+" "+s.RestOfLine()))
		return
	} else if !diku.IsNumber(s.PeekWord()) {
		s.Omit(diku.UnknownLines, line, worldfile.Quote(letter))
		return
	}
	monster := diku.Number(s.Word())
	if len(s.PeekWord()) > 1 && !s.AtSection() { // or its name is missing, and this is the next entry
		s.Specials = append(s.Specials, diku.Special{Line: line, Monster: monster, Name: strings.ToLower(s.Phrase(s.Word()))})
	}
}

// readHelps keeps only those that may be credits.
func readHelps(s *diku.Scanner) {
	for !s.AtSection() {
		line := s.Line()
		s.Word() // its level
		keywords := s.Keywords(s.String())
		if strings.HasPrefix(keywords, "$") {
			return
		}
		text := s.String()
		if first, _, _ := strings.Cut(keywords, " "); strings.Contains(" credits diku merc rom rot envy ", " "+first+" ") {
			s.Helps = append(s.Helps, diku.Extra{Keywords: first, Text: s.Prose(strings.TrimPrefix(text, "."))})
		} else {
			s.Omit("help pages", line, keywords)
		}
	}
}

// countPrograms takes ROM's records, and Merc's lines that name files.
func countPrograms(s *diku.Scanner) {
	s.SkipComments()
	if !strings.HasPrefix(s.PeekWord(), "#") {
		readLines(s, "S", func(s *diku.Scanner, line int, _ string) { s.Omit(diku.Triggers, line, s.Phrase(s.RestOfLine())) })
		return
	}
	s.Records("program", func(record diku.Record) {
		_ = s.String()
		s.Omit(diku.Triggers, record.Line, "program "+strconv.Itoa(record.Vnum))
	})
}
