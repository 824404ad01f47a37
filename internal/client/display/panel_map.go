package display

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/event"
)

var markTones = map[event.Mark]tone{
	event.ShrineMark: omen, event.PedlarMark: treasure, event.ItemMark: treasure, event.TrapMark: harm, event.MonsterMark: danger,
}

// drawNumberedMap is a grid with its rows and columns numbered, since notes name rooms that way.
func (p panel) drawNumberedMap(most int) (rows []string, width int) {
	top := "  "
	for col := range p.Chart.Cols {
		top += fmt.Sprintf("%2d ", col)
	}
	rows, first := p.drawMap(most - 1)
	for i := range rows {
		rows[i] = p.paint(quiet, fmt.Sprintf("%2d", first+i)) + rows[i]
	}
	return append([]string{p.paint(quiet, top)}, rows...), len(top)
}

// drawMap returns rows of equal width: at most so many, around the hero, and which comes first.
func (p panel) drawMap(most int) (drawn []string, first int) {
	chart := p.Chart
	here := slices.IndexFunc(chart.Cells, func(c event.Cell) bool { return c.Here }) / chart.Cols
	stride := 1 // lines for each row of rooms
	if chart.Passages {
		stride = 2
	}
	lines := (chart.Rows-1)*stride + 1
	shown := min(lines, most)
	first = min(max(0, here*stride-shown/2), lines-shown)

	drawn = make([]string, shown)
	for i := range drawn {
		row := (first + i) / stride
		drawn[i] = p.drawRow(chart.Cells[row*chart.Cols:(row+1)*chart.Cols], (first+i)%stride == 1)
	}
	return drawn, first
}

// drawRow draws rooms three cells wide, or else the passages below them.
func (p panel) drawRow(cells []event.Cell, below bool) string {
	var row strings.Builder
	row.Grow(16 * len(cells))
	current := plain
	put := func(t tone, glyph string) {
		// A space needs no colour of its own, unless the last one had a background.
		if p.palette != nil && t != current && (glyph != " " || current == self || t == self) {
			if current != plain {
				row.WriteString(reset)
			}
			row.WriteString(p.palette[t])
			current = t
		}
		row.WriteString(glyph)
	}
	side := func(open bool, t tone) {
		if open && !below {
			put(quiet, p.across)
		} else {
			put(t, " ")
		}
	}
	for i, cell := range cells {
		t, glyph := p.cell(cell, below)
		around := plain
		if t == self {
			around = self
		}
		if cell.Mark != "" && !cell.Here && !below && glyph != cell.Mark.Glyph() {
			put(markTones[cell.Mark], cell.Mark.Glyph()) // beside what has taken the middle
		} else {
			side(i > 0 && cells[i-1].East, around)
		}
		put(t, glyph)
		side(cell.East, around)
	}
	if current != plain {
		row.WriteString(reset)
	}
	return row.String()
}

func (p panel) cell(cell event.Cell, below bool) (tone, string) {
	switch {
	case below && cell.South:
		return quiet, p.upright
	case below:
		return plain, " "
	case cell.Here:
		return self, "@"
	case cell.Heroes > 0:
		return alert, "&"
	case cell.Exit:
		return triumph, ">"
	case cell.Smell > 0:
		return danger, strconv.Itoa(int(min(cell.Smell, 9)))
	case cell.Mark != "":
		return markTones[cell.Mark], cell.Mark.Glyph()
	case cell.Seen:
		return quiet, p.floor
	case p.Chart.Passages:
		return plain, " "
	}
	return quiet, p.unseen
}
