// Package merc parses the area files of Merc, ROM and their derivatives into records. Package classic calls it.
package merc

import (
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content/classic/diku"
	"catacomb/internal/content/worldfile"
)

// Read parses an area file into a part. Each area in the file is given the ID id.
func Read(part *diku.Part, id, file string) {
	s := diku.NewScanner(part, file, diku.Merc)
	startArea := func() {
		s.Area = &diku.Area{Form: diku.Merc, ID: id}
		s.Areas = append(s.Areas, s.Area)
	}
	for s.SkipComments(); !s.Done(); s.SkipComments() {
		if !s.AtSection() {
			s.SkipUnknownLine()
			for !s.AtSection() {
				s.TakeLine()
			}
			continue
		}
		line := s.Line()
		section := strings.ToUpper(s.Word())
		if section == "#$" {
			return
		}
		if s.Area == nil || section == "#AREA" || section == "#AREADATA" {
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

// readLines calls read with the first word of each entry, until that word is end. It skips any comment after an entry.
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

// readNumbers reads up to most numbers, and stops at a word that is not a number.
func readNumbers(s *diku.Scanner, most int) (all []int) {
	for len(all) < most && diku.IsNumber(s.PeekWord()) {
		all = append(all, diku.Number(s.Word()))
	}
	return all
}

// resetArgCounts gives how many numbers each reset command needs after its first number, which is unused.
var resetArgCounts = map[string]int{"M": 3, "O": 3, "G": 2, "E": 3, "P": 3, "D": 3, "R": 2}

func readReset(s *diku.Scanner, line int, command string) {
	argCount, isKnown := resetArgCounts[command]
	if !isKnown {
		s.Omit(diku.UnknownLines, line, worldfile.Quote(command+" "+s.RestOfLine()))
		return
	}
	reset := diku.Reset{Line: int32(line), Command: command[0]}
	args := readNumbers(s, 1+argCount)
	if len(args) <= argCount {
		s.Warn(line, "the reset "+command+" is left out, since it needs "+strconv.Itoa(1+argCount)+" numbers", "add what is missing")
		// The reset stays in the list with arguments that name nothing, so that the resets that depend on it fail too.
		args = []int{0, -1, -1, -1}
	} else if s.Area.HasRoomLimits && (command == "M" || command == "P") {
		args = append(args, readNumbers(s, 1)...)
	}
	for i, arg := range args[1:] {
		reset.Args[i] = int32(arg)
	}
	s.Area.Resets = append(s.Area.Resets, reset)
}

func readShop(s *diku.Scanner, line int, keeper string) {
	const types = 5
	var terms []int
	// The numbers may continue on later lines, but a line that is long enough to be a whole shop starts the next shop.
	for len(terms) < types+4 && diku.IsNumber(s.PeekWord()) && (s.Line() == line || len(strings.Fields(s.PeekLine())) <= types+4) {
		terms = append(terms, diku.Number(s.Word()))
	}
	if !diku.IsNumber(keeper) || len(terms) < types+2 {
		s.Warn(line, "the shop is left out, since it needs a keeper, five types and two percentages", "add what is missing")
		return
	}
	shop := diku.Shop{Keeper: diku.Number(keeper), Charges: terms[types], Pays: terms[types+1], Hours: diku.AlwaysOpen}
	copy(shop.Hours[:], terms[types+2:])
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
	}
	if !diku.IsNumber(s.PeekWord()) {
		s.Omit(diku.UnknownLines, line, worldfile.Quote(letter))
		return
	}
	monster := diku.Number(s.Word())
	// A single letter or a section here means that the procedure's name is missing.
	if len(s.PeekWord()) > 1 && !s.AtSection() {
		s.Specials = append(s.Specials, diku.Special{Line: line, Monster: monster, Name: strings.ToLower(s.Phrase(s.Word()))})
	}
}

// creditPages has the first keywords of the help pages that servers use for credits.
var creditPages = []string{"credits", "diku", "merc", "rom", "rot", "envy"}

func readHelps(s *diku.Scanner) {
	for !s.AtSection() {
		level := diku.Number(s.Word())
		keywords := s.HelpKeywords(s.String())
		if keywords != nil && strings.HasPrefix(keywords[0], "$") {
			return
		}
		// A full stop at the start of a page protects the spaces after it.
		text := s.Prose(strings.TrimPrefix(s.String(), "."))
		if keywords == nil || s.Failed() {
			continue
		}
		help := diku.Help{Keywords: keywords, Text: text, Level: level, IsCredit: slices.Contains(creditPages, keywords[0])}
		s.Helps = append(s.Helps, help)
	}
}

// countPrograms records mob programs as omissions. ROM has a record for each program, and Merc has a line that names a
// file.
func countPrograms(s *diku.Scanner) {
	s.SkipComments()
	if !strings.HasPrefix(s.PeekWord(), "#") {
		readLines(s, "S", func(s *diku.Scanner, line int, _ string) { s.Omit(diku.Programs, line, s.Phrase(s.RestOfLine())) })
		return
	}
	s.Records("program", func(record diku.Record) {
		_ = s.String()
		s.Omit(diku.Programs, record.Line, "program "+strconv.Itoa(record.Vnum))
	})
}
