package game

import "slices"

// A Timer is data, not a callback, so that it survives in a snapshot.
type Timer struct {
	At   Tick      `json:"at"`
	Kind timerKind `json:"kind"`
	Room RoomID    `json:"room,omitempty"`
	Hero HeroID    `json:"hero,omitempty"`
}

type timerKind string

const (
	roundTimer   timerKind = "round"   // of the fight in Room
	releaseTimer timerKind = "release" // of an absent Hero's place
	readyTimer   timerKind = "ready"   // the arena's next bout, ready or not
	autoTimer    timerKind = "auto"    // the arena's next bout, which all have left to auto
)

// NextWake returns when the zone next needs a Wake, or 0 if it is at rest.
func (z *Zone) NextWake() Tick {
	if len(z.Timers) == 0 {
		return 0
	}
	return z.Timers[0].At
}

// schedule keeps Timers in order of time, and of scheduling among equals.
func (z *Zone) schedule(t Timer) {
	i := len(z.Timers)
	for i > 0 && z.Timers[i-1].At > t.At {
		i--
	}
	z.Timers = slices.Insert(z.Timers, i, t)
}

// cancel removes the timers that match like in all but time.
func (z *Zone) cancel(like Timer) {
	z.Timers = slices.DeleteFunc(z.Timers, func(t Timer) bool {
		like.At = t.At
		return t == like
	})
}

func (z *Zone) fireTimers() {
	for len(z.Timers) > 0 && z.Timers[0].At <= z.now {
		z.changed()
		t := z.Timers[0]
		z.Timers = slices.Delete(z.Timers, 0, 1)
		switch t.Kind {
		case roundTimer:
			z.fightOn(z.fightIn(t.Room))
		case releaseTimer:
			z.release(z.byID[t.Hero])
		case readyTimer, autoTimer:
			z.bout()
		}
		if z.Arena != nil {
			z.muster() // before the next timer, which this one may have made needless
		}
	}
}
