// Package socials holds the gestures, such as smile and bow, that a player can make with one word. Sessions and games
// call it to recognise the words and to phrase the gestures.
package socials

import (
	_ "embed"
	"maps"
	"slices"
	"strings"
)

//go:embed socials.txt
var table string

// A Social is the text of one gesture. Each phrase starts with both forms of its verb, as in "smile/smiles".
type Social struct {
	// Alone is the phrase for a gesture with no target.
	Alone string
	// At is the phrase for a gesture with a target, whose name replaces the $.
	At string
}

var all = parseTable()

func parseTable() map[string]Social {
	socials := make(map[string]Social)
	for line := range strings.Lines(table) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		cells := strings.Split(line, "|")
		socials[strings.TrimSpace(cells[0])] = Social{Alone: strings.TrimSpace(cells[1]), At: strings.TrimSpace(cells[2])}
	}
	return socials
}

// Has reports whether a word is a social.
func Has(word string) bool { return all[word] != Social{} }

// Names returns the word of every social, in sorted order.
func Names() []string { return slices.Sorted(maps.Keys(all)) }

// Phrase returns the text that follows the actor's name, or the text that follows "You" if isOwn is set. The target may
// be empty.
func Phrase(word, target string, isOwn bool) string {
	phrase := all[word].At
	if target == "" {
		phrase = all[word].Alone
	}
	verb, rest, _ := strings.Cut(phrase, " ")
	secondPerson, thirdPerson, _ := strings.Cut(verb, "/")
	if isOwn {
		return strings.TrimSpace(secondPerson + " " + strings.Replace(rest, "$", target, 1))
	}
	return strings.TrimSpace(thirdPerson + " " + strings.Replace(rest, "$", target, 1))
}
