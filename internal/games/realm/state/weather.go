package state

// skies goes from the fairest weather to the worst.
var skies = [...]string{"sunny", "cloudy", "rainy", "lightning"}

// Weather returns the realm's sky, some hours from now. It depends only on the clock, so it needs no saving and rolls no dice.
func Weather(s *State, hoursAhead int) string {
	// The gloom moves in a straight line between readings that are this many hours apart, so the sky changes by degrees.
	const hoursApart = 6
	hour := s.Hours() + hoursAhead
	past := hour % hoursApart
	gloom := (gloomAt(hour/hoursApart)*(hoursApart-past) + gloomAt(hour/hoursApart+1)*past) / hoursApart
	sky := 0
	for _, limit := range [...]int{45, 68, 86} {
		if gloom >= limit {
			sky++
		}
	}
	return skies[sky]
}

// gloomAt returns a number from 0 to 99 that looks random, and is always the same for one reading.
func gloomAt(reading int) int {
	mixed := uint64(reading) * 0x9e3779b97f4a7c15
	mixed = (mixed ^ mixed>>30) * 0xbf58476d1ce4e5b9
	return int((mixed ^ mixed>>27) % 100)
}
