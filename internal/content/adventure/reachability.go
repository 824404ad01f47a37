package adventure

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/worldfile"
)

// explore walks from the start and picks up every object that it passes. It returns the rooms that it reached,
// and the exits that it could never open, grouped by their key.
func (p *parser) explore(needsKey func(exit) bool) (reached []bool, locked map[string][]exit) {
	held := make(map[string]bool)
	objectsIn := make(map[content.RoomID][]string)
	for _, object := range p.layout.Objects {
		held[object.Name] = object.Carried
		objectsIn[object.Room] = append(objectsIn[object.Room], object.Name)
	}
	reached = make([]bool, len(p.rooms))
	locked = make(map[string][]exit)
	reached[0] = true
	queue := []int{0}
	try := func(exits []exit) {
		for _, e := range exits {
			if needsKey(e) && !held[e.key] {
				locked[e.key] = append(locked[e.key], e)
			} else if to, ok := p.find(e.target); ok && !reached[to] {
				reached[to] = true
				queue = append(queue, to)
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		room := p.rooms[queue[0]]
		try(room.exits)
		if room.isPassage() {
			continue
		}
		for _, key := range objectsIn[p.layout.Rooms[queue[0]].ID] {
			held[key] = true
			try(locked[key])
			delete(locked, key)
		}
	}
	return reached, locked
}

// warnOfUnreachableRooms warns once of a key that no hero can get, and not of each room behind its door.
func (p *parser) warnOfUnreachableRooms() {
	reached, _ := p.explore(func(exit) bool { return false })
	for i, room := range p.layout.Rooms {
		if !reached[i] {
			cause := "unreachable room: no path from the start leads to " + worldfile.Quote(string(room.ID))
			p.warn(p.rooms[i].line, cause, "add an exit to it, or remove it")
		}
	}
	if len(p.layout.Objects) == 0 {
		return
	}
	_, locked := p.explore(func(e exit) bool { return p.objects[e.key] })
	for _, object := range p.layout.Objects {
		if room, placed := p.find(string(object.Room)); placed && reached[room] && locked[object.Name] != nil {
			where := worldfile.Quote(object.Name) + " is in room " + worldfile.Quote(string(object.Room))
			cause := "key out of reach: " + where + ", where no hero can ever stop"
			p.warn(locked[object.Name][0].line, cause, "move it, or the key that leads there, to a room where a hero can take it")
		}
	}
}

// warnOfForcedCycles looks for FORCED exits that form a loop. It keeps its own stack for the depth-first search,
// because a chain of exits may be as long as the world.
func (p *parser) warnOfForcedCycles() {
	const unseen, onPath, done = 0, 1, 2
	type visit struct {
		room    int
		untried []exit
	}
	state := make([]byte, len(p.rooms))
	var path []visit
	enter := func(room int) {
		state[room] = onPath
		path = append(path, visit{room, p.rooms[room].forced()})
	}
	for first := range p.rooms {
		if state[first] == unseen {
			enter(first)
		}
		for len(path) > 0 {
			top := &path[len(path)-1]
			if len(top.untried) == 0 {
				state[top.room] = done
				path = path[:len(path)-1]
				continue
			}
			e := top.untried[0]
			top.untried = top.untried[1:]
			if to, ok := p.find(e.target); ok && state[to] == unseen {
				enter(to)
			} else if ok && state[to] == onPath {
				cause := "FORCED cycle: this leads back to room " + worldfile.Quote(e.target) + " for ever"
				p.warn(e.line, cause, "send one of the FORCED exits to a room where a hero can stop")
			}
		}
	}
}

// forced returns the FORCED exits that a hero could take. An exit that needs no key hides all that follow it.
func (r parsedRoom) forced() (exits []exit) {
	for _, e := range r.exits {
		if e.verb == content.Forced {
			exits = append(exits, e)
			if e.key == "" {
				break
			}
		}
	}
	return exits
}

// isPassage reports whether every hero is moved on from the room at once.
func (r parsedRoom) isPassage() bool {
	return slices.ContainsFunc(r.exits, func(e exit) bool { return e.verb == content.Forced && e.key == "" })
}
