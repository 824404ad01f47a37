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

// A Finder returns the definition of some kind that a builder's words mean.
type Finder func(kind native.Kind, typed string) (native.Key, error)

// A Slot is one key of a definition, at any depth.
type Slot struct {
	Path string // as the files spell it: "exits.north.door"

	owner   native.Key
	value   reflect.Value
	field   *format.Field
	kind    native.Kind   // that its Refs name
	list    reflect.Value // that it is an element of, if it is
	index   int
	pointer *Slot // the pointer that was followed to it, if any

	isCleared bool
}

// Slot follows a path as far as the words go on naming keys, making any that is not there. It returns the words that are left.
func (d *Definition) Slot(words string) (slot *Slot, rest string, err error) {
	slot = &Slot{owner: d.Key, value: d.value}
	for rest = words; ; {
		key, after := cutKey(respell(format.Shapes[slot.value.Type()], rest))
		next := slot.step(key)
		if next == nil && slot.Path == "" {
			return nil, "", fmt.Errorf("%s has no key %s; %s", d.Kind.Indefinite(), worldfile.Quote(key), new(decode.Report).SuggestOneOf(key, KeysOf(d.Kind)))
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
	switch record := format.Shapes[t]; {
	case key == "":
		return nil
	case record != nil:
		next.field = record.ByKey[key]
		if next.field == nil || next.field.MaxEntries > format.MaxEntries {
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
	case format.IsTable(v) && !strings.HasPrefix(key, "{"):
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
	case v.Kind() == reflect.Slice && err == nil && number >= 1 && number <= v.Len() && format.Shapes[t.Elem()] != nil:
		next.list, next.index, next.value = v, number-1, v.Index(number-1)
	default:
		return nil
	}
	return next
}

// IsText reports whether the slot holds prose or a script.
func (s *Slot) IsText() bool {
	return s.value.Type() == reflect.TypeFor[format.Prose]() || s.value.Type() == reflect.TypeFor[format.Script]()
}

// IsWords reports whether it holds text of any length.
func (s *Slot) IsWords() bool { return s.value.Kind() == reflect.String }

// HasKeys reports whether it holds keys of its own.
func (s *Slot) HasKeys() bool {
	t := s.value.Type()
	return format.Shapes[t] != nil || t.Kind() == reflect.Pointer && format.Shapes[t.Elem()] != nil
}

// IsCleared reports whether Clear has been called. In a list, its path then names the next element.
func (s *Slot) IsCleared() bool { return s.isCleared }

// IsList reports whether things can be added to it.
func (s *Slot) IsList() bool { return s.value.Kind() == reflect.Slice && !format.IsTable(s.value) }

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
	if record := format.Shapes[value.Type()]; record != nil && record.Bare != nil && !strings.HasPrefix(words, "{") {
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
		if record := format.Shapes[v.Type()]; record != nil && record.Bare != nil {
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
