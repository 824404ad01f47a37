package decode

import (
	"github.com/pelletier/go-toml/v2/unstable"

	"catacomb/internal/content/worldfile"
)

// A Node is a TOML value that knows its line, and the order of its keys. The
// library's own decoder keeps neither, and stops at the first mistake.
type Node struct {
	Kind     unstable.Kind // any table is a Table
	Line     int
	Key      string // folded
	Text     string
	Children []*Node
	byKey    map[string]*Node // once there are too many children to scan

	isDeclared   bool // by a header or in braces, which may happen only once
	IsIncomplete bool // by a syntax error, so it may have more keys than are known

	// Of a script.
	hasOwnLines bool // its line ends are written as such
	textOffset  int  // 1 if it starts on the line after its key
}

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

// describe names a value of the wrong kind.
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
