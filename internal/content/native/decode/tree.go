package decode

import (
	"github.com/pelletier/go-toml/v2/unstable"

	"catacomb/internal/content/worldfile"
)

// A Node is a TOML value that knows its line and the order of its keys. The
// library's own decoder keeps neither, and stops at the first mistake.
type Node struct {
	// Kind is unstable.Table for every table, including one that is written in braces.
	Kind unstable.Kind
	Line int
	// Key has been folded by worldfile.Fold.
	Key      string
	Text     string
	Children []*Node
	// byKey indexes the children once there are too many to scan.
	byKey map[string]*Node

	// isDeclared is true once a header or braces have declared the table. TOML allows that only once.
	isDeclared bool
	// IsIncomplete is true if the table may lack required keys without a report, as after a syntax error.
	IsIncomplete bool

	// hasOwnLines is true for a script whose line ends are line ends of the file, and not escapes.
	hasOwnLines bool
	// textOffset is 1 for a script that starts on the line after its key, and otherwise 0.
	textOffset int
}

// Child returns the node under a key, or nil.
func (n *Node) Child(key string) *Node {
	if n.byKey != nil {
		return n.byKey[key]
	}
	for _, child := range n.Children {
		if child.Key == key {
			return child
		}
	}
	return nil
}

func (n *Node) add(child *Node) {
	const scanned = 16
	n.Children = append(n.Children, child)
	switch {
	case n.Kind != unstable.Table || len(n.Children) <= scanned:
	case n.byKey != nil:
		n.byKey[child.Key] = child
	default:
		n.byKey = make(map[string]*Node)
		for _, child := range n.Children {
			n.byKey[child.Key] = child
		}
	}
}

func (n *Node) isList() bool { return n.Kind == unstable.Array || n.Kind == unstable.ArrayTable }

// describe says what the value is, for a message about a value of the wrong type.
func (n *Node) describe() string {
	switch {
	case n.Kind == unstable.Table:
		return "a table"
	case n.isList():
		return "a list"
	case n.Kind == unstable.String:
		return "the text " + worldfile.Quote(n.Text)
	}
	return worldfile.Quote(n.Text)
}

// Shift adds a number to the line of the node and of every node within it.
func (n *Node) Shift(lines int) {
	n.Line += lines
	for _, child := range n.Children {
		child.Shift(lines)
	}
}
