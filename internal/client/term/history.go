package term

import (
	"slices"
	"strings"

	"catacomb/internal/text"
)

const (
	maxHistoryLines = 100
	maxHistoryBytes = 2 * text.MaxLine
)

// These are the directions in which to step through the history.
const (
	older = +1
	newer = -1
)

// history holds earlier lines, and the player's place among them.
type history struct {
	// lines has the oldest line first.
	lines []string
	// bytes is the total length of the lines.
	bytes int
	// depth is how many lines back the player has gone.
	depth int
	// unsent is what the player was typing before they went back.
	unsent string
}

func (h *history) add(s string) {
	isRepeat := len(h.lines) > 0 && h.lines[len(h.lines)-1] == s
	if isRepeat || strings.TrimSpace(s) == "" || len(s) > text.MaxLine {
		return
	}
	for len(h.lines) == maxHistoryLines || h.bytes+len(s) > maxHistoryBytes {
		h.bytes -= len(h.lines[0])
		h.lines = slices.Delete(h.lines, 0, 1)
	}
	h.lines = append(h.lines, s)
	h.bytes += len(s)
	if h.depth > 0 {
		// A player who has gone back stays on the same line.
		h.depth = min(h.depth+1, len(h.lines))
	}
}

// step replaces l with its older or newer neighbour, if there is one.
func (h *history) step(direction int, l *line) {
	depth := h.depth + direction
	if depth < 0 || depth > len(h.lines) {
		return
	}
	// What is left of an over-long line must not come back as a whole one.
	if h.depth == 0 && !l.tooLong {
		h.unsent = string(l.text)
	}
	if depth == 0 {
		l.set(h.unsent)
		h.rewind()
		return
	}
	h.depth = depth
	l.set(h.lines[len(h.lines)-depth])
}

func (h *history) rewind() {
	h.depth = 0
	h.unsent = ""
}
