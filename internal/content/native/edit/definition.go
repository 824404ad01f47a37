package edit

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"catacomb/internal/content/native"
	"catacomb/internal/content/native/decode"
	"catacomb/internal/content/native/encode"
	"catacomb/internal/content/native/format"
)

// A Part is a definition as a draft keeps it. An empty body is one that is not there.
type Part struct {
	native.Key
	Body string
}

// A Definition is one room, monster or the like, apart from its file, to be edited.
type Definition struct {
	native.Key
	value    reflect.Value
	comments []comment
}

// NewDefinition returns one that has no key set.
func NewDefinition(key native.Key) *Definition {
	return &Definition{Key: key, value: reflect.New(key.Kind.Type()).Elem()}
}

// As returns a definition's keys, in the type of its kind.
func As[T any](d *Definition) *T { return d.value.Addr().Interface().(*T) }

// ParseDefinition reads a body, and takes any problem as an error. A quest may be unfinished.
func ParseDefinition(key native.Key, body string) (*Definition, error) {
	r := new(decode.Report)
	d := readDefinition(decode.Position{Report: r}, Part{key, body})
	var problems []error
	for _, p := range append(r.Errors.Sorted(), r.Warnings.Sorted()...) {
		problems = append(problems, Problem{Key: key, Line: p.Line, Cause: strings.TrimSuffix(p.Cause, " is ignored"), Fix: p.Fix})
	}
	if problems == nil {
		d.comments = readComments(body)
	}
	return d, errors.Join(problems...)
}

// readDefinition numbers lines from after that of the position.
func readDefinition(at decode.Position, part Part) *Definition {
	d := NewDefinition(part.Key)
	root, _ := decode.Parse(at, part.Body)
	root.Key = string(part.Kind)
	root.IsIncomplete = root.IsIncomplete || part.Kind == native.QuestKind
	root.Shift(at.Line)
	decode.Record(at, root, d.value)
	if area, isArea := d.value.Addr().Interface().(*format.AreaFile); isArea && len(definitionsOf(area, "")) > 0 {
		at.OnLine(at.Line+1).Fail("an area's own keys cannot define a room or a thing", "create it by itself")
	}
	return d
}

// nothingIsSet is the body of a definition that has no key, since an empty body is that of one which is not there.
const nothingIsSet = "# Nothing is set."

// Body returns the TOML that ParseDefinition reads. It is never empty.
func (d *Definition) Body() string {
	return cmp.Or(withComments(d.keysAsTOML(), "", d.comments), nothingIsSet+"\n")
}

// IsEmpty reports whether no key is set.
func (d *Definition) IsEmpty() bool { return d.keysAsTOML() == "" }

func (d *Definition) keysAsTOML() string { return encode.Body(d.value) }

// Title returns its name or title, if it has one.
func (d *Definition) Title() string {
	for _, key := range []string{"name", "title"} {
		if f := format.Shapes[d.value.Type()].ByKey[key]; f != nil {
			return d.value.FieldByIndex(f.Index).String()
		}
	}
	return ""
}

// A Problem is one with a definition. Its line is in the body.
type Problem struct {
	native.Key
	Line       int
	Cause, Fix string
	IsWarning  bool

	// IsSetAside marks an error in a quest, which is only a warning because the draft can be played without that quest.
	IsSetAside bool
}

func (p Problem) Error() string { return fmt.Sprintf("%s; %s", p.Cause, p.Fix) }
