package display

import (
	"slices"
	"strconv"

	"catacomb/internal/event"
)

var markTones = map[event.Mark]tone{
	event.ShrineMark: omen, event.PedlarMark: treasure, event.ItemMark: treasure, event.TrapMark: harm, event.MonsterMark: danger,
}

// drawNumberedMap is a grid with its rows and columns numbered, since notes name rooms that way.
func (p panel) drawNumberedMap(most int) {
	p.gap(2)
	for col := range p.Map.Cols {
		p.putCoordinate(col)
		p.gap(1)
	}
	p.endRow()
	p.drawMap(most-1, true)
}

func (p panel) putCoordinate(n int) {
	if n < 10 {
		p.gap(1)
	}
	p.putNumber(quiet, n)
}

// drawMap draws at most so many rows, around the hero.
func (p panel) drawMap(most int, numbered bool) {
	chart := p.Map
	stride := 1 // lines for each row of rooms
	if chart.Passages {
		stride = 2
	}
	lines := (chart.Rows-1)*stride + 1
	shown := min(lines, most)
	first := min(max(0, p.here()/chart.Cols*stride-shown/2), lines-shown)
	for line := first; line < first+shown; line++ {
		if numbered {
			p.putCoordinate(line)
		}
		row := line / stride
		if cells := chart.Cells[row*chart.Cols : (row+1)*chart.Cols]; line%stride == 0 {
			p.putRooms(cells)
		} else {
			p.putPassagesBelow(cells)
		}
		p.endRow()
	}
}

// here is the hero's place among the chart's cells.
func (p panel) here() int {
	return slices.IndexFunc(p.Map.Cells, func(c event.Cell) bool { return c.Here })
}

// putRooms makes each three cells wide.
func (p panel) putRooms(cells []event.Cell) {
	for i := range cells {
		cell := &cells[i]
		t, glyph := p.glyphOf(cell)
		if cell.Mark != event.NoMark && !cell.Here && glyph != cell.Mark.Glyph() {
			p.repeat(markTones[cell.Mark], cell.Mark.Glyph(), 1) // beside what has taken the middle
		} else {
			p.putSide(i > 0 && cells[i-1].East, cell.Here)
		}
		p.putStroke(stroke{t, glyph})
		p.putSide(cell.East, cell.Here)
	}
}

func (p panel) putSide(isOpen, isHere bool) {
	switch {
	case isOpen:
		p.repeat(quiet, p.across, 1)
	case isHere:
		p.repeat(self, " ", 1)
	default:
		p.gap(1)
	}
}

func (p panel) putPassagesBelow(cells []event.Cell) {
	for i := range cells {
		if cells[i].South {
			p.putSpaced(p.upright)
		} else {
			p.gap(3)
		}
	}
}

// A stroke is one cell of a drawing. The zero one is blank.
type stroke struct {
	tone  tone
	glyph string
}

func (p panel) putStroke(s stroke) {
	if s.glyph == "" {
		p.gap(1)
	} else {
		p.repeat(s.tone, s.glyph, 1)
	}
}

func (p panel) glyphOf(cell *event.Cell) (tone, string) {
	switch {
	case cell.Here:
		return self, "@"
	case cell.Heroes > 0:
		return alert, "&"
	case cell.Exit:
		return triumph, ">"
	case cell.Smell > 0:
		return danger, strconv.Itoa(int(min(cell.Smell, 9)))
	case cell.Mark != event.NoMark:
		return markTones[cell.Mark], cell.Mark.Glyph()
	case cell.Seen:
		return quiet, p.floor
	case p.Map.Passages:
		return plain, ""
	}
	return quiet, p.unseen
}
