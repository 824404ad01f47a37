package circle

import (
	"strings"

	"catacomb/internal/content/classic/diku"
)

// readHelps reads a help file. A page is a line of keywords, its text, and a line with "#" and an optional level.
func readHelps(s *diku.Scanner, file string) {
	var heading string
	var headingLine, textStart, offset, number int
	for line := range strings.Lines(file) {
		number++
		words := strings.TrimSpace(line)
		switch {
		case heading == "" && (words == "$" || words == "$~"):
			return
		case strings.HasPrefix(words, "#") && strings.Trim(words[1:], " \t0123456789") == "":
			if keywords := s.HelpKeywords(heading); keywords != nil {
				level := diku.Number(strings.TrimSpace(words[1:]))
				s.Helps = append(s.Helps, diku.Help{Keywords: keywords, Text: s.Prose(file[textStart:offset]), Level: level})
			}
			heading = ""
		case heading == "":
			heading = words
			headingLine = number
			textStart = offset + len(line)
		}
		offset += len(line)
	}
	if heading != "" {
		s.Warn(headingLine, "the last help page is left out, since nothing ends it", "add a line with # after it")
	}
}
