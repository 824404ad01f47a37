package native

import (
	"reflect"
	"strings"

	"catacomb/internal/content/native/format"
)

// A Kind is a sort of definition. The first two are what a file has above its headers.
type Kind string

// The kinds.
const (
	RealmKind   Kind = "realm"
	AreaKind    Kind = "area"
	RoomKind    Kind = "room"
	MonsterKind Kind = "monster"
	ItemKind    Kind = "item"
	ShopKind    Kind = "shop"
	QuestKind   Kind = "quest"
)

var kindTypes = map[Kind]reflect.Type{
	RealmKind: reflect.TypeFor[format.RealmFile](), AreaKind: reflect.TypeFor[format.AreaFile](), RoomKind: reflect.TypeFor[format.Room](),
	MonsterKind: reflect.TypeFor[format.Monster](), ItemKind: reflect.TypeFor[format.Item](), ShopKind: reflect.TypeFor[format.Shop](), QuestKind: reflect.TypeFor[format.Quest](),
}

// IsValid reports whether it is one of them.
func (k Kind) IsValid() bool { return kindTypes[k] != nil }

// Type returns the struct in package format that holds a definition of the kind.
func (k Kind) Type() reflect.Type { return kindTypes[k] }

// Indefinite returns "a room" or "an item".
func (k Kind) Indefinite() string {
	if k == ItemKind || k == AreaKind {
		return "an " + string(k)
	}
	return "a " + string(k)
}

// A Key names one definition of a realm.
type Key struct {
	Kind       Kind
	Area, Name string // as far as its kind has them
}

// TheRealm is the key of realm.toml.
var TheRealm = Key{Kind: RealmKind}

// ID is how content names it.
func (k Key) ID() string { return strings.Trim(k.Area+"/"+k.Name, "/") }

func (k Key) String() string { return strings.TrimSpace(string(k.Kind) + " " + k.ID()) }

// ParseKey undoes String.
func ParseKey(s string) Key {
	kind, id, _ := strings.Cut(s, " ")
	area, name, _ := strings.Cut(id, "/")
	return Key{Kind(kind), area, name}
}

// Target returns what a Ref in the definition names.
func (k Key) Target(kind Kind, ref format.Ref) Key {
	if area, name, isQualified := strings.Cut(ref.ID, "/"); isQualified {
		return Key{kind, area, name}
	}
	return Key{kind, k.Area, ref.ID}
}

// RefTo returns the shortest Ref by which the definition can name another.
func (k Key) RefTo(other Key) format.Ref { return areaUnlinker(k.Area).ref(other.ID()) }
