package display

import (
	"iter"
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// A style is an SGR sequence. These use the terminal's own sixteen colours,
// which its owner has chosen to suit the background.
type style string

const (
	unstyled style = ""
	bold     style = "\x1b[1m"
	faint    style = "\x1b[2m"
	red      style = "\x1b[31m"
	boldRed  style = "\x1b[1;31m"
	green    style = "\x1b[32m"
	boldGain style = "\x1b[1;32m"
	gold     style = "\x1b[33m"
	magenta  style = "\x1b[35m"
	alert    style = "\x1b[1;35m"
	cyan     style = "\x1b[36m"

	reset = "\x1b[m"
)

func (s style) paint(words string) string {
	if s == unstyled || words == "" {
		return words
	}
	return string(s) + words + reset
}

// styleOf colours a message by what it means to its reader, never by its text.
func styleOf(m *wire.Message) style {
	switch m.Event.(type) {
	case game.Hit:
		switch m.View {
		case game.Actor:
			return green
		case game.Target:
			return red
		}
	case game.Versus, game.Death:
		return boldRed
	case game.Defeated, game.Escape, game.AdventureOver, game.Verdict:
		return boldGain
	case game.FoundGold, game.Looted, game.ObjectsHere, game.Handled, game.DieRolled, game.RoundWon, wire.Summary:
		return gold
	case game.Said, game.Emoted, wire.Shouted:
		return cyan
	case game.Heard, game.Lurking, game.Restocked, game.Readied, wire.Told, wire.Invitation:
		return magenta
	case game.Shifted, game.Rebuilt, wire.Announcement:
		return alert
	case game.Turn, game.Lineup:
		return bold
	case game.Question, wire.Hint:
		return faint
	}
	return unstyled
}

// rows yields a message wrapped to a width; 0 leaves its lines whole.
func rows(m *wire.Message, width int, colour bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		look := unstyled
		if colour {
			look = styleOf(m)
		}
		for line := range strings.SplitSeq(m.Text(), "\n") {
			for row := range text.Wrap(line, width) {
				if !yield(look.paint(row)) {
					return
				}
			}
		}
	}
}
