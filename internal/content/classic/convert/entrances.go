package convert

import (
	"regexp"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/classic/diku"
)

// chooseEntrances picks the room that the travel command leads to in each open area. Most of the area should be
// reachable from that room. Among such rooms, it prefers the one where a hero on foot would arrive.
func (b *builder) chooseEntrances(start *room) {
	var s search
	borders := make(map[*area][]*room)
	addBorders := func(from *room) {
		for _, to := range from.next {
			if to.area != from.area {
				borders[to.area] = append(borders[to.area], to)
			}
		}
	}
	if start != nil {
		borders[start.area] = []*room{start}
		for _, r := range s.from(start, nil) {
			r.area.isWalkable = true
			addBorders(r)
		}
	}
	for i := range b.rooms.all {
		addBorders(&b.rooms.all[i])
	}
	hasGrid := slices.ContainsFunc(b.areas.all, func(a *area) bool { return a.file.OnGrid })
	for _, a := range b.areas.all {
		if a.file.Closed || hasGrid && !a.file.OnGrid || a.isMostlyBarred() || start != nil && !a.isWalkable && a.looksLikeStaffs() {
			a.Unlisted = true
			continue
		}
		if best := s.best(a, slices.Concat(borders[a], a.rooms)); best != nil {
			a.Entrance = best.made.ID
		}
	}
}

// These are the vnums of rooms that the stock servers keep for immortals and for idle players.
const (
	circleLimbo     = 1
	circleImmortals = 1204
	mercLimbo       = 2
	mercImmortals   = 1200
)

var staffTitle = regexp.MustCompile(`(?i)\b(immortals?|limbo)\b`)

// looksLikeStaffs reports whether an area has a title or a room that servers use for immortals or for limbo. Most have no
// flag for such an area, and merely give it no way in.
func (a *area) looksLikeStaffs() bool {
	stock := []int{mercLimbo, mercImmortals}
	if a.file.Form < diku.Merc {
		stock = []int{circleLimbo, circleImmortals}
	}
	return staffTitle.MatchString(a.Title) || slices.ContainsFunc(a.rooms, func(r *room) bool { return slices.Contains(stock, r.Vnum) })
}

func (a *area) isMostlyBarred() bool {
	barred := 0
	for _, r := range a.rooms {
		if r.barsTravellers() {
			barred++
		}
	}
	return 2*barred > len(a.rooms)
}

// These are bits of a room's flags.
const (
	circleHouse    = 11
	mercHeroesOnly = 16
)

// barsTravellers reports whether a room's flags keep out an ordinary player.
func (r *room) barsTravellers() bool {
	if r.Form < diku.Merc {
		return r.isForStaff() || r.Flags.Has(circleHouse)
	}
	return r.isForStaff() || r.Flags.Has(mercHeroesOnly)
}

// ForbidTravel takes away every entrance, so that heroes must walk.
func ForbidTravel(layout *content.Layout) {
	for _, a := range layout.Realm.Areas {
		a.Entrance = ""
	}
	layout.Index()
}

// A search is a breadth-first walk over rooms. Its queue is reused from one walk to the next.
type search struct {
	mark  int
	queue []*room
}

// from returns the rooms that a hero can walk to from first, nearest first. If within is not nil, the walk stays in
// that area. The slice is valid until the next call.
func (s *search) from(first *room, within *area) []*room {
	s.mark++
	first.mark = s.mark
	s.queue = append(s.queue[:0], first)
	for i := 0; i < len(s.queue); i++ {
		r := s.queue[i]
		for j, to := range r.next {
			door := r.made.Exits[j].Door
			isLocked := door != nil && door.State == content.Locked
			if to.mark != s.mark && !to.made.Deadly && !to.barsTravellers() && !isLocked && (within == nil || to.area == within) {
				to.mark = s.mark
				s.queue = append(s.queue, to)
			}
		}
	}
	return s.queue
}

// best returns the candidate from which the most of an area can be reached. It tries lit rooms with no aggressive
// monster first, and a later room wins only if it reaches over a quarter more. Water and air are the last resort.
func (s *search) best(a *area, candidates []*room) (best *room) {
	most := 0
	firstMark := s.mark
	budget := 16 * len(a.rooms)
	for _, isWanted := range []func(*room) bool{
		func(r *room) bool { return r.isOnFoot() && r.isCalm() && !r.made.Dark },
		func(r *room) bool { return r.isOnFoot() && r.isCalm() },
		(*room).isOnFoot,
		func(*room) bool { return best == nil },
	} {
		for _, r := range candidates {
			// A room that an earlier walk reached cannot lead to more rooms than that walk did.
			if r.mark > firstMark || r.made.Deadly || r.barsTravellers() || budget < 0 || !isWanted(r) {
				continue
			}
			reach := len(s.from(r, a))
			budget -= reach
			if 4*reach > 5*most {
				best = r
				most = reach
			}
		}
	}
	return best
}

// isOnFoot reports whether a hero with no boat and no magic can walk out of a room.
func (r *room) isOnFoot() bool {
	const deepWater, underWater = 7, 9
	return r.terrain() < deepWater || r.terrain() > underWater
}

func (r *room) isEntrance() bool { return r.area.Entrance == r.made.ID }

// isCalm reports whether a hero who arrives in the room will not be attacked.
func (r *room) isCalm() bool {
	return r.made.Safe || !slices.ContainsFunc(r.monsters, func(s *spawn) bool { return s.kind.made.Aggressive })
}

// fallbackStart chooses a starting room for a world that lacks the usual one, such as a single area. It prefers the entrance
// of the largest area.
func (b *builder) fallbackStart() (best *room) {
	for i := range b.rooms.all {
		r := &b.rooms.all[i]
		switch {
		case r.isEntrance() && (best == nil || !best.isEntrance() || len(r.area.rooms) > len(best.area.rooms)):
			best = r
		case best == nil && !r.made.Deadly:
			best = r
		}
	}
	return best
}
