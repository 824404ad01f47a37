package edit

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content/native"
	"catacomb/internal/content/native/encode"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/worldfile"
)

// A FieldProblem is a problem with one value in a form. Each step of its Path is a key, or an index in a list that
// counts from 0.
type FieldProblem struct {
	Path []string
	Err  error
}

// Fill replaces some keys with values in the form that Values returns. If it returns a problem, the definition must not be used.
func (d *Definition) Fill(values map[string]any, find Finder) []FieldProblem {
	f := formFiller{owner: d.Key, find: find}
	f.record(nil, values, d.value)
	return f.problems
}

type formFiller struct {
	owner    native.Key
	find     Finder
	problems []FieldProblem
}

var errShape = errors.New("this is not the sort of value that the key takes; reload the page")

func (filler *formFiller) fail(path []string, err error) {
	const most = 20
	if err != nil && len(filler.problems) < most {
		filler.problems = append(filler.problems, FieldProblem{slices.Clone(path), err})
	}
}

func (filler *formFiller) record(path []string, values map[string]any, into reflect.Value) {
	fields := ownFields(into.Type())
	known := 0
	for _, f := range fields {
		at := append(path, f.Key)
		value := into.FieldByIndex(f.Index)
		before := len(filler.problems)
		if given, isGiven := values[f.Key]; isGiven {
			known++
			old := reflect.ValueOf(value.Interface())
			value.SetZero()
			filler.value(at, given, value, f, refKind(into.Type(), f))
			keepEmptyLists(old, value)
		}
		// A quest may be saved before it has all its required keys.
		if f.Required && value.IsZero() && filler.owner.Kind != native.QuestKind && len(filler.problems) == before {
			filler.fail(at, errors.New("this cannot be left empty"))
		}
	}
	if known < len(values) {
		filler.fail(path, errors.New("the form has a key that the format does not; reload the page"))
	}
}

// keepEmptyLists copies the empty lists of a table such as [heroes]. They replace inherited lists, and a form cannot show them.
func keepEmptyLists(old, filled reflect.Value) {
	if old.Kind() != reflect.Pointer || old.IsNil() || filled.IsNil() || format.Shapes[old.Type().Elem()] == nil {
		return
	}
	for _, f := range format.Shapes[old.Type().Elem()].Fields {
		was := old.Elem().FieldByIndex(f.Index)
		if now := filled.Elem().FieldByIndex(f.Index); was.Kind() == reflect.Slice && was.Len() == 0 && now.IsNil() {
			now.Set(was)
		}
	}
}

func (filler *formFiller) value(path []string, given any, into reflect.Value, f *format.Field, kind native.Kind) {
	plain := plainInputs[into.Type()]
	t := into.Type()
	words, isWords := given.(string)
	flag, isFlag := given.(bool)
	list, isList := given.([]any)
	record, isRecord := given.(map[string]any)
	switch {
	case given == nil, isWords && strings.TrimSpace(words) == "":
	case len(path) > format.MaxDepth:
		filler.fail(path, errors.New("this is nested too deep"))
	case isFlag && plain == "flag":
		into.SetBool(flag)
	case isWords && plain != "":
		filler.fail(path, filler.plain(words, into, f, kind))
	case isList && plain == "" && t.Kind() == reflect.Slice:
		filler.list(path, list, into, f, kind)
	case isRecord && format.Shapes[t] != nil:
		filler.record(path, record, into)
	case isRecord && t.Kind() == reflect.Pointer && format.Shapes[t.Elem()] != nil:
		made := reflect.New(t.Elem())
		filler.record(path, record, made.Elem())
		if !made.Elem().IsZero() {
			into.Set(made)
		}
	default:
		filler.fail(path, errShape)
	}
}

// plain reads the value of a single control. Unlike a typed command, a form keeps any quotes around its text.
func (filler *formFiller) plain(words string, into reflect.Value, f *format.Field, kind native.Kind) error {
	if into.Kind() == reflect.String {
		return decodeValue(encode.Quote(format.CleanScript(words)), into, f)
	}
	words = worldfile.Phrase(words)
	if into.Type() == reflect.TypeFor[format.Span]() && strings.HasPrefix(words, "[") && strings.HasSuffix(words, "]") {
		words = strings.TrimSpace(words[1 : len(words)-1])
	}
	if strings.ContainsAny(words, "[{") {
		return fmt.Errorf("%s cannot be %s", f.Key, worldfile.Quote(words))
	}
	return wordReader{filler.owner, filler.find}.read(words, into, f, kind)
}

func (filler *formFiller) list(path []string, given []any, into reflect.Value, f *format.Field, kind native.Kind) {
	if len(given) > f.MaxEntries {
		filler.fail(path, fmt.Errorf("there are %d of these, and the most is %d", len(given), f.MaxEntries))
		return
	}
	for i, element := range given {
		if format.IsTable(into) {
			filler.entry(path, element, into, f, kind)
			continue
		}
		at := append(path, strconv.Itoa(i))
		value := appendZero(into)
		before := len(filler.problems)
		filler.value(at, element, value, f, kind)
		if value.IsZero() && len(filler.problems) == before {
			filler.fail(at, errEmpty)
		}
	}
}

var errEmpty = errors.New("fill this in, or remove it")

func (filler *formFiller) entry(path []string, given any, table reflect.Value, f *format.Field, kind native.Kind) {
	pair, _ := given.([]any)
	if len(pair) != 2 {
		filler.fail(path, errShape)
		return
	}
	word, _ := pair[0].(string)
	at := append(path, word)
	key := worldfile.Fold(worldfile.Phrase(word))
	switch {
	case key == "":
		filler.fail(at, errors.New("give this a word, or remove it"))
	case indexOfKey(table, key) >= 0:
		filler.fail(at, fmt.Errorf("%s is here twice", worldfile.Quote(key)))
	default:
		entry := appendZero(table)
		before := len(filler.problems)
		entry.Field(0).SetString(key)
		filler.value(at, pair[1], entry.Field(1), f, kind)
		// An amount of 0 has a meaning, as for a slot that is taken away.
		typed, _ := pair[1].(string)
		if entry.Field(1).IsZero() && strings.TrimSpace(typed) == "" && len(filler.problems) == before {
			filler.fail(at, errEmpty)
		}
	}
}
