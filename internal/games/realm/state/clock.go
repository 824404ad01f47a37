package state

import (
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
)

// StartClock starts the realm's clock, if it has one that has never run. It then runs whether or not anyone is there.
func (s *State) StartClock() {
	if s.Catalog.Rules.Clock != nil && s.header.ClockStart == 0 {
		s.ResetClock()
	}
}

// ResetClock sets the realm's clock back to the first hour of its first day.
func (s *State) ResetClock() {
	s.header.ClockStart = max(1, s.Now)
	s.changes.header = true
}

// Time returns the day, counted from 1, and the hour. In a realm with no clock it is always noon on the first day.
func (s *State) Time() (day, hour int) {
	clock := s.Catalog.Rules.Clock
	if clock == nil {
		return 1, ruleset.HoursPerDay / 2
	}
	hours := clock.StartHour
	if start := s.header.ClockStart; start != 0 {
		hours += int(max(0, s.Now-start)/game.Second) / clock.SecondsPerHour
	}
	return 1 + hours/ruleset.HoursPerDay, hours % ruleset.HoursPerDay
}

// IsNight reports whether the realm has a clock, and it is night by that clock.
func (s *State) IsNight() bool {
	_, hour := s.Time()
	return s.Catalog.Rules.Clock != nil && s.Catalog.Rules.Clock.IsNight(hour)
}
