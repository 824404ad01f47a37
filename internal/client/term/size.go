// Package term drives a player's terminal in character mode. An [Editor] turns
// keystrokes into lines, and a [Screen] turns the story and the line being
// typed into the bytes that draw them.
//
// Its caller is display.Terminal. The package does no I/O and reads no clock. Each value belongs to one goroutine.
package term

const (
	defaultCols, minCols, maxCols = 80, 20, 500
	defaultRows, minRows, maxRows = 24, 4, 200
)

// ClampSize turns the size a client claims into one that can be drawn on. A
// dimension of zero or less is unknown, and is taken from 80x24.
func ClampSize(cols, rows int) (int, int) {
	if cols <= 0 {
		cols = defaultCols
	}
	if rows <= 0 {
		rows = defaultRows
	}
	return min(max(cols, minCols), maxCols), min(max(rows, minRows), maxRows)
}
