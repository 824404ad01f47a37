package diku

import "strings"

const colourLetters = "rgybmcwdRGYBMCWD"

// colourSchemes lists the characters with which various derivatives start a colour code. Each comes with the letters
// that may follow it to reset the colour.
var colourSchemes = []struct{ marker, resetLetters string }{
	{"{", "xX"}, {"@", "n"}, {"\t", "n"}, {"&", "nNxX0"}, {"`", "xXnN0`"},
}

func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }

// colourMarkers returns the characters that a file uses to start colour codes. It has to guess, because a stock world
// uses the same characters as ordinary text, as in an email address or a drawing.
func colourMarkers(file string) (markers string) {
	for _, scheme := range colourSchemes {
		var all, colours, resets int
		for rest := file; ; all++ {
			var found bool
			_, rest, found = strings.Cut(rest, scheme.marker)
			if !found || rest == "" {
				break
			}
			endsWord := len(rest) == 1 || !isLetter(rest[1])
			if strings.IndexByte(colourLetters, rest[0]) >= 0 {
				colours++
			} else if strings.IndexByte(scheme.resetLetters, rest[0]) >= 0 && (scheme.marker == "{" || endsWord) {
				resets++
			}
		}
		// Tabs are also used to indent and backticks to quote, so they count as markers only if a reset code appears
		// too.
		isMostlyColours := colours > all/2 && (scheme.marker == "{" || scheme.marker == "&" && colours > 2)
		hasResets := resets > 0 && (colours > 0 || scheme.marker == "{")
		if isMostlyColours || hasResets {
			markers += scheme.marker
		}
	}
	if strings.Contains(file, "/c") {
		markers += "/"
	}
	return markers
}

// withoutColour removes every code that starts with one of the file's markers, whether or not the code is known.
func (t *textCleaner) withoutColour(text string) string {
	markers := t.markers
	if markers == "" || !strings.ContainsAny(text, markers) {
		return text
	}
	var out strings.Builder
	for {
		i := strings.IndexAny(text, markers)
		if i < 0 {
			return out.String() + text
		}
		shown, size := colourCode(text[i:])
		if t.inScript && size == 2 && (text[i+1] == '%' || text[i:i+2] == "&&") {
			shown = text[i : i+2]
		}
		if t.tabsIndent && text[i] == '\t' {
			startsLine := i == 0 || text[i-1] == '\n'
			isColour := size == 2 && strings.IndexByte(colourLetters, text[i+1]) >= 0
			if startsLine || !isColour {
				shown = "\t"
				size = 1
			}
		}
		out.WriteString(text[:i])
		out.WriteString(shown)
		text = text[i+size:]
	}
}

// colourCode returns the text that replaces the code at the start of text, and the length of the code.
func colourCode(text string) (shown string, size int) {
	marker := text[0]
	if len(text) == 1 || isSpace(text[1]) || text[1] > '~' {
		return text[:1], 1
	}
	switch next := text[1]; {
	case marker == '/':
		if len(text) >= 4 && next == 'c' && strings.Trim(text[2:4], "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") == "" {
			return "", 4
		}
		return text[:1], 1
	case next == marker && marker != '`':
		return text[:1], 2
	case marker == '{' && next == '-':
		return "~", 2
	case marker == '{' && next == '/':
		return "\n", 2
	case next == '[' && (marker == '@' || marker == '\t'):
		if end := strings.IndexByte(text[:min(len(text), 32)], ']'); end >= 0 {
			return "", end + 1
		}
	case marker == '&' && next == '+' && len(text) > 2 && isLetter(text[2]):
		return "", 3
	}
	return "", 2
}
