package display

import (
	"slices"
	"sync"

	"catacomb/internal/event"
)

// An areaMap draws the rooms around the hero, who is in the middle, and their passages in all directions.
type areaMap struct {
	painter
	*event.Map
}

// Rooms are this far apart, which leaves a cell halfway between them for a diagonal passage.
const (
	roomSpacingX = 4
	roomSpacingY = 2
)

// A canvas is a rectangle of tiles that can be drawn in any order.
type canvas struct {
	width, height int
	tiles         []tile
}

var canvases = sync.Pool{New: func() any { return new(canvas) }}

func (c *canvas) reset(width, height int) {
	c.width = width
	c.height = height
	c.tiles = slices.Grow(c.tiles[:0], width*height)[:width*height]
	clear(c.tiles)
}

func (c *canvas) at(x, y int) tile     { return c.tiles[y*c.width+x] }
func (c *canvas) set(x, y int, t tile) { c.tiles[y*c.width+x] = t }

// draw shows the middle of the map, cols rooms wide.
func (m areaMap) draw(maxRows, cols int) {
	c := canvases.Get().(*canvas)
	defer canvases.Put(c)
	c.reset(m.Cols*roomSpacingX-1, (m.Rows-1)*roomSpacingY+1)
	m.paintPassages(c)
	m.paintRooms(c)

	// An odd number of lines keeps the hero in the middle.
	lines := min(c.height, maxRows-1+maxRows%2)
	top := (c.height - lines) / 2
	left := (m.Cols - cols) / 2 * roomSpacingX
	for y := range lines {
		for x := range cols*roomSpacingX - 1 {
			m.putTile(c.at(left+x, top+y))
		}
		m.endRow()
	}
}

// position returns where the room of one of the map's cells is on the canvas.
func (m areaMap) position(cell int) (x, y int) {
	return cell%m.Cols*roomSpacingX + 1, cell / m.Cols * roomSpacingY
}

func (m areaMap) paintPassages(c *canvas) {
	for i := range m.Cells {
		cell := &m.Cells[i]
		if cell.East {
			m.paintPassage(c, i, 1, 0, m.glyphs.eastWest)
		}
		if cell.South {
			m.paintPassage(c, i, 0, 1, m.glyphs.northSouth)
		}
		if cell.SouthEast {
			m.paintPassage(c, i, 1, 1, m.glyphs.southEast)
		}
		if cell.SouthWest {
			m.paintPassage(c, i, -1, 1, m.glyphs.southWest)
		}
	}
}

// paintPassage puts a question mark at both ends of a passage. Later, paintRooms covers the ends that the hero has seen.
func (m areaMap) paintPassage(c *canvas, cell, right, down int, glyph string) {
	x, y := m.position(cell)
	middleX := x + right*roomSpacingX/2
	middleY := y + down*roomSpacingY/2
	if c.at(middleX, middleY).glyph != "" {
		glyph = m.glyphs.crossedDiagonals
	}
	passage := tile{quiet, glyph}
	c.set(middleX, middleY, passage)
	if down == 0 {
		c.set(middleX-1, y, passage)
		c.set(middleX+1, y, passage)
	}
	unknown := tile{quiet, "?"}
	c.set(x, y, unknown)
	c.set(x+right*roomSpacingX, y+down*roomSpacingY, unknown)
}

func (m areaMap) paintRooms(c *canvas) {
	for i := range m.Cells {
		cell := &m.Cells[i]
		x, y := m.position(i)
		if cell.Seen {
			c.set(x, y, roomTile(cell, m.glyphs, m.Passages))
		}
		if cell.Up {
			c.set(x-1, y, tile{omen, m.glyphs.up})
		}
		if cell.Down {
			c.set(x+1, y, tile{omen, m.glyphs.down})
		}
	}
}
