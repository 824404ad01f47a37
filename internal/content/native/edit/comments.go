package edit

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"catacomb/internal/content/native"
	"catacomb/internal/content/native/encode"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/text"
)

// A comment is one line of a builder's notes. It belongs to a key, so it stays in place when the definition is edited.
type comment struct {
	// path is empty if the comment is about the whole definition.
	path  keyPath
	place commentPlace
	text  string
}

type commentPlace int

const (
	above commentPlace = iota
	beside
	atEnd
)

// A keyPath lists the keys that lead to a value. A line end follows each key, because no key can contain one.
type keyPath string

func (p keyPath) with(key string) keyPath { return p + keyPath(key) + "\n" }

func (p keyPath) parent() keyPath {
	return p[:strings.LastIndexByte(string(p[:len(p)-1]), '\n')+1]
}

// splitDefinition splits a path in an area's file into the path of a definition, and the path within that definition.
func (p keyPath) splitDefinition() (definition, within keyPath) {
	keys := strings.SplitAfterN(string(p), "\n", 3)
	if kind := native.Kind(strings.TrimSuffix(keys[0], "\n")); len(keys) < 3 || !kind.IsValid() {
		return "", p
	}
	return keyPath(keys[0] + keys[1]), keyPath(keys[2])
}

func pathInFile(k native.Key) keyPath {
	if k.Name == "" {
		return ""
	}
	return keyPath("").with(string(k.Kind)).with(k.Name)
}

// A statement is a header, a key with its value, or a comment on a line of its own.
type statement struct {
	isComment bool
	path      keyPath
	// start is the offset of the statement's first line, and end is the offset of the end of its last line.
	start, end int
	// inside has the comments within a value of several lines. For a statement that is a comment, it has that comment.
	inside   []string
	trailing string
}

// statementsOf lists the statements of TOML that is known to be valid.
func statementsOf(source []byte) (all []statement) {
	parser := unstable.Parser{KeepComments: true}
	parser.Reset(source)
	var table keyPath
	// lengths counts the elements of each list that is written with double brackets.
	lengths := make(map[keyPath]int)
	for parser.NextExpression() {
		e := parser.Expression()
		s := statement{isComment: e.Kind == unstable.Comment, inside: commentsIn(e, nil)}
		span := e.Raw
		switch e.Kind {
		case unstable.KeyValue:
			s.path = table
			for keys := e.Key(); keys.Next(); {
				s.path = s.path.with(worldfile.Fold(string(keys.Node().Data)))
			}
		case unstable.Table, unstable.ArrayTable:
			for keys := e.Key(); keys.Next(); {
				s.path = s.path.with(worldfile.Fold(string(keys.Node().Data)))
				span = keys.Node().Raw
			}
			if e.Kind == unstable.ArrayTable {
				lengths[s.path]++
				s.path = s.path.with(strconv.Itoa(lengths[s.path]))
			}
			table = s.path
		}
		if next := e.Next(); next != nil && next.Kind == unstable.Comment {
			s.trailing = commentText(next)
		}
		s.start = bytes.LastIndexByte(source[:span.Offset], '\n') + 1
		s.end = len(source)
		if i := bytes.IndexByte(source[span.Offset+span.Length:], '\n'); i >= 0 {
			s.end = int(span.Offset+span.Length) + i
		}
		all = append(all, s)
	}
	return all
}

func commentsIn(n *unstable.Node, found []string) []string {
	if n.Kind == unstable.Comment {
		found = append(found, commentText(n))
	}
	for children := n.Children(); children.Next(); {
		found = commentsIn(children.Node(), found)
	}
	return found
}

func commentText(n *unstable.Node) string { return strings.TrimSpace(text.Clean(string(n.Data))) }

// readComments gives each comment to the key below it or beside it, with two exceptions. A comment at the top that is
// followed by an empty line is about the whole file. A comment that directly follows a definition, with an empty line
// before the next, stays at the end of that definition.
func readComments(source string) (comments []comment) {
	if !strings.Contains(source, "#") {
		return nil
	}
	add := func(path keyPath, place commentPlace, lines ...string) {
		for _, line := range lines {
			if line != "" && line != nothingIsSet && !strings.HasPrefix(line, encode.SchemaMark) {
				comments = append(comments, comment{path, place, line})
			}
		}
	}
	all := statementsOf([]byte(source))
	touchesNext := func(i int) bool { return i+1 < len(all) && all[i+1].start == all[i].end+1 }
	previous := -1
	for next := range len(all) + 1 {
		if next < len(all) && all[next].isComment {
			continue
		}
		// The comments from the index firstAbove onwards belong above the next statement.
		firstAbove := next
		var owner, nextOwner keyPath
		if previous >= 0 {
			owner, _ = all[previous].path.splitDefinition()
		}
		if next < len(all) {
			nextOwner, _ = all[next].path.splitDefinition()
			for firstAbove > previous+1 {
				canEndPrevious := previous < 0 || owner != nextOwner && touchesNext(previous)
				if canEndPrevious && !touchesNext(firstAbove-1) {
					break
				}
				firstAbove--
			}
		}
		for i := previous + 1; i < next; i++ {
			switch {
			case i >= firstAbove:
				add(all[next].path, above, all[i].inside...)
			case previous < 0:
				add("", above, all[i].inside...)
			default:
				add(owner, atEnd, all[i].inside...)
			}
		}
		if next < len(all) {
			add(all[next].path, above, all[next].inside...)
			add(all[next].path, beside, all[next].trailing)
		}
		previous = next
	}
	return comments
}

// commentsByDefinition groups the comments of an area's file by the path of the definition that they belong to.
func commentsByDefinition(comments []comment) map[keyPath][]comment {
	sorted := make(map[keyPath][]comment)
	for _, c := range comments {
		definition, within := c.path.splitDefinition()
		c.path = within
		sorted[definition] = append(sorted[definition], c)
	}
	return sorted
}

// withComments puts a definition's comments into its TOML, in which every path starts with prefix. A comment whose key
// has been removed moves to the nearest table that remains.
func withComments(source string, prefix keyPath, comments []comment) string {
	if len(comments) == 0 {
		return source
	}
	all := statementsOf([]byte(source))
	firstWithin := make(map[keyPath]int)
	for i := range slices.Backward(all) {
		for path := keyPath(strings.TrimPrefix(string(all[i].path), string(prefix))); path != ""; path = path.parent() {
			firstWithin[path] = i
		}
	}
	var out, end strings.Builder
	for _, c := range comments {
		i, isFound := firstWithin[c.path]
		for !isFound && c.path != "" {
			c.path = c.path.parent()
			i, isFound = firstWithin[c.path]
		}
		switch {
		case c.place == atEnd && len(all) > 0:
			end.WriteString(c.text + "\n")
		case !isFound:
			out.WriteString(c.text + "\n")
		case c.place == beside && all[i].trailing == "":
			all[i].trailing = " " + c.text
		default:
			all[i].inside = append(all[i].inside, c.text+"\n")
		}
	}
	if out.Len() > 0 && prefix == "" && len(all) > 0 {
		out.WriteString("\n")
	}
	copied := 0
	for _, s := range all {
		out.WriteString(source[copied:s.start] + strings.Join(s.inside, "") + source[s.start:s.end] + s.trailing)
		copied = s.end
	}
	return out.String() + source[copied:] + end.String()
}

// DropComments removes the definition's comments that are not wanted.
func (d *Definition) DropComments(isUnwanted func(line string) bool) {
	d.comments = slices.DeleteFunc(slices.Clone(d.comments), func(c comment) bool { return isUnwanted(c.text) })
}
