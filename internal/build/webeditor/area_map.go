package webeditor

import (
	"cmp"

	"catacomb/internal/build"
	"catacomb/internal/content"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
	"catacomb/internal/content/native/format"
)

// For an area that is larger than these limits, only the rooms around the builder are shown.
const maxMapRooms, maxMapBytes = 300, 2 << 20

// An AreaMap is the map of an area.
type AreaMap struct {
	Revision int     `json:"revision"`
	Area     string  `json:"area"`
	Title    string  `json:"title"`
	Rooms    []*Room `json:"rooms"`
	// Total counts the rooms in the area, whether they are shown or not.
	Total int `json:"total"`
}

// A Room is one room on the map, alone in its cell. X grows to the east, and Y to the south.
type Room struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	X        int    `json:"x"`
	Y        int    `json:"y"`
	Exits    []Exit `json:"exits"`
	Monsters int    `json:"monsters,omitempty"`
	Items    int    `json:"items,omitempty"`
}

// An Exit is one exit of a Room. It may lead to a room that is not on the map.
type Exit struct {
	Way string `json:"way"`
	To  string `json:"to"`
	// Name is the name of the room that the exit leads to.
	Name string `json:"name"`
	Door string `json:"door,omitempty"`
	// Key is the id of the door's key, as it is written in the room.
	Key    string `json:"key,omitempty"`
	Open   bool   `json:"open,omitempty"`
	Locked bool   `json:"locked,omitempty"`
	Hidden bool   `json:"hidden,omitempty"`
}

// Map returns the map of a room's area.
func (e Editor) Map(here native.Key) (areaMap AreaMap, err error) {
	var parts []edit.Part
	names := make(map[native.Key]string)
	err = e.view(func(c *build.Change) error {
		if !c.Has(here) {
			return Missing(here)
		}
		title := c.Title(native.Key{Kind: native.AreaKind, Area: here.Area})
		areaMap = AreaMap{Revision: c.Realm().Revision, Area: here.Area, Title: cmp.Or(title, here.Area)}
		parts, areaMap.Total = c.RoomsAround(here, maxMapRooms, maxMapBytes)
		for _, part := range parts {
			for _, needed := range c.Needs(part.Key) {
				names[needed] = c.Title(needed)
			}
		}
		return nil
	})
	// The rooms are parsed after the draft's lock is released, so that other builders do not wait.
	for _, part := range parts {
		areaMap.Rooms = append(areaMap.Rooms, roomOf(part, names))
	}
	layOut(areaMap.Rooms)
	return areaMap, err
}

func roomOf(part edit.Part, names map[native.Key]string) *Room {
	// The body was checked before it was saved.
	definition, _ := edit.ParseDefinition(part.Key, part.Body)
	written := edit.As[format.Room](definition)
	room := &Room{ID: part.ID(), Name: string(written.Name), Exits: []Exit{}}
	for _, entry := range written.Exits {
		exit := entry.Value
		to := part.Target(native.RoomKind, entry.Value.To)
		if exit.Door == "" && (exit.Locked || exit.Key.ID != "" || exit.Closed != nil) {
			exit.Door = "door"
		}
		room.Exits = append(room.Exits, Exit{
			Way: content.ExpandDirection(entry.Key), To: to.ID(), Name: names[to], Hidden: exit.Hidden,
			Door: string(exit.Door), Key: exit.Key.ID, Open: exit.Closed != nil && !*exit.Closed, Locked: exit.Locked,
		})
	}
	for _, spawn := range written.Monsters {
		room.Monsters += max(1, spawn.Count)
	}
	for _, placed := range written.Items {
		room.Items += max(1, placed.Count)
	}
	return room
}
