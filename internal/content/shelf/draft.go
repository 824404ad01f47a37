package shelf

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/text"
)

// A draft is a layout on its way from the files, with the line of everything.
type draft struct {
	path     string // of the rooms file
	layout   *content.Layout
	rooms    []draftRoom // in step with layout.Rooms
	exits    int
	warnings worldfile.Problems

	exact, folded map[string]int // rooms, by id and by id in lower case
	objects       map[string]bool
}

type draftRoom struct {
	line  int
	exits []exit // after link, in step with the room's Exits
}

func newDraft(path string) *draft {
	return &draft{
		path:    path,
		layout:  &content.Layout{Synonyms: make(map[string]string)},
		exact:   make(map[string]int),
		folded:  make(map[string]int),
		objects: make(map[string]bool),
	}
}

// canonical makes one id of "7" and "007".
func canonical(id string) string {
	if n, ok := integer(id); ok && id[0] == '0' {
		return strconv.Itoa(n)
	}
	return id
}

// find returns the index of a room. Case matters only where two ids differ by it.
func (d *draft) find(id string) (room int, ok bool) {
	room, ok = d.exact[canonical(id)]
	if !ok {
		room, ok = d.folded[strings.ToLower(id)]
	}
	return room, ok
}

func (d *draft) addRoom(id line, number int, name, description string) error {
	key := canonical(id.text)
	if first, taken := d.exact[key]; taken {
		cause := fmt.Sprintf("room %s is already defined on line %d", worldfile.Quote(key), d.rooms[first].line)
		return worldfile.At(d.path, id.number, cause, "give one of them another id")
	}
	if name == "-" {
		name = ""
	}
	d.exact[key] = len(d.rooms)
	if !isInteger(key) {
		d.folded[strings.ToLower(key)] = len(d.rooms)
	}
	d.rooms = append(d.rooms, draftRoom{line: id.number})
	d.layout.Rooms = append(d.layout.Rooms, content.Room{
		ID: content.RoomID(key), Number: number, Name: text.Clean(name), Description: description,
	})
	return nil
}

func (d *draft) addExit(room int, e exit) {
	if e.target != noExit {
		d.exits++
		d.rooms[room].exits = append(d.rooms[room].exits, e)
	}
}

func (d *draft) lastRoom() int { return len(d.rooms) - 1 }

func (d *draft) hasAnyExit() bool {
	return slices.ContainsFunc(d.rooms, func(r draftRoom) bool { return slices.ContainsFunc(r.exits, exit.isWorded) })
}

func (d *draft) warn(line int, cause, fix string) {
	d.warnings.Add(worldfile.At(d.path, line, cause, fix))
}

// link gives the layout its exits, leaving out those that lead nowhere.
func (d *draft) link() {
	for i := range d.rooms {
		written := d.rooms[i].exits
		room := &d.layout.Rooms[i]
		d.rooms[i].exits = written[:0]
		room.Exits = make([]content.Exit, 0, len(written))
		for _, e := range written {
			to := content.GameOver
			if target, ok := d.find(e.target); ok {
				to = d.layout.Rooms[target].ID
			} else if !isEnding(e.target) {
				d.warn(e.line, "dangling exit: there is no room "+worldfile.Quote(e.target), "add that room, or correct the target")
				continue
			}
			if e.key != "" && !d.objects[e.key] {
				d.warn(e.line, "unknown key: no object is called "+worldfile.Quote(e.key), "add it to the objects file, or correct the name")
			}
			d.rooms[i].exits = append(d.rooms[i].exits, e)
			room.Exits = append(room.Exits, content.Exit{Verb: e.verb, To: to, Needs: e.key})
		}
	}
}
