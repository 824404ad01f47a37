package adventure

import (
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
)

func init() {
	Game.Add(game.Verb{
		Name: "inventory", Group: "Objects", Help: "Lists what you carry.",
		Do: func(z *game.Zone, h *game.Hero, _ string) {
			z.Show(h, Carrying{Objects: objectsIn(z, h, inHand)})
			z.Ask(h)
		},
	}, game.Verb{
		Name: "take", Args: "OBJECT", Group: "Objects", When: game.AfterFight, Takes: game.Object, Do: take,
		Help:    "Picks up an object, or all. Every hero has their own, so you deprive nobody.",
		Targets: func(z *game.Zone, h *game.Hero) []event.Choice { return takings(objectsIn(z, h, h.Room), maxOffered) },
	}, game.Verb{
		Name: "drop", Args: "OBJECT", Group: "Objects", When: game.AfterFight, Takes: game.Object, Do: drop,
		Help: "Puts down an object, or all.",
	})
	event.Register[ObjectsHere](event.Type{Name: "objects", Tone: event.Treasure})
	event.Register[Handled](event.Type{Name: "handled", Tone: event.Treasure})
	event.Register[Carrying](event.Type{Name: "inventory"})
}

// The most objects that get a button: under the story, and in it.
const maxOffered, maxListed = 3, 20

func takings(things []Thing, most int) (choices []event.Choice) {
	for _, thing := range things[:min(most, len(things))] {
		choices = append(choices, event.Choices("take "+strings.ToLower(thing.Name))...)
	}
	return choices
}

func take(z *game.Zone, h *game.Hero, name string) {
	switch {
	case own(h).carries(strings.ToUpper(name)):
		z.Refuse(h, "You already have that.")
	case name == "":
		z.Refuse(h, "Take what? Type take and an object's name, or take all.")
	case !shift(z, h, name, h.Room, inHand):
		z.Refuse(h, "You don't see that here.")
	}
}

func drop(z *game.Zone, h *game.Hero, name string) {
	switch {
	case name == "":
		z.Refuse(h, "Drop what? Type drop and an object's name.")
	case !shift(z, h, name, inHand, h.Room):
		z.Refuse(h, "You aren't carrying that.")
	}
}

// shift moves the object of that name, or all of them, and reports whether there was any.
func shift(z *game.Zone, h *game.Hero, name string, from, to content.RoomID) bool {
	name = strings.ToUpper(name)
	things := objectsIn(z, h, from)
	if name != "ALL" || z.Layout.Object(name) != nil {
		things = slices.DeleteFunc(things, func(t Thing) bool { return t.Name != name })
	}
	if len(things) == 0 {
		return false
	}
	z.Changed()
	own(h).put(things, to)
	for _, thing := range things {
		z.Show(h, Handled{Object: thing, Taken: to == inHand})
	}
	z.Ask(h)
	return true
}

// A Thing is an object as a player is told of it.
type Thing struct {
	Name        string `json:"name"`
	Description string `json:"description"`
}

func (t Thing) phrase() string { return strings.TrimSuffix(t.Description, ".") }

// ObjectsHere lists what a hero could take.
type ObjectsHere struct {
	Objects []Thing `json:"objects"`
}

func (e ObjectsHere) Text(event.View) string {
	lines := make([]string, len(e.Objects))
	for i, thing := range e.Objects {
		lines[i] = "There is " + thing.phrase() + " here. (" + thing.Name + ")"
	}
	return strings.Join(lines, "\n")
}

func (e ObjectsHere) Blocks(v event.View) []event.Block {
	return []event.Block{event.Lines(e.Text(v), takings(e.Objects, maxListed)...)}
}

// Handled is an object taken or dropped.
type Handled struct {
	Object Thing `json:"object"`
	Taken  bool  `json:"taken"`
}

func (e Handled) Text(event.View) string {
	if e.Taken {
		return "Taken: " + e.Object.phrase() + "."
	}
	return "Dropped: " + e.Object.phrase() + "."
}

// Carrying lists what a hero has in hand.
type Carrying struct {
	Objects []Thing `json:"objects"`
}

func (e Carrying) Text(event.View) string {
	if len(e.Objects) == 0 {
		return "You are empty-handed."
	}
	lines := []string{"You are carrying:"}
	for _, thing := range e.Objects {
		lines = append(lines, "  "+thing.phrase()+" ("+thing.Name+")")
	}
	return strings.Join(lines, "\n")
}
