package display

import (
	"cmp"
	"slices"
	"strconv"

	"catacomb/internal/event"
	"catacomb/internal/text"
)

var markTones = map[event.Mark]tone{
	event.ShrineMark: omen, event.PedlarMark: treasure, event.ItemMark: treasure, event.TrapMark: harm, event.MonsterMark: danger,
}

// A gridMap draws a map that has no diagonal passages, with its notes and its legend. Each room is three cells wide.
type gridMap struct {
	painter
	*event.Map
}

func (m gridMap) draw(maxRows int) { m.drawAroundHero(maxRows, false) }

// drawNumbered numbers the rows and the columns, since the notes name rooms by those numbers.
func (m gridMap) drawNumbered(maxRows int) {
	m.gap(2)
	for col := range m.Cols {
		m.putCoordinate(col)
		m.gap(1)
	}
	m.endRow()
	m.drawAroundHero(maxRows-1, true)
}

func (m gridMap) putCoordinate(n int) {
	if n < 10 {
		m.gap(1)
	}
	m.putNumber(quiet, n)
}

func (m gridMap) drawAroundHero(maxRows int, numbered bool) {
	linesPerRow := 1
	if m.Passages {
		linesPerRow = 2
	}
	lines := (m.Rows-1)*linesPerRow + 1
	shown := min(lines, maxRows)
	heroLine := m.heroIndex() / m.Cols * linesPerRow
	first := min(max(0, heroLine-shown/2), lines-shown)
	for line := first; line < first+shown; line++ {
		if numbered {
			m.putCoordinate(line)
		}
		row := line / linesPerRow
		cells := m.Cells[row*m.Cols : (row+1)*m.Cols]
		if line%linesPerRow == 0 {
			m.putRooms(cells)
		} else {
			m.putSouthPassages(cells)
		}
		m.endRow()
	}
}

func (m gridMap) heroIndex() int {
	return slices.IndexFunc(m.Cells, func(c event.Cell) bool { return c.Here })
}

func (m gridMap) putRooms(cells []event.Cell) {
	for i := range cells {
		cell := &cells[i]
		middle := roomTile(cell, m.glyphs, m.Passages)
		// A mark moves to the left of the room when something else has taken the middle.
		isMarkDisplaced := cell.Mark != event.NoMark && !cell.Here && middle.glyph != cell.Mark.Glyph()
		if isMarkDisplaced {
			m.repeat(markTones[cell.Mark], cell.Mark.Glyph(), 1)
		} else {
			m.putSide(i > 0 && cells[i-1].East, cell.Here)
		}
		m.putTile(middle)
		m.putSide(cell.East, cell.Here)
	}
}

func (m gridMap) putSide(hasPassage, isHere bool) {
	switch {
	case hasPassage:
		m.repeat(quiet, m.glyphs.eastWest, 1)
	case isHere:
		m.repeat(self, " ", 1)
	default:
		m.gap(1)
	}
}

func (m gridMap) putSouthPassages(cells []event.Cell) {
	for i := range cells {
		if cells[i].South {
			m.putSpaced(m.glyphs.northSouth)
		} else {
			m.gap(3)
		}
	}
}

// roomTile shows the most important thing that is known of a room. On a map of passages, a cell that has not been
// seen is blank, since there may be no room in it.
func roomTile(cell *event.Cell, glyphs *glyphSet, hasPassages bool) tile {
	switch {
	case cell.Here:
		return tile{self, "@"}
	case cell.Heroes > 0:
		return tile{alert, "&"}
	case cell.Exit:
		return tile{triumph, ">"}
	case cell.Smell > 0:
		return tile{danger, strconv.Itoa(int(min(cell.Smell, 9)))}
	case cell.Mark != event.NoMark:
		return tile{markTones[cell.Mark], cell.Mark.Glyph()}
	case cell.Seen:
		return tile{quiet, glyphs.seenRoom}
	case hasPassages:
		return tile{}
	}
	return tile{quiet, glyphs.unseenRoom}
}

// drawNotes lists what the hero smelt in other rooms, the nearest first. It draws nothing if there is no map.
func (m gridMap) drawNotes(width, maxRows int) {
	if m.Map == nil {
		return
	}
	here := m.heroIndex()
	distance := func(i int) int {
		down := i/m.Cols - here/m.Cols
		right := i%m.Cols - here%m.Cols
		return max(down, -down) + max(right, -right)
	}
	noted := make([]int, 0, 16)
	for i := range m.Cells {
		if m.Label(i) != "" && i != here {
			noted = append(noted, i)
		}
	}
	slices.SortStableFunc(noted, func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })

	firstRow := len(m.rows)
	label := "Noted"
	for _, i := range noted {
		row := strconv.Itoa(i / m.Cols)
		col := strconv.Itoa(i % m.Cols)
		startsRow := m.makeRoom(len(row)+len(col)+len(", ")+text.Width(m.Label(i)), width)
		if startsRow {
			m.putLabel(label)
			label = ""
		}
		m.put(quiet, row, ",", col)
		m.put(plain, " ", m.Label(i))
	}
	m.endRowIfStarted()
	m.keepRows(firstRow + maxRows)
}

// drawLegend explains the marks that are on the map.
func (m gridMap) drawLegend(width int) {
	for _, mark := range event.Marks {
		if slices.ContainsFunc(m.Cells, func(c event.Cell) bool { return c.Mark == mark }) {
			m.makeRoom(len("+ ")+len(mark.String()), width)
			m.put(markTones[mark], mark.Glyph())
			m.put(quiet, " ", mark.String())
		}
	}
	m.endRowIfStarted()
}
