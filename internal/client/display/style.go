package display

import (
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/wire"
)

// A tone is what a colour means.
type tone uint8

const (
	plain tone = iota
	strong
	quiet
	harm
	danger
	gain
	triumph
	treasure
	speech
	omen
	alert
	self
	tones
)

// A palette has an SGR sequence for each tone. A nil one paints nothing.
type palette [tones]string

var (
	// basic is the terminal's own sixteen colours, which its owner has chosen to suit the background.
	basic = &palette{
		strong: "\x1b[1m", quiet: "\x1b[2m", harm: "\x1b[31m", danger: "\x1b[1;31m", gain: "\x1b[32m", triumph: "\x1b[1;32m",
		treasure: "\x1b[33m", speech: "\x1b[36m", omen: "\x1b[35m", alert: "\x1b[1;35m", self: "\x1b[1;7m",
	}
	// rich keeps to middle shades, which read on both black and white.
	rich = &palette{
		strong: "\x1b[1m", quiet: "\x1b[38;5;244m", harm: "\x1b[38;5;167m", danger: "\x1b[1;38;5;167m",
		gain: "\x1b[38;5;65m", triumph: "\x1b[1;38;5;29m", treasure: "\x1b[38;5;136m", speech: "\x1b[38;5;31m",
		omen: "\x1b[38;5;133m", alert: "\x1b[1;38;5;133m", self: "\x1b[1;38;5;231;48;5;31m",
	}
)

const reset = "\x1b[m"

func (p *palette) paint(t tone, words string) string {
	if p == nil || t == plain || words == "" {
		return words
	}
	return p[t] + words + reset
}

// paletteFor returns the colours that a terminal of that name can show.
func paletteFor(terminal string) *palette {
	switch terminal = strings.ToLower(terminal); {
	case terminal == "", terminal == "dumb", terminal == "unknown", terminal == "network", strings.HasPrefix(terminal, "vt"):
		return nil
	case strings.Contains(terminal, "256"), strings.Contains(terminal, "direct"),
		strings.Contains(terminal, "kitty"), strings.Contains(terminal, "ghostty"), terminal == "alacritty":
		return rich
	}
	return basic
}

// toneOf colours a message by what it means to its reader, never by its text.
func toneOf(event game.Event, view game.View) tone {
	switch e := event.(type) {
	case wire.Relayed:
		return toneOf(e.Original(), e.View)
	case game.Hit:
		switch view {
		case game.Actor:
			return gain
		case game.Target:
			return harm
		}
	case game.Versus, game.Death:
		return danger
	case game.Refused:
		return harm
	case game.Defeated, game.Escape, game.AdventureOver, game.Verdict:
		return triumph
	case game.FoundGold, game.Looted, game.ObjectsHere, game.Handled, game.DieRolled, game.RoundWon, wire.Summary:
		return treasure
	case game.Said, game.Emoted, wire.Shouted:
		return speech
	case game.Heard, game.Lurking, game.Restocked, game.Readied, wire.Told, wire.Invitation:
		return omen
	case game.Shifted, game.Rebuilt, wire.Announcement, wire.Muted:
		return alert
	case game.Turn:
		return strong
	case game.Question, game.Grave, wire.Hint, wire.Greeting:
		return quiet
	}
	return plain
}
