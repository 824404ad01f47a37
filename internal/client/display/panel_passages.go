package display

import (
	"slices"
	"sync"
)

// Rooms are this far apart, which leaves a middle for a diagonal.
const roomWidth, roomHeight = 4, 2

// A canvas is strokes, line by line.
type canvas struct {
	width, height int
	strokes       []stroke
}

var canvases = sync.Pool{New: func() any { return new(canvas) }}

func (c *canvas) at(x, y int) *stroke { return &c.strokes[y*c.width+x] }

// drawPassages draws the middle of a realm's chart, where the hero is: at most so many lines, and so many rooms across.
func (p panel) drawPassages(most, cols int) {
	c := canvases.Get().(*canvas)
	defer canvases.Put(c)
	c.width = p.Map.Cols*roomWidth - 1
	c.height = (p.Map.Rows-1)*roomHeight + 1
	c.strokes = slices.Grow(c.strokes[:0], c.width*c.height)[:c.width*c.height]
	clear(c.strokes)
	p.tracePassages(c)
	p.traceRooms(c)

	lines := min(c.height, most-1+most%2)
	top := (c.height - lines) / 2
	left := (p.Map.Cols - cols) / 2 * roomWidth
	for y := range lines {
		for x := range cols*roomWidth - 1 {
			p.putStroke(*c.at(left+x, top+y))
		}
		p.endRow()
	}
}

func (p panel) placeOf(cell int) (x, y int) {
	return cell%p.Map.Cols*roomWidth + 1, cell / p.Map.Cols * roomHeight
}

// tracePassages ends each with a question mark, which a room that has been seen then covers.
func (p panel) tracePassages(c *canvas) {
	for i := range p.Map.Cells {
		cell := &p.Map.Cells[i]
		join := func(open bool, right, down int, glyph string) {
			if !open {
				return
			}
			x, y := p.placeOf(i)
			middle := c.at(x+2*right, y+down)
			if middle.glyph != "" {
				glyph = p.crossing
			}
			*middle = stroke{quiet, glyph}
			if down == 0 {
				*c.at(x+1, y), *c.at(x+3, y) = *middle, *middle
			}
			*c.at(x, y), *c.at(x+right*roomWidth, y+down*roomHeight) = stroke{quiet, "?"}, stroke{quiet, "?"}
		}
		join(cell.East, 1, 0, p.across)
		join(cell.South, 0, 1, p.upright)
		join(cell.SouthEast, 1, 1, p.falling)
		join(cell.SouthWest, -1, 1, p.rising)
	}
}

func (p panel) traceRooms(c *canvas) {
	for i := range p.Map.Cells {
		cell := &p.Map.Cells[i]
		x, y := p.placeOf(i)
		if cell.Seen {
			t, glyph := p.glyphOf(cell)
			*c.at(x, y) = stroke{t, glyph}
		}
		if cell.Up {
			*c.at(x-1, y) = stroke{omen, p.up}
		}
		if cell.Down {
			*c.at(x+1, y) = stroke{omen, p.down}
		}
	}
}
