package grid

import (
	"strings"

	"catacomb/internal/content/wording"
	"catacomb/internal/event"
)

// DrawPassages draws a map of rooms and the passages between them in ASCII, with its legend.
func DrawPassages(c event.Map, words *wording.Catalog) string {
	var lines []string
	for row := range c.Rows {
		rooms := "  "
		below := "  "
		cells := c.Cells[row*c.Cols : (row+1)*c.Cols]
		for col, cell := range cells {
			room := " "
			east := "   "
			south := "  "
			slant := "  "
			switch {
			case cell.Here:
				room = "@"
			case cell.Heroes > 0:
				room = "&"
			case cell.Seen:
				room = "o"
			}
			if cell.East {
				east = " - "
			}
			if cell.South {
				south = "| "
			}
			switch rises := col+1 < len(cells) && cells[col+1].SouthWest; {
			case cell.SouthEast && rises:
				slant = "X "
			case cell.SouthEast:
				slant = `\ `
			case rises:
				slant = "/ "
			}
			rooms += room + east
			below += south + slant
		}
		lines = append(lines, strings.TrimRight(rooms, " "), strings.TrimRight(below, " "))
	}
	return strings.Trim(strings.Join(lines, "\n"), "\n") + "\n" + words.Text("map_legend")
}
