package diku

import "strings"

const colourLetters = "rgybmcwdRGYBMCWD"

// resets has, for each character that some derivative starts a colour code with, what may follow it to end the colour.
var resets = []struct{ marker, letters string }{{"{", "xX"}, {"@", "n"}, {"\t", "n"}, {"&", "nNxX0"}, {"`", "xXnN0`"}}

func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }

// colourMarkers returns those that a file uses as such. In a stock world they are all text, as in an address or a drawing.
func colourMarkers(file string) (markers string) {
	for _, r := range resets {
		var all, colours, ends int
		for rest := file; ; all++ {
			var found bool
			_, rest, found = strings.Cut(rest, r.marker)
			if !found || rest == "" {
				break
			}
			if strings.IndexByte(colourLetters, rest[0]) >= 0 {
				colours++
			} else if strings.IndexByte(r.letters, rest[0]) >= 0 && (r.marker == "{" || len(rest) == 1 || !isLetter(rest[1])) {
				ends++
			}
		}
		// Tabs indent and backticks quote, so neither is judged by what mostly follows it.
		if isOften := colours > all/2 && (r.marker == "{" || r.marker == "&" && colours > 2); isOften || ends > 0 && (colours > 0 || r.marker == "{") {
			markers += r.marker
		}
	}
	if strings.Contains(file, "/c") {
		markers += "/"
	}
	return markers
}

// withoutColour drops the codes that start with any of the markers, known or not.
func (t *tidier) withoutColour(text string) string {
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
		if t.tabsIndent && text[i] == '\t' && (i == 0 || text[i-1] == '\n' || size != 2 || strings.IndexByte(colourLetters, text[i+1]) < 0) {
			shown = "\t"
			size = 1
		}
		out.WriteString(text[:i])
		out.WriteString(shown)
		text = text[i+size:]
	}
}

// colourCode measures the one at the start of some text, and returns what stands in its place.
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
