package content

import "fmt"

// Grid returns an open square of rooms, row by row from the north-west.
func Grid(size int) *Layout {
	grid := new(Layout)
	for i := range size * size {
		room := Room{ID: GridID(i/size, i%size), Number: i + 1, row: i / size, col: i % size}
		for _, way := range Compass {
			if row, col := room.row+way.Down, room.col+way.Right; min(row, col) >= 0 && max(row, col) < size {
				room.Exits = append(room.Exits, Exit{Verb: way.Name, To: GridID(row, col)})
			}
		}
		grid.Rooms = append(grid.Rooms, room)
	}
	return grid.Index()
}

// GridID names a room of a Grid.
func GridID(row, col int) RoomID { return RoomID(fmt.Sprintf("%d,%d", row, col)) }

// Position returns where a room of a Grid is.
func (r *Room) Position() (row, col int) { return r.row, r.col }
