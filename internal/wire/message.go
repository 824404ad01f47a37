package wire

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"sync"

	"catacomb/internal/game"
)

// A Message is one view of an event. All its readers share it, and whichever
// of them first needs its text or JSON renders that for the rest.
type Message struct {
	Event game.Event
	View  game.View

	textOnce, jsonOnce sync.Once
	text               string
	json               []byte
}

// Say returns the message that tells an event to the hero who caused it.
func Say(e game.Event) *Message { return &Message{Event: e, View: game.Actor} }

// Overhear returns the message that tells an event to anyone else.
func Overhear(e game.Event) *Message { return &Message{Event: e, View: game.Bystander} }

// Text returns the message as plain lines, with no final line end.
func (m *Message) Text() string {
	m.textOnce.Do(func() { m.text = m.Event.Text(m.View) })
	return m.text
}

// Type returns the event's name.
func (m *Message) Type() string { return eventNames[reflect.TypeOf(m.Event)] }

// envelope is a message's JSON: in GMCP, in the browser and between nodes.
type envelope[Data any] struct {
	Type string    `json:"type"`
	View game.View `json:"view"`
	Text string    `json:"text"`
	Data Data      `json:"data"`
}

// JSON returns the message's JSON, which the caller must not change.
func (m *Message) JSON() []byte {
	m.jsonOnce.Do(func() {
		// Events hold only strings, numbers and lists of them, which cannot fail.
		m.json, _ = json.Marshal(envelope[game.Event]{m.Type(), m.View, m.Text(), m.Event})
	})
	return m.json
}

// MarshalJSON implements json.Marshaler.
func (m *Message) MarshalJSON() ([]byte, error) { return m.JSON(), nil }

// UnmarshalJSON keeps the text as it was written. An event that this version does not know becomes a Notice.
func (m *Message) UnmarshalJSON(data []byte) error {
	var e envelope[json.RawMessage]
	if err := json.Unmarshal(data, &e); err != nil {
		return err
	}
	m.View, m.Event = e.View, Notice{Words: e.Text}
	m.textOnce.Do(func() { m.text = e.Text })
	m.jsonOnce.Do(func() { m.json = bytes.Clone(data) })
	if zero, known := events[e.Type]; known {
		event := reflect.New(reflect.TypeOf(zero))
		if err := json.Unmarshal(e.Data, event.Interface()); err != nil {
			return fmt.Errorf("reading a %s event: %w", e.Type, err)
		}
		m.Event = event.Elem().Interface().(game.Event)
	}
	return nil
}
