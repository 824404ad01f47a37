package game

import (
	"slices"
	"strings"
)

// A Placing is where one hero has put an object. Objects that they have not
// touched are wherever the layout starts them.
type Placing struct {
	Object string `json:"object"`
	Room   RoomID `json:"room,omitempty"`
}

// inHand is the room of an object that is carried.
const inHand RoomID = ""

func (h *Hero) placingOf(object string) int {
	return slices.IndexFunc(h.Moved, func(p Placing) bool { return p.Object == object })
}

func (h *Hero) carries(object string) bool {
	i := h.placingOf(object)
	return i >= 0 && h.Moved[i].Room == inHand
}

func (h *Hero) put(object string, room RoomID) {
	if i := h.placingOf(object); i >= 0 {
		h.Moved = slices.Delete(h.Moved, i, i+1)
	}
	h.Moved = append(h.Moved, Placing{Object: object, Room: room})
}

// A Thing is an object as a player is told of it.
type Thing struct {
	Name        string `json:"name"`
	Description string `json:"description"`
}

// objectsIn lists what this hero would find in a room, or in hand.
func (z *Zone) objectsIn(h *Hero, id RoomID) (things []Thing) {
	if room := z.layout.Room(id); room != nil {
		for _, object := range room.objects {
			if h.placingOf(object.Name) < 0 {
				things = append(things, Thing{object.Name, object.Description})
			}
		}
	}
	for _, p := range h.Moved {
		if p.Room == id {
			things = append(things, Thing{p.Object, z.layout.objects[p.Object].Description})
		}
	}
	return things
}

func (z *Zone) take(h *Hero, name string) {
	switch {
	case h.carries(strings.ToUpper(name)):
		z.refuse(h, "You already have that.")
	case name == "":
		z.refuse(h, "Take what? Type take and an object's name, or take all.")
	case !z.shift(h, name, h.Room, inHand):
		z.refuse(h, "You don't see that here.")
	}
}

func (z *Zone) drop(h *Hero, name string) {
	switch {
	case name == "":
		z.refuse(h, "Drop what? Type drop and an object's name.")
	case !z.shift(h, name, inHand, h.Room):
		z.refuse(h, "You aren't carrying that.")
	}
}

// shift moves the object of that name, or all of them, and reports whether there was any.
func (z *Zone) shift(h *Hero, name string, from, to RoomID) bool {
	name = strings.ToUpper(name)
	things := z.objectsIn(h, from)
	if name != "ALL" || z.layout.objects[name] != nil {
		things = slices.DeleteFunc(things, func(t Thing) bool { return t.Name != name })
	}
	for _, thing := range things {
		z.changed()
		h.put(thing.Name, to)
		z.show(h, Handled{Object: thing, Taken: to == inHand})
	}
	if len(things) > 0 {
		z.ask(h)
	}
	return len(things) > 0
}
