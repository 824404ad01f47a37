package circle

import "regexp"

// longFlags matches a line of flags in tbaMUD's longer format, directly after a string.
var longFlags = regexp.MustCompile(`~[ \t]*\n\s*(-?\w+[ \t]+)(-?\w+[ \t]+)((0|[a-zA-F]+|\d+)[ \t]+){2}0[ \t]+-?\w+`)

// hasLongFlags detects a tbaMUD file before it is parsed. The format decides how strings end, but a record's strings
// come before the numbers that reveal the format.
func hasLongFlags(file string) bool {
	const firstRecord = 4096
	head := file[:min(len(file), firstRecord)]
	return hasInnerTilde(head) && longFlags.MatchString(head)
}

// hasInnerTilde reports whether a tilde appears before the end of a line. If none does, strings end in the same way in
// both formats, and the slow regular expression is not needed.
func hasInnerTilde(text string) bool {
	for i := range len(text) - 1 {
		if text[i] == '~' && text[i+1] != '\n' {
			return true
		}
	}
	return false
}
