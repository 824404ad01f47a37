package game

import (
	"fmt"
	"slices"
	"strings"
)

// A Chart is a map of what one hero knows. It never holds a monster or a pile.
type Chart struct {
	Rows     int      `json:"rows"`
	Cols     int      `json:"cols"`
	Cells    []Cell   `json:"cells"`              // row by row
	Passages bool     `json:"passages,omitempty"` // only the cells' East and South are open
	Others   []string `json:"others,omitempty"`   // "Ann at 2,3"; only when the map is asked for
}

// A Cell is one square of a Chart.
type Cell struct {
	Seen   bool   `json:"seen,omitempty"`
	Here   bool   `json:"here,omitempty"`
	Exit   bool   `json:"exit,omitempty"`
	Smell  uint8  `json:"smell,omitempty"`
	Heroes uint16 `json:"heroes,omitempty"` // other than the reader
	East   bool   `json:"east,omitempty"`
	South  bool   `json:"south,omitempty"`
}

// chart maps the hero's surroundings, or returns nil where there are none.
func (z *Zone) chart(h *Hero) *Chart {
	if z.Spec.Kind == Adventure {
		return z.sketch(h)
	}
	if !z.Spec.Kind.IsCatacomb() {
		return nil
	}
	chart := &Chart{Rows: z.Spec.Size, Cols: z.Spec.Size, Cells: make([]Cell, len(z.layout.Rooms))}
	for i := range chart.Cells {
		smell, seen := h.Seen[z.layout.Rooms[i].ID]
		chart.Cells[i] = Cell{Seen: seen, Smell: uint8(smell)}
	}
	chart.Cells[len(chart.Cells)-1].Exit = true
	for _, other := range z.Heroes {
		cell := &chart.Cells[z.layout.Room(other.Room).Number-1]
		if other == h {
			cell.Here = true
		} else {
			cell.Heroes++
		}
	}
	return chart
}

func (z *Zone) showMap(h *Hero) {
	if z.Spec.Kind == Adventure {
		z.show(h, z.atlas(h))
		z.ask(h)
		return
	}
	chart := z.chart(h)
	if chart == nil {
		z.refuse(h, "This place is too small to need a map.")
		return
	}
	for _, other := range z.Heroes {
		if other != h {
			chart.Others = append(chart.Others, other.Name+" at "+string(other.Room))
		}
	}
	z.show(h, *chart)
	z.ask(h)
}

// Text draws the chart in ASCII. Each room is its smell, then who or what is in it.
func (c Chart) Text(View) string {
	var b strings.Builder
	b.WriteString("   ")
	for col := range c.Cols {
		fmt.Fprintf(&b, "%3d", col)
	}
	for row := range c.Rows {
		line := fmt.Sprintf("%3d", row)
		for _, cell := range c.Cells[row*c.Cols : (row+1)*c.Cols] {
			line += " " + cell.glyphs()
		}
		b.WriteString("\n" + line)
	}
	b.WriteString("\n@ you   & another hero   > the exit   0-9 smell noted   . not seen")
	if len(c.Others) > 0 {
		b.WriteString("\nOthers: " + strings.Join(c.Others, ", ") + ".")
	}
	return b.String()
}

// Words is the chart for someone who cannot see it.
func (c Chart) Words() string {
	var lines, smells, unseen []string
	seen, here := 0, slices.IndexFunc(c.Cells, func(cell Cell) bool { return cell.Here })
	row, col := here/c.Cols, here%c.Cols
	for i, cell := range c.Cells {
		if cell.Seen {
			seen++
		}
		if cell.Smell > 0 {
			smells = append(smells, fmt.Sprintf("%d at %s", cell.Smell, gridID(i/c.Cols, i%c.Cols)))
		}
	}
	for _, way := range compass {
		if r, k := row+way.down, col+way.right; min(r, k) >= 0 && r < c.Rows && k < c.Cols && !c.Cells[r*c.Cols+k].Seen {
			unseen = append(unseen, way.name)
		}
	}
	lines = append(lines, fmt.Sprintf("You are at %d,%d. The exit is %d south and %d east. You have seen %d of %d rooms.",
		row, col, c.Rows-1-row, c.Cols-1-col, seen, len(c.Cells)))
	for _, list := range []struct {
		label string
		items []string
	}{{"Not seen from here", unseen}, {"Monsters smelled", smells}, {"Others", c.Others}} {
		if len(list.items) > 0 {
			lines = append(lines, list.label+": "+strings.Join(list.items, "; ")+".")
		}
	}
	return strings.Join(lines, "\n")
}

func (c Cell) glyphs() string {
	mark, floor := " ", "."
	switch {
	case c.Here:
		mark = "@"
	case c.Heroes > 0:
		mark = "&"
	}
	switch {
	case c.Exit:
		floor = ">"
	case c.Seen:
		floor = string(rune('0' + min(c.Smell, 9)))
	}
	return mark + floor
}
