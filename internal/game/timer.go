package game

import (
	"slices"

	"catacomb/internal/content"
)

// A Tick is a time in milliseconds since 1970, or a duration in milliseconds.
type Tick int64

// These are common durations.
const (
	Second Tick = 1000
	Minute      = 60 * Second
	Day         = 24 * 60 * Minute
)

// Sooner returns the earlier of two times. A time of 0 means never.
func Sooner(a, b Tick) Tick {
	if a == 0 || (b != 0 && b < a) {
		return b
	}
	return a
}

// A Timer asks for the zone to be woken at a time. It is data instead of a callback, so that a snapshot can hold it.
type Timer struct {
	At   Tick           `json:"at"`
	Kind TimerKind      `json:"kind"`
	Room content.RoomID `json:"room,omitempty"`
	Hero HeroID         `json:"hero,omitempty"`
}

// TimerKind says what a timer is for. This package handles ReleaseTimer itself, and passes every other kind to Rules.Wake.
type TimerKind string

// These are the kinds of timer that this package sets.
const (
	// RoundTimer is for the next round of the fight in the timer's Room.
	RoundTimer TimerKind = "round"
	// ReleaseTimer gives up the place of the timer's Hero, who is away.
	ReleaseTimer TimerKind = "release"
	// ReturnTimer ends the wait that Zone.AwaitReturn starts.
	ReturnTimer TimerKind = "return"
)

// Timers are sorted by time. Timers with the same time stay in the order in which they were scheduled.
type Timers []Timer

// Next returns when the zone next needs a Wake input, or 0 if no timer is set.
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

// Cancel removes the timers that are equal to like in every field except At.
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
