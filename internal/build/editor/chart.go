package editor

import (
	"cmp"

	"catacomb/internal/build"
	"catacomb/internal/content"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
	"catacomb/internal/content/native/format"
)

// A larger area is shown only around its builder.
const maxMapRooms, maxMapBytes = 300, 2 << 20

// A Chart is the map of an area.
type Chart struct {
	Revision int     `json:"revision"`
	Area     string  `json:"area"`
	Title    string  `json:"title"`
	Rooms    []*Room `json:"rooms"`
	Total    int     `json:"total"` // rooms in the area, whether they are shown or not
}

// A Room has a cell to itself. X grows to the east, and Y to the south.
type Room struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	X        int    `json:"x"`
	Y        int    `json:"y"`
	Exits    []Exit `json:"exits"`
	Monsters int    `json:"monsters,omitempty"`
	Items    int    `json:"items,omitempty"`
}

// An Exit may lead off the chart.
type Exit struct {
	Way    string `json:"way"`
	To     string `json:"to"`
	Name   string `json:"name"` // of that room
	Door   string `json:"door,omitempty"`
	Key    string `json:"key,omitempty"` // as its room names it
	Open   bool   `json:"open,omitempty"`
	Locked bool   `json:"locked,omitempty"`
	Hidden bool   `json:"hidden,omitempty"`
}

// Chart returns the map of a room's area.
func (e Editor) Chart(here native.Key) (chart Chart, err error) {
	var parts []edit.Part
	names := make(map[native.Key]string)
	err = e.view(func(c *build.Change) error {
		if !c.Has(here) {
			return Missing(here)
		}
		chart = Chart{Revision: c.Realm().Revision, Area: here.Area, Title: cmp.Or(c.Title(native.Key{Kind: native.AreaKind, Area: here.Area}), here.Area)}
		parts, chart.Total = c.RoomsAround(here, maxMapRooms, maxMapBytes)
		for _, part := range parts {
			for _, needed := range c.Needs(part.Key) {
				names[needed] = c.Title(needed)
			}
		}
		return nil
	})
	for _, part := range parts { // with the draft free again
		chart.Rooms = append(chart.Rooms, roomOf(part, names))
	}
	layOut(chart.Rooms)
	return chart, err
}

func roomOf(part edit.Part, names map[native.Key]string) *Room {
	definition, _ := edit.ParseDefinition(part.Key, part.Body) // it was read before it was written
	written := edit.As[format.Room](definition)
	room := &Room{ID: part.ID(), Name: string(written.Name), Exits: []Exit{}}
	for _, entry := range written.Exits {
		exit := entry.Value
		to := part.Target(native.RoomKind, entry.Value.To)
		if exit.Door == "" && (exit.Locked || exit.Key.ID != "" || exit.Closed != nil) {
			exit.Door = "door"
		}
		room.Exits = append(room.Exits, Exit{
			Way: content.SpellOut(entry.Key), To: to.ID(), Name: names[to], Hidden: exit.Hidden,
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
