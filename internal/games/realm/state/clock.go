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
	s.header.HoursSkipped = 0
	s.changes.header = true
	s.heardHour = s.Hours()
}

// PassHours moves the realm's clock on, and nothing else that depends on time.
func (s *State) PassHours(hours int) {
	s.header.HoursSkipped = ruleset.Clamp(s.header.HoursSkipped + hours)
	s.changes.header = true
}

// Hours counts the hours since the midnight that began the first day. In a realm with no clock it is always noon on that day.
func (s *State) Hours() int {
	clock := s.Catalog.Rules.Clock
	if clock == nil {
		return ruleset.HoursPerDay / 2
	}
	hours := clock.StartHour + s.header.HoursSkipped
	if start := s.header.ClockStart; start != 0 {
		hours += int(max(0, s.Now-start)/game.Second) / clock.SecondsPerHour
	}
	return hours
}

// Time returns the day, counted from 1, and the hour.
func (s *State) Time() (day, hour int) {
	hours := s.Hours()
	return 1 + hours/ruleset.HoursPerDay, hours % ruleset.HoursPerDay
}

// TakeHours reports whether any hour, and any dawn, has begun since it was last called.
func (s *State) TakeHours() (isNewHour, isNewDawn bool) {
	before := s.heardHour
	s.heardHour = s.Hours()
	clock := s.Catalog.Rules.Clock
	if clock == nil {
		return false, false
	}
	dawnsBy := func(hours int) int { return (hours + ruleset.HoursPerDay - clock.Dawn) / ruleset.HoursPerDay }
	return s.heardHour > before, dawnsBy(s.heardHour) > dawnsBy(before)
}

// IsNight reports whether the realm has a clock, and it is night by that clock.
func (s *State) IsNight() bool {
	_, hour := s.Time()
	return s.Catalog.Rules.Clock != nil && s.Catalog.Rules.Clock.IsNight(hour)
}

// TimeIntoHour returns how long ago the present hour of the realm's clock began.
func TimeIntoHour(s *State) game.Tick {
	clock := s.Catalog.Rules.Clock
	if clock == nil || s.header.ClockStart == 0 {
		return 0
	}
	return max(0, s.Now-s.header.ClockStart) % (game.Tick(clock.SecondsPerHour) * game.Second)
}
