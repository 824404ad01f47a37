package content

import "fmt"

// Grid returns a square of rooms in which every room leads to its neighbours. The rooms are listed row by row from the
// north-west.
func Grid(size int) *Layout {
	grid := new(Layout)
	for i := range size * size {
		room := Room{ID: GridID(i/size, i%size), Number: i + 1, row: i / size, col: i % size}
		for _, way := range Compass {
			row := room.row + way.Down
			col := room.col + way.Right
			if min(row, col) >= 0 && max(row, col) < size {
				room.Exits = append(room.Exits, Exit{Verb: way.Name, To: GridID(row, col)})
			}
		}
		grid.Rooms = append(grid.Rooms, room)
	}
	return grid.Index()
}

// GridID returns the ID of a room in a Grid.
func GridID(row, col int) RoomID { return RoomID(fmt.Sprintf("%d,%d", row, col)) }

// Position returns the row and column of a room in a Grid.
func (r *Room) Position() (row, col int) { return r.row, r.col }
