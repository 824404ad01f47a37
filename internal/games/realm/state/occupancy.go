package state

import (
	"catacomb/internal/content"
	"catacomb/internal/game"
)

// An Occupancy has the areas that have heroes in them, by ID. An area can put off its resets while it is occupied.
type Occupancy map[string]*occupiedArea

type occupiedArea struct {
	heroes int
	// since is when the area last stopped being empty.
	since game.Tick
}

// Move records which area a hero is in. An empty ID means that they are in none.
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

// IsResetDue reports whether a reset that was scheduled for a time should happen now. If the area has been occupied
// since before that time, the reset waits for busySeconds instead of the area's usual interval.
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
