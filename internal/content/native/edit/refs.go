package edit

import (
	"reflect"

	"catacomb/internal/content"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/native/link"
	"catacomb/internal/script"
)

// refKinds gives the kind of definition that a key names, for each key whose value is a Ref or a list of them.
var refKinds = map[string]native.Kind{
	"start": native.RoomKind, "entrance": native.RoomKind, "to": native.RoomKind,
	"leads_to": native.RoomKind, "rooms": native.RoomKind, "visit": native.RoomKind, "move": native.RoomKind,
	"pet_shop": native.RoomKind, "clear": native.RoomKind,

	"monster": native.MonsterKind, "calls": native.MonsterKind, "keeper": native.MonsterKind,
	"giver": native.MonsterKind, "slay": native.MonsterKind, "talk": native.MonsterKind,
	"find": native.MonsterKind, "rescue": native.MonsterKind,

	"item": native.ItemKind, "key": native.ItemKind, "sells": native.ItemKind, "sells_once": native.ItemKind,
	"fetch": native.ItemKind, "deliver": native.ItemKind, "items": native.ItemKind, "kit": native.ItemKind,
	"gear": native.ItemKind, "uses": native.ItemKind, "give": native.ItemKind, "take": native.ItemKind,
	"get": native.ItemKind, "requires": native.ItemKind,

	"after": native.QuestKind, "next": native.QuestKind, "triggers": native.TriggerKind,
}

var refType = reflect.TypeFor[format.Ref]()

func refKind(record reflect.Type, f *format.Field) native.Kind {
	if record == reflect.TypeFor[format.Stage]() && f.Key == "to" {
		return native.MonsterKind
	}
	return refKinds[f.Key]
}

// isStockRef reports whether a definition that is in no area names an item that comes with the server.
func isStockRef(owner native.Key, kind native.Kind, id string) bool {
	return owner.Area == "" && kind == native.ItemKind && link.IsStockItem(id)
}

// Refs returns the key of the definition's area and of each definition that it names, without repeats.
func (d *Definition) Refs() (keys []native.Key) {
	seen := make(map[native.Key]bool)
	if d.Name != "" && !d.Kind.IsRule() {
		keys = append(keys, native.Key{Kind: native.AreaKind, Area: d.Area})
	}
	d.Keep(func(key native.Key) bool {
		if !seen[key] {
			seen[key] = true
			keys = append(keys, key)
		}
		return true
	})
	return keys
}

// Keep removes each Ref that is not wanted. An exit, a spawn or a placement is removed together with its main Ref.
func (d *Definition) Keep(isWanted func(native.Key) bool) {
	var keep func(v reflect.Value, kind native.Kind) bool
	keep = func(v reflect.Value, kind native.Kind) bool {
		switch s := format.Shapes[v.Type()]; {
		case v.Type() == refType:
			ref := v.Interface().(format.Ref)
			if ref.ID != "" && !isStockRef(d.Key, kind, ref.ID) && !isWanted(d.Target(kind, ref)) {
				v.SetZero()
				return false
			}
		case v.Kind() == reflect.Pointer && !v.IsNil():
			return keep(v.Elem(), kind)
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

// program compiles the definition's Starlark script. It returns nil if there is no script, or if the script has errors.
func (d *Definition) program() *script.Program {
	f := format.Shapes[d.value.Type()].ByKey["script"]
	if f == nil || d.Kind == native.TriggerKind || d.value.FieldByIndex(f.Index).Len() == 0 {
		return nil
	}
	p, _, _ := content.CompileScript(d.value.FieldByIndex(f.Index).String(), content.ScriptOwner(d.Kind))
	return p
}

// ScriptSize returns the size of the definition's compiled script, which counts against content.MaxScriptsSize.
func (d *Definition) ScriptSize() int {
	if p := d.program(); p != nil {
		return p.Size
	}
	return 0
}

// mentions returns the definitions that the script names. They need not exist, whereas the target of a Ref must.
func (d *Definition) mentions() (keys []native.Key) {
	if p := d.program(); p != nil {
		for _, m := range p.Mentions {
			if k, takesID := link.KindNamedBy(m.Callee); takesID {
				keys = append(keys, d.Target(native.Kind(k), format.Ref{ID: m.Argument}))
			}
		}
	}
	return keys
}
