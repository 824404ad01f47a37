package link

import (
	"fmt"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/worldfile"
)

// checkPaths warns of each room that a hero with every key cannot walk to, or cannot walk back from.
func (r *Realm) checkPaths() {
	reached := r.reachableRooms()
	returns := r.roomsThatLeadBack()
	for room, def := range r.defined[roomKind] {
		if !reached[room] {
			def.Warn("unreachable room: no path from the start leads to "+worldfile.Quote(def.id), "add an exit to it, or remove it")
			continue
		}
		for _, exit := range r.exitsFrom(room) {
			if trap := &r.Rooms[exit.to]; returns[room] && !returns[exit.to] && !trap.Deadly {
				cause := "one-way trap: no path leads from " + worldfile.Quote(string(trap.ID)) + " back to the start"
				def.OnLine(exit.line).Warn(cause, "add an exit back, or heroes must recall")
			}
		}
	}
}

// reachableRooms marks each room to which some path leads from the start.
func (r *Realm) reachableRooms() []bool {
	return r.flood(func(room int, visit func(int)) {
		for _, w := range r.exitsFrom(room) {
			visit(w.to)
		}
		for _, placed := range r.Rooms[room].Items {
			if to, isPortal := r.portals[placed.Kind]; isPortal {
				visit(to)
			}
		}
		// Travel and scripts can move a hero from any room, so they count as exits of the start room.
		if room == r.Start {
			for _, entrance := range slices.Concat(r.entrances, r.broughtIn[roomKind]) {
				visit(entrance)
			}
			for _, item := range r.broughtIn[itemKind] {
				if to, isPortal := r.portals[r.defined[itemKind][item].id]; isPortal {
					visit(to)
				}
			}
		}
	})
}

// roomsThatLeadBack marks each room from which some path leads to the start.
func (r *Realm) roomsThatLeadBack() []bool {
	first, from := r.reverseExits()
	return r.flood(func(room int, visit func(int)) {
		for _, other := range from[first[room]:first[room+1]] {
			visit(int(other))
		}
		for other := 0; room == r.Start && other < len(r.Rooms); other++ {
			if r.movesHeroes(other) {
				visit(other)
			}
		}
	})
}

// exitsFrom returns the exits that a hero can take from a room. A deadly room has none, because nobody leaves it alive.
func (r *Realm) exitsFrom(room int) []linkedExit {
	if r.Rooms[room].Deadly {
		return nil
	}
	return r.exits[room]
}

// flood marks the start room, and every room that can be reached from it by calling neighbours again and again.
func (r *Realm) flood(neighbours func(room int, visit func(int))) []bool {
	marked := make([]bool, len(r.Rooms))
	var stack []int
	visit := func(room int) {
		if !marked[room] {
			marked[room] = true
			stack = append(stack, room)
		}
	}
	visit(r.Start)
	for len(stack) > 0 {
		room := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		neighbours(room, visit)
	}
	return marked
}

// reverseExits lists the exits by the room that they lead to. The rooms that lead to room n are from[first[n]:first[n+1]].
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

// checkDoors warns of each door that nothing can open, and of each door whose two sides differ.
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
			// A pair of doors that differ is reported once, from the room with the lower number.
			if back != nil && (*back == *exit.Door || w.to < room) {
				continue
			}
			if back != nil && (isKeyless(exit.Door) || isKeyless(back)) && r.isOpenedByScript(room, i) {
				// A door that only a script opens may be unlocked on one side, so that it does not shut heroes in.
				continue
			}
			cause := fmt.Sprintf("the two sides of the door disagree: here it is %s, and at %s:%d it is %s",
				describeDoor(exit.Door), r.defined[roomKind][w.to].Path, r.exits[w.to][j].line, describeDoor(back))
			r.defined[roomKind][room].OnLine(w.line).Warn(cause, "give both exits the same door, key, closed and locked")
		}
	}
}

func isKeyless(door *content.Door) bool { return door.State == content.Locked && door.Key == "" }

// otherSide returns the index of the exit from beyond back to room whose door is most like the given door, or -1.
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
