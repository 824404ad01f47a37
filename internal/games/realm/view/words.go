// Package view turns a realm's state into what a hero reads: events, descriptions, the map and the status. It changes
// nothing. The packages actions and verbs call it.
package view

import (
	"slices"
	"strconv"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/text"
)

// TooDark is what a hero is told of anything in an unlit room.
const TooDark = "It is too dark to see. You need a light."

// Coins writes an amount of money.
func Coins(amount int) string { return text.Count(amount, "coin", "coins") }

// The returns a name as it starts a sentence: "a rat" becomes "The rat".
func The(name string) string { return text.Capitalize(content.WithDefiniteArticle(name)) }

// Times returns a name, with a count after it if it stands for several.
func Times(name string, count int) string {
	if count > 1 {
		return name + " (" + strconv.Itoa(count) + ")"
	}
	return name
}

// CountedList joins names in a phrase, with a count for those that are alike.
func CountedList(names []string) string { return text.List(collapse(names), "and") }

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
