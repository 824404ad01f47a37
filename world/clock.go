package world

import (
	"container/heap"
	"time"

	"catacomb/internal/game"
)

// A clock is the world's only timer. It rings only when something is due, so an idle world uses no CPU.
type clock struct {
	started time.Time
	timer   *time.Timer
	// due is the time for which the timer is set, or 0 while it is stopped.
	due game.Tick
}

func newClock() *clock {
	c := &clock{started: time.Now(), timer: time.NewTimer(time.Hour)}
	c.timer.Stop()
	return c
}

// now adds monotonic time to the time of the start, so that setting the system's clock back cannot stall a fight.
func (c *clock) now() game.Tick {
	return game.Tick(c.started.UnixMilli()) + ticks(time.Since(c.started))
}

func (c *clock) ringAt(due, now game.Tick) {
	switch due {
	case c.due:
	case 0:
		c.timer.Stop()
	default:
		c.timer.Reset(time.Duration(due-now) * time.Millisecond)
	}
	c.due = due
}

func ticks(d time.Duration) game.Tick { return game.Tick(d.Milliseconds()) }

// alarms is a heap of the zones that have a timer, soonest first.
type alarms []*zone

func (a alarms) Len() int           { return len(a) }
func (a alarms) Less(i, j int) bool { return a[i].wakeAt < a[j].wakeAt }

func (a alarms) Swap(i, j int) {
	a[i], a[j] = a[j], a[i]
	a[i].alarmIndex, a[j].alarmIndex = i, j
}

func (a *alarms) Push(z any) {
	z.(*zone).alarmIndex = len(*a)
	*a = append(*a, z.(*zone))
}

func (a *alarms) Pop() any {
	last := len(*a) - 1
	z := (*a)[last]
	(*a)[last] = nil
	*a = (*a)[:last]
	return z
}

// set moves a zone's alarm to a new time. A time of 0 clears the alarm.
func (a *alarms) set(z *zone, at game.Tick) {
	if at == z.wakeAt {
		return
	}
	if z.wakeAt != 0 {
		heap.Remove(a, z.alarmIndex)
	}
	z.wakeAt = at
	if at != 0 {
		heap.Push(a, z)
	}
}

func (a alarms) next() game.Tick {
	if len(a) == 0 {
		return 0
	}
	return a[0].wakeAt
}

func (w *World) nextAlarm() game.Tick {
	if w.saver.isPaused || w.adoption.isCutOff {
		return 0
	}
	return game.Sooner(w.zones.alarms.next(), w.adoption.until)
}

func (w *World) wakeZones() {
	for due := w.nextAlarm(); due != 0 && due <= w.now; due = w.nextAlarm() {
		if due == w.adoption.until {
			w.giveUpOnReconnects()
		} else {
			w.step(w.zones.alarms[0], game.Input{Kind: game.Wake})
		}
	}
}
