package decode

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"catacomb/internal/content/native/format"
	"catacomb/internal/content/worldfile"
)

const (
	// MaxExpression is the most bytes that one key and its value may take.
	MaxExpression = 1 << 20
	// maxValues is the most values that one file may have.
	maxValues = 5_000_000
)

// A parser builds the tree of one file.
type parser struct {
	file Position
	data []byte
	toml unstable.Parser
	// base is the offset in data of the window that toml is reading.
	base        int
	root, table *Node
	values      int
	isTooLarge  bool
	// isIncomplete is true once some of the file is missing from the tree.
	isIncomplete bool

	// lastOffset is the offset that at was last called with, and line is the number of its line.
	lastOffset, line int
}

// Parse returns the tree of a file, and reports whether the tree has all of the file.
func Parse(file Position, source string) (root *Node, isComplete bool) {
	p := &parser{file: file, data: []byte(source), root: &Node{Kind: unstable.Table, Line: 1}, line: 1}
	p.table = p.root
	for p.base < len(p.data) && !p.stopped() {
		p.base = p.parseWindow()
	}
	if p.stopped() {
		return &Node{Kind: unstable.Table, IsIncomplete: true}, false
	}
	return p.root, !p.isIncomplete
}

func (p *parser) stopped() bool { return p.isTooLarge || p.file.Report.IsFull() }

// parseWindow parses the next piece of the file, and returns the offset to go on from. The library holds a whole
// expression in memory, at many times its size, so it is given at most MaxExpression bytes at once.
func (p *parser) parseWindow() (next int) {
	window := p.data[p.base:]
	isLast := len(window) <= MaxExpression
	if !isLast {
		window = window[:bytes.LastIndexByte(window[:MaxExpression], '\n')+1]
	}
	p.toml.Reset(window)
	next = p.base
	for !p.stopped() && p.toml.NextExpression() {
		next = p.endOfLine(p.expression(p.toml.Expression()))
	}
	syntax, failed := errors.AsType[*unstable.ParserError](p.toml.Error())
	switch {
	case !failed && len(window) > 0:
		return p.base + len(window)
	case !isLast && next > p.base:
		// The window may have cut the last expression short, so the next window starts with that expression.
		return next
	}
	p.isIncomplete = true
	p.table.IsIncomplete = true
	next = p.skipComments(next)
	offset := p.base + len(window)
	if failed && len(syntax.Highlight) > 0 {
		offset = p.base + int(p.toml.Range(syntax.Highlight).Offset)
	}
	if !isLast && offset >= p.base+len(window)-1 {
		p.at(next).FailUnread("this value is over 1 MiB long", "close its quotes or brackets, or shorten it")
		return len(p.data)
	}
	p.reportSyntaxError(syntax.Message, min(next, offset), offset)
	return p.nextDefinition(p.endOfLine(min(next, offset)))
}

func (p *parser) endOfLine(offset int) int {
	if i := bytes.IndexByte(p.data[offset:], '\n'); i >= 0 {
		return offset + i + 1
	}
	return len(p.data)
}

// skipComments returns the offset of the next line that has an expression.
func (p *parser) skipComments(offset int) int {
	for line := range bytes.Lines(p.data[offset:]) {
		if rest := bytes.TrimLeft(line, " \t\n"); len(rest) > 0 && rest[0] != '#' {
			break
		}
		offset += len(line)
	}
	return offset
}

var definitionHeader = regexp.MustCompile(
	`(?im)^[ \t]*\[[ \t]*(room|monster|item|shop|quest|value|effect|action|skill|calling)[ \t]*\.[^.\n]*\]`,
)

// nextDefinition finds where reading can go on after a syntax error.
func (p *parser) nextDefinition(offset int) int {
	if found := definitionHeader.FindIndex(p.data[offset:]); found != nil {
		return offset + found[0]
	}
	return len(p.data)
}

// at returns the position of an offset. It counts lines from the last offset, so that parsing a file takes linear time.
func (p *parser) at(offset int) Position {
	if offset >= p.lastOffset {
		p.line += bytes.Count(p.data[p.lastOffset:offset], []byte{'\n'})
	} else {
		p.line -= bytes.Count(p.data[offset:p.lastOffset], []byte{'\n'})
	}
	p.lastOffset = offset
	return p.file.OnLine(p.line)
}

func (p *parser) lineOf(n *unstable.Node) int { return p.at(p.base + int(n.Raw.Offset)).Line }

// expression adds a header or a key to the tree, and returns an offset on its last line.
func (p *parser) expression(e *unstable.Node) int {
	if e.Kind == unstable.KeyValue {
		p.keyValue(p.table, e, 0)
		return p.base + int(e.Raw.Offset+e.Raw.Length)
	}
	parent, last := p.descend(p.root, e)
	table := p.node(unstable.Table, worldfile.Fold(string(last.Data)), p.lineOf(last))
	table.isDeclared = true
	switch old := parent.Child(table.Key); {
	case old == nil && e.Kind == unstable.ArrayTable:
		list := p.node(unstable.ArrayTable, table.Key, table.Line)
		list.add(table)
		p.add(parent, list)
	case old == nil:
		p.add(parent, table)
	case e.Kind == unstable.ArrayTable && old.Kind == unstable.ArrayTable:
		p.add(old, table)
	case e.Kind == unstable.Table && old.Kind == unstable.Table && !old.isDeclared:
		old.isDeclared = true
		table = old
	default:
		p.repeated(old, table.Line)
	}
	p.table = table
	return p.base + int(last.Raw.Offset)
}

func (p *parser) node(kind unstable.Kind, key string, line int) *Node {
	p.values++
	return &Node{Kind: kind, Key: key, Line: line}
}

func (p *parser) add(parent, child *Node) {
	switch {
	case p.isTooLarge:
	case p.values > maxValues:
		p.isTooLarge = true
		p.file.OnLine(child.Line).FailUnread(fmt.Sprintf("the file has over %d values", maxValues), "split it into several areas")
	case len(parent.Children) == format.MaxDefined:
		p.isTooLarge = true
		cause := fmt.Sprintf("this is past the %d entries that one table may have", format.MaxDefined)
		p.file.OnLine(child.Line).FailUnread(cause, "split the realm")
	}
	parent.add(child)
}

// descend follows a dotted key, and returns the table that its last part belongs in.
func (p *parser) descend(table *Node, e *unstable.Node) (_ *Node, last *unstable.Node) {
	keys := e.Key()
	for keys.Next() && !keys.IsLast() {
		key := worldfile.Fold(string(keys.Node().Data))
		line := p.lineOf(keys.Node())
		next := table.Child(key)
		switch {
		case next == nil:
			next = p.node(unstable.Table, key, line)
			p.add(table, next)
		case next.Kind == unstable.ArrayTable:
			next = next.Children[len(next.Children)-1]
		case next.Kind != unstable.Table:
			p.repeated(next, line)
			next = p.node(unstable.Table, key, line)
		}
		table = next
	}
	return table, keys.Node()
}

func (p *parser) keyValue(table *Node, e *unstable.Node, depth int) {
	table, last := p.descend(table, e)
	value := p.value(e.Value(), worldfile.Fold(string(last.Data)), p.lineOf(last), depth)
	if old := table.Child(value.Key); old != nil {
		p.repeated(old, value.Line)
	} else {
		p.add(table, value)
	}
}

func (p *parser) value(v *unstable.Node, key string, line, depth int) *Node {
	n := p.node(v.Kind, key, line)
	if v.Kind == unstable.InlineTable {
		n.Kind = unstable.Table
		n.isDeclared = true
	}
	if depth > format.MaxDepth {
		p.file.OnLine(line).FailUnread(fmt.Sprintf("brackets are nested over %d deep", format.MaxDepth), "take some out")
		return n
	}
	switch children := v.Children(); v.Kind {
	case unstable.InlineTable:
		for children.Next() {
			p.keyValue(n, children.Node(), depth+1)
		}
	case unstable.Array:
		for children.Next() {
			// The library gives an array no position.
			if children.Node().Kind != unstable.Array {
				line = p.lineOf(children.Node())
			}
			n.add(p.value(children.Node(), key, line, depth+1))
		}
	default:
		n.Text = string(v.Data)
		if key == "script" && v.Kind == unstable.String {
			n.locateScript(p.data[p.base:][v.Raw.Offset:][:v.Raw.Length])
		}
	}
	return n
}

// locateScript works out how a script's lines match the file's. Raw is the script as it is written, with its quotes.
func (n *Node) locateScript(raw []byte) {
	afterQuotes := bytes.TrimPrefix(raw[min(3, len(raw)):], []byte("\r"))
	if bytes.HasPrefix(afterQuotes, []byte("\n")) {
		n.textOffset = 1
	}
	n.hasOwnLines = bytes.Count(raw, []byte("\n"))-n.textOffset == strings.Count(n.Text, "\n")
}

// repeated reports a key that the table already has.
func (p *parser) repeated(old *Node, line int) {
	fix := "remove or rename one of them"
	if old.Key == "stage" {
		fix = "give every stage double brackets, as in [[quest.ID.stage]]"
	}
	p.file.OnLine(line).Fail(fmt.Sprintf("%s is already on line %d", worldfile.Quote(old.Key), old.Line), fix)
}
