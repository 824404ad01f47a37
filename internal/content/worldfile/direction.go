package worldfile

import (
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/text"
)

// realWords are English words that look like misspelt directions.
var realWords = []string{"eat", "eats", "wet", "wets", "don", "own"}

// MisspeltDirection returns the direction that a word is probably meant to be, or "". It accepts two swapped letters,
// or one letter dropped or doubled. Any other mistake is more likely to be a real word, such as MOUTH or FEAST.
func MisspeltDirection(word string) string {
	if len(word) < 3 || len(word) > len("northeast")+1 || slices.Contains(realWords, word) {
		return ""
	}
	for _, way := range content.Directions {
		if len(way.Name) < 4 || strings.Trim(word, way.Name) != "" || text.EditDistance(word, way.Name) != 1 {
			continue
		}
		if len(word) != len(way.Name) || strings.Trim(way.Name, word) == "" {
			return way.Name
		}
	}
	return ""
}
