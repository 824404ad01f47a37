package rooms

import (
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/text"
)

// arenaCommands mean nothing in a world, and so hide no exit.
var arenaCommands = []string{"attack", "next", "auto", "retire"}

// warnOfWords finds the exits that a player would never take as their builder meant.
func (d *draft) warnOfWords() {
	for _, room := range d.rooms {
		for _, e := range room.exits {
			if content.DirectionOf(e.verb) != nil {
				continue
			}
			shown := quote(strings.ToUpper(e.verb))
			hasWay := func(way string) bool {
				return slices.ContainsFunc(room.exits, func(other exit) bool { return content.SpellOut(other.verb) == way })
			}
			if slices.Contains(game.Established, e.verb) && !slices.Contains(arenaCommands, e.verb) {
				d.warn(e.line, "hidden exit: "+shown+" is a command", "choose another word, or players must type go "+e.verb)
			} else if way := misspeltDirection(e.verb); way != "" && !hasWay(way) {
				d.warn(e.line, "misspelt direction: "+shown+" is a magic word, which no list of exits shows", "write "+strings.ToUpper(way))
			}
		}
	}
}

// realWords are one slip from a direction.
var realWords = []string{"eat", "eats", "wet", "wets", "don", "own"}

// misspeltDirection returns the one that a word has with two letters swapped, or
// one dropped or doubled. Any other slip more often makes a word: MOUTH, FEAST.
func misspeltDirection(word string) string {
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
