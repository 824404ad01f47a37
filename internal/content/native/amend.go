package native

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/text"
)

// A Finder returns the definition of some kind that a builder's words mean.
type Finder func(kind Kind, typed string) (Key, error)

// A Slot is one key of a definition, at any depth.
type Slot struct {
	Path string // as the files spell it: "exits.north.door"

	owner   Key
	value   reflect.Value
	field   *Field
	kind    Kind          // that its Refs name
	list    reflect.Value // that it is an element of, if it is
	index   int
	pointer *Slot // the pointer that was followed to it, if any

	isCleared bool
}

// HasKey reports whether a kind has the key that some words start with.
func (k Kind) HasKey(words string) bool {
	key, _ := cutKey(Shapes[kindTypes[k]].respell(words))
	f := Shapes[kindTypes[k]].ByKey[key]
	return f != nil && f.MaxEntries <= maxEntries
}

// Indefinite returns "a room" or "an item".
func (k Kind) Indefinite() string {
	if k == ItemKind || k == AreaKind {
		return "an " + string(k)
	}
	return "a " + string(k)
}

// Keys lists a kind's.
func (k Kind) Keys() []string {
	return slices.DeleteFunc(slices.Clone(Shapes[kindTypes[k]].Keys), func(key string) bool { return !k.HasKey(key) })
}

// cutKey takes the first word of a path, whose words are parted by dots or spaces.
func cutKey(path string) (key, rest string) {
	path = strings.TrimLeft(path, ". ")
	if quoted, isQuoted := strings.CutPrefix(path, `"`); isQuoted {
		if key, rest, isClosed := strings.Cut(quoted, `"`); isClosed {
			return fold(key), rest
		}
	}
	end := strings.IndexAny(path+" ", ". =:")
	return fold(path[:end]), path[end:]
}

// Slot follows a path as far as the words go on naming keys, making any that is not there. It returns the words that are left.
func (d *Definition) Slot(words string) (slot *Slot, rest string, err error) {
	slot = &Slot{owner: d.Key, value: d.value}
	for rest = words; ; {
		key, after := cutKey(Shapes[slot.value.Type()].respell(rest))
		next := slot.step(key)
		if next == nil && slot.Path == "" {
			return nil, "", fmt.Errorf("%s has no key %s; %s", d.Kind.Indefinite(), quote(key), new(Report).SuggestOneOf(key, d.Kind.Keys()))
		} else if next == nil {
			return slot, strings.TrimSpace(strings.TrimLeft(rest, " =:")), nil
		}
		slot = next
		rest = after
	}
}

func (s *Slot) step(key string) *Slot {
	next := &Slot{Path: strings.TrimPrefix(s.Path+"."+key, "."), owner: s.owner, field: s.field, kind: s.kind, pointer: s.pointer}
	v, t := s.value, s.value.Type()
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	number, err := strconv.Atoi(key)
	switch record := Shapes[t]; {
	case key == "":
		return nil
	case record != nil:
		next.field = record.ByKey[key]
		if next.field == nil || next.field.MaxEntries > maxEntries {
			return nil
		}
		if v.Kind() == reflect.Pointer {
			next.pointer = s
			if v.IsNil() {
				v.Set(reflect.New(t))
			}
			v = v.Elem()
		}
		next.value, next.kind = v.FieldByIndex(next.field.Index), refKind(t, next.field)
	case IsTable(v) && !strings.HasPrefix(key, "{"):
		if way := content.DirectionOf(key); way != nil && s.field.Key == "exits" {
			key = way.Name
			next.Path = s.Path + "." + way.Name
			if indexOfKey(v, way.Short) >= 0 { // as a file may have it
				key = way.Short
			}
		}
		next.list, next.index = v, indexOfKey(v, key)
		if next.index < 0 {
			next.index = v.Len()
			appendZero(v).Field(0).SetString(key)
		}
		next.value = valueAt(v, next.index)
	case v.Kind() == reflect.Slice && err == nil && number >= 1 && number <= v.Len() && Shapes[t.Elem()] != nil:
		next.list, next.index, next.value = v, number-1, v.Index(number-1)
	default:
		return nil
	}
	return next
}

// IsText reports whether the slot holds prose or a script.
func (s *Slot) IsText() bool {
	return s.value.Type() == reflect.TypeFor[Prose]() || s.value.Type() == reflect.TypeFor[Script]()
}

// IsWords reports whether it holds text of any length.
func (s *Slot) IsWords() bool { return s.value.Kind() == reflect.String }

// HasKeys reports whether it holds keys of its own.
func (s *Slot) HasKeys() bool {
	t := s.value.Type()
	return Shapes[t] != nil || t.Kind() == reflect.Pointer && Shapes[t.Elem()] != nil
}

// IsCleared reports whether Clear has been called. In a list, its path then names the next element.
func (s *Slot) IsCleared() bool { return s.isCleared }

// IsList reports whether things can be added to it.
func (s *Slot) IsList() bool { return s.value.Kind() == reflect.Slice && !IsTable(s.value) }

// Typed returns its value, in a form that Set takes.
func (s *Slot) Typed() string { return typedText(s.value) }

// Clear unsets it.
func (s *Slot) Clear() {
	s.isCleared = true
	s.value.SetZero()
	if s.list.IsValid() {
		removeAt(s.list, s.index)
	}
	if s.pointer != nil && s.pointer.value.Elem().IsZero() {
		s.pointer.value.SetZero()
	}
}

// Set gives it a value, from a builder's words or from TOML.
func (s *Slot) Set(words string, find Finder) error {
	value := reflect.New(s.value.Type()).Elem()
	if record := Shapes[value.Type()]; record != nil && record.Bare != nil && !strings.HasPrefix(words, "{") {
		value.Set(s.value) // an exit that leads elsewhere keeps its door
	}
	err := wordReader{s.owner, find}.read(words, value, s.field, s.kind)
	if err == nil {
		s.value.Set(value)
	}
	return err
}

// Add appends to a list.
func (s *Slot) Add(words string, find Finder) error {
	more := reflect.New(s.value.Type()).Elem()
	err := wordReader{s.owner, find}.read(words, more, s.field, s.kind)
	if err == nil {
		s.value.Set(reflect.AppendSlice(s.value, more))
	}
	return err
}

// Remove takes out of a list the last element that names the same thing as some words.
func (s *Slot) Remove(words string, find Finder) error {
	unwanted := reflect.New(s.value.Type().Elem()).Elem()
	if err := (wordReader{s.owner, find}).read(words, unwanted, s.field, s.kind); err != nil {
		return err
	}
	subject := func(v reflect.Value) string {
		if record := Shapes[v.Type()]; record != nil && record.Bare != nil {
			v = v.FieldByIndex(record.Bare.Index)
		}
		return strings.Replace(Value(v), `"`+s.owner.Area+"/", `"`, 1)
	}
	for i := s.value.Len() - 1; i >= 0; i-- {
		if subject(s.value.Index(i)) == subject(unwanted) {
			removeAt(s.value, i)
			return nil
		}
	}
	return fmt.Errorf("%s does not have %s", s.Path, quote(words))
}

// typedText leaves out quotes and brackets wherever a reader can do without them.
func typedText(v reflect.Value) string {
	if Value(v) == "" {
		return ""
	}
	switch value := reflect.Indirect(v).Interface().(type) {
	case Prose:
		return strings.TrimSuffix(LayOutProse(string(value), false), "\n")
	case Script, Phrase, Words:
		return v.String()
	case Ref:
		return value.ID
	case Choice:
		return value.Word
	case Span:
		return fmt.Sprintf("%d-%d", value[0], value[1])
	}
	var parts []string
	if v.Kind() == reflect.Slice && !strings.Contains(Value(v), "{") {
		for _, element := range v.Seq2() {
			parts = append(parts, strings.Trim(Value(element), `"`))
		}
		return strings.Join(parts, ", ")
	}
	return Value(v)
}

// A wordReader makes a value of what a builder has typed.
type wordReader struct {
	owner Key
	find  Finder
}

var yesOrNo = map[string]string{"": "true", "true": "true", "yes": "true", "on": "true", "false": "false", "no": "false", "off": "false"}

func (r wordReader) read(words string, into reflect.Value, f *Field, kind Kind) error {
	t := into.Type()
	if t.Kind() == reflect.Pointer {
		into.Set(reflect.New(t.Elem()))
		return r.read(words, into.Elem(), f, kind)
	}
	isText := t.Kind() == reflect.String
	switch {
	case isText && t != reflect.TypeFor[Script]() && len(words) > 1 && strings.Count(words, `"`) == 2 && words[0] == '"' && words[len(words)-1] == '"':
		return decodeValue(Quote(words[1:len(words)-1]), into, f)
	case isText:
		return decodeValue(Quote(CleanScript(words)), into, f)
	case strings.HasPrefix(words, "[") || strings.HasPrefix(words, "{"):
		return decodeValue(words, into, f)
	case t.Kind() == reflect.Bool, t == reflect.TypeFor[Amount]() && words == "":
		if word := yesOrNo[text.Fold(words)]; word != "" {
			return decodeValue(word, into, f)
		}
		return fmt.Errorf("%s is yes or no", f.Key)
	case words == "":
		return fmt.Errorf("give %s a value. %s", f.Key, strings.TrimSuffix(f.Doc, "."))
	case t == refType:
		key, err := r.find(kind, strings.Trim(words, `"`))
		into.Set(reflect.ValueOf(r.owner.RefTo(key)))
		return err
	case t == reflect.TypeFor[Choice]():
		return decodeValue(Quote(strings.Trim(words, `"`)), into, f)
	case t.Kind() == reflect.Int, t == reflect.TypeFor[Span]():
		return readNumbers(words, into, f)
	case t.Kind() == reflect.Struct:
		return r.readRecord(words, into)
	case IsTable(into):
		return fmt.Errorf("give %s a word, and then its value", f.Key)
	}
	elements := strings.Split(strings.ReplaceAll(words, " and ", ","), ",")
	if t.Elem() == reflect.TypeFor[Choice]() {
		elements = strings.Fields(strings.NewReplacer(",", " ", "wind up", "windup").Replace(words))
	} else if t.Elem() == reflect.TypeFor[Stage]() {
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

func readNumbers(words string, into reflect.Value, f *Field) error {
	numbers := strings.Fields(strings.NewReplacer(" to ", " ", "-", " ", ",", " ", "%", "").Replace(words))
	wanted := map[bool]string{true: "a number", false: "two numbers, such as 2-5,"}[into.Kind() == reflect.Int]
	for i, word := range numbers {
		number, err := strconv.Atoi(word)
		numbers[i] = strconv.Itoa(number)
		if err != nil || i > 1 || i > 0 && into.Kind() == reflect.Int || words[0] == '-' {
			return fmt.Errorf("%s is %s from %d to %d", f.Key, wanted, f.Least, f.Most)
		}
	}
	if len(numbers) == 1 {
		return decodeValue(numbers[0], into, f)
	}
	return decodeValue("["+strings.Join(numbers, ", ")+"]", into, f)
}

// readRecord takes "pearl chance 50" and "slay rat count 3": any value that stands for the record, and then keys and their values.
// A key that holds prose takes all that is left.
func (r wordReader) readRecord(words string, into reflect.Value) error {
	record := Shapes[into.Type()]
	f := record.Bare
	value := []string(nil)
	fields := strings.Fields(words)
	if f == nil {
		fields = record.keysFirst(words)
	}
	finish := func() error {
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
		next := record.ByKey[fold(word)]
		switch isProse := f != nil && into.FieldByIndex(f.Index).Type() == reflect.TypeFor[Prose](); {
		case f == nil && next == nil:
			return fmt.Errorf("there is no key %s there; %s", quote(word), new(Report).SuggestOneOf(fold(word), record.Keys))
		case f == nil:
			f = next
		case next != nil && !isProse && (len(value) > 0 || into.FieldByIndex(f.Index).Kind() == reflect.Bool):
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

// isWholeID reports whether all of some words spell an id, as "7 league boots" may.
func (r wordReader) isWholeID(kind Kind, words string) bool {
	key, err := r.find(kind, words)
	return err == nil && key.Name == worldfile.Slug(words)
}

// cutCount reads "3 rats".
func cutCount(words []string) (count string, name []string) {
	if len(words) > 1 && strings.Trim(words[0], "0123456789") == "" {
		return words[0], words[1:]
	}
	return "", words
}

func decodeValue(value string, into reflect.Value, f *Field) error {
	r := new(Report)
	at := Position{Report: r}
	if root, _ := Parse(at, f.Key+" = "+value+"\n"); len(root.Children) == 1 {
		(&decoder{file: at}).decode(root.Children[0], into, f)
	}
	for _, p := range append(r.Errors.Sorted(), r.Warnings.Sorted()...) {
		return errors.New(strings.TrimSuffix(p.Cause, " is ignored") + "; " + p.Fix)
	}
	return nil
}
