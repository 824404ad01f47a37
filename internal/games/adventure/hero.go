package adventure

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
)

// heroData records where one hero has put objects. Every hero has their own copy of each object, and an object that the
// hero has never touched is wherever the layout starts it.
type heroData struct {
	// Moved has one entry for each object that the hero has moved, with the oldest first.
	Moved []placement `json:"moved,omitempty"`

	// index is built from Moved when it is needed, and is nil until then.
	index *placementIndex
}

// A placement records the room in which a hero has put an object.
type placement struct {
	Object string         `json:"object"`
	Room   content.RoomID `json:"room,omitempty"`
}

// A placementIndex answers questions about a hero's objects without a search.
type placementIndex struct {
	rooms map[string]content.RoomID
	// pickedUp caches the result of heroData.pickedUp. It is -1 until the first call.
	pickedUp int
}

// inHand stands in for the room of an object that the hero carries.
const inHand content.RoomID = ""

func dataOf(h *game.Hero) *heroData { return h.GameData.(*heroData) }

func (d *heroData) indexed() *placementIndex {
	if d.index == nil {
		d.index = &placementIndex{rooms: make(map[string]content.RoomID, len(d.Moved)), pickedUp: -1}
		for _, p := range d.Moved {
			d.index.rooms[p.Object] = p.Room
		}
	}
	return d.index
}

func (d *heroData) placeOf(object string) (room content.RoomID, moved bool) {
	room, moved = d.indexed().rooms[object]
	return room, moved
}

func (d *heroData) carries(object string) bool {
	room, moved := d.placeOf(object)
	return moved && room == inHand
}

// pickedUp counts the objects that the hero carries and did not start with.
func (d *heroData) pickedUp(layout *content.Layout) int {
	if len(d.Moved) == 0 {
		return 0
	}
	index := d.indexed()
	if index.pickedUp < 0 {
		index.pickedUp = 0
		for _, p := range d.Moved {
			if p.Room == inHand && !layout.Object(p.Object).Carried {
				index.pickedUp++
			}
		}
	}
	return index.pickedUp
}

func (d *heroData) put(objects []ObjectView, room content.RoomID) {
	moving := make(map[string]bool, len(objects))
	for _, object := range objects {
		moving[object.Name] = true
	}
	d.Moved = slices.DeleteFunc(d.Moved, func(p placement) bool { return moving[p.Object] })
	d.index = nil
	for _, object := range objects {
		d.Moved = append(d.Moved, placement{Object: object.Name, Room: room})
	}
}

// forgetMissing drops each placement whose object or room is not in the layout.
func (d *heroData) forgetMissing(layout *content.Layout) {
	d.index = nil
	d.Moved = slices.DeleteFunc(d.Moved, func(p placement) bool {
		roomIsGone := p.Room != inHand && layout.Room(p.Room) == nil
		return roomIsGone || layout.Object(p.Object) == nil
	})
}

// objectsIn lists the objects that a hero would find in a room. For inHand, it lists the objects that they carry.
func objectsIn(z *game.Zone, h *game.Hero, id content.RoomID) (objects []ObjectView) {
	if room := z.Layout.Room(id); room != nil {
		for _, object := range room.Objects() {
			if _, moved := dataOf(h).placeOf(object.Name); !moved {
				objects = append(objects, ObjectView{object.Name, object.Description})
			}
		}
	}
	for _, p := range dataOf(h).Moved {
		if p.Room == id {
			objects = append(objects, ObjectView{p.Object, z.Layout.Object(p.Object).Description})
		}
	}
	return objects
}
