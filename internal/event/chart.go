package event

import (
	"encoding/json"
	"slices"
)

// A Map is a map of what one hero knows.
type Map struct {
	Rows     int      `json:"rows"`
	Cols     int      `json:"cols"`
	Cells    []Cell   `json:"cells"`              // row by row
	Passages bool     `json:"passages,omitempty"` // only the cells' East and South are open
	Others   []string `json:"others,omitempty"`   // "Ann at 2,3"; only when the map is asked for

	labels []string // by cell, or nil
}

// A Cell is one square of a Chart. Charts are most of what a busy server
// allocates, so a cell is small, and holds no pointer for the collector to follow.
type Cell struct {
	Seen   bool   `json:"seen,omitempty"`
	Here   bool   `json:"here,omitempty"`
	Exit   bool   `json:"exit,omitempty"`
	Smell  uint8  `json:"smell,omitempty"`
	Heroes uint16 `json:"heroes,omitempty"` // other than the reader
	East   bool   `json:"east,omitempty"`
	South  bool   `json:"south,omitempty"`
	Mark   Mark   `json:"mark,omitempty"`

	// In a realm.
	SouthEast bool  `json:"southeast,omitempty"`
	SouthWest bool  `json:"southwest,omitempty"`
	Up        bool  `json:"up,omitempty"`
	Down      bool  `json:"down,omitempty"`
	Room      int32 `json:"room,omitempty"` // its number, which walk takes as #NUMBER
}

// Label returns the name of a cell's room in a realm, and elsewhere a note of what its Smell smelt of.
func (c *Map) Label(cell int) string {
	if c.labels == nil {
		return ""
	}
	return c.labels[cell]
}

// SetLabel is for whoever is making the chart.
func (c *Map) SetLabel(cell int, label string) {
	if c.labels == nil && label != "" {
		c.labels = make([]string, len(c.Cells))
	}
	if c.labels != nil {
		c.labels[cell] = label
	}
}

// In JSON, each label is in its cell.
type (
	bareChart     Map
	labelledChart struct {
		*bareChart
		Cells []labelledCell `json:"cells"`
	}
	labelledCell struct {
		Cell
		Note string `json:"note,omitempty"`
		Name string `json:"name,omitempty"`
	}
)

// MarshalJSON implements json.Marshaler.
func (c Map) MarshalJSON() ([]byte, error) {
	cells := make([]labelledCell, len(c.Cells))
	for i, cell := range c.Cells {
		cells[i].Cell = cell
		if c.Passages {
			cells[i].Name = c.Label(i)
		} else {
			cells[i].Note = c.Label(i)
		}
	}
	return json.Marshal(labelledChart{(*bareChart)(&c), cells})
}

// UnmarshalJSON implements json.Unmarshaler.
func (c *Map) UnmarshalJSON(data []byte) error {
	*c = Map{}
	read := labelledChart{bareChart: (*bareChart)(c)}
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

// The marks.
const (
	NoMark Mark = iota
	ShrineMark
	PedlarMark
	ItemMark
	TrapMark
	MonsterMark
)

// Marks lists them, in the order of a legend.
var Marks = []Mark{ShrineMark, PedlarMark, ItemMark, TrapMark, MonsterMark}

var markNames = []string{"", "shrine", "pedlar", "item", "trap", "monsters"}

func (m Mark) String() string { return markNames[m] }

// Glyph stands for the mark on a map that is drawn in ASCII.
func (m Mark) Glyph() string { return " +$*^M"[m : m+1] }

// MarshalText implements encoding.TextMarshaler.
func (m Mark) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText takes a mark that this version lacks for NoMark.
func (m *Mark) UnmarshalText(name []byte) error {
	*m = Mark(max(0, slices.Index(markNames, string(name))))
	return nil
}
