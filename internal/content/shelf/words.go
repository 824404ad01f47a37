package shelf

import (
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/worldfile"
)

// warnOfWords finds the exits that a player would never take as their builder meant.
func (d *draft) warnOfWords() {
	for _, room := range d.rooms {
		for _, e := range room.exits {
			if content.DirectionOf(e.verb) != nil {
				continue
			}
			shown := worldfile.Quote(strings.ToUpper(e.verb))
			hasWay := func(way string) bool {
				return slices.ContainsFunc(room.exits, func(other exit) bool { return content.SpellOut(other.verb) == way })
			}
			if content.IsBasicCommand(e.verb) {
				d.warn(e.line, "hidden exit: "+shown+" is a command", "choose another word, or players must type go "+e.verb)
			} else if way := worldfile.MisspeltDirection(e.verb); way != "" && !hasWay(way) {
				d.warn(e.line, "misspelt direction: "+shown+" is a magic word, which no list of exits shows", "write "+strings.ToUpper(way))
			}
		}
	}
}
