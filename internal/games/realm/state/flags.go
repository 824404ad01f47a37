package state

import (
	"maps"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/script"
	"catacomb/internal/script/dg"
	"catacomb/internal/text"
)

// These limits are in bytes. A flag counts its name, its string and flagOverhead.
const (
	flagOverhead  = 16
	MaxHeroFlags  = 8 << 10
	MaxOwnerFlags = 2 << 10
	// MaxRealmFlags is the limit for all rooms, items and monsters together.
	MaxRealmFlags = 256 << 10
)

// A Flag is a named value that a script has set.
type Flag struct {
	Name string `json:"name"`
	// Type is "int" or "string". If it is empty the flag is a bool, and a Number of 1 means true.
	Type   string `json:"type,omitempty"`
	Number int    `json:"number,omitempty"`
	Text   string `json:"text,omitempty"`
}

// Flags are sorted by name. The list is never changed in place, so a record that is being saved can share it.
type Flags []Flag

func (all Flags) find(name string) (int, bool) {
	return slices.BinarySearchFunc(all, name, func(f Flag, name string) int { return strings.Compare(f.Name, name) })
}

// Get returns a flag's bool, int or string, or else a default.
func (all Flags) Get(name string, otherwise any) any {
	i, found := all.find(name)
	switch {
	case !found:
		return otherwise
	case all[i].Type == "int":
		return all[i].Number
	case all[i].Type == "string":
		return all[i].Text
	}
	return all[i].Number == 1
}

// IsSet reports whether a script would take a flag as true.
func (all Flags) IsSet(name string) bool {
	i, found := all.find(name)
	return found && (all[i].Number != 0 || all[i].Text != "")
}

// Has reports whether a flag has been given any value.
func (all Flags) Has(name string) bool {
	_, found := all.find(name)
	return found
}

// Number returns a flag as a formula reads it: its number, or else 1 if it is set.
func (all Flags) Number(name string) int {
	i, found := all.find(name)
	switch {
	case !found:
		return 0
	case all[i].Text != "":
		return 1
	}
	return all[i].Number
}

// With returns the flags with one set to a bool, an int or a string. Any other value removes it.
func (all Flags) With(name string, value any) Flags {
	name = strings.Clone(name) // A script's string may be a small part of a large one, which must not be kept alive.
	var set Flags
	switch value := value.(type) {
	case bool:
		set = Flags{{Name: name}}
		if value {
			set[0].Number = 1
		}
	case int:
		set = Flags{{Name: name, Type: "int", Number: value}}
	case string:
		set = Flags{{Name: name, Type: "string", Text: strings.Clone(text.Clean(value))}}
	}
	i, found := all.find(name)
	if found {
		return slices.Concat(all[:i], set, all[i+1:])
	}
	return slices.Concat(all[:i], set, all[i:])
}

// Size returns the bytes that the flags count for against a limit.
func (all Flags) Size() (bytes int) {
	for _, f := range all {
		bytes += flagOverhead + len(f.Name) + len(f.Text)
	}
	return bytes
}

// An Owner is the realm, a skill, a room, a kind of item or one monster: something that can have a script, flags and timers.
// It names its content by ID, because an edit can replace or remove that.
type Owner struct {
	Kind    content.ScriptOwner `json:"kind"`
	ID      string              `json:"id"`
	Monster *Monster            `json:"-"`
}

// RealmOwner is the Owner that is the realm itself.
var RealmOwner = Owner{Kind: content.ScriptedRealm}

// SkillOwner returns the Owner that is a skill.
func SkillOwner(id string) Owner { return Owner{Kind: content.ScriptedSkill, ID: id} }

// RoomOwner returns the Owner that is a room.
func RoomOwner(id content.RoomID) Owner { return Owner{Kind: content.ScriptedRoom, ID: string(id)} }

// ItemOwner returns the Owner that is a kind of item.
func ItemOwner(kind string) Owner { return Owner{Kind: content.ScriptedItem, ID: kind} }

// Owner returns the Owner that is this monster.
func (m *Monster) Owner() Owner { return Owner{content.ScriptedMonster, m.Kind, m} }

// String returns the owner's kind and ID. All monsters of one kind have the same string.
func (o Owner) String() string { return strings.TrimSuffix(string(o.Kind)+" "+o.ID, " ") }

// ScriptOf returns an owner's script, or nil if it has none or has been edited away.
func (s *State) ScriptOf(o Owner) *script.Program {
	switch o.Kind {
	case content.ScriptedRealm:
		return s.Layout.Realm.Program
	case content.ScriptedSkill:
		if skill := s.Catalog.Rules.Skills.Get(o.ID); skill != nil {
			return skill.Program
		}
	case content.ScriptedRoom:
		if room := s.Layout.Room(content.RoomID(o.ID)); room != nil {
			return room.Program
		}
	case content.ScriptedMonster:
		if kind := s.Catalog.Monsters[o.ID]; kind != nil {
			return kind.Program
		}
	case content.ScriptedItem:
		if item := s.Catalog.Items[o.ID]; item != nil {
			return item.Program
		}
	}
	return nil
}

// A FlagStore has the flags of rooms and of kinds of item. It keeps the flags of an owner that an edit has removed, in
// case the owner comes back.
type FlagStore struct {
	byOwner map[string]Flags
	// bytes is the size of all the realm's flags, including those of monsters.
	bytes   int
	changes *changeSet
}

// Bytes returns what all the realm's flags count for against MaxRealmFlags.
func (store *FlagStore) Bytes() int { return store.bytes }

// Of returns an owner's flags.
func (store *FlagStore) Of(o Owner) Flags {
	if o.Monster != nil {
		return o.Monster.Flags
	}
	return store.byOwner[o.String()]
}

func (store *FlagStore) clear() {
	for _, key := range slices.Sorted(maps.Keys(store.byOwner)) {
		store.bytes -= store.byOwner[key].Size()
		store.changes.add(flagsPrefix+key, nil)
	}
	clear(store.byOwner)
}

// SetFlags replaces an owner's flags. It does nothing for a monster that has gone.
func (s *State) SetFlags(o Owner, flags Flags) {
	store := &s.Flags
	if o.Monster != nil && o.Monster.IsGone() {
		return
	}
	store.bytes += flags.Size() - store.Of(o).Size()
	s.MarkStepChanged()
	switch key := o.String(); {
	case o.Monster != nil:
		o.Monster.Flags = flags
		s.MarkChanged(o.Monster.SpawnPoint.Home)
	case len(flags) == 0:
		delete(store.byOwner, key)
		s.changes.add(flagsPrefix+key, nil)
	default:
		store.byOwner[key] = flags
		s.changes.add(flagsPrefix+key, flags)
	}
}

// TriggersOf returns the IDs of the DG triggers of something that has a memory, given those that its kind was built with.
func TriggersOf(memory *dg.Memory, built []string) []string {
	if memory != nil && memory.HasOwnTriggers {
		return memory.Triggers
	}
	return built
}
