package display

import (
	"strings"

	"catacomb/internal/event"
	"catacomb/internal/wire"
)

// An Indent says which messages a text client indents, because a builder may have written them.
type Indent uint8

// These are the values of Indent. Each covers more than the one before it.
const (
	IndentNothing Indent = iota
	IndentBuilt
	// IndentAllButTalk is for a realm that rewords phrases, since any line but players' talk and the server's own may then be a builder's.
	IndentAllButTalk
)

// A margin gives a text client what to put before each row of a message.
type margin Indent

func (indent *margin) SetIndent(to Indent) { *indent = margin(to) }

func (indent margin) indentFor(m *wire.Message) string {
	if Indent(indent) == IndentNothing {
		return ""
	}
	t := event.TypeOf(m.Event)
	if event.IsBuilt(m.Event) || Indent(indent) == IndentAllButTalk && !t.Official && !t.Talk {
		return "  "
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
