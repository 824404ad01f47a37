package circle

import "regexp"

// longFlags is a line of tba's numbers, straight after a string.
var longFlags = regexp.MustCompile(`~[ \t]*\n\s*(-?\w+[ \t]+)(-?\w+[ \t]+)((0|[a-zA-F]+|\d+)[ \t]+){2}0[ \t]+-?\w+`)

// hasLongFlags looks ahead, since a record's strings come before the numbers that say how they end.
func hasLongFlags(file string) bool {
	const firstRecord = 4096
	head := file[:min(len(file), firstRecord)]
	return hasInnerTilde(head) && longFlags.MatchString(head)
}

// hasInnerTilde spares most files the search.
func hasInnerTilde(text string) bool {
	for i := range len(text) - 1 {
		if text[i] == '~' && text[i+1] != '\n' {
			return true
		}
	}
	return false
}
