package game

import (
	"slices"

	"catacomb/internal/content"
)

// A Tick is a moment, in milliseconds since 1970, or a span in milliseconds.
type Tick int64

// Spans.
const (
	Second Tick = 1000
	Minute      = 60 * Second
	Day         = 24 * 60 * Minute
)

// Sooner returns the earlier of two moments, where 0 is never.
func Sooner(a, b Tick) Tick {
	if a == 0 || b != 0 && b < a {
		return b
	}
	return a
}

// A Timer is data, not a callback, so that it survives in a snapshot.
type Timer struct {
	At   Tick           `json:"at"`
	Kind TimerKind      `json:"kind"`
	Room content.RoomID `json:"room,omitempty"`
	Hero HeroID         `json:"hero,omitempty"`
}

// TimerKind is one of the kit's, or else is handed to Rules.Wake.
type TimerKind string

// The kit's timers.
const (
	RoundTimer   TimerKind = "round"   // of the fight in Room
	ReleaseTimer TimerKind = "release" // of an absent Hero's place
)

// Timers are in order of time, and of scheduling among equals.
type Timers []Timer

// Next returns when the zone next needs a Wake, or 0 if it is at rest.
func (all Timers) Next() Tick {
	if len(all) == 0 {
		return 0
	}
	return all[0].At
}

// Has reports whether a timer of that kind is set.
func (all Timers) Has(kind TimerKind) bool {
	return slices.ContainsFunc(all, func(t Timer) bool { return t.Kind == kind })
}

// Schedule sets a timer.
func (all *Timers) Schedule(t Timer) {
	i := len(*all)
	for i > 0 && (*all)[i-1].At > t.At {
		i--
	}
	*all = slices.Insert(*all, i, t)
}

// Cancel removes the timers that match like in all but time.
func (all *Timers) Cancel(like Timer) {
	*all = slices.DeleteFunc(*all, func(t Timer) bool {
		like.At = t.At
		return t == like
	})
}

func (all *Timers) pop() Timer {
	t := (*all)[0]
	*all = slices.Delete(*all, 0, 1)
	return t
}
