package format

import (
	"maps"
	"slices"

	"catacomb/internal/content"
)

// Slots lists the places in which an item can be worn.
var Slots = content.Slots()

// Traits lists the names of the traits that an item can have.
var Traits = slices.Sorted(maps.Keys(content.RealmTraits()))

// ChoicesOf returns the words that a key may have, or nil if the key takes any word.
func ChoicesOf(f *Field) []string {
	return map[string][]string{"slot": Strings(Slots), "moves": Strings(content.Moves), "traits": Traits}[f.Key]
}

// Strings converts a list of words to plain strings.
func Strings[T ~string](words []T) (all []string) {
	for _, word := range words {
		all = append(all, string(word))
	}
	return all
}
