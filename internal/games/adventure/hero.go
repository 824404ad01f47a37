package adventure

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
)

// belongings are where one hero has put objects. Those that they have not
// touched are wherever the layout starts them.
type belongings struct {
	Moved []Placing `json:"moved,omitempty"` // oldest first

	index *placings // of Moved; nil until it is next needed
}

// A Placing is one object, and the room it was put in.
type Placing struct {
	Object string         `json:"object"`
	Room   content.RoomID `json:"room,omitempty"`
}

type placings struct {
	rooms    map[string]content.RoomID
	pickedUp int // -1 until it is counted
}

// inHand is the room of an object that is carried.
const inHand content.RoomID = ""

func own(h *game.Hero) *belongings { return h.GameData.(*belongings) }

func (b *belongings) indexed() *placings {
	if b.index == nil {
		b.index = &placings{rooms: make(map[string]content.RoomID, len(b.Moved)), pickedUp: -1}
		for _, p := range b.Moved {
			b.index.rooms[p.Object] = p.Room
		}
	}
	return b.index
}

func (b *belongings) find(object string) (room content.RoomID, moved bool) {
	room, moved = b.indexed().rooms[object]
	return room, moved
}

func (b *belongings) carries(object string) bool {
	room, moved := b.find(object)
	return moved && room == inHand
}

// pickedUp counts what is in hand and did not start there.
func (b *belongings) pickedUp(layout *content.Layout) int {
	if len(b.Moved) == 0 {
		return 0
	}
	index := b.indexed()
	if index.pickedUp < 0 {
		index.pickedUp = 0
		for _, p := range b.Moved {
			if p.Room == inHand && !layout.Object(p.Object).Carried {
				index.pickedUp++
			}
		}
	}
	return index.pickedUp
}

func (b *belongings) put(things []Thing, room content.RoomID) {
	moving := make(map[string]bool, len(things))
	for _, thing := range things {
		moving[thing.Name] = true
	}
	b.Moved = slices.DeleteFunc(b.Moved, func(p Placing) bool { return moving[p.Object] })
	b.index = nil
	for _, thing := range things {
		b.Moved = append(b.Moved, Placing{Object: thing.Name, Room: room})
	}
}

// refit forgets what a layout no longer has.
func (b *belongings) refit(layout *content.Layout) {
	b.index = nil
	b.Moved = slices.DeleteFunc(b.Moved, func(p Placing) bool {
		return layout.Object(p.Object) == nil || p.Room != inHand && layout.Room(p.Room) == nil
	})
}

// objectsIn lists what this hero would find in a room, or in hand.
func objectsIn(z *game.Zone, h *game.Hero, id content.RoomID) (things []Thing) {
	if room := z.Layout.Room(id); room != nil {
		for _, object := range room.Objects() {
			if _, moved := own(h).find(object.Name); !moved {
				things = append(things, Thing{object.Name, object.Description})
			}
		}
	}
	for _, p := range own(h).Moved {
		if p.Room == id {
			things = append(things, Thing{p.Object, z.Layout.Object(p.Object).Description})
		}
	}
	return things
}
