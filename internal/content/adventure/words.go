package adventure

import (
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/worldfile"
)

// warnOfWords warns of an exit that a basic command hides, or that looks like a misspelt direction.
func (p *parser) warnOfWords() {
	for _, room := range p.rooms {
		for _, e := range room.exits {
			if content.DirectionOf(e.verb) != nil {
				continue
			}
			shown := worldfile.Quote(strings.ToUpper(e.verb))
			hasWay := func(way string) bool {
				return slices.ContainsFunc(room.exits, func(other exit) bool { return content.ExpandDirection(other.verb) == way })
			}
			if content.IsBasicCommand(e.verb) {
				p.warn(e.line, "hidden exit: "+shown+" is a command", "choose another word, or players must type go "+e.verb)
			} else if way := worldfile.MisspeltDirection(e.verb); way != "" && !hasWay(way) {
				cause := "misspelt direction: " + shown + " is a magic word, which no list of exits shows"
				p.warn(e.line, cause, "write "+strings.ToUpper(way))
			}
		}
	}
}
