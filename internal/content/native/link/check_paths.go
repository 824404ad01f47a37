package link

import (
	"fmt"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/worldfile"
)

// checkPaths finds the rooms that cannot be walked to, or back from, even with every key.
func (r *Realm) checkPaths() {
	reached := r.flood(func(room int, visit func(int)) {
		for _, w := range r.exitsFrom(room) {
			visit(w.to)
		}
		for _, placed := range r.Rooms[room].Items {
			if to, isPortal := r.portals[placed.Kind]; isPortal {
				visit(to)
			}
		}
		if room == r.Start { // from where, as from anywhere, a hero can travel
			for _, entrance := range slices.Concat(r.entrances, r.broughtIn[roomKind]) {
				visit(entrance)
			}
		}
	})
	first, from := r.reverseExits()
	returns := r.flood(func(room int, visit func(int)) {
		for _, other := range from[first[room]:first[room+1]] {
			visit(int(other))
		}
		for other := 0; room == r.Start && other < len(r.Rooms); other++ {
			if r.movesHeroes(other) {
				visit(other)
			}
		}
	})
	for room, def := range r.defined[roomKind] {
		if !reached[room] {
			def.Warn("unreachable room: no path from the start leads to "+worldfile.Quote(def.id), "add an exit to it, or remove it")
			continue
		}
		for _, w := range r.exitsFrom(room) {
			if trap := &r.Rooms[w.to]; returns[room] && !returns[w.to] && !trap.Deadly {
				cause := "one-way trap: no path leads from " + worldfile.Quote(string(trap.ID)) + " back to the start"
				def.OnLine(w.line).Warn(cause, "add an exit back, or heroes must recall")
			}
		}
	}
}

// exitsFrom returns none for a room that nobody leaves alive.
func (r *Realm) exitsFrom(room int) []linkedExit {
	if r.Rooms[room].Deadly {
		return nil
	}
	return r.exits[room]
}

// flood marks the start, and every room that neighbours leads to from there.
func (r *Realm) flood(neighbours func(room int, visit func(int))) []bool {
	marked := make([]bool, len(r.Rooms))
	var stack []int
	visit := func(room int) {
		if !marked[room] {
			marked[room] = true
			stack = append(stack, room)
		}
	}
	for visit(r.Start); len(stack) > 0; {
		room := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		neighbours(room, visit)
	}
	return marked
}

// reverseExits turns the exits round: from[first[r]:first[r+1]] are the rooms that lead to r.
func (r *Realm) reverseExits() (first, from []int32) {
	first = make([]int32, len(r.Rooms)+1)
	for room := range r.Rooms {
		for _, w := range r.exitsFrom(room) {
			first[w.to]++
		}
	}
	for room := range r.Rooms {
		first[room+1] += first[room]
	}
	from = make([]int32, first[len(r.Rooms)])
	for room := range r.Rooms {
		for _, w := range r.exitsFrom(room) {
			first[w.to]--
			from[first[w.to]] = int32(room)
		}
	}
	return first, from
}

// checkDoors finds each door that has a way back, but no matching door in it, and each that nothing can open.
func (r *Realm) checkDoors() {
	for room := range r.Rooms {
		for i, exit := range r.Rooms[room].Exits {
			if exit.Door == nil {
				continue
			}
			w := r.exits[room][i]
			if isKeyless(exit.Door) && !r.isOpenedByScript(room, i) {
				warnKeyless(r.defined[roomKind][room].OnLine(w.line), exit.Door)
			}
			j := r.otherSide(room, w.to, exit.Door)
			if j < 0 {
				continue
			}
			back := r.Rooms[w.to].Exits[j].Door
			if back != nil && (*back == *exit.Door || w.to < room) { // a pair is reported once
				continue
			}
			if back != nil && (isKeyless(exit.Door) || isKeyless(back)) && r.isOpenedByScript(room, i) {
				continue // its far side is better left unlocked, or it would shut heroes in
			}
			cause := fmt.Sprintf("the two sides of the door disagree: here it is %s, and at %s:%d it is %s",
				describeDoor(exit.Door), r.defined[roomKind][w.to].Path, r.exits[w.to][j].line, describeDoor(back))
			r.defined[roomKind][room].OnLine(w.line).Warn(cause, "give both exits the same door, key, closed and locked")
		}
	}
}

func isKeyless(door *content.Door) bool { return door.State == content.Locked && door.Key == "" }

// otherSide returns the exit back that is most like the door, or -1.
func (r *Realm) otherSide(room, beyond int, door *content.Door) int {
	best := -1
	for i, w := range r.exits[beyond] {
		switch back := r.Rooms[beyond].Exits[i].Door; {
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
		return fmt.Sprintf("%s, %s", worldfile.Quote(door.Name), door.State)
	}
	return fmt.Sprintf("%s, %s, with the key %s", worldfile.Quote(door.Name), door.State, worldfile.Quote(door.Key))
}
