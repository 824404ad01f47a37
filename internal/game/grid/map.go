package grid

import (
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
)

// A Map is the whole grid, as far as one hero knows it.
type Map struct{ event.Map }

// StartMap resets a map so that it shows only the exit and the heroes. The game draws the rest.
func StartMap(z *game.Zone, h *game.Hero, known *event.Map) {
	known.Reset(z.Spec.Size, z.Spec.Size)
	known.Cells[len(known.Cells)-1].Exit = true
	for _, other := range z.Heroes {
		cell := &known.Cells[z.Layout.Room(other.Room).Number-1]
		if other == h {
			cell.Here = true
		} else {
			cell.Heroes++
		}
	}
}

// ShowMap shows a map to a hero who has asked for it, and lists where the other heroes are.
func ShowMap(z *game.Zone, h *game.Hero, known *event.Map) {
	for _, other := range z.Heroes {
		if other != h {
			known.Others = append(known.Others, other.Name+" at "+string(other.Room))
		}
	}
	z.Show(h, Map{*known})
}

func (c Map) Text(v event.View) string { return event.Join(c.Blocks(v)) }

func (c Map) Blocks(event.View) []event.Block {
	blocks := []event.Block{{Kind: event.MapBlock, Text: c.draw(), Map: &c.Map}}
	if notes := c.list(c.Label); notes != nil {
		blocks = append(blocks, event.Lines("Smelled: "+strings.Join(notes, "; ")+"."))
	}
	if len(c.Others) > 0 {
		blocks = append(blocks, event.Lines("Others: "+strings.Join(c.Others, ", ")+"."))
	}
	return blocks
}

// list calls say for each cell, and returns each answer that is not empty with the cell's coordinates after it.
func (c Map) list(say func(cell int) string) (items []string) {
	for i := range c.Cells {
		if words := say(i); words != "" {
			items = append(items, words+" at "+string(content.GridID(i/c.Cols, i%c.Cols)))
		}
	}
	return items
}

// draw returns the map in ASCII, with its legend.
func (c Map) draw() string {
	var b strings.Builder
	b.WriteString("   ")
	for col := range c.Cols {
		fmt.Fprintf(&b, "%3d", col)
	}
	for row := range c.Rows {
		line := fmt.Sprintf("%3d", row)
		for _, cell := range c.Cells[row*c.Cols : (row+1)*c.Cols] {
			line += " " + glyphs(cell)
		}
		b.WriteString("\n" + line)
	}
	b.WriteString("\n@ you   & another hero   > the exit   0-9 smell noted   . not seen")
	gap := "\n"
	for _, mark := range event.Marks {
		if slices.ContainsFunc(c.Cells, func(cell event.Cell) bool { return cell.Mark == mark }) {
			b.WriteString(gap + mark.Glyph() + " " + mark.String())
			gap = "   "
		}
	}
	return b.String()
}

// Spoken describes the map for a screen reader.
func (c Map) Spoken() string {
	var lines []string
	seen := 0
	here := slices.IndexFunc(c.Cells, func(cell event.Cell) bool { return cell.Here })
	row := here / c.Cols
	col := here % c.Cols
	for _, cell := range c.Cells {
		if cell.Seen {
			seen++
		}
	}
	unseen := c.unseenWays(row, col)
	smells := c.list(func(i int) string {
		switch cell := c.Cells[i]; {
		case c.Label(i) != "":
			return fmt.Sprintf("%d, of %s,", cell.Smell, c.Label(i))
		case cell.Smell > 0:
			return fmt.Sprint(cell.Smell)
		}
		return ""
	})
	lines = append(lines, fmt.Sprintf("You are at %d,%d. The exit is %d south and %d east. You have seen %d of %d rooms.",
		row, col, c.Rows-1-row, c.Cols-1-col, seen, len(c.Cells)))
	for _, list := range []struct {
		label string
		items []string
	}{
		{"Not seen from here", unseen},
		{"Known", c.list(func(i int) string { return c.Cells[i].Mark.String() })},
		{"Monsters smelled", smells},
		{"Others", c.Others},
	} {
		if len(list.items) > 0 {
			lines = append(lines, list.label+": "+strings.Join(list.items, "; ")+".")
		}
	}
	return strings.Join(lines, "\n")
}

// unseenWays returns the directions that lead from a cell to a room that the hero has not seen.
func (c Map) unseenWays(fromRow, fromCol int) (ways []string) {
	for _, way := range content.Compass {
		row := fromRow + way.Down
		col := fromCol + way.Right
		isOnMap := min(row, col) >= 0 && row < c.Rows && col < c.Cols
		if isOnMap && !c.Cells[row*c.Cols+col].Seen {
			ways = append(ways, way.Name)
		}
	}
	return ways
}

// glyphs returns the two characters for a cell. The first shows who or what is there, and the second shows the smell.
func glyphs(c event.Cell) string {
	who := " "
	floor := "."
	switch {
	case c.Here:
		who = "@"
	case c.Heroes > 0:
		who = "&"
	case c.Mark != event.NoMark:
		who = c.Mark.Glyph()
	}
	switch {
	case c.Exit:
		floor = ">"
	case c.Seen:
		floor = string(rune('0' + min(c.Smell, 9)))
	}
	return who + floor
}
