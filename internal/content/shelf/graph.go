package shelf

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/worldfile"
)

// explore walks from the start, picking up what lies about. It returns the
// rooms reached, and by key the exits that it found and could never open.
func (d *draft) explore(needsKey func(exit) bool) (reached []bool, shut map[string][]exit) {
	held := make(map[string]bool)
	lying := make(map[content.RoomID][]string)
	for _, object := range d.layout.Objects {
		held[object.Name] = object.Carried
		lying[object.Room] = append(lying[object.Room], object.Name)
	}
	reached = make([]bool, len(d.rooms))
	shut = make(map[string][]exit)
	reached[0] = true
	queue := []int{0}
	try := func(exits []exit) {
		for _, e := range exits {
			if needsKey(e) && !held[e.key] {
				shut[e.key] = append(shut[e.key], e)
			} else if to, ok := d.find(e.target); ok && !reached[to] {
				reached[to] = true
				queue = append(queue, to)
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		room := d.rooms[queue[0]]
		try(room.exits)
		if room.isPassage() {
			continue
		}
		for _, key := range lying[d.layout.Rooms[queue[0]].ID] {
			held[key] = true
			try(shut[key])
			delete(shut, key)
		}
	}
	return reached, shut
}

// warnOfUnreachableRooms names a key that cannot be had, rather than each room behind its door.
func (d *draft) warnOfUnreachableRooms() {
	reached, _ := d.explore(func(exit) bool { return false })
	for i, room := range d.layout.Rooms {
		if !reached[i] {
			cause := "unreachable room: no path from the start leads to " + worldfile.Quote(string(room.ID))
			d.warn(d.rooms[i].line, cause, "add an exit to it, or remove it")
		}
	}
	if len(d.layout.Objects) == 0 {
		return
	}
	_, shut := d.explore(func(e exit) bool { return d.objects[e.key] })
	for _, object := range d.layout.Objects {
		if room, placed := d.find(string(object.Room)); placed && reached[room] && shut[object.Name] != nil {
			cause := "key out of reach: " + worldfile.Quote(object.Name) + " is in room " + worldfile.Quote(string(object.Room)) + ", where no hero can ever stop"
			d.warn(shut[object.Name][0].line, cause, "move it, or the key that leads there, to a room where a hero can take it")
		}
	}
}

// warnOfForcedCycles searches depth first, on a stack of its own because a
// chain may be as long as the world.
func (d *draft) warnOfForcedCycles() {
	const unseen, onPath, done = 0, 1, 2
	type visit struct {
		room    int
		untried []exit
	}
	state := make([]byte, len(d.rooms))
	var path []visit
	enter := func(room int) {
		state[room] = onPath
		path = append(path, visit{room, d.rooms[room].forced()})
	}
	for first := range d.rooms {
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
			if to, ok := d.find(e.target); ok && state[to] == unseen {
				enter(to)
			} else if ok && state[to] == onPath {
				cause := "FORCED cycle: this leads back to room " + worldfile.Quote(e.target) + " for ever"
				d.warn(e.line, cause, "send one of the FORCED exits to a room where a hero can stop")
			}
		}
	}
}

// forced returns the FORCED exits that a hero could take: none comes after one
// that needs no key.
func (r draftRoom) forced() (exits []exit) {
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
func (r draftRoom) isPassage() bool {
	return slices.ContainsFunc(r.exits, func(e exit) bool { return e.verb == content.Forced && e.key == "" })
}
