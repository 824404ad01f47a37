package edit

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content/native"
	"catacomb/internal/content/native/decode"
	"catacomb/internal/content/native/encode"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/text"
)

// typedText returns a value as a builder would type it. It leaves out the quotes and brackets that a wordReader does not need.
func typedText(v reflect.Value) string {
	if amount, isAmount := v.Interface().(format.Amount); isAmount {
		return strconv.Itoa(int(amount))
	}
	if encode.Value(v) == "" {
		return ""
	}
	switch value := reflect.Indirect(v).Interface().(type) {
	case format.Prose:
		return strings.TrimSuffix(encode.LayOutProse(string(value), false), "\n")
	case []format.Prose:
		if len(value) == 1 {
			return typedText(v.Index(0))
		}
		return encode.Value(v)
	case format.Script, format.Phrase, format.Words, format.Formula, format.Template:
		return v.String()
	case format.Ref:
		return value.ID
	case format.Choice:
		return value.Word
	case format.Span:
		return fmt.Sprintf("%d-%d", value[0], value[1])
	}
	var parts []string
	if v.Kind() == reflect.Slice && !strings.Contains(encode.Value(v), "{") {
		for _, element := range v.Seq2() {
			parts = append(parts, strings.Trim(encode.Value(element), `"`))
		}
		return strings.Join(parts, ", ")
	}
	return encode.Value(v)
}

// A wordReader turns the words that a builder has typed into a value.
type wordReader struct {
	owner native.Key
	find  Finder
}

var yesOrNo = map[string]string{"": "true", "true": "true", "yes": "true", "on": "true", "false": "false", "no": "false", "off": "false"}

// switchTables lists the tables that turn a part of the game on, even if they have no keys.
var switchTables = []reflect.Type{reflect.TypeFor[format.Fights](), reflect.TypeFor[format.Advancement](), reflect.TypeFor[format.Clock]()}

func (r wordReader) read(words string, into reflect.Value, f *format.Field, kind native.Kind) error {
	t := into.Type()
	if t.Kind() == reflect.Pointer {
		into.Set(reflect.New(t.Elem()))
		return r.read(words, into.Elem(), f, kind)
	}
	isText := t.Kind() == reflect.String
	switch {
	case isText && t != reflect.TypeFor[format.Script]() && isQuoted(words):
		return decodeValue(encode.Quote(words[1:len(words)-1]), into, f)
	case isText:
		return decodeValue(encode.Quote(format.CleanScript(words)), into, f)
	case t == reflect.TypeFor[[]format.Prose]() && words != "" && !strings.HasPrefix(words, `["`):
		return r.read(words, appendZero(into), f, kind) // Prose can have commas, and can start with a formula.
	case strings.HasPrefix(words, "[") || strings.HasPrefix(words, "{"):
		return decodeValue(words, into, f)
	case t.Kind() == reflect.Bool, t == reflect.TypeFor[format.Amount]() && yesOrNo[text.Fold(words)] != "":
		if word := yesOrNo[text.Fold(words)]; word != "" {
			return decodeValue(word, into, f)
		}
		return fmt.Errorf("%s is yes or no", f.Key)
	case words == "" && slices.Contains(switchTables, t):
		return nil
	case words == "":
		return fmt.Errorf("give %s a value. %s", f.Key, strings.TrimSuffix(f.Doc, "."))
	case t == refType:
		key, err := r.find(kind, strings.Trim(words, `"`))
		if err != nil && isStockRef(r.owner, kind, words) {
			into.Set(reflect.ValueOf(format.Ref{ID: words}))
			return nil
		}
		into.Set(reflect.ValueOf(r.owner.RefTo(key)))
		return err
	case t == reflect.TypeFor[format.Choice]():
		return decodeValue(encode.Quote(strings.Trim(words, `"`)), into, f)
	case t.Kind() == reflect.Int, t == reflect.TypeFor[format.Span]():
		return readNumbers(words, into, f)
	case t.Kind() == reflect.Struct:
		return r.readRecord(words, into)
	case format.IsTable(into):
		return fmt.Errorf("give %s a word, and then its value", f.Key)
	}
	return r.readList(words, into, f, kind)
}

// isQuoted reports whether some words start and end with a double quote, and have no other.
func isQuoted(words string) bool {
	return len(words) > 1 && strings.Count(words, `"`) == 2 && words[0] == '"' && words[len(words)-1] == '"'
}

// readList reads elements that are separated by commas or "and". Spaces separate choices, and a record that needs
// no main key, such as a stage or an outcome, is always one element.
func (r wordReader) readList(words string, into reflect.Value, f *format.Field, kind native.Kind) error {
	t := into.Type()
	elements := strings.Split(strings.ReplaceAll(words, " and ", ","), ",")
	if t.Elem() == reflect.TypeFor[format.Choice]() {
		elements = strings.Fields(strings.NewReplacer(",", " ", "wind up", "windup").Replace(words))
	} else if record := format.Shapes[t.Elem()]; record != nil && !record.HasMainKey() {
		elements = []string{words}
	}
	for _, element := range elements {
		element = strings.TrimSpace(element)
		if element != "" {
			if err := r.read(element, appendZero(into), f, kind); err != nil {
				return err
			}
		}
	}
	return nil
}

// readNumbers reads one number into an int, or one or two numbers into a Span.
func readNumbers(words string, into reflect.Value, f *format.Field) error {
	if number, err := strconv.Atoi(words); err == nil && f.Least < 0 {
		return decodeValue(strconv.Itoa(number), into, f)
	}
	numbers := strings.Fields(strings.NewReplacer(" to ", " ", "-", " ", ",", " ", "%", "").Replace(words))
	wanted := "two numbers, such as 2-5,"
	maxNumbers := 2
	if into.Kind() == reflect.Int {
		wanted = "a number"
		maxNumbers = 1
	}
	for i, word := range numbers {
		number, err := strconv.Atoi(word)
		numbers[i] = strconv.Itoa(number)
		if err != nil || i >= maxNumbers || words[0] == '-' {
			return fmt.Errorf("%s is %s from %d to %d", f.Key, wanted, f.Least, f.Most)
		}
	}
	if len(numbers) == 1 {
		return decodeValue(numbers[0], into, f)
	}
	return decodeValue("["+strings.Join(numbers, ", ")+"]", into, f)
}

// readRecord reads words such as "pearl chance 50" or "slay rat count 3". The value of the bare field comes first, if
// the record has one, and then keys with their values. A key that holds prose takes all the words that are left.
func (r wordReader) readRecord(words string, into reflect.Value) error {
	record := format.Shapes[into.Type()]
	f := record.Bare
	var value []string
	fields := strings.Fields(words)
	if f == nil {
		fields = keysFirst(record, words)
	} else if !record.HasMainKey() && len(fields) > 1 && record.ByKey[fields[0]] != nil {
		f = nil
	}
	finish := func() error {
		if f == nil {
			return errors.New("give a key, and then its value")
		}
		count, name := cutCount(value)
		canBeCounted := count != "" && record.ByKey["count"] != nil && into.FieldByIndex(f.Index).Type() == refType
		if canBeCounted && !r.isWholeID(refKind(into.Type(), f), strings.Join(value, " ")) {
			if err := readNumbers(count, into.FieldByIndex(record.ByKey["count"].Index), record.ByKey["count"]); err != nil {
				return err
			}
			value = name
		}
		return r.read(strings.Join(value, " "), into.FieldByIndex(f.Index), f, refKind(into.Type(), f))
	}
	for _, word := range fields {
		next := record.ByKey[worldfile.Fold(word)]
		switch {
		case f == nil && next == nil:
			fix := new(decode.Report).SuggestOneOf(worldfile.Fold(word), record.Keys)
			return fmt.Errorf("there is no key %s there; %s", worldfile.Quote(word), fix)
		case f == nil:
			f = next
		case next != nil && !takesMore(into.FieldByIndex(f.Index), value):
			if err := finish(); err != nil {
				return err
			}
			f = next
			value = nil
		default:
			value = append(value, word)
		}
	}
	return finish()
}

// takesMore reports whether the next word belongs to a value, even if it is a key. It does in prose, in a formula in quotes, and
// if the value needs a word and has none yet.
func takesMore(field reflect.Value, value []string) bool {
	switch soFar := strings.Join(value, " "); field.Interface().(type) {
	case format.Prose, format.Template:
		return true
	case format.Formula:
		return soFar == "" || strings.HasPrefix(soFar, `"`) && !isQuoted(soFar)
	case bool:
		return false
	default:
		return soFar == ""
	}
}

// isWholeID reports whether all of some words spell an id. The number in "7 league boots" is then not a count.
func (r wordReader) isWholeID(kind native.Kind, words string) bool {
	key, err := r.find(kind, words)
	return err == nil && key.Name == worldfile.Slug(words)
}

// cutCount splits words such as "3 rats" into the count and the name.
func cutCount(words []string) (count string, name []string) {
	if len(words) > 1 && strings.Trim(words[0], "0123456789") == "" {
		return words[0], words[1:]
	}
	return "", words
}

// decodeValue decodes one TOML value, and returns its first problem as an error.
func decodeValue(value string, into reflect.Value, f *format.Field) error {
	r := new(decode.Report)
	at := decode.Position{Report: r}
	if root, _ := decode.Parse(at, f.Key+" = "+value+"\n"); len(root.Children) == 1 {
		decode.Value(at, root.Children[0], into, f)
	}
	problems := append(r.Errors.Sorted(), r.Warnings.Sorted()...)
	if len(problems) > 0 {
		return errors.New(strings.TrimSuffix(problems[0].Cause, " is ignored") + "; " + problems[0].Fix)
	}
	return nil
}
