package diku

import (
	"encoding/binary"
	"strings"

	"catacomb/internal/content/worldfile"
)

// A tidier makes a file's strings into ours. What it returns shares no memory with the file.
type tidier struct {
	markers    string // of colour codes
	tabsIndent bool   // so one is a code only before a colour, within a line
	out        []byte
}

// Phrase returns one short line.
func (t *tidier) Phrase(raw string) string {
	return strings.Clone(worldfile.Clip(worldfile.Phrase(strings.TrimSpace(t.withoutColour(raw))), worldfile.MaxPhrase))
}

// Keywords returns words in lower case.
func (t *tidier) Keywords(raw string) string {
	if raw == "" {
		return ""
	}
	words := worldfile.Words(strings.TrimSpace(t.withoutColour(raw)))
	for len(words) > worldfile.MaxPhrase {
		words = words[:max(0, strings.LastIndexByte(words[:worldfile.MaxPhrase], ' '))]
	}
	return strings.Clone(words)
}

// Prose joins lines that were wrapped for 80 columns, and keeps those of a map, a table or a verse.
func (t *tidier) Prose(raw string) string {
	if raw == "" {
		return ""
	}
	raw = t.withoutColour(raw)
	t.out = t.out[:0]
	start := 0
	end := 0
	for line := range strings.Lines(raw) {
		end += len(line)
		if isBlank(line) {
			t.addBlock(raw[start : end-len(line)])
			start = end
		}
	}
	t.addBlock(raw[start:])
	return worldfile.Clip(string(t.out), worldfile.MaxProse)
}

// Prose is for text that comes from no file of records.
func Prose(raw string) string { return (&tidier{markers: colourMarkers(raw)}).Prose(raw) }

// Phrase is likewise.
func Phrase(raw string) string { return new(tidier).Phrase(raw) }

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }

// addBlock adds lines that have no empty one among them.
func (t *tidier) addBlock(block string) {
	gap := "\n\n"
	isKept := isLaidOut(block)
	for line := range strings.Lines(block) {
		if isKept {
			t.add(gap, worldfile.Line(strings.ReplaceAll(line, "\t", "    ")))
			gap = "\n"
			continue
		}
		if strings.HasPrefix(line, "  ") || line[0] == '\t' {
			gap = "\n\n"
		}
		if t.addWords(gap, line) {
			gap = " "
		}
	}
}

func (t *tidier) add(gap, text string) bool {
	if text != "" && len(t.out) > 0 {
		t.out = append(t.out, gap...)
	}
	t.out = append(t.out, text...)
	return text != ""
}

// addWords spares plain text the copies that Phrase would make of it, which is most of the time that a world takes to load.
func (t *tidier) addWords(gap, line string) bool {
	line = strings.TrimSpace(line)
	if !isPrintable(line) {
		return t.add(gap, worldfile.Phrase(line))
	}
	for rest := line; rest != ""; gap = " " {
		var words string
		words, rest, _ = strings.Cut(rest, "  ")
		t.add(gap, words)
		rest = strings.TrimLeft(rest, " ")
	}
	return line != ""
}

// isPrintable reports whether text is all ASCII with no controls. It looks at eight bytes at once.
func isPrintable(text string) bool {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	var odd uint64
	for ; len(text) >= 8; text = text[8:] {
		word := binary.LittleEndian.Uint64([]byte(text[:8]))
		odd |= word | (word + ones) | (word - ones*' ') // over 127, 127, or under a space
	}
	return odd&highs == 0 && !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' })
}

// shortLine is too short to have been wrapped.
const shortLine = 51

// isLaidOut reports whether the ends of a block's lines were chosen.
func isLaidOut(block string) bool {
	var short, lines int
	for line := range strings.Lines(block) {
		words := strings.TrimSpace(line)
		if isDrawn(words) {
			return true
		}
		lines++
		if len(trimEnd(line)) < shortLine {
			short++
		}
	}
	return lines > 2 && 4*short > 3*lines || lines == 2 && short == 2
}

func isDrawn(words string) bool {
	if strings.IndexByte(words, '|') >= 0 || strings.Contains(words, "    ") {
		return true
	}
	// A rule, or the edge of a box.
	return len(words) >= 4 && !isLetter(words[0]) && words[1] != '.' && words[1] == words[2] && words[2] == words[3] && !isLetter(words[1]) && !isDigit(words[1])
}
