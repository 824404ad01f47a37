package wire

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"sync"
	"sync/atomic"

	"catacomb/internal/content/wording"
	"catacomb/internal/event"
	"catacomb/internal/game/social"
)

// A Message is an event as its actor or a bystander sees it. All its readers share it, and the first one who needs its text or JSON
// renders that for the others.
//
// A message fills exactly 64 bytes, and a busy server makes about four for each command.
type Message struct {
	Event event.Event
	// OnFault, if set, is called when a method of the event panics, which spoils only this message. Any goroutine may call it.
	OnFault func(cause any)
	View    event.View

	textOnce sync.Once
	text     string
	// encoded has no sync.Once, because few messages need it and a pointer is smaller. Readers who race may each encode it.
	encoded atomic.Pointer[encoding]
}

// An encoding is a message's JSON.
type encoding struct {
	json []byte
	// sent is nil unless the message has come from another node. Its event has then lost its zone's words, so it is not rendered again.
	sent *rendering
}

// A rendering is what a message looked like on the node that sent it, apart from its text.
type rendering struct {
	blocks []event.Block
	tone   event.Tone
	spoken string
}

func (m *Message) sent() *rendering {
	if encoded := m.encoded.Load(); encoded != nil {
		return encoded.sent
	}
	return nil
}

const faultText = "(A fault in the server has spoilt this line.)"

// ForActor returns the message that tells an event to the hero who caused it.
func ForActor(e event.Event) *Message { return &Message{Event: e, View: event.Actor} }

// ForBystander returns the message that tells an event to anyone else.
func ForBystander(e event.Event) *Message { return &Message{Event: e, View: event.Bystander} }

// In returns the message in a reader's language, unless the reader's own zone has already worded it.
func (m *Message) In(words *wording.Catalog) *Message {
	if words.IsDefault() {
		return m
	}
	switch m.Event.(type) {
	case Told, Shouted, Chatted, Mailed, Invitation, Muted, Announcement, Waiting, Crowd, social.Following:
		return &Message{Event: m.Event.(wording.Translatable).In(words), View: m.View, OnFault: m.OnFault}
	}
	return m
}

// recoverFault must be deferred by every method that calls into the event.
func (m *Message) recoverFault() {
	if cause := recover(); cause != nil && m.OnFault != nil {
		m.OnFault(cause)
	}
}

// Text returns the message as plain lines, with no final line end.
func (m *Message) Text() string {
	m.textOnce.Do(func() {
		defer m.recoverFault()
		m.text = faultText
		m.text = event.Marked(m.Event, m.View)
	})
	return m.text
}

// Blocks returns the parts of the text, or nil if it has none.
func (m *Message) Blocks() []event.Block { return m.BlocksIn(nil) }

// BlocksIn is like Blocks, but may put its result in an empty list that the caller has room in. The caller must not change the result.
func (m *Message) BlocksIn(spare []event.Block) []event.Block {
	if sent := m.sent(); sent != nil {
		return sent.blocks
	}
	defer m.recoverFault()
	switch e := m.Event.(type) {
	case event.Structured:
		return event.MarkedBlocks(m.Event, e.Blocks(m.View))
	case event.Headed:
		first, second := e.Parts(m.View)
		spare = append(spare, first)
		if second.Kind != "" {
			spare = append(spare, second)
		}
		return event.MarkedBlocks(m.Event, spare)
	}
	return nil
}

// Spoken returns other words for a screen reader, or nothing if the text will do.
func (m *Message) Spoken() string {
	if sent := m.sent(); sent != nil {
		return sent.spoken
	}
	spoken, ok := m.Event.(event.Spoken)
	if !ok {
		return ""
	}
	defer m.recoverFault()
	return event.MarkedWords(m.Event, spoken.Spoken())
}

// SetSpoken gives a message that has just been unmarshalled its spoken form, which is no part of its JSON.
func (m *Message) SetSpoken(words string) { m.sent().spoken = words }

// Tone returns what the message means to its reader.
func (m *Message) Tone() event.Tone {
	if sent := m.sent(); sent != nil {
		return sent.tone
	}
	defer m.recoverFault()
	return event.ToneOf(m.Event, m.View)
}

// Type returns the event's name.
func (m *Message) Type() string { return event.TypeOf(m.Event).Name }

// An Envelope is a message's JSON, as it is sent over GMCP, to the browser and between nodes.
type Envelope struct {
	Type   string        `json:"type"`
	View   event.View    `json:"view"`
	Text   string        `json:"text"`
	Data   event.Event   `json:"data"`
	Tone   event.Tone    `json:"tone,omitempty"`
	Blocks []event.Block `json:"blocks,omitempty"`
}

// JSON returns the message's JSON, which the caller must not change.
func (m *Message) JSON() []byte {
	if encoded := m.encoded.Load(); encoded != nil {
		return encoded.json
	}
	encoded, err := json.Marshal(Envelope{m.Type(), m.View, m.Text(), m.Event, m.Tone(), m.Blocks()})
	if err != nil {
		if m.OnFault != nil {
			m.OnFault(err)
		}
		encoded = ForActor(Notice{Words: m.Text()}).JSON()
	}
	m.encoded.Store(&encoding{json: encoded})
	return encoded
}

// MarshalJSON implements json.Marshaler.
func (m *Message) MarshalJSON() ([]byte, error) { return m.JSON(), nil }

// UnmarshalJSON keeps the text, the blocks and the tone as they were written. An event that this version does not know becomes a Notice.
func (m *Message) UnmarshalJSON(data []byte) error {
	var e struct {
		Type   string          `json:"type"`
		View   event.View      `json:"view"`
		Text   string          `json:"text"`
		Data   json.RawMessage `json:"data"`
		Tone   event.Tone      `json:"tone"`
		Blocks []event.Block   `json:"blocks"`
	}
	if err := json.Unmarshal(data, &e); err != nil {
		return err
	}
	m.View = e.View
	m.Event = Notice{Words: e.Text}
	m.textOnce.Do(func() { m.text = e.Text })
	m.encoded.Store(&encoding{json: bytes.Clone(data), sent: &rendering{blocks: e.Blocks, tone: e.Tone}})
	if zero := event.Named(e.Type); zero != nil {
		read := reflect.New(reflect.TypeOf(zero))
		if err := json.Unmarshal(e.Data, read.Interface()); err != nil {
			return fmt.Errorf("reading a %s event: %w", e.Type, err)
		}
		m.Event = read.Elem().Interface().(event.Event)
	}
	return nil
}
