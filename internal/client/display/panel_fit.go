package display

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// flow fills rows with painted items, and splits none.
func flow(items []string, width int) (rows []string) {
	const gap = "  "
	for _, item := range items {
		if last := len(rows) - 1; last >= 0 && ansi.StringWidth(rows[last]+gap+item) <= width {
			rows[last] += gap + item
		} else {
			rows = append(rows, item)
		}
	}
	return rows
}

// clip shows where a painted row has been cut short.
func (p panel) clip(row string, width int) string { return ansi.Truncate(row, width, p.more) }

func pad(painted string, width int) string {
	return painted + strings.Repeat(" ", max(0, width-ansi.StringWidth(painted)))
}

func indent(rows []string) []string {
	for i := range rows {
		rows[i] = " " + rows[i]
	}
	return rows
}
