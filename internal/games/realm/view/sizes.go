package view

import (
	"catacomb/internal/event"
	"catacomb/internal/game"
)

// These methods implement event.Sized for each event that carries a builder's text.

func (e Welcome) Size() int     { return len(e.Title) + len(e.Words) }
func (e Place) Size() int       { return len(e.Name) + len(e.Description) }
func (e MonsterList) Size() int { return event.SizeOfLines(e.Lines) }
func (e Things) Size() int      { return event.SizeOfLines(e.Lines) }
func (e Note) Size() int        { return len(e.Words) }
func (e Ambient) Size() int     { return len(e.Words) }
func (e Threat) Size() int      { return len(e.Words) }
func (e Act) Size() int         { return len(e.ForActor) + len(e.Hero) + len(e.ForOthers) }
func (e Speech) Size() int      { return len(e.Who) + len(e.Words) }
func (e Narration) Size() int   { return len(e.Words) }
func (e Wares) Size() int       { return len(e.Keeper) + game.SizeOfItems(e.Things) }
func (e QuestNews) Size() int   { return len(e.Quest) + len(e.Task) }

func (e ExitList) Size() (size int) {
	for i := range e.Ways {
		size += len(e.Ways[i].Direction) + len(e.Ways[i].Door) + len(", ()")
	}
	return size
}

func (e Topics) Size() int {
	size := 2 * len(e.Who)
	for _, choice := range e.Choices {
		size += len(choice.Label) + len(", ")
	}
	return size
}

func (e Areas) Size() int {
	widest := 0
	for i := range e.Areas {
		widest = max(widest, len(e.Areas[i].Title)+len(e.Areas[i].Author))
	}
	return len(e.Areas) * (event.LineSize + 2*widest)
}

func (e Surroundings) Size() int {
	size := len(e.Area)
	for i := range e.Nearby.Cells {
		size += event.LineSize + len(e.Nearby.Label(i))
	}
	return size
}
