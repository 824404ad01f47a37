package display

import (
	"strings"

	"catacomb/internal/event"
	"catacomb/internal/wire"
)

// A margin is what a text client puts before each row that a builder may have written.
type margin string

func (g *margin) IndentBuilt(isOn bool) {
	*g = ""
	if isOn {
		*g = "  "
	}
}

func (g margin) before(m *wire.Message) string {
	if g != "" && event.TypeOf(m.Event).Built {
		return string(g)
	}
	return ""
}

// indented returns a message's text, for a client that wraps for itself.
func (g margin) indented(m *wire.Message) string {
	indent := g.before(m)
	if indent == "" {
		return m.Text()
	}
	return indent + strings.ReplaceAll(m.Text(), "\n", "\n"+indent)
}
