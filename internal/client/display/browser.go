package display

import (
	"bytes"
	"encoding/json"
	"io"
	"sync"

	"catacomb/internal/content/wording"
	"catacomb/internal/game"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// Browser is the display of the web page. Each flush sends one JSON list of messages. Besides events, the list can hold messages of
// the types status, settings, words, secret and echo.
type Browser struct {
	text.Splitter
	out *frame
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

// A frame is a JSON list of messages for the page. Frames are pooled, so that an idle connection holds none.
type frame struct {
	bytes.Buffer
	encoder *json.Encoder
}

// maxPooledFrame is several times the size of a frame with a status.
const maxPooledFrame = 64 << 10

var frames = sync.Pool{New: func() any {
	f := new(frame)
	f.encoder = json.NewEncoder(&f.Buffer)
	return f
}}

// startMessage returns the frame, ready for one more element.
func (d *Browser) startMessage() *frame {
	separator := byte(',')
	if d.out == nil {
		d.out = frames.Get().(*frame)
		separator = '['
	}
	d.out.WriteByte(separator)
	return d.out
}

func (d *Browser) add(message pageMessage) {
	f := d.startMessage()
	_ = f.encoder.Encode(message) // It holds only strings, numbers and lists, and so cannot fail to encode.
	f.Truncate(f.Len() - len("\n"))
}

func (d *Browser) Show(m *wire.Message) { d.startMessage().Write(m.JSON()) }

// SetIndent does nothing, since the page sets each message apart by its type.
func (d *Browser) SetIndent(Indent) {}

func (d *Browser) Needs() Needs { return Needs{Status: true, Hints: true} }

func (d *Browser) Buffered() int {
	if d.out == nil {
		return 0
	}
	return d.out.Len()
}

// ShowStatus passes nil on as null, which tells the page that it has no hero.
func (d *Browser) ShowStatus(status *game.Status) {
	d.status = &pageMessage{Type: "status", Data: status}
}

func (d *Browser) SetWords(catalog *wording.Catalog) {
	words := pageWordsOf(catalog)
	if d.hasOwnWords || !words.isEnglish() {
		d.add(pageMessage{Type: "words", Data: words})
	}
	d.hasOwnWords = !words.isEnglish()
}

func (d *Browser) Prefer(p Preferences) {
	settings := PageSettings{Colour: p.Colour != "off", Panel: !p.NoPanel, Reader: p.Reader}
	d.add(pageMessage{Type: "settings", Data: settings})
}

func (d *Browser) Ask(m *wire.Message, secret bool) {
	d.secret = secret
	if secret {
		d.add(pageMessage{Type: "secret"})
	}
	d.Show(m)
}

func (d *Browser) Accept(line string) {
	if d.secret {
		d.secret = false
		line = ""
	}
	d.add(pageMessage{Type: "echo", Text: line})
}

func (d *Browser) Flush(w io.Writer) error {
	if d.status != nil {
		d.add(*d.status)
		d.status = nil
	}
	f := d.out
	if f == nil {
		return nil
	}
	d.out = nil
	f.WriteByte(']')
	_, err := w.Write(f.Bytes())
	if f.Cap() <= maxPooledFrame {
		f.Reset()
		frames.Put(f)
	}
	return err
}

func (d *Browser) Close(w io.Writer) error { return d.Flush(w) }
