// Package event defines what can be told to a player. Games and sessions make events, and clients show them. Each
// package registers its types of event in its events.go, so a client needs no code for any particular event.
package event

import (
	"fmt"
	"reflect"
	"slices"
)

// An Event is something that happened. Events are immutable values with no
// pointer into a zone, so they may cross goroutines and machines.
type Event interface {
	// Text returns the event as plain lines, from one point of view.
	Text(View) string
}

// An event may also implement any of these interfaces.
type (
	// A Structured event has headings, prose, tables, a map or buttons.
	Structured interface{ Blocks(View) []Block }
	// A Headed event is like a Structured one with one or two blocks, such as a room's name and its description. The second block
	// may be zero. Nearly every command shows such an event, and this form needs no list.
	Headed interface {
		Parts(View) (first, second Block)
	}
	// A Spoken event has different words for a screen reader.
	Spoken interface{ Spoken() string }
	// A Talk event carries a player's words, so another player can choose to ignore it.
	Talk interface{ Speaker() string }
	// A Toned event has a colour that depends on who reads it. The method must also work on the event's zero value.
	Toned interface{ Tone(View) Tone }
	// An ExchangeEnder is an event that can end an exchange of blows. A screen reader is then given the totals of that exchange.
	ExchangeEnder interface{ EndsExchange(View) bool }
)

// A View is the part that a reader plays in an event.
type View uint8

// These are the values of View. In JSON and in replays, each is its name.
const (
	Actor View = iota + 1
	Target
	Bystander
)

var viewNames = []string{"", "actor", "target", "bystander"}

// ViewNamed returns the view with a name, or else 0.
func ViewNamed(name string) View { return View(max(0, slices.Index(viewNames, name))) }

func (v View) String() string { return viewNames[v] }

// MarshalText implements encoding.TextMarshaler.
func (v View) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (v *View) UnmarshalText(name []byte) error {
	*v = ViewNamed(string(name))
	return nil
}

// Reach says who may be given an event besides the heroes who were there, and how urgently.
type Reach uint8

// These are the values of Reach.
const (
	// Story events also go to replays, to watchers, and to heroes who were away.
	Story Reach = iota
	// Present events go only to the heroes who were there.
	Present
	// Movement events go only to the heroes who were there, and may be delayed for a moment in a crowd.
	Movement
)

// A Type is what is known of every event of one Go type.
type Type struct {
	// Name identifies the type in JSON and in stored replays, so it must never change.
	Name  string
	Tone  Tone
	Reach Reach

	// BuilderText is true if a builder's words can start one of the event's lines. In a realm, text clients indent such an event.
	BuilderText bool
	// Official is true if only the server or an admin chooses the event's words. Only such an event may show ServerMark.
	Official bool
	// Talk is true of what players say to each other. No realm can reword it.
	Talk bool

	zero Event
}

// The registry is written only while the program starts, so it needs no lock.
var (
	byName   = make(map[string]*Type)
	byGoType = make(map[reflect.Type]*Type)
)

// Register makes a type of event known. It must be called from an init function.
func Register[E Event](t Type) {
	t.zero = *new(E)
	if byName[t.Name] != nil || byGoType[reflect.TypeFor[E]()] != nil {
		panic(fmt.Sprintf("event %q (%T) is registered twice", t.Name, t.zero))
	}
	byName[t.Name] = &t
	byGoType[reflect.TypeFor[E]()] = &t
}

// TypeOf returns an event's type. If the type was never registered, its Name is empty.
func TypeOf(e Event) Type {
	if t := byGoType[reflect.TypeOf(e)]; t != nil {
		return *t
	}
	return Type{}
}

// Named returns the zero value of the type of event that has a name, or nil.
func Named(name string) Event {
	if t := byName[name]; t != nil {
		return t.zero
	}
	return nil
}

// ToneOf returns the tone of an event for one reader. The tone never depends on the event's text.
func ToneOf(e Event, v View) Tone {
	if toned, ok := e.(Toned); ok {
		return toned.Tone(v)
	}
	return TypeOf(e).Tone
}
