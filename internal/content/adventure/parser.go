package adventure

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/text"
)

// A parser builds a layout from the files of one adventure, and remembers the line of each part for its warnings.
type parser struct {
	// path is the path of the rooms file.
	path   string
	layout *content.Layout
	// rooms has one element for each of layout.Rooms, in the same order.
	rooms    []parsedRoom
	exits    int
	warnings worldfile.Problems

	roomByID, roomByLowerID map[string]int
	objects                 map[string]bool
}

type parsedRoom struct {
	line int
	// exits holds what was written. After link, it has one element for each of the room's Exits.
	exits []exit
}

func newParser(path string) *parser {
	return &parser{
		path:          path,
		layout:        &content.Layout{Synonyms: make(map[string]string)},
		roomByID:      make(map[string]int),
		roomByLowerID: make(map[string]int),
		objects:       make(map[string]bool),
	}
}

// canonical drops the leading zeros of a numeric id, so that "007" and "7" name the same room.
func canonical(id string) string {
	if n, ok := integer(id); ok && id[0] == '0' {
		return strconv.Itoa(n)
	}
	return id
}

// find returns the index of a room. Case matters only where two ids differ by it.
func (p *parser) find(id string) (room int, ok bool) {
	room, ok = p.roomByID[canonical(id)]
	if !ok {
		room, ok = p.roomByLowerID[strings.ToLower(id)]
	}
	return room, ok
}

func (p *parser) addRoom(id line, number int, name, description string) error {
	key := canonical(id.text)
	if first, taken := p.roomByID[key]; taken {
		cause := fmt.Sprintf("room %s is already defined on line %d", worldfile.Quote(key), p.rooms[first].line)
		return worldfile.At(p.path, id.number, cause, "give one of them another id")
	}
	if name == "-" {
		name = ""
	}
	p.roomByID[key] = len(p.rooms)
	if !isInteger(key) {
		p.roomByLowerID[strings.ToLower(key)] = len(p.rooms)
	}
	p.rooms = append(p.rooms, parsedRoom{line: id.number})
	p.layout.Rooms = append(p.layout.Rooms, content.Room{
		ID: content.RoomID(key), Number: number, Name: text.Clean(name), Description: description,
	})
	return nil
}

func (p *parser) addExit(room int, e exit) {
	if e.target != noExit {
		p.exits++
		p.rooms[room].exits = append(p.rooms[room].exits, e)
	}
}

func (p *parser) lastRoom() int { return len(p.rooms) - 1 }

func (p *parser) hasAnyExit() bool {
	return slices.ContainsFunc(p.rooms, func(r parsedRoom) bool { return slices.ContainsFunc(r.exits, exit.isWorded) })
}

func (p *parser) warn(line int, cause, fix string) {
	p.warnings.Add(worldfile.At(p.path, line, cause, fix))
}

// link gives the layout its exits, leaving out those that lead nowhere.
func (p *parser) link() {
	for i := range p.rooms {
		written := p.rooms[i].exits
		room := &p.layout.Rooms[i]
		p.rooms[i].exits = written[:0]
		room.Exits = make([]content.Exit, 0, len(written))
		for _, e := range written {
			to := content.GameOver
			if target, ok := p.find(e.target); ok {
				to = p.layout.Rooms[target].ID
			} else if !isEnding(e.target) {
				p.warn(e.line, "dangling exit: there is no room "+worldfile.Quote(e.target), "add that room, or correct the target")
				continue
			}
			if e.key != "" && !p.objects[e.key] {
				cause := "unknown key: no object is called " + worldfile.Quote(e.key)
				p.warn(e.line, cause, "add it to the objects file, or correct the name")
			}
			p.rooms[i].exits = append(p.rooms[i].exits, e)
			room.Exits = append(room.Exits, content.Exit{Verb: e.verb, To: to, Needs: e.key})
		}
	}
}
