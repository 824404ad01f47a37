package adventure

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"catacomb/internal/content/worldfile"
	"catacomb/internal/text"
)

// A document is a TOML file being read strictly. It keeps its problems, so that
// a reader can go on and report them all at the end.
type document struct {
	path, file string
	problems   []worldfile.Problem
	// faulted holds the addresses that already have a problem, so that one mistake is reported once.
	faulted []string
}

// A table is part of a document.
type table struct {
	*document
	// address is "" for the top of the document, and has the form "monster.2." for any other table.
	address string
	values  map[string]any
}

func parseTOML(path, file string) (table, error) {
	top := table{document: &document{path: path, file: file}}
	err := toml.Unmarshal([]byte(file), &top.values)
	if err == nil {
		return top, nil
	}
	cause := text.Clean(strings.TrimPrefix(err.Error(), "toml: "))
	problem := worldfile.At(path, 0, cause, `write each setting once, as key = "text" or key = 12`)
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		problem.Line, _ = syntax.Position()
	}
	return top, problem
}

// maxProblems bounds the work, since finding each one's line reads the file again.
const maxProblems = 50

func (t table) fail(key, cause, fix string) {
	address := t.address + key
	if len(t.problems) < maxProblems && !slices.Contains(t.faulted, address) {
		t.faulted = append(t.faulted, address)
		t.problems = append(t.problems, worldfile.At(t.path, t.lineOf(address), cause, fix))
	}
}

// err returns every problem, in order of line.
func (d *document) err() error {
	slices.SortStableFunc(d.problems, func(a, b worldfile.Problem) int { return a.Line - b.Line })
	var all []error
	for _, problem := range d.problems {
		all = append(all, problem)
	}
	return errors.Join(all...)
}

// lineOf returns the line of a key, or of its table if the key is missing. Decoded
// values do not know their lines, so it parses the file again.
func (d *document) lineOf(address string) int {
	var parser unstable.Parser
	parser.Reset([]byte(d.file))
	within := ""
	counts := make(map[string]int)
	longest := 0
	offset := 0
	for parser.NextExpression() {
		node := parser.Expression()
		keys := node.Key()
		keys.Next()
		key := keys.Node()
		name := string(key.Data)
		here := within + name + "."
		switch node.Kind {
		case unstable.Table:
			here = name + "."
			within = name + "."
		case unstable.ArrayTable:
			within = fmt.Sprintf("%s.%d.", name, counts[name])
			counts[name]++
			here = within
			if name == address {
				here = name + "."
			}
		}
		if len(here) > longest && strings.HasPrefix(address+".", here) {
			longest = len(here)
			offset = int(key.Raw.Offset)
		}
	}
	return worldfile.LineAfter(d.file[:offset])
}

func (t table) allow(keys ...string) {
	for _, key := range slices.Sorted(maps.Keys(t.values)) {
		if !slices.Contains(keys, key) {
			t.fail(key, "unknown key "+worldfile.Quote(key), "the keys here are "+strings.Join(keys, ", "))
		}
	}
}

func (t table) require(keys ...string) {
	for _, key := range keys {
		if t.values[key] == nil {
			t.fail(key, key+" is missing", "add a line that starts "+key+" =")
		}
	}
}

// get returns a key's value. It records a problem if the key is there and its value is not a T.
func get[T any](t table, key, kind, example string) (value T, ok bool) {
	raw, given := t.values[key]
	value, ok = raw.(T)
	if given && !ok {
		t.fail(key, key+" must be "+kind, "write it like "+key+" = "+example)
	}
	return value, ok
}

// phrase returns a key's text, cleaned so that it fits on one line.
func (t table) phrase(key, otherwise string) string {
	s, ok := get[string](t, key, "text", `"Some words"`)
	if !ok {
		return otherwise
	}
	s = strings.TrimSpace(text.Clean(strings.Join(strings.Fields(s), " ")))
	if s == "" {
		t.fail(key, key+" is empty", "put some words between the quotes")
	}
	return s
}

// maxNumber keeps any sum of health, damage or gold far from overflow.
const maxNumber = 1_000_000

func (t table) number(key string, least, otherwise int) int {
	n, ok := get[int64](t, key, "a whole number", "25")
	if !ok {
		return otherwise
	}
	if n < int64(least) || n > maxNumber {
		t.fail(key, fmt.Sprintf("%s cannot be %d", key, n), fmt.Sprintf("give a number from %d to %d", least, maxNumber))
	}
	return int(n)
}

// span returns a key's pair of numbers, which must have the lesser first.
func (t table) span(key string, low, high int) (int, int) {
	pair, ok := get[[]any](t, key, "a pair of numbers", "[1, 5]")
	if !ok {
		return low, high
	}
	if len(pair) == 2 {
		from, fromOK := pair[0].(int64)
		to, toOK := pair[1].(int64)
		if fromOK && toOK && 0 <= from && from <= to && to <= maxNumber {
			return int(from), int(to)
		}
	}
	cause := fmt.Sprintf("%s must be two whole numbers from 0 to %d, the lesser first", key, maxNumber)
	t.fail(key, cause, "write it like "+key+" = [1, 5]")
	return low, high
}

func (t table) tables(key string) (tables []table) {
	items, ok := t.values[key].([]any)
	for i, item := range items {
		values, isTable := item.(map[string]any)
		ok = ok && isTable
		tables = append(tables, table{t.document, fmt.Sprintf("%s.%d.", key, i), values})
	}
	if t.values[key] != nil && !ok {
		t.fail(key, key+" must be a list of tables", "start each with [["+key+"]], in double brackets")
	}
	return tables
}
