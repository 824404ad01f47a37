package session

import "catacomb/internal/text"

// suggest names the candidate that a word narrowly missed, if there is one.
func (s *screen) suggest(word string, candidates []string) {
	typed := []rune(word)
	if len(typed) < 3 || len(typed) > 40 {
		return
	}
	best := ""
	fewest := 2
	if len(typed) > 6 {
		fewest = 3
	}
	for _, candidate := range candidates {
		if n := text.Slips(word, candidate); n > 0 && n < fewest {
			best = candidate
			fewest = n
		}
	}
	if best != "" {
		s.hint("Did you mean " + best + "?")
	}
}
