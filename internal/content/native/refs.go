package native

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/script"
)

// refKinds says what each key names, where that is another definition.
var refKinds = map[string]Kind{
	"start": RoomKind, "entrance": RoomKind, "to": RoomKind, "leads_to": RoomKind, "rooms": RoomKind, "visit": RoomKind,
	"monster": MonsterKind, "calls": MonsterKind, "keeper": MonsterKind, "giver": MonsterKind, "slay": MonsterKind, "talk": MonsterKind,
	"item": ItemKind, "key": ItemKind, "sells": ItemKind, "sells_once": ItemKind, "fetch": ItemKind, "deliver": ItemKind, "items": ItemKind, "kit": ItemKind,
	"after": QuestKind,
}

var refType = reflect.TypeFor[Ref]()

func refKind(record reflect.Type, f *Field) Kind {
	if record == reflect.TypeFor[Stage]() && f.Key == "to" {
		return MonsterKind
	}
	return refKinds[f.Key]
}

// Target returns what a Ref in the definition names.
func (k Key) Target(kind Kind, ref Ref) Key {
	if area, name, isQualified := strings.Cut(ref.ID, "/"); isQualified {
		return Key{kind, area, name}
	}
	return Key{kind, k.Area, ref.ID}
}

// RefTo returns the shortest Ref by which the definition can name another.
func (k Key) RefTo(other Key) Ref { return areaUnlinker(k.Area).ref(other.ID()) }

// Refs returns what the definition needs, its area too, each once.
func (d *Definition) Refs() (keys []Key) {
	seen := make(map[Key]bool)
	if d.Name != "" {
		keys = append(keys, Key{AreaKind, d.Area, ""})
	}
	d.Keep(func(key Key) bool {
		if !seen[key] {
			seen[key] = true
			keys = append(keys, key)
		}
		return true
	})
	return keys
}

// Keep takes out each Ref that is not wanted, and any exit or placement that is nothing without it.
func (d *Definition) Keep(isWanted func(Key) bool) {
	var keep func(v reflect.Value, kind Kind) bool
	keep = func(v reflect.Value, kind Kind) bool {
		switch s := Shapes[v.Type()]; {
		case v.Type() == refType:
			if ref := v.Interface().(Ref); ref.ID != "" && !isWanted(d.Target(kind, ref)) {
				v.SetZero()
				return false
			}
		case s != nil:
			for _, f := range s.Fields {
				if !keep(v.FieldByIndex(f.Index), refKind(v.Type(), f)) && f.Bare {
					return false
				}
			}
		case v.Kind() == reflect.Slice:
			for i := v.Len() - 1; i >= 0; i-- {
				if !keep(valueAt(v, i), kind) {
					removeAt(v, i)
				}
			}
		}
		return true
	}
	keep(d.value, "")
}

// valueAt returns an element of a list, or the value of a Table's entry.
func valueAt(list reflect.Value, i int) reflect.Value {
	if IsTable(list) {
		return list.Index(i).Field(1)
	}
	return list.Index(i)
}

func removeAt(list reflect.Value, i int) {
	list.Set(reflect.AppendSlice(list.Slice(0, i), list.Slice(i+1, list.Len())))
}

// indexOfKey returns the place of a key in a Table, or -1.
func indexOfKey(table reflect.Value, key string) int {
	for i := range table.Len() {
		if table.Index(i).Field(0).String() == key {
			return i
		}
	}
	return -1
}

func sortedKeys[T any](all map[string]T) []string { return slices.Sorted(maps.Keys(all)) }

// program compiles the definition's script. It is nil if there is none, or it has errors.
func (d *Definition) program() *script.Program {
	f := Shapes[d.value.Type()].ByKey["script"]
	if f == nil || d.value.FieldByIndex(f.Index).Len() == 0 {
		return nil
	}
	p, _, _ := content.CompileScript(d.value.FieldByIndex(f.Index).String(), content.ScriptOwner(d.Kind))
	return p
}

// ScriptSize returns what the definition counts for against content.MaxScriptsSize.
func (d *Definition) ScriptSize() int {
	if p := d.program(); p != nil {
		return p.Size
	}
	return 0
}

// mentions returns what its script names. Unlike a Ref's, they need not exist.
func (d *Definition) mentions() (keys []Key) {
	if p := d.program(); p != nil {
		for _, m := range p.Mentions {
			if k, takesID := kindsByCallee[m.Callee]; takesID {
				keys = append(keys, d.Target(Kind(k.String()), Ref{ID: m.Argument}))
			}
		}
	}
	return keys
}
