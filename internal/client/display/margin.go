package display

import (
	"strings"

	"catacomb/internal/event"
	"catacomb/internal/wire"
)

// A margin is what a text client puts before each row that a builder may have written.
type margin string

func (indent *margin) IndentBuilt(isOn bool) {
	*indent = ""
	if isOn {
		*indent = "  "
	}
}

func (indent margin) indentFor(m *wire.Message) string {
	if indent != "" && event.IsBuilt(m.Event) {
		return string(indent)
	}
	return ""
}

// indented returns a message's text, for a client that wraps for itself.
func (indent margin) indented(m *wire.Message) string {
	prefix := indent.indentFor(m)
	if prefix == "" {
		return m.Text()
	}
	return prefix + strings.ReplaceAll(m.Text(), "\n", "\n"+prefix)
}
