package display

import (
	"regexp"
	"strings"

	"catacomb/internal/event"
)

type tone = event.Tone

// These are short names for the tones of events. The extra tone self marks the hero on a map.
const (
	plain    = event.Plain
	strong   = event.Strong
	quiet    = event.Quiet
	harm     = event.Harm
	danger   = event.Danger
	gain     = event.Gain
	triumph  = event.Triumph
	treasure = event.Treasure
	speech   = event.Speech
	omen     = event.Omen
	alert    = event.Alert
	self     = event.Tones
)

// A palette has an SGR escape sequence for each tone. A nil palette gives no colour.
type palette [self + 1]string

var (
	// basicPalette uses the terminal's own sixteen colours, which its owner has chosen to suit the background.
	basicPalette = &palette{
		strong: "\x1b[1m", quiet: "\x1b[2m", harm: "\x1b[31m", danger: "\x1b[1;31m", gain: "\x1b[32m", triumph: "\x1b[1;32m",
		treasure: "\x1b[33m", speech: "\x1b[36m", omen: "\x1b[35m", alert: "\x1b[1;35m", self: "\x1b[1;7m",
	}
	// richPalette keeps to middle shades, which read on both black and white.
	richPalette = &palette{
		strong: "\x1b[1m", quiet: "\x1b[38;5;244m", harm: "\x1b[38;5;167m", danger: "\x1b[1;38;5;167m",
		gain: "\x1b[38;5;65m", triumph: "\x1b[1;38;5;29m", treasure: "\x1b[38;5;136m", speech: "\x1b[38;5;31m",
		omen: "\x1b[38;5;133m", alert: "\x1b[1;38;5;133m", self: "\x1b[1;38;5;231;48;5;31m",
	}
)

const reset = "\x1b[m"

func (p *palette) style(t tone, words string) string {
	if p == nil || words == "" {
		return ""
	}
	return p[t]
}

var (
	decTerminal = regexp.MustCompile(`^vt(\d|nt)`)
	oldTerminal = regexp.MustCompile(`^((pc|sco)?ansi(\.sys|-bbs|-m|\d.*)?|syncterm|cons25.*|sun(-color)?|hpterm|(wy|tvi|adm)\d.*)$`)
)

// lacksUTF8 reports whether a terminal of that name is older than UTF-8.
func lacksUTF8(terminal string) bool {
	terminal = strings.ToLower(terminal)
	return decTerminal.MatchString(terminal) || oldTerminal.MatchString(terminal)
}

// paletteFor returns the colours that a terminal of that name can show.
func paletteFor(terminal string) *palette {
	terminal = strings.ToLower(terminal)
	switch {
	case terminal == "", terminal == "dumb", terminal == "unknown", terminal == "network", decTerminal.MatchString(terminal):
		return nil
	case strings.Contains(terminal, "256"), strings.Contains(terminal, "direct"),
		strings.Contains(terminal, "kitty"), strings.Contains(terminal, "ghostty"), terminal == "alacritty":
		return richPalette
	}
	return basicPalette
}
