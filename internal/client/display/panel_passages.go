package display

import "strings"

// A stroke is one cell of a drawing.
type stroke struct {
	tone  tone
	glyph string
}

// Rooms are this far apart, which leaves a middle for a diagonal.
const roomWidth, roomHeight = 4, 2

// drawPassages draws the middle of a realm's chart, where the hero is: at most so many lines, and so many rooms across.
func (p panel) drawPassages(most, cols int) (drawn []string, width int) {
	canvas := p.passageCanvas()
	lines, width := min(len(canvas), most-1+most%2), cols*roomWidth-1
	top, left := (len(canvas)-lines)/2, (p.Chart.Cols-cols)/2*roomWidth
	for _, line := range canvas[top : top+lines] {
		var row strings.Builder
		for _, s := range line[left : left+width] {
			if s.glyph == "" {
				row.WriteByte(' ')
			} else {
				row.WriteString(p.paint(s.tone, s.glyph))
			}
		}
		drawn = append(drawn, row.String())
	}
	return drawn, width
}

func (p panel) passageCanvas() [][]stroke {
	chart := p.Chart
	canvas := make([][]stroke, (chart.Rows-1)*roomHeight+1)
	for y := range canvas {
		canvas[y] = make([]stroke, chart.Cols*roomWidth-1)
	}
	place := func(i int) (x, y int) { return i%chart.Cols*roomWidth + 1, i / chart.Cols * roomHeight }
	for i, cell := range chart.Cells {
		x, y := place(i)
		join := func(open bool, right, down int, glyph string) {
			if !open {
				return
			}
			middle := &canvas[y+down][x+2*right]
			if middle.glyph != "" {
				glyph = p.crossing
			}
			*middle = stroke{quiet, glyph}
			if down == 0 {
				canvas[y][x+1], canvas[y][x+3] = *middle, *middle
			}
			canvas[y][x], canvas[y+down*roomHeight][x+right*roomWidth] = stroke{quiet, "?"}, stroke{quiet, "?"}
		}
		join(cell.East, 1, 0, p.across)
		join(cell.South, 0, 1, p.upright)
		join(cell.SouthEast, 1, 1, p.falling)
		join(cell.SouthWest, -1, 1, p.rising)
	}
	for i, cell := range chart.Cells {
		x, y := place(i)
		if cell.Seen {
			t, glyph := p.cell(cell, false)
			canvas[y][x] = stroke{t, glyph}
		}
		if cell.Up {
			canvas[y][x-1] = stroke{omen, p.up}
		}
		if cell.Down {
			canvas[y][x+1] = stroke{omen, p.down}
		}
	}
	return canvas
}
