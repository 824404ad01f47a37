package edit

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"catacomb/internal/content"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/decode"
	"catacomb/internal/content/native/encode"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/native/rules"
	"catacomb/internal/content/ruleset"
)

// A FormField describes how the browser's form asks for one key.
type FormField struct {
	Key      string `json:"key"`
	Doc      string `json:"doc"`
	Required bool   `json:"required,omitempty"`
	// Bare is true for the main key of a record. The record's other keys only add detail to it.
	Bare bool `json:"bare,omitempty"`
	Input
}

// An Input says how one value is entered.
type Input struct {
	Type  string `json:"type"`
	Least int    `json:"least,omitempty"`
	Most  int    `json:"most,omitempty"`
	// Choices lists the words that a choice, or a table's keys, can be.
	Choices []string `json:"choices,omitempty"`
	// Hints lists the usual keys of a table that accepts any key.
	Hints []string `json:"hints,omitempty"`
	// Kind is the kind of definition that a ref names.
	Kind native.Kind `json:"kind,omitempty"`
	// Record is the name of a record. A record is not nested here, because it may contain itself.
	Record string `json:"record,omitempty"`
	// Of describes the values of a list or a table.
	Of *Input `json:"of,omitempty"`
}

// plainInputs gives the type of input for each Go type that is entered in a single control.
var plainInputs = map[reflect.Type]string{
	reflect.TypeFor[format.Phrase]():   "phrase",
	reflect.TypeFor[format.Words]():    "phrase",
	reflect.TypeFor[format.Formula]():  "formula",
	reflect.TypeFor[format.Template](): "prose",
	reflect.TypeFor[format.Prose]():    "prose",
	reflect.TypeFor[format.Script]():   "script",
	reflect.TypeFor[int]():             "number",
	reflect.TypeFor[*int]():            "number",
	reflect.TypeFor[format.Amount]():   "number",
	reflect.TypeFor[format.Span]():     "span",
	reflect.TypeFor[bool]():            "flag",
	reflect.TypeFor[*bool]():           "maybe",
	reflect.TypeFor[format.Choice]():   "choice",
	refType:                            "ref",
}

// Form describes the form for a kind. It returns the name of the kind's record, and the fields of that record and of
// every record within it.
func Form(k native.Kind, r *ruleset.Ruleset) (root string, records map[string][]FormField) {
	form := formMaker{r, make(map[string][]FormField)}
	return form.inputOf(k.Type(), nil, nil).Record, form.records
}

type formMaker struct {
	rules   *ruleset.Ruleset
	records map[string][]FormField
}

// inputOf describes a value of type t, which is all or part of a field of the record parent.
func (form formMaker) inputOf(t, parent reflect.Type, f *format.Field) Input {
	switch plain := plainInputs[t]; {
	case plain == "choice" && rules.IsOpenChoice(parent, f.Key):
		return Input{Type: "word", Hints: rules.ChoicesOf(form.rules, parent, f.Key)}
	case plain == "choice":
		return Input{Type: plain, Choices: rules.ChoicesOf(form.rules, parent, f.Key)}
	case plain == "ref":
		return Input{Type: plain, Kind: refKind(parent, f)}
	case plain != "":
		return Input{Type: plain, Least: f.Least, Most: f.Most}
	case t.Kind() == reflect.Pointer:
		return form.inputOf(t.Elem(), parent, f)
	case t.Kind() == reflect.Slice && t.Name() != "":
		values := form.inputOf(t.Elem().Field(1).Type, parent, f)
		table := Input{Type: "table", Choices: rules.ChoicesOf(form.rules, parent, f.Key), Of: &values}
		if rules.IsOpenChoice(parent, f.Key) {
			table = Input{Type: "table", Hints: table.Choices, Of: &values}
		}
		if t == reflect.TypeFor[format.Table[format.Exit]]() {
			for _, way := range content.Directions {
				table.Hints = append(table.Hints, way.Name)
			}
		}
		return table
	case t.Kind() == reflect.Slice:
		return Input{Type: "list", Of: new(form.inputOf(t.Elem(), parent, f))}
	}
	if _, isKnown := form.records[t.Name()]; !isKnown {
		form.records[t.Name()] = nil
		for _, f := range ownFields(t) {
			input := form.inputOf(t.FieldByIndex(f.Index).Type, t, f)
			doc := strings.Replace(f.Doc, ", as [least, most]", "", 1)
			form.records[t.Name()] = append(form.records[t.Name()], FormField{f.Key, doc, f.Required, f.Bare, input})
		}
	}
	return Input{Type: "record", Record: t.Name()}
}

// ownFields returns the fields of a record, without its tables of definitions, which have forms of their own.
func ownFields(record reflect.Type) (fields []*format.Field) {
	for _, f := range format.Shapes[record].Fields {
		if !f.HoldsDefinitions() {
			fields = append(fields, f)
		}
	}
	return fields
}

// Values returns the keys that are set, as a form holds them. A record is a map, a list is a slice, a table is a slice
// of pairs, and a flag is a bool. Any other value is the text that a builder would type.
func (d *Definition) Values() map[string]any { return formValue(d.value).(map[string]any) }

func formValue(v reflect.Value) any {
	switch plainInputs[v.Type()] {
	case "flag":
		return v.Bool()
	case "":
	default:
		return typedText(v)
	}
	v = reflect.Indirect(v)
	if v.Kind() == reflect.Struct {
		record := make(map[string]any)
		for _, f := range ownFields(v.Type()) {
			if value := v.FieldByIndex(f.Index); !value.IsZero() {
				record[f.Key] = formValue(value)
			}
		}
		return record
	}
	list := make([]any, v.Len())
	for i := range list {
		list[i] = formValue(valueAt(v, i))
		if format.IsTable(v) {
			list[i] = []any{v.Index(i).Field(0).String(), list[i]}
		}
	}
	return list
}

// TypedAt returns the value of a key that Merge has reported as a conflict, or "" if the key is not set.
func (d *Definition) TypedAt(conflict string) string {
	key, word, isEntry := strings.Cut(conflict, ".")
	value := d.value.FieldByIndex(format.Shapes[d.value.Type()].ByKey[key].Index)
	if !isEntry {
		return typedText(value)
	}
	if i := indexOfKey(value, word); i >= 0 {
		return typedText(valueAt(value, i))
	}
	return ""
}

// Locate returns the path of the key on a line of the body. Problems with the whole definition are reported on the
// first line, so that line has no path.
func (d *Definition) Locate(line int) (path []string) {
	root, _ := decode.Parse(decode.Position{Report: new(decode.Report)}, d.Body())
	before := func(n *decode.Node) (last *decode.Node) {
		for _, child := range n.Children {
			if child.Line <= line && (last == nil || child.Line > last.Line) {
				last = child
			}
		}
		return last
	}
	key := before(root)
	if key != nil && key.Kind == unstable.ArrayTable {
		return []string{key.Key, strconv.Itoa(slices.Index(key.Children, before(key)))}
	}
	if key == nil || line <= 1 {
		return nil
	}
	if f := format.Shapes[d.value.Type()].ByKey[key.Key]; f != nil && hasOwnLines(d.value.FieldByIndex(f.Index)) && before(key) != nil {
		return []string{key.Key, before(key).Key}
	}
	return []string{key.Key}
}

// hasOwnLines reports whether each key within a value is written on a line of its own.
func hasOwnLines(v reflect.Value) bool {
	return format.IsTable(v) || encode.HasHeader(reflect.Indirect(v))
}
