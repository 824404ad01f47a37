package display

import (
	"io"

	"catacomb/internal/client/scratch"
	"catacomb/internal/content/wording"
	"catacomb/internal/game"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// Browser is the display of the web page. Each flush sends one JSON list of messages. Besides events, the list can hold messages of
// the types status, settings, words, secret and echo.
type Browser struct {
	text.Splitter
	out []byte
	// status is the latest status, until Flush sends it.
	status *pageMessage
	secret bool
	// hasOwnWords means that the page has been sent words that are not the usual English.
	hasOwnWords bool
}

// A pageMessage has the shape of an event's JSON.
type pageMessage struct {
	Type string `json:"type"`
	Text string `json:"text,omitempty"`
	Data any    `json:"data,omitempty"`
}

// PageSettings are the player's preferences that the page acts on.
type PageSettings struct {
	Colour bool `json:"colour"`
	Panel  bool `json:"panel"`
	Reader bool `json:"reader"`
}

func (d *Browser) add(message []byte) {
	separator := byte(',')
	if len(d.out) == 0 {
		separator = '['
	}
	d.out = append(append(scratch.OrBorrow(d.out), separator), message...)
}

func (d *Browser) Show(m *wire.Message) { d.add(m.JSON()) }

// SetIndent does nothing, since the page sets each message apart by its type.
func (d *Browser) SetIndent(Indent) {}

func (d *Browser) Needs() Needs  { return Needs{Status: true, Hints: true} }
func (d *Browser) Buffered() int { return len(d.out) }

// ShowStatus passes nil on as null, which tells the page that it has no hero.
func (d *Browser) ShowStatus(status *game.Status) {
	d.status = &pageMessage{Type: "status", Data: status}
}

func (d *Browser) SetWords(catalog *wording.Catalog) {
	words := pageWordsOf(catalog)
	if d.hasOwnWords || !words.isEnglish() {
		d.add(marshal(pageMessage{Type: "words", Data: words}))
	}
	d.hasOwnWords = !words.isEnglish()
}

func (d *Browser) Prefer(p Preferences) {
	settings := PageSettings{Colour: p.Colour != "off", Panel: !p.NoPanel, Reader: p.Reader}
	d.add(marshal(pageMessage{Type: "settings", Data: settings}))
}

func (d *Browser) Ask(m *wire.Message, secret bool) {
	d.secret = secret
	if secret {
		d.add(marshal(pageMessage{Type: "secret"}))
	}
	d.Show(m)
}

func (d *Browser) Accept(line string) {
	if d.secret {
		d.secret = false
		line = ""
	}
	d.add(marshal(pageMessage{Type: "echo", Text: line}))
}

func (d *Browser) Flush(w io.Writer) error {
	if d.status != nil {
		d.add(marshal(d.status))
		d.status = nil
	}
	if len(d.out) == 0 {
		return nil
	}
	out := append(d.out, ']')
	d.out = nil
	return send(w, out)
}

func (d *Browser) Close(w io.Writer) error { return d.Flush(w) }
