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
	// Servers read the builder's name and the title as whole lines, so the tilde may be missing.
	var names []string
	for names == nil || !s.AtRecordEnd() && atText(s) {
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
		zone.Form = diku.TBA
		zone.Author = strings.TrimSpace(strings.TrimSuffix(s.Phrase(names[0]), "."))
		names = names[1:]
	}
	zone.Title = s.Phrase(names[0])
	readCredits(s, zone)
	for !s.AtRecordEnd() {
		line := s.Line()
		words := s.LineWords()
		if strings.EqualFold(words[0], "S") {
			break
		}
		readReset(s, zone, line, words)
	}
	s.Areas = append(s.Areas, zone)
}

func readHeader(zone *diku.Area, vnum int, words []string) {
	// Circle 3.0 does not state the lowest vnum of a zone.
	if len(words) == 3 || diku.Number(words[0]) > diku.Number(words[1]) {
		words = append([]string{strconv.Itoa(100 * vnum)}, words...)
	}
	number := func(i int) int { return diku.Number(words[i]) }
	zone.Bottom = number(0)
	zone.Top = number(1)
	zone.Minutes = number(2)
	zone.Mode = number(3)
	if len(words) >= 10 {
		zone.Closed = diku.CircleFlags(words[4]).Has(0)
		zone.OnGrid = diku.CircleFlags(words[4]).Has(3)
		zone.Levels = [2]int{number(8), number(9)}
	}
}

var byline = regexp.MustCompile(`(?i)\bby\s+(.+?)(?:\s+(?:of|for|from)\s|,|\.?$)`)

// readCredits looks for the author in the comments before a zone's resets, which is where Circle's builders put it.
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

// resetArgCounts gives how many numbers each reset command needs after its if-flag.
var resetArgCounts = map[string]int{"M": 3, "O": 3, "G": 2, "E": 3, "P": 3, "D": 3, "R": 2, "T": 3, "V": 3}

func readReset(s *diku.Scanner, zone *diku.Area, line int, words []string) {
	command := strings.ToUpper(words[0])
	argCount, isKnown := resetArgCounts[command]
	if !isKnown {
		s.Omit(diku.UnknownLines, line, worldfile.Quote(strings.Join(words, " ")))
		return
	}
	reset := diku.Reset{Line: int32(line), Command: command[0], If: len(words) > 1 && diku.Number(words[1]) != 0}
	if len(words) < 2+argCount || slices.ContainsFunc(words[1:2+argCount], func(word string) bool { return !diku.IsNumber(word) }) {
		s.Warn(line, "the reset "+command+" is left out, since it needs "+strconv.Itoa(1+argCount)+" numbers", "add what is missing")
		// The reset stays in the list with arguments that name nothing, so that the resets that depend on it fail too.
		reset.Args = [4]int32{-1, -1, -1, -1}
		zone.Resets = append(zone.Resets, reset)
		return
	}
	for i := range argCount {
		reset.Args[i] = int32(diku.Number(words[2+i]))
	}
	if command == "V" {
		reset.Args[3] = int32(len(zone.Variables))
		zone.Variables = append(zone.Variables, readVariable(s, words[2+argCount:]))
	}
	zone.Resets = append(zone.Resets, reset)
}

func readVariable(s *diku.Scanner, words []string) diku.Variable {
	if len(words) == 0 {
		return diku.Variable{}
	}
	return diku.Variable{Name: s.Phrase(words[0]), Value: s.Phrase(strings.Join(words[1:], " "))}
}
