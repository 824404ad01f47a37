package adventure

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"catacomb/internal/content/worldfile"
	"catacomb/internal/text"
)

// A line is one line of a file. Its text has no space at either end, and no control character other than the tab.
type line struct {
	text   string
	number int
	indent int
}

// splitLines splits a file into lines. It merges consecutive blank lines, and drops those at the start and the end.
func splitLines(file string) []line {
	lines := make([]line, 0, worldfile.LineAfter(file)-strings.Count(file, "\n\n"))
	number := 0
	spaced := isDoubleSpaced(file)
	for raw := range strings.SplitSeq(file, "\n") {
		number++
		whole := strings.TrimRightFunc(cleanKeepingTabs(raw), unicode.IsSpace)
		l := line{text: strings.TrimSpace(whole), number: number}
		l.indent = len(whole) - len(l.text)
		if l.isBlank() && (len(lines) == 0 || lines[len(lines)-1].isBlank() || spaced && number%2 == 0) {
			continue
		}
		lines = append(lines, l)
	}
	return trimEnd(lines, line.isBlank)
}

// isDoubleSpaced reports whether every second line is blank, as happens to text
// pasted from a word processor.
func isDoubleSpaced(file string) bool {
	second := false
	for raw := range strings.SplitSeq(file, "\n") {
		if second && strings.TrimSpace(raw) != "" {
			return false
		}
		second = !second
	}
	return true
}

func cleanKeepingTabs(s string) string {
	if !strings.Contains(s, "\t") {
		return text.Clean(s)
	}
	fields := strings.Split(s, "\t")
	for i, field := range fields {
		fields[i] = text.Clean(field)
	}
	return strings.Join(fields, "\t")
}

func (l line) isBlank() bool { return l.text == "" }

// isRule reports whether the line is a separator such as "-----". A single "-" is not, because it stands for an empty room name.
func (l line) isRule() bool { return len(l.text) >= 2 && strings.Trim(l.text, "-_+=") == "" }

func (l line) isComment() bool {
	return strings.HasPrefix(l.text, "#") || strings.HasPrefix(l.text, "//")
}

func (l line) isName() bool { return !l.isBlank() && !l.isRule() && !isInteger(l.text) }

func (l line) isFiller() bool { return l.isBlank() || l.isRule() }

func isInteger(s string) bool {
	_, ok := integer(s)
	return ok
}

// integer reads a room number, which has no sign.
func integer(s string) (int, bool) {
	if s == "" || s[0] < '0' || s[0] > '9' {
		return 0, false
	}
	n, err := strconv.Atoi(s)
	return n, err == nil
}

func trimStart(lines []line, drop func(line) bool) []line {
	for len(lines) > 0 && drop(lines[0]) {
		lines = lines[1:]
	}
	return lines
}

func trimEnd(lines []line, drop func(line) bool) []line {
	for len(lines) > 0 && drop(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	return lines
}

// cut returns the lines before and after the first separator.
func cut(lines []line, isSeparator func(line) bool) (before, after []line, found bool) {
	if i := slices.IndexFunc(lines, isSeparator); i >= 0 {
		return lines[:i], lines[i+1:], true
	}
	return lines, nil, false
}

// prose joins the lines of a description. It keeps their relative indentation, for the sake of verse and pictures.
func prose(lines []line) string {
	lines = trimEnd(trimStart(lines, line.isBlank), line.isBlank)
	margin := math.MaxInt
	for _, l := range lines {
		if !l.isBlank() {
			margin = min(margin, l.indent)
		}
	}
	parts := make([]string, len(lines))
	for i, l := range lines {
		parts[i] = strings.Repeat(" ", max(0, l.indent-margin)) + text.Clean(l.text)
	}
	return strings.Join(parts, "\n")
}
