// Package event is what can be told to a player. Each type of event is
// registered once, beside its definition, and every client is driven by that.
package event

import (
	"fmt"
	"reflect"
)

// An Event is something that happened. Events are immutable values with no
// pointer into a zone, so they may cross goroutines and machines.
type Event interface {
	// Text tells the event from one point of view, in plain lines.
	Text(View) string
}

// What an event may offer beyond its text.
type (
	// A Structured event has headings, prose, tables, a map or buttons.
	Structured interface{ Blocks(View) []Block }
	// A Spoken event has other words for someone who cannot see it.
	Spoken interface{ Spoken() string }
	// Talk carries a player's words, and so can be ignored.
	Talk interface{ Speaker() string }
	// A Toned event's colour depends on who reads it. The zero value must answer too.
	Toned interface{ Tone(View) Tone }
	// A Lull ends an exchange of blows, which a screen reader is then told in sum.
	Lull interface{ Lulls(View) bool }
)

// A View is the part that a reader plays in an event.
type View string

// The views.
const (
	Actor     View = "actor"
	Target    View = "target"
	Bystander View = "bystander"
)

// Reach says who may be given an event beyond those who were there, and how urgently.
type Reach uint8

// The reaches.
const (
	Story    Reach = iota // also replays, watchers, and heroes who were away
	Present               // only those who were there
	Movement              // only those who were there, and in a crowd it may wait a moment
)

// A Type is what is known of every event of one Go type.
type Type struct {
	Name  string // in JSON and in stored replays, so it never changes
	Tone  Tone
	Reach Reach

	// Built is set if a builder's words can start one of its lines. In a realm, text clients indent such an event.
	Built bool
	// Official is set if only the server or an admin chooses its words, so that it may show ServerMark.
	Official bool

	zero Event
}

// These are written only while the program starts.
var (
	byName   = make(map[string]*Type)
	byGoType = make(map[reflect.Type]*Type)
)

// Register makes an event known. It belongs in an init function.
func Register[E Event](t Type) {
	t.zero = *new(E)
	if byName[t.Name] != nil || byGoType[reflect.TypeFor[E]()] != nil {
		panic(fmt.Sprintf("event %q (%T) is registered twice", t.Name, t.zero))
	}
	byName[t.Name] = &t
	byGoType[reflect.TypeFor[E]()] = &t
}

// TypeOf returns an event's type. One that was never registered has no Name.
func TypeOf(e Event) Type {
	if t := byGoType[reflect.TypeOf(e)]; t != nil {
		return *t
	}
	return Type{}
}

// Named returns the zero event of that name, or nil.
func Named(name string) Event {
	if t := byName[name]; t != nil {
		return t.zero
	}
	return nil
}

// ToneOf colours an event by what it means to its reader, never by its text.
func ToneOf(e Event, v View) Tone {
	if toned, ok := e.(Toned); ok {
		return toned.Tone(v)
	}
	return TypeOf(e).Tone
}
