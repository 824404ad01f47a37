// Package view turns a realm's state into what a hero reads: events, descriptions, the map and the status. It changes
// nothing but its own record of what it last made for a hero. The packages actions and verbs call it.
package view

import (
	"cmp"
	"slices"
	"strconv"

	"catacomb/internal/content"
	"catacomb/internal/content/wording"
	"catacomb/internal/event"
	"catacomb/internal/text"
)

// The returns a name as it starts a sentence: "a rat" becomes "The rat".
func The(words *wording.Catalog, name wording.Name) string {
	if name.IsPlayers {
		return name.Text
	}
	return text.Capitalize(words.The(name.Text))
}

// orShown returns the name that an event was made with. An event that was read from JSON has only the name that it shows.
func orShown(name wording.Name, shown string) wording.Name {
	return cmp.Or(name, wording.Name{Text: shown})
}

// DoorName returns a door's name with the definite article. A builder may leave the article out, and the language then supplies one.
func DoorName(words *wording.Catalog, door *content.Door) wording.Name {
	if door.WithArticle != "" {
		return wording.Name{Text: words.The(door.WithArticle)}
	}
	return wording.Name{Text: words.Text("door_name", "name", door.Name)}
}

// WayWord returns the word that a player reads for an exit. Only a direction is translated, since any other word is the builder's.
func WayWord(words *wording.Catalog, way string) string {
	if translated := words.CommandWord(way); translated != way && content.DirectionOf(way) != nil {
		return translated
	}
	return way
}

// Times returns a name, with a count after it if it stands for several.
func Times(name string, count int) string {
	if count > 1 {
		return name + " (" + strconv.Itoa(count) + ")"
	}
	return name
}

// CountedList joins names in a phrase, with a count for those that are alike.
func CountedList(words *wording.Catalog, names []string) string { return words.And(collapse(names)) }

// collapse replaces lines that are alike with one that has a count.
func collapse(lines []string) (distinct []string) {
	if len(lines) < 2 {
		return lines
	}
	counts := make(map[string]int)
	for _, line := range lines {
		counts[line]++
		if counts[line] == 1 {
			distinct = append(distinct, line)
		}
	}
	for i, line := range distinct {
		distinct[i] = Times(line, counts[line])
	}
	return distinct
}

// MaxListBytes is how much of a builder's prose one list shows. Past it, things and monsters are shown by their names alone.
const MaxListBytes = 24_000

// A proseBudget chooses, for each kind in a list, between its builder's line and a plain one.
type proseBudget struct {
	spent int
	// shown has the kinds whose own lines have been counted in spent.
	shown []string
}

// allows reports whether a kind's own line is shown. It gives the same answer for every one of that kind.
func (b *proseBudget) allows(kind, line string) bool {
	switch {
	case line == "":
		return false
	case len(line) <= event.LineSize || slices.Contains(b.shown, kind):
		return true
	case b.spent+len(line) > MaxListBytes:
		return false
	}
	b.spent += len(line)
	b.shown = append(b.shown, kind)
	return true
}
