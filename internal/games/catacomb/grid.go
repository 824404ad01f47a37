package catacomb

import "catacomb/internal/content"

// The sizes that a catacomb may have.
const (
	MinSize = 5
	MaxSize = 10
)

var grids = func() map[int]*content.Layout {
	all := make(map[int]*content.Layout)
	for size := MinSize; size <= MaxSize; size++ {
		all[size] = content.Grid(size)
	}
	return all
}()

func movesToExit(size, row, col int) int { return 2*(size-1) - row - col }
