package diku

import (
	"bytes"
	"encoding/binary"
	"strings"

	"catacomb/internal/content/worldfile"
)

// A textCleaner converts a file's strings to text that is fit to show. Its results share no memory with the file, so
// the file can be freed.
type textCleaner struct {
	// markers are the characters that start colour codes.
	markers string
	// tabsIndent means that the file indents with tabs. A tab then starts a code only in the middle of a line and
	// before a colour letter.
	tabsIndent bool
	// inScript means that the text is a trigger's, whose operators and variables must not be taken for colour codes.
	inScript bool
	out      []byte
	// prose has each description so far, because the rooms of a maze or a road repeat theirs.
	prose map[string]string
}

// Phrase converts a string to one short line.
func (t *textCleaner) Phrase(raw string) string {
	return pack(worldfile.Truncate(worldfile.Phrase(strings.TrimSpace(t.withoutColour(raw))), worldfile.MaxPhrase))
}

// Keywords converts a string to lower-case words.
func (t *textCleaner) Keywords(raw string) string {
	if raw == "" {
		return ""
	}
	words := worldfile.Words(strings.TrimSpace(t.withoutColour(raw)))
	for len(words) > worldfile.MaxPhrase {
		words = words[:max(0, strings.LastIndexByte(words[:worldfile.MaxPhrase], ' '))]
	}
	return pack(words)
}

// Prose joins lines that were wrapped for 80 columns, but keeps the lines of a map, a table or a verse.
func (t *textCleaner) Prose(raw string) string {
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
	if known, isRepeated := t.prose[string(t.out)]; isRepeated {
		return known
	}
	if t.prose == nil {
		t.prose = make(map[string]string)
	}
	prose := worldfile.Truncate(pack(t.out), worldfile.MaxProse)
	t.prose[prose] = prose
	return prose
}

// Script keeps a string's lines, indentation and spacing. It removes only colour codes, control characters and the space at
// the ends of lines. A tab that indents becomes two spaces, and a no-break space an ordinary one.
func (t *textCleaner) Script(raw string) string {
	t.inScript = true
	t.out = t.out[:0]
	for line := range strings.Lines(raw) {
		words := strings.TrimLeft(line, " \t")
		t.out = append(t.out, strings.ReplaceAll(line[:len(line)-len(words)], "\t", "  ")...)
		words = trimEnd(t.withoutColour(trimEnd(words)))
		if !isPrintable(words) {
			words = worldfile.Line(strings.ReplaceAll(words, "\u00a0", " "))
		}
		t.out = append(t.out, words...)
		t.out = append(bytes.TrimRight(t.out, " "), '\n')
	}
	t.inScript = false
	return pack(bytes.TrimRight(t.out, "\n"))
}

// HelpKeywords splits the heading of a help page into keywords. Quotation marks join several words into one keyword.
func (t *textCleaner) HelpKeywords(raw string) (keywords []string) {
	for _, word := range appendWords(nil, strings.ToLower(t.Phrase(raw))) {
		if word = strings.TrimSpace(word); word != "" {
			keywords = append(keywords, word)
		}
	}
	return keywords
}

// Prose cleans text that does not come from a file of records, such as credits.
func Prose(raw string) string { return (&textCleaner{markers: colourMarkers(raw)}).Prose(raw) }

// Phrase cleans one short line that does not come from a file of records.
func Phrase(raw string) string { return new(textCleaner).Phrase(raw) }

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }

// addBlock adds a group of lines that contains no blank line.
func (t *textCleaner) addBlock(block string) {
	gap := "\n\n"
	keepsLines := isLaidOut(block)
	for line := range strings.Lines(block) {
		if keepsLines {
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

func (t *textCleaner) add(gap, text string) bool {
	if text != "" && len(t.out) > 0 {
		t.out = append(t.out, gap...)
	}
	t.out = append(t.out, text...)
	return text != ""
}

// addWords adds a line with single spaces between its words, and reports whether there were any. It handles plain ASCII
// itself, because the copies that worldfile.Phrase makes would be most of the time that a world takes to load.
func (t *textCleaner) addWords(gap, line string) bool {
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

// isPrintable reports whether text is all printable ASCII. It checks eight bytes at a time.
func isPrintable(text string) bool {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	var unprintable uint64
	for ; len(text) >= 8; text = text[8:] {
		word := binary.LittleEndian.Uint64([]byte(text[:8]))
		// The three terms set a high bit for a byte that is over 127, equal to 127, or below a space.
		unprintable |= word | (word + ones) | (word - ones*' ')
	}
	return unprintable&highs == 0 && !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' })
}

// shortLine is the length below which a line cannot be the result of wrapping.
const shortLine = 51

// isLaidOut reports whether a block's author chose its line breaks, as in a map, a table or a verse.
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
	return (lines > 2 && 4*short > 3*lines) || (lines == 2 && short == 2)
}

// isDrawn reports whether a line looks like part of a drawing or a table.
func isDrawn(words string) bool {
	if strings.IndexByte(words, '|') >= 0 || strings.Contains(words, "    ") {
		return true
	}
	if len(words) < 4 || isLetter(words[0]) {
		return false
	}
	// A repeated symbol is a horizontal rule or the edge of a box.
	symbol := words[1]
	return symbol == words[2] && symbol == words[3] && symbol != '.' && !isLetter(symbol) && !isDigit(symbol)
}
