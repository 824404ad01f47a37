package game

import "slices"

// An Event is something that happened. Events are immutable values with no
// pointer into a zone, so they may cross goroutines and machines.
type Event interface {
	// Text tells the event from one point of view, in plain lines.
	Text(View) string
}

// A View is the part that a reader plays in an event.
type View string

// The views.
const (
	Actor     View = "actor"
	Target    View = "target"
	Bystander View = "bystander"
)

// A Sighting is one view of an event and the heroes who have it.
type Sighting struct {
	Event    Event
	View     View
	Audience []HeroID
}

// show tells a hero about their own doing.
func (z *Zone) show(h *Hero, e Event) { z.showAs(h, Actor, e) }

func (z *Zone) showAs(h *Hero, view View, e Event) {
	from := len(z.audience)
	z.audience = append(z.audience, h.ID)
	z.sight(e, view, from)
}

// showOthers tells everyone else in the hero's room.
func (z *Zone) showOthers(h *Hero, e Event) { z.showRoom(h.Room, h, e) }

func (z *Zone) showRoom(room RoomID, except *Hero, e Event) {
	from := len(z.audience)
	for _, h := range z.Heroes {
		if h != except && h.Room == room {
			z.audience = append(z.audience, h.ID)
		}
	}
	z.sight(e, Bystander, from)
}

func (z *Zone) showZone(except *Hero, e Event) {
	from := len(z.audience)
	for _, h := range z.Heroes {
		if h != except {
			z.audience = append(z.audience, h.ID)
		}
	}
	z.sight(e, Bystander, from)
}

// showNeighbours tells each room that has a way into source, with that way.
func (z *Zone) showNeighbours(source RoomID, heard Heard) {
	told := []RoomID{source}
	for _, h := range z.Heroes {
		if slices.Contains(told, h.Room) {
			continue
		}
		told = append(told, h.Room)
		if way := z.layout.Room(h.Room).wayTo(source); way != nil {
			heard.Direction = way.name
			z.showRoom(h.Room, nil, heard)
		}
	}
}

// sight records an event for the heroes added to the audience since from.
func (z *Zone) sight(e Event, view View, from int) {
	if audience := z.audience[from:]; len(audience) > 0 {
		z.result.Sightings = append(z.result.Sightings, Sighting{e, view, slices.Clip(audience)})
	}
}

func (z *Zone) talk(h *Hero, e Event) {
	z.show(h, e)
	z.showOthers(h, e)
}

// refuse says why nothing happened, and asks the turn's question again.
func (z *Zone) refuse(h *Hero, reason string) {
	z.show(h, Refused{Reason: reason})
	z.ask(h)
}
