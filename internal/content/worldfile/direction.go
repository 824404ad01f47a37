package worldfile

import (
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/text"
)

// realWords are one slip from a direction.
var realWords = []string{"eat", "eats", "wet", "wets", "don", "own"}

// MisspeltDirection returns the one that a word has with two letters swapped, or
// one dropped or doubled. Any other slip more often makes a word: MOUTH, FEAST.
func MisspeltDirection(word string) string {
	if len(word) < 3 || len(word) > len("northeast")+1 || slices.Contains(realWords, word) {
		return ""
	}
	for _, way := range content.Directions {
		if len(way.Name) < 4 || strings.Trim(word, way.Name) != "" || text.Slips(word, way.Name) != 1 {
			continue
		}
		if len(word) != len(way.Name) || strings.Trim(way.Name, word) == "" {
			return way.Name
		}
	}
	return ""
}
