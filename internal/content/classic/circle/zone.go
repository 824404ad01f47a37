package circle

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content/classic/diku"
	"catacomb/internal/content/worldfile"
)

func readZone(s *diku.Scanner, record diku.Record) {
	zone := &diku.Area{ID: strconv.Itoa(record.Vnum)}
	var names []string // which servers read as lines, with or without a tilde
	for names == nil || !s.AtEnd() && (strings.Contains(s.PeekLine(), "~") || !diku.IsNumber(s.PeekLine())) {
		s.SkipComments()
		name, _, _ := strings.Cut(s.TakeLine(), "~")
		names = append(names, name)
	}
	readHeader(zone, record.Vnum, s.Numbers(3, "the zone's rooms, minutes and mode"))
	if s.Failed() {
		return
	}
	if len(names) > 1 {
		s.UseTBA()
		zone.Form, zone.Author, names = diku.TBA, strings.TrimSpace(strings.TrimSuffix(s.Phrase(names[0]), ".")), names[1:]
	}
	zone.Title = s.Phrase(names[0])
	readCredits(s, zone)
	for !s.AtEnd() {
		line := s.Line()
		if words := s.LineWords(); strings.EqualFold(words[0], "S") {
			break
		} else {
			readReset(s, zone, line, words)
		}
	}
	s.Areas = append(s.Areas, zone)
}

func readHeader(zone *diku.Area, vnum int, words []string) {
	if len(words) == 3 || diku.Number(words[0]) > diku.Number(words[1]) { // as in Circle 3.0
		words = append([]string{strconv.Itoa(100 * vnum)}, words...)
	}
	number := func(i int) int { return diku.Number(words[i]) }
	zone.Bottom, zone.Top, zone.Minutes, zone.Mode = number(0), number(1), number(2), number(3)
	if len(words) >= 10 {
		zone.Closed, zone.Levels = diku.CircleFlags(words[4]).Has(0), [2]int{number(8), number(9)}
	}
}

var byline = regexp.MustCompile(`(?i)\bby\s+(.+?)(?:\s+(?:of|for|from)\s|,|\.?$)`)

// readCredits takes them from the comments that open a zone, which is where Circle has them.
func readCredits(s *diku.Scanner, zone *diku.Area) {
	var credits []string
	for strings.HasPrefix(s.PeekLine(), "*") {
		comment := s.Phrase(strings.TrimLeft(s.TakeLine(), "*"))
		if found := byline.FindStringSubmatch(comment); found != nil && len(credits) < 10 {
			credits = append(credits, comment)
			if zone.Author == "" {
				zone.Author = strings.TrimSpace(found[1])
			}
		}
	}
	zone.Credits = strings.Join(credits, "\n")
	if strings.EqualFold(zone.Author, "none") {
		zone.Author = ""
	}
}

// arguments has how many numbers each command needs after its first.
var arguments = map[string]int{"M": 3, "O": 3, "G": 2, "E": 3, "P": 3, "D": 3, "R": 2}

func readReset(s *diku.Scanner, zone *diku.Area, line int, words []string) {
	command := strings.ToUpper(words[0])
	needs, isKnown := arguments[command]
	switch {
	case command == "T" || command == "V": // which are about triggers
	case !isKnown:
		s.Omit(diku.UnknownLines, line, worldfile.Quote(strings.Join(words, " ")))
	default:
		reset := diku.Reset{Line: int32(line), Command: command[0], If: len(words) > 1 && diku.Number(words[1]) != 0}
		if len(words) < 2+needs || slices.ContainsFunc(words[1:2+needs], func(word string) bool { return !diku.IsNumber(word) }) {
			s.Warn(line, "the reset "+command+" is left out, since it needs "+strconv.Itoa(1+needs)+" numbers", "add what is missing")
			reset.Args = [4]int32{-1, -1, -1, -1}
			needs = 0 // so that those which depend on it fail too
		}
		for i := range needs {
			reset.Args[i] = int32(diku.Number(words[2+i]))
		}
		zone.Resets = append(zone.Resets, reset)
	}
}
