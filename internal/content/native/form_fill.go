package native

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// A FieldProblem is one with what a form holds. Each step of its path is a key, or a list's index from 0.
type FieldProblem struct {
	Path []string
	Err  error
}

// Fill replaces some keys with values of the shapes that Values returns. It cannot be trusted after a problem.
func (d *Definition) Fill(values map[string]any, find Finder) []FieldProblem {
	f := formFiller{owner: d.Key, find: find}
	f.record(nil, values, d.value)
	return f.problems
}

type formFiller struct {
	owner    Key
	find     Finder
	problems []FieldProblem
}

var errShape = errors.New("this is not the sort of value that the key takes; reload the page")

func (r *formFiller) fail(path []string, err error) {
	const most = 20
	if err != nil && len(r.problems) < most {
		r.problems = append(r.problems, FieldProblem{slices.Clone(path), err})
	}
}

func (r *formFiller) record(path []string, values map[string]any, into reflect.Value) {
	fields := ownFields(into.Type())
	known := 0
	for _, f := range fields {
		at := append(path, f.Key)
		value := into.FieldByIndex(f.Index)
		before := len(r.problems)
		if given, isGiven := values[f.Key]; isGiven {
			known++
			value.SetZero()
			r.value(at, given, value, f, refKind(into.Type(), f))
		}
		if f.Required && value.IsZero() && r.owner.Kind != QuestKind && len(r.problems) == before { // a quest may be unfinished
			r.fail(at, errors.New("this cannot be left empty"))
		}
	}
	if known < len(values) {
		r.fail(path, errors.New("the form has a key that the format does not; reload the page"))
	}
}

func (r *formFiller) value(path []string, given any, into reflect.Value, f *Field, kind Kind) {
	plain := plainInputs[into.Type()]
	t := into.Type()
	words, isWords := given.(string)
	flag, isFlag := given.(bool)
	list, isList := given.([]any)
	record, isRecord := given.(map[string]any)
	switch {
	case given == nil, isWords && strings.TrimSpace(words) == "":
	case len(path) > MaxDepth:
		r.fail(path, errors.New("this is nested too deep"))
	case isFlag && plain == "flag":
		into.SetBool(flag)
	case isWords && plain != "":
		r.fail(path, r.plain(words, into, f, kind))
	case isList && plain == "" && t.Kind() == reflect.Slice:
		r.list(path, list, into, f, kind)
	case isRecord && Shapes[t] != nil:
		r.record(path, record, into)
	case isRecord && t.Kind() == reflect.Pointer && Shapes[t.Elem()] != nil:
		made := reflect.New(t.Elem())
		r.record(path, record, made.Elem())
		if !made.Elem().IsZero() {
			into.Set(made)
		}
	default:
		r.fail(path, errShape)
	}
}

// plain takes text as it is, where a typed command's loses the quotes around it.
func (r *formFiller) plain(words string, into reflect.Value, f *Field, kind Kind) error {
	if into.Kind() == reflect.String {
		return decodeValue(Quote(CleanScript(words)), into, f)
	}
	words = phrase(words)
	if into.Type() == reflect.TypeFor[Span]() && strings.HasPrefix(words, "[") && strings.HasSuffix(words, "]") {
		words = strings.TrimSpace(words[1 : len(words)-1])
	}
	if strings.ContainsAny(words, "[{") {
		return fmt.Errorf("%s cannot be %s", f.Key, quote(words))
	}
	return wordReader{r.owner, r.find}.read(words, into, f, kind)
}

func (r *formFiller) list(path []string, given []any, into reflect.Value, f *Field, kind Kind) {
	if len(given) > f.MaxEntries {
		r.fail(path, fmt.Errorf("there are %d of these, and the most is %d", len(given), f.MaxEntries))
		return
	}
	for i, element := range given {
		if IsTable(into) {
			r.entry(path, element, into, f, kind)
			continue
		}
		at := append(path, strconv.Itoa(i))
		value := appendZero(into)
		before := len(r.problems)
		r.value(at, element, value, f, kind)
		if value.IsZero() && len(r.problems) == before {
			r.fail(at, errEmpty)
		}
	}
}

var errEmpty = errors.New("fill this in, or remove it")

func (r *formFiller) entry(path []string, given any, table reflect.Value, f *Field, kind Kind) {
	pair, _ := given.([]any)
	if len(pair) != 2 {
		r.fail(path, errShape)
		return
	}
	word, _ := pair[0].(string)
	at := append(path, word)
	key := fold(phrase(word))
	switch {
	case key == "":
		r.fail(at, errors.New("give this a word, or remove it"))
	case indexOfKey(table, key) >= 0:
		r.fail(at, fmt.Errorf("%s is here twice", quote(key)))
	default:
		entry := appendZero(table)
		before := len(r.problems)
		entry.Field(0).SetString(key)
		r.value(at, pair[1], entry.Field(1), f, kind)
		if entry.Field(1).IsZero() && len(r.problems) == before {
			r.fail(at, errEmpty)
		}
	}
}
