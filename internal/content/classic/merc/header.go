package merc

import (
	"cmp"
	"regexp"
	"strings"

	"catacomb/internal/content/classic/diku"
)

// readHeader reads an #AREA section. Merc's has one string, and ROM's has three strings and a range of vnums.
func readHeader(s *diku.Scanner) {
	var texts []string
	for !s.AtSection() && s.PeekWord()[0] != '#' && strings.Contains(s.PeekLine(), "~") {
		texts = append(texts, s.String())
	}
	switch {
	case len(texts) >= 3:
		readCredits(s, texts[2])
		s.Area.Title = cmp.Or(s.Phrase(texts[1]), s.Area.Title)
		s.Area.HasRoomLimits = true
		readNumbers(s, 2)
	case len(texts) > 0:
		readCredits(s, texts[0])
	}
}

// readKeyedHeader reads an #AREADATA section, in which each line has a key and a value.
func readKeyedHeader(s *diku.Scanner) {
	s.Area.HasRoomLimits = true
	s.Area.IsEdited = true
	var name, builders string
	for !s.AtSection() {
		key := strings.ToLower(s.Word())
		if key == "end" {
			break
		}
		value, _, _ := strings.Cut(s.RestOfLine(), "~")
		switch key {
		case "name":
			name = s.Phrase(value)
		case "builders", "author":
			builders = s.Phrase(value)
		case "credits":
			readCredits(s, value)
		}
	}
	s.Area.Title = cmp.Or(name, s.Area.Title)
	if !strings.EqualFold(builders, "none") {
		s.Area.Author = cmp.Or(s.Area.Author, builders)
	}
}

// creditsPattern matches "{ 5 20} Author Title". Builders use various brackets, and may put words in place of the
// levels.
var creditsPattern = regexp.MustCompile(`^\s*[{\[(<]+\s*([^}\])>]*)[}\])>]\s*(\S+)\s*(.*)`)

// closedLevels matches the words that builders put in place of the levels of an area that is not for players at large.
var closedLevels = regexp.MustCompile(`(?i)^(close|lock|none|imm|god|staff|clan)`)

func readCredits(s *diku.Scanner, text string) {
	found := creditsPattern.FindStringSubmatch(s.Phrase(text))
	// Cleaning the text may have removed the opening brace as a colour code.
	if found == nil {
		found = creditsPattern.FindStringSubmatch(text)
	}
	if found == nil {
		s.Area.Title = s.Phrase(text)
		s.Area.Closed = strings.HasPrefix(s.Area.Title, "CLOSE")
		return
	}
	s.Area.Author = s.Phrase(found[2])
	s.Area.Title = s.Phrase(found[3])
	levels := strings.Fields(strings.ReplaceAll(found[1], "-", " "))
	if len(levels) == 2 && diku.IsNumber(levels[0]) {
		s.Area.Levels = [2]int{diku.Number(levels[0]), diku.Number(levels[1])}
	}
	s.Area.Closed = len(levels) == 1 && closedLevels.MatchString(levels[0])
}
