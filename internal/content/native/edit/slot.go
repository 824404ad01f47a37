package edit

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/decode"
	"catacomb/internal/content/native/encode"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/worldfile"
)

// A Finder returns the key of the definition of a kind that a builder's words mean.
type Finder func(kind native.Kind, typed string) (native.Key, error)

// A Slot is one key of a definition, at any depth, whose value can be read and changed.
type Slot struct {
	// Path is the key as a file spells it, such as "exits.north.door".
	Path string

	owner native.Key
	value reflect.Value
	field *format.Field
	// kind is the kind of definition that any Refs in the value name.
	kind native.Kind
	// list is the list or Table that has the value at index. It is the zero Value if the slot is a field of a struct.
	list  reflect.Value
	index int
	// pointer is the slot of the pointer that was followed to reach this slot, or nil.
	pointer *Slot

	// isNew is true for an entry of a Table that was made on the way to this slot.
	isNew     bool
	isCleared bool
}

// Slot follows some words for as long as they name keys, and creates any key that is not there yet. It returns the
// slot that it reaches, and the words that are left.
func (d *Definition) Slot(words string) (slot *Slot, rest string, err error) {
	slot = &Slot{owner: d.Key, value: d.value}
	for rest = words; ; {
		key, after := cutKey(respell(format.Shapes[slot.value.Type()], rest))
		next := slot.step(key)
		if next == nil && slot.Path == "" {
			fix := new(decode.Report).SuggestOneOf(key, KeysOf(d.Kind))
			return nil, "", fmt.Errorf("%s has no key %s; %s", d.Kind.Indefinite(), worldfile.Quote(key), fix)
		}
		if next == nil {
			return slot, strings.TrimSpace(strings.TrimLeft(rest, " =:")), nil
		}
		slot = next
		rest = after
	}
}

// step returns the slot under one key of s, or nil if s can have no such key.
func (s *Slot) step(key string) *Slot {
	next := &Slot{Path: strings.TrimPrefix(s.Path+"."+key, "."), owner: s.owner, field: s.field, kind: s.kind, pointer: s.pointer}
	v := s.value
	t := v.Type()
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	number, err := strconv.Atoi(key)
	switch record := format.Shapes[t]; {
	case key == "":
		return nil
	case record != nil:
		next.field = record.ByKey[key]
		if next.field == nil || next.field.HoldsDefinitions() {
			return nil
		}
		if v.Kind() == reflect.Pointer {
			next.pointer = s
			if v.IsNil() {
				v.Set(reflect.New(t))
			}
			v = v.Elem()
		}
		next.value = v.FieldByIndex(next.field.Index)
		next.kind = refKind(t, next.field)
	case format.IsTable(v) && !strings.HasPrefix(key, "{"):
		if way := content.DirectionOf(key); way != nil && s.field.Key == "exits" {
			key = way.Name
			next.Path = s.Path + "." + way.Name
			// A file may have the exit under its short name, such as n.
			if indexOfKey(v, way.Short) >= 0 {
				key = way.Short
			}
		}
		next.list = v
		next.index = indexOfKey(v, key)
		if next.index < 0 {
			next.isNew = true
			next.index = v.Len()
			appendZero(v).Field(0).SetString(key)
		}
		next.value = valueAt(v, next.index)
	case v.Kind() == reflect.Slice && err == nil && number >= 1 && number <= v.Len() && format.Shapes[t.Elem()] != nil:
		next.list = v
		next.index = number - 1
		next.value = v.Index(next.index)
	default:
		return nil
	}
	return next
}

// IsText reports whether the slot holds prose or a script.
func (s *Slot) IsText() bool {
	return s.value.Type() == reflect.TypeFor[format.Prose]() || s.value.Type() == reflect.TypeFor[format.Script]()
}

// IsWords reports whether the slot holds a string of any type.
func (s *Slot) IsWords() bool { return s.value.Kind() == reflect.String }

// HasKeys reports whether the slot holds a table with fixed keys.
func (s *Slot) HasKeys() bool {
	t := s.value.Type()
	return format.Shapes[t] != nil || t.Kind() == reflect.Pointer && format.Shapes[t.Elem()] != nil
}

// IsMissingAmount reports whether the slot is in a table of amounts, such as an item's use, that did not have its word.
func (s *Slot) IsMissingAmount() bool {
	return s.isNew && s.value.Type() == reflect.TypeFor[format.Amount]()
}

// IsCleared reports whether Clear has been called. If the slot was in a list, its Path then names the next element.
func (s *Slot) IsCleared() bool { return s.isCleared }

// IsList reports whether the slot holds a list.
func (s *Slot) IsList() bool { return s.value.Kind() == reflect.Slice && !format.IsTable(s.value) }

// Typed returns the slot's value as a builder would type it for Set.
func (s *Slot) Typed() string { return typedText(s.value) }

// Clear removes the slot's value. It also removes a struct behind a pointer if that leaves the struct empty.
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

// Set gives the slot a value, from a builder's words or from TOML.
func (s *Slot) Set(words string, find Finder) error {
	value := reflect.New(s.value.Type()).Elem()
	if record := format.Shapes[value.Type()]; record != nil && record.Bare != nil && !strings.HasPrefix(words, "{") {
		// The other keys are kept, so that an exit keeps its door when it is led to another room.
		value.Set(s.value)
	}
	err := wordReader{s.owner, find}.read(words, value, s.field, s.kind)
	if err == nil {
		s.value.Set(value)
	}
	return err
}

// Add appends the values in some words to the slot's list.
func (s *Slot) Add(words string, find Finder) error {
	more := reflect.New(s.value.Type()).Elem()
	err := wordReader{s.owner, find}.read(words, more, s.field, s.kind)
	if err == nil {
		s.value.Set(reflect.AppendSlice(s.value, more))
	}
	return err
}

// Remove takes out the last element of the slot's list that names the same thing as some words.
func (s *Slot) Remove(words string, find Finder) error {
	unwanted := reflect.New(s.value.Type().Elem()).Elem()
	if err := (wordReader{s.owner, find}).read(words, unwanted, s.field, s.kind); err != nil {
		return err
	}
	subject := func(v reflect.Value) string {
		if record := format.Shapes[v.Type()]; record != nil && record.HasMainKey() {
			v = v.FieldByIndex(record.Bare.Index)
		}
		return strings.Replace(encode.Value(v), `"`+s.owner.Area+"/", `"`, 1)
	}
	for i := s.value.Len() - 1; i >= 0; i-- {
		if subject(s.value.Index(i)) == subject(unwanted) {
			removeAt(s.value, i)
			return nil
		}
	}
	return fmt.Errorf("%s does not have %s", s.Path, worldfile.Quote(words))
}
