package native

import (
	"fmt"
	"slices"

	"catacomb/internal/content"
)

// checkPaths finds the rooms that cannot be walked to, or back from, even with every key.
func (d *Realm) checkPaths() {
	reached := d.flood(func(room int, visit func(int)) {
		for _, w := range d.exitsFrom(room) {
			visit(w.to)
		}
		for _, placed := range d.Rooms[room].Items {
			if to, isPortal := d.portals[placed.Kind]; isPortal {
				visit(to)
			}
		}
		if room == d.Start { // from where, as from anywhere, a hero can travel
			for _, entrance := range slices.Concat(d.entrances, d.broughtIn[roomKind]) {
				visit(entrance)
			}
		}
	})
	first, from := d.reverseExits()
	returns := d.flood(func(room int, visit func(int)) {
		for _, other := range from[first[room]:first[room+1]] {
			visit(int(other))
		}
		for other := 0; room == d.Start && other < len(d.Rooms); other++ {
			if d.movesHeroes(other) {
				visit(other)
			}
		}
	})
	for room, def := range d.defined[roomKind] {
		if !reached[room] {
			def.Warn("unreachable room: no path from the start leads to "+quote(def.id), "add an exit to it, or remove it")
			continue
		}
		for _, w := range d.exitsFrom(room) {
			if trap := &d.Rooms[w.to]; returns[room] && !returns[w.to] && !trap.Deadly {
				cause := "one-way trap: no path leads from " + quote(string(trap.ID)) + " back to the start"
				def.OnLine(w.line).Warn(cause, "add an exit back, or heroes must recall")
			}
		}
	}
}

// exitsFrom returns none for a room that nobody leaves alive.
func (d *Realm) exitsFrom(room int) []linkedExit {
	if d.Rooms[room].Deadly {
		return nil
	}
	return d.exits[room]
}

// flood marks the start, and every room that neighbours leads to from there.
func (d *Realm) flood(neighbours func(room int, visit func(int))) []bool {
	marked := make([]bool, len(d.Rooms))
	var stack []int
	visit := func(room int) {
		if !marked[room] {
			marked[room] = true
			stack = append(stack, room)
		}
	}
	for visit(d.Start); len(stack) > 0; {
		room := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		neighbours(room, visit)
	}
	return marked
}

// reverseExits turns the exits round: from[first[r]:first[r+1]] are the rooms that lead to r.
func (d *Realm) reverseExits() (first, from []int32) {
	first = make([]int32, len(d.Rooms)+1)
	for room := range d.Rooms {
		for _, w := range d.exitsFrom(room) {
			first[w.to]++
		}
	}
	for room := range d.Rooms {
		first[room+1] += first[room]
	}
	from = make([]int32, first[len(d.Rooms)])
	for room := range d.Rooms {
		for _, w := range d.exitsFrom(room) {
			first[w.to]--
			from[first[w.to]] = int32(room)
		}
	}
	return first, from
}

// checkDoors finds each door that has a way back, but no matching door in it, and each that nothing can open.
func (d *Realm) checkDoors() {
	for room := range d.Rooms {
		for i, exit := range d.Rooms[room].Exits {
			if exit.Door == nil {
				continue
			}
			w := d.exits[room][i]
			if isKeyless(exit.Door) && !d.isOpenedByScript(room, i) {
				warnKeyless(d.defined[roomKind][room].OnLine(w.line), exit.Door)
			}
			j := d.otherSide(room, w.to, exit.Door)
			if j < 0 {
				continue
			}
			back := d.Rooms[w.to].Exits[j].Door
			if back != nil && (*back == *exit.Door || w.to < room) { // a pair is reported once
				continue
			}
			if back != nil && (isKeyless(exit.Door) || isKeyless(back)) && d.isOpenedByScript(room, i) {
				continue // its far side is better left unlocked, or it would shut heroes in
			}
			cause := fmt.Sprintf("the two sides of the door disagree: here it is %s, and at %s:%d it is %s",
				describeDoor(exit.Door), d.defined[roomKind][w.to].Path, d.exits[w.to][j].line, describeDoor(back))
			d.defined[roomKind][room].OnLine(w.line).Warn(cause, "give both exits the same door, key, closed and locked")
		}
	}
}

func isKeyless(door *content.Door) bool { return door.State == content.Locked && door.Key == "" }

// otherSide returns the exit back that is most like the door, or -1.
func (d *Realm) otherSide(room, beyond int, door *content.Door) int {
	best := -1
	for i, w := range d.exits[beyond] {
		switch back := d.Rooms[beyond].Exits[i].Door; {
		case w.to != room:
		case back != nil && *back == *door:
			return i
		case back != nil || best < 0:
			best = i
		}
	}
	return best
}

func describeDoor(door *content.Door) string {
	switch {
	case door == nil:
		return "missing"
	case door.Key == "":
		return fmt.Sprintf("%s, %s", quote(door.Name), door.State)
	}
	return fmt.Sprintf("%s, %s, with the key %s", quote(door.Name), door.State, quote(door.Key))
}
