package event

import "slices"

// A Chart is a map of what one hero knows.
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
	Mark   Mark   `json:"mark,omitempty"`
	Note   string `json:"note,omitempty"` // what Smell smelt of

	// In a realm.
	SouthEast bool   `json:"southeast,omitempty"`
	SouthWest bool   `json:"southwest,omitempty"`
	Up        bool   `json:"up,omitempty"`
	Down      bool   `json:"down,omitempty"`
	Room      int32  `json:"room,omitempty"` // its number, which walk takes as #NUMBER
	Name      string `json:"name,omitempty"`
}

// A Mark is something that the reader knows to be in a room.
type Mark string

// The marks.
const (
	ShrineMark  Mark = "shrine"
	PedlarMark  Mark = "pedlar"
	ItemMark    Mark = "item"
	TrapMark    Mark = "trap"
	MonsterMark Mark = "monsters"
)

// Marks lists them, in the order of a legend.
var Marks = []Mark{ShrineMark, PedlarMark, ItemMark, TrapMark, MonsterMark}

// Glyph stands for the mark on a map that is drawn in ASCII.
func (m Mark) Glyph() string {
	i := slices.Index(Marks, m)
	return "+$*^M"[i : i+1]
}
