// Package edit changes a realm one definition at a time. It splits files into definitions and joins them again, sets
// keys from typed words or from a form, merges two builders' changes, and links changed definitions into a patch. It
// keeps a builder's comments through all of that. Package build and the packages beneath it call it.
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

// A Part is a definition in the form in which a draft stores it, as TOML. An empty Body means that the definition does
// not exist.
type Part struct {
	native.Key
	Body string
}

// A Definition is one room, monster, skill or the like, decoded so that it can be edited.
type Definition struct {
	native.Key
	value    reflect.Value
	comments []comment
}

// NewDefinition returns a definition in which no key is set.
func NewDefinition(key native.Key) *Definition {
	return &Definition{Key: key, value: reflect.New(key.Kind.Type()).Elem()}
}

// As returns the struct that holds a definition's keys. T must be the type of the definition's kind, such as format.Room.
func As[T any](d *Definition) *T { return d.value.Addr().Interface().(*T) }

// ParseDefinition reads the body of a Part. It treats warnings as errors, but lets a quest lack its required keys.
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

// readDefinition decodes a part. The first line of the body is numbered as the line after the position.
func readDefinition(at decode.Position, part Part) *Definition {
	d := NewDefinition(part.Key)
	root, _ := decode.Parse(at, part.Body)
	root.Key = string(part.Kind)
	root.IsIncomplete = root.IsIncomplete || part.Kind == native.QuestKind
	root.Shift(at.Line)
	decode.Record(at, root, d.value)
	switch hasDefinitions := len(definitionsOf(d)) > 0; {
	case hasDefinitions && d.Kind == native.AreaKind:
		at.OnLine(at.Line+1).Fail("an area's own keys cannot define a room or a thing", "create it by itself")
	case hasDefinitions:
		at.OnLine(at.Line+1).Fail("the realm's own keys cannot define a value, effect, action, skill or calling", "create it by itself")
	}
	return d
}

// nothingIsSet is the body of a definition in which no key is set. An empty body would mean that the definition does not exist.
const nothingIsSet = "# Nothing is set."

// Body returns the TOML that ParseDefinition reads. It is never empty.
func (d *Definition) Body() string {
	return cmp.Or(withComments(d.keysAsTOML(), "", d.comments), nothingIsSet+"\n")
}

// IsEmpty reports whether no key is set.
func (d *Definition) IsEmpty() bool { return d.keysAsTOML() == "" }

func (d *Definition) keysAsTOML() string { return encode.Body(d.value) }

// Title returns the definition's name or title, or "" if it has neither.
func (d *Definition) Title() string {
	for _, key := range []string{"name", "title"} {
		if f := format.Shapes[d.value.Type()].ByKey[key]; f != nil {
			return d.value.FieldByIndex(f.Index).String()
		}
	}
	return ""
}

// A Problem is an error or a warning about one definition. Its Line counts from the start of the definition's body.
type Problem struct {
	native.Key
	Line       int
	Cause, Fix string
	IsWarning  bool

	// IsSetAside marks an error in a quest. Such an error is only a warning, because the draft can be played without the quest.
	IsSetAside bool
}

func (p Problem) Error() string { return fmt.Sprintf("%s; %s", p.Cause, p.Fix) }
