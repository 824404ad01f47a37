package event

import (
	"encoding/json"
	"slices"
	"sync"
)

// A Map shows the rooms that one hero knows, on a grid.
type Map struct {
	Rows int `json:"rows"`
	Cols int `json:"cols"`
	// Cells are in order, row by row.
	Cells []Cell `json:"cells"`
	// Passages is true if neighbouring cells are joined only where a Cell says so. Otherwise all neighbours are joined.
	Passages bool `json:"passages,omitempty"`
	// Others has entries such as "Ann at 2,3". It is set only when a hero asks for the map.
	Others []string `json:"others,omitempty"`

	// labels are in the order of their cells.
	labels []label
}

// A Cell is one square of a Map. Each full screen holds a map, so a cell is small, and has no pointer
// for the garbage collector to follow.
type Cell struct {
	Seen  bool  `json:"seen,omitempty"`
	Here  bool  `json:"here,omitempty"`
	Exit  bool  `json:"exit,omitempty"`
	Smell uint8 `json:"smell,omitempty"`
	// Heroes counts the heroes in the room other than the reader.
	Heroes uint16 `json:"heroes,omitempty"`
	East   bool   `json:"east,omitempty"`
	South  bool   `json:"south,omitempty"`
	Mark   Mark   `json:"mark,omitempty"`

	// The fields below are used only in a realm.
	SouthEast bool `json:"southeast,omitempty"`
	SouthWest bool `json:"southwest,omitempty"`
	Up        bool `json:"up,omitempty"`
	Down      bool `json:"down,omitempty"`
	// Room is the room's number, which the walk command accepts as #NUMBER.
	Room int32 `json:"room,omitempty"`
}

// A label is the words for one cell. Most cells have none.
type label struct {
	cell  int
	words string
}

// maxSpareCells is the most cells that a small map keeps from an earlier, larger one.
const maxSpareCells = 128

// Reset makes the map a blank one of a size, in the same memory if that suits.
func (c *Map) Reset(rows, cols int) {
	cells := c.Cells
	if size := rows * cols; cap(cells) < size || cap(cells) > max(size, maxSpareCells) {
		cells = make([]Cell, size)
	}
	*c = Map{Rows: rows, Cols: cols, Cells: cells[:rows*cols], labels: c.labels[:0]}
	clear(c.Cells)
}

// Label returns the name of a cell's room in a realm. In other games it says what the cell's Smell was of.
func (c *Map) Label(cell int) string {
	if i, isFound := c.findLabel(cell); isFound {
		return c.labels[i].words
	}
	return ""
}

// SetLabel gives a label to a cell that has none. Only the code that is making the map may call it.
func (c *Map) SetLabel(cell int, words string) {
	if words != "" {
		i, _ := c.findLabel(cell)
		c.labels = slices.Insert(c.labels, i, label{cell, words})
	}
}

func (c *Map) findLabel(cell int) (index int, isFound bool) {
	return slices.BinarySearchFunc(c.labels, cell, func(l label, cell int) int { return l.cell - cell })
}

// These types give a Map its form in JSON, where each label is inside its cell.
type (
	bareMap     Map
	labelledMap struct {
		*bareMap
		Cells []labelledCell `json:"cells"`
	}
	labelledCell struct {
		Cell
		Note string `json:"note,omitempty"`
		Name string `json:"name,omitempty"`
	}
)

var spareCells = sync.Pool{New: func() any { return &[]labelledCell{} }}

// MarshalJSON implements json.Marshaler.
func (c Map) MarshalJSON() ([]byte, error) {
	spare := spareCells.Get().(*[]labelledCell)
	defer spareCells.Put(spare)
	*spare = slices.Grow((*spare)[:0], len(c.Cells))
	cells := (*spare)[:len(c.Cells)]
	for i, cell := range c.Cells {
		cells[i] = labelledCell{Cell: cell}
		if c.Passages {
			cells[i].Name = c.Label(i)
		} else {
			cells[i].Note = c.Label(i)
		}
	}
	return json.Marshal(labelledMap{(*bareMap)(&c), cells})
}

// UnmarshalJSON implements json.Unmarshaler.
func (c *Map) UnmarshalJSON(data []byte) error {
	*c = Map{}
	read := labelledMap{bareMap: (*bareMap)(c)}
	if err := json.Unmarshal(data, &read); err != nil {
		return err
	}
	c.Cells = slices.Grow(c.Cells, len(read.Cells))[:len(read.Cells)]
	for i, cell := range read.Cells {
		c.Cells[i] = cell.Cell
		c.SetLabel(i, cell.Note+cell.Name)
	}
	return nil
}

// A Mark is something that the reader knows to be in a room. In JSON it is its name.
type Mark uint8

// These are the values of Mark.
const (
	NoMark Mark = iota
	ShrineMark
	PedlarMark
	ItemMark
	TrapMark
	MonsterMark
)

// Marks lists the marks in the order of a map's legend.
var Marks = []Mark{ShrineMark, PedlarMark, ItemMark, TrapMark, MonsterMark}

var markNames = []string{"", "shrine", "pedlar", "item", "trap", "monsters"}

func (m Mark) String() string { return markNames[m] }

// Glyph returns the character for the mark on an ASCII map.
func (m Mark) Glyph() string { return " +$*^M"[m : m+1] }

// MarshalText implements encoding.TextMarshaler.
func (m Mark) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads an unknown mark as NoMark.
func (m *Mark) UnmarshalText(name []byte) error {
	*m = Mark(max(0, slices.Index(markNames, string(name))))
	return nil
}
