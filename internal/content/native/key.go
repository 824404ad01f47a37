package native

import (
	"reflect"
	"slices"
	"strings"

	"catacomb/internal/content/native/format"
)

// A Kind says what a definition defines, such as a room or a monster.
type Kind string

// These are the kinds of definition. RealmKind and AreaKind stand for the keys that a file has above its first header.
const (
	RealmKind   Kind = "realm"
	AreaKind    Kind = "area"
	RoomKind    Kind = "room"
	MonsterKind Kind = "monster"
	ItemKind    Kind = "item"
	ShopKind    Kind = "shop"
	QuestKind   Kind = "quest"
	TriggerKind Kind = "trigger"

	ValueKind    Kind = "value"
	EffectKind   Kind = "effect"
	ActionKind   Kind = "action"
	SkillKind    Kind = "skill"
	CallingKind  Kind = "calling"
	LanguageKind Kind = "language"
)

// RuleKinds lists the kinds of definition that make up a realm's rules, together with the realm's own keys.
var RuleKinds = []Kind{ValueKind, EffectKind, ActionKind, SkillKind, CallingKind, LanguageKind}

// IsRule reports whether k is one of RuleKinds. Such a definition is in no area.
func (k Kind) IsRule() bool { return slices.Contains(RuleKinds, k) }

var kindTypes = map[Kind]reflect.Type{
	RealmKind:   reflect.TypeFor[format.RealmFile](),
	AreaKind:    reflect.TypeFor[format.AreaFile](),
	RoomKind:    reflect.TypeFor[format.Room](),
	MonsterKind: reflect.TypeFor[format.Monster](),
	ItemKind:    reflect.TypeFor[format.Item](),
	ShopKind:    reflect.TypeFor[format.Shop](),
	QuestKind:   reflect.TypeFor[format.Quest](),
	TriggerKind: reflect.TypeFor[format.Trigger](),

	ValueKind:    reflect.TypeFor[format.Value](),
	EffectKind:   reflect.TypeFor[format.Effect](),
	ActionKind:   reflect.TypeFor[format.Action](),
	SkillKind:    reflect.TypeFor[format.Skill](),
	CallingKind:  reflect.TypeFor[format.Calling](),
	LanguageKind: reflect.TypeFor[format.Language](),
}

// IsValid reports whether k is one of the kinds of definition.
func (k Kind) IsValid() bool { return kindTypes[k] != nil }

// Type returns the struct in package format that holds a definition of the kind.
func (k Kind) Type() reflect.Type { return kindTypes[k] }

// Indefinite returns the kind with its indefinite article, such as "a room" or "an item".
func (k Kind) Indefinite() string {
	if k == ItemKind || k == AreaKind || k == EffectKind || k == ActionKind {
		return "an " + string(k)
	}
	return "a " + string(k)
}

// A Key names one definition of a realm.
type Key struct {
	Kind Kind
	// The key of an area has no Name, that of a rule has no Area, and that of the realm has neither an Area nor a Name.
	Area, Name string
}

// TheRealm is the key of realm.toml.
var TheRealm = Key{Kind: RealmKind}

// ID returns the id by which package content knows the definition, such as "town/hall".
func (k Key) ID() string { return strings.Trim(k.Area+"/"+k.Name, "/") }

// String returns the kind and the id, such as "room town/hall".
func (k Key) String() string { return strings.TrimSpace(string(k.Kind) + " " + k.ID()) }

// ParseKey reads a key in the form that String returns.
func ParseKey(s string) Key {
	kind, id, _ := strings.Cut(s, " ")
	if Kind(kind).IsRule() {
		return Key{Kind: Kind(kind), Name: id}
	}
	area, name, _ := strings.Cut(id, "/")
	return Key{Kind(kind), area, name}
}

// Target returns the key of the definition that a Ref names, when the Ref is written in the definition k.
func (k Key) Target(kind Kind, ref format.Ref) Key {
	if area, name, isQualified := strings.Cut(ref.ID, "/"); isQualified {
		return Key{kind, area, name}
	}
	return Key{kind, k.Area, ref.ID}
}

// RefTo returns the shortest Ref by which the definition k can name another definition.
func (k Key) RefTo(other Key) format.Ref { return areaUnlinker(k.Area).ref(other.ID()) }
