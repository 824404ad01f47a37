package rooms

import (
	"slices"

	"catacomb/internal/game"
)

// warnOfUnreachableRooms supposes that every key can be had.
func (d *draft) warnOfUnreachableRooms() {
	reached := make([]bool, len(d.rooms))
	reached[0] = true
	for queue := []int{0}; len(queue) > 0; queue = queue[1:] {
		for _, e := range d.rooms[queue[0]].exits {
			if to, ok := d.find(e.target); ok && !reached[to] {
				reached[to] = true
				queue = append(queue, to)
			}
		}
	}
	for i, room := range d.layout.Rooms {
		if !reached[i] {
			cause := "unreachable room: no path from the start leads to " + quote(string(room.ID))
			d.warn(d.rooms[i].line, cause, "add an exit to it, or remove it")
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
				state[top.room], path = done, path[:len(path)-1]
				continue
			}
			e := top.untried[0]
			top.untried = top.untried[1:]
			if to, ok := d.find(e.target); ok && state[to] == unseen {
				enter(to)
			} else if ok && state[to] == onPath {
				cause := "FORCED cycle: this leads back to room " + quote(e.target) + " for ever"
				d.warn(e.line, cause, "send one of the FORCED exits to a room where a hero can stop")
			}
		}
	}
}

// forced returns the FORCED exits that a hero could take: none comes after one
// that needs no key.
func (r draftRoom) forced() (exits []exit) {
	for _, e := range r.exits {
		if e.verb == game.Forced {
			if exits = append(exits, e); e.key == "" {
				break
			}
		}
	}
	return exits
}

// isPassage reports whether every hero is moved on from the room at once.
func (r draftRoom) isPassage() bool {
	return slices.ContainsFunc(r.exits, func(e exit) bool { return e.verb == game.Forced && e.key == "" })
}
