package native

import "github.com/pelletier/go-toml/v2/unstable"

// A node is a TOML value that knows its line, and the order of its keys. The
// library's own decoder keeps neither, and stops at the first mistake.
type node struct {
	kind     unstable.Kind // any table is a Table
	line     int
	key      string // folded
	text     string
	children []*node
	byKey    map[string]*node // once there are too many children to scan

	declared bool // by a header or in braces, which may happen only once
	cut      bool // by a syntax error, so it may have more keys than are known

	// Of a script.
	isSpread   bool // its line ends are written as such
	textOffset int  // 1 if it starts on the line after its key
}

func (n *node) child(key string) *node {
	if n.byKey != nil {
		return n.byKey[key]
	}
	for _, child := range n.children {
		if child.key == key {
			return child
		}
	}
	return nil
}

func (n *node) add(child *node) {
	const scanned = 16
	n.children = append(n.children, child)
	switch {
	case n.kind != unstable.Table || len(n.children) <= scanned:
	case n.byKey != nil:
		n.byKey[child.key] = child
	default:
		n.byKey = make(map[string]*node)
		for _, child := range n.children {
			n.byKey[child.key] = child
		}
	}
}

func (n *node) isList() bool { return n.kind == unstable.Array || n.kind == unstable.ArrayTable }

// describe names a value of the wrong kind.
func (n *node) describe() string {
	switch {
	case n.kind == unstable.Table:
		return "a table"
	case n.isList():
		return "a list"
	case n.kind == unstable.String:
		return "the text " + quote(n.text)
	}
	return quote(n.text)
}
