package state

import (
	"catacomb/internal/content"
	"catacomb/internal/game"
)

// An Occupancy has the areas that heroes are in, by ID, because an area can put off its resets until it is empty.
type Occupancy map[string]*occupiedArea

type occupiedArea struct {
	heroes int
	since  game.Tick // The area has had a hero in it ever since this time.
}

// Move counts a hero in an area. An empty ID counts them in none.
func (o Occupancy) Move(h *game.Hero, area string, now game.Tick) {
	c := Of(h)
	if c.Area == area {
		return
	}
	if left := o[c.Area]; left != nil {
		left.heroes--
		if left.heroes == 0 {
			delete(o, c.Area)
		}
	}
	c.Area = area
	if area == "" {
		return
	}
	if o[area] == nil {
		o[area] = &occupiedArea{since: now}
	}
	o[area].heroes++
}

// IsResetDue reports whether it is time for a reset that an empty area would have had at a moment.
// An area that has had a hero in it ever since waits for busySeconds in place of its usual time.
func (s *State) IsResetDue(area *content.Area, at game.Tick, busySeconds int) bool {
	if at > s.Now {
		return false
	}
	if busySeconds == area.Reset {
		return true
	}
	occupied := s.Occupancy[area.ID]
	extraWait := game.Tick(busySeconds-area.Reset) * game.Second
	return occupied == nil || occupied.since >= at || at+extraWait <= s.Now
}
