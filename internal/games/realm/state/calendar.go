package state

import "catacomb/internal/game"

const (
	realDay     = 24 * 60 * 60 * game.Second
	daysPerWeek = 7
	// Ticks count from a Thursday, and weeks begin on Mondays, as those of the server's boards do.
	daysBeforeFirstTick = 3
)

// Calendar returns the number of the real week in UTC, counted from 1, and the day of that week, from 1 for Monday.
func Calendar(s *State) (week, weekday int) {
	days := int(s.Now/realDay) + daysBeforeFirstTick
	return 1 + days/daysPerWeek, 1 + days%daysPerWeek
}

// TakeWeek reports whether a week has begun since it was last called, in this process or an earlier one. A system clock that
// is put back begins no week twice.
func TakeWeek(s *State) bool {
	week, _ := Calendar(s)
	if week <= s.header.Week {
		return false
	}
	s.header.Week = week
	s.changes.header = true
	return true
}
