package realm

import (
	"catacomb/internal/content"
	"catacomb/internal/game"
)

// An occupancy has the areas that heroes are in, by ID, since an area may put off its resets until it is empty.
type occupancy map[string]*occupation

type occupation struct {
	heroes int
	since  game.Tick // when it was last empty
}

// move counts a hero in an area, or with "" in none.
func (o occupancy) move(z *game.Zone, h *game.Hero, area string) {
	me := own(h)
	if me.area == area {
		return
	}
	if left := o[me.area]; left != nil {
		if left.heroes--; left.heroes == 0 {
			delete(o, me.area)
		}
	}
	if me.area = area; area == "" {
		return
	}
	if o[area] == nil {
		o[area] = &occupation{since: z.Now}
	}
	o[area].heroes++
}

// atOnce is a time at which a reset is due, whoever is about.
const atOnce game.Tick = 1

// isDue reports whether it is time for a reset that an empty area would have had at some
// moment. One that has had a hero in it ever since waits for busy seconds in place of its Reset.
func (o occupancy) isDue(z *game.Zone, area *content.Area, at game.Tick, busy int) bool {
	if at > z.Now || busy == area.Reset {
		return at <= z.Now
	}
	in := o[area.ID]
	return in == nil || in.since >= at || at+game.Tick(busy-area.Reset)*game.Second <= z.Now
}
