package convert

import (
	"slices"

	"catacomb/internal/content"
)

// chooseEntrances gives travel a room in each open area: one from which most of the area can
// be walked to, and of those the one at which a hero who came on foot would arrive.
func (b *builder) chooseEntrances(start *room) {
	var s search
	borders := make(map[*area][]*room)
	note := func(from *room) {
		for _, to := range from.next {
			if to.area != from.area {
				borders[to.area] = append(borders[to.area], to)
			}
		}
	}
	if start != nil {
		borders[start.area] = []*room{start}
		for _, r := range s.from(start, nil) {
			note(r)
		}
	}
	for i := range b.rooms.all {
		note(&b.rooms.all[i])
	}
	for _, a := range b.areas.all {
		if best := s.best(a, slices.Concat(borders[a], a.rooms)); best != nil && !a.file.Closed {
			a.Entrance = best.made.ID
		}
	}
}

type search struct {
	mark  int
	queue []*room
}

// from returns the rooms that can be walked to, nearest first, within any area that is given. They are valid until the next call.
func (s *search) from(first *room, within *area) []*room {
	s.mark++
	first.mark = s.mark
	s.queue = append(s.queue[:0], first)
	for i := 0; i < len(s.queue); i++ {
		r := s.queue[i]
		for j, to := range r.next {
			door := r.made.Exits[j].Door
			isShut := door != nil && door.State == content.Locked
			if to.mark != s.mark && !to.made.Deadly && !isShut && (within == nil || to.area == within) {
				to.mark = s.mark
				s.queue = append(s.queue, to)
			}
		}
	}
	return s.queue
}

// best tries first the rooms where a traveller could see, and would be left in peace.
func (s *search) best(a *area, candidates []*room) (best *room) {
	most := 0
	before := s.mark
	budget := 16 * len(a.rooms)
	for _, wanted := range []func(*room) bool{
		func(r *room) bool { return !r.made.Dark && r.isCalm() },
		(*room).isCalm,
		func(*room) bool { return true },
	} {
		for _, r := range candidates {
			// One that has been reached leads no further than what reached it.
			if r.mark > before || r.made.Deadly || r.isForStaff() || budget < 0 || !wanted(r) {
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

func (r *room) isCalm() bool {
	return r.made.Safe || !slices.ContainsFunc(r.monsters, func(s *spawn) bool { return s.kind.made.Aggressive })
}

// anyStart is for a world that lacks the usual room, such as one area by itself.
func (b *builder) anyStart() (best *room) {
	for i := range b.rooms.all {
		switch r := &b.rooms.all[i]; {
		case r.area.Entrance == r.made.ID && (best == nil || best.area.Entrance != best.made.ID || len(r.area.rooms) > len(best.area.rooms)):
			best = r
		case best == nil && !r.made.Deadly:
			best = r
		}
	}
	return best
}
