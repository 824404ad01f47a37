// Package socials is the gestures that a player can make by one word.
package socials

import (
	_ "embed"
	"maps"
	"slices"
	"strings"
)

//go:embed socials.txt
var table string

// A Social is what its maker does: by itself, and to someone, who is a $.
type Social struct{ Alone, At string }

var all = func() map[string]Social {
	socials := make(map[string]Social)
	for line := range strings.Lines(table) {
		if cells := strings.Split(line, "|"); !strings.HasPrefix(line, "#") {
			socials[strings.TrimSpace(cells[0])] = Social{strings.TrimSpace(cells[1]), strings.TrimSpace(cells[2])}
		}
	}
	return socials
}()

// Has reports whether a word is one.
func Has(word string) bool { return all[word] != Social{} }

// Names returns every word, in order.
func Names() []string { return slices.Sorted(maps.Keys(all)) }

// Phrase returns what follows the maker's name, or with isOwn follows "You". The target may be empty.
func Phrase(word, target string, isOwn bool) string {
	phrase := all[word].At
	if target == "" {
		phrase = all[word].Alone
	}
	verb, rest, _ := strings.Cut(phrase, " ")
	own, others, _ := strings.Cut(verb, "/")
	if isOwn {
		return strings.TrimSpace(own + " " + strings.Replace(rest, "$", target, 1))
	}
	return strings.TrimSpace(others + " " + strings.Replace(rest, "$", target, 1))
}
