package event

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
