package content

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content/ruleset"
	"catacomb/internal/script/dg"
	"catacomb/internal/text"
)

const (
	// MaxTriggers is how many triggers one room, monster or item can have.
	MaxTriggers = 20
	// MaxTriggerNumber is the limit on a trigger's Number, and MaxTimer on an item's Timer.
	MaxTriggerNumber = 1_000_000_000
	MaxTimer         = 100_000
)

// A Trigger is a DG trigger of a realm.
type Trigger struct {
	dg.Trigger
	// Lacks lists what the script needs that this server does not have. A trigger that lacks anything never runs.
	Lacks []dg.Note
}

// NewTrigger checks a trigger against the rules that it will run under. It also returns the lines that will do nothing.
func NewTrigger(rules *ruleset.Ruleset, t dg.Trigger) (_ *Trigger, ignored []dg.Note) {
	lacks, ignored := t.Program.Check(t.Owner, func(name string) bool { return SpellCalled(rules, name) != nil })
	return &Trigger{t, lacks}, ignored
}

// Lacked lists in a phrase what the trigger lacks.
func (t *Trigger) Lacked() string {
	var all []string
	for _, note := range t.Lacks {
		all = append(all, fmt.Sprintf("%.50s (line %d)", note.What, note.Line))
	}
	return text.Clean(text.List(all, "and"))
}

// SpellCalled returns the skill that a trigger means by a name in lower case, or nil. Each word of the name may be cut short.
func SpellCalled(rules *ruleset.Ruleset, name string) *ruleset.Skill {
	typed := strings.Fields(name)
	if skill := rules.Skills.Get(strings.Join(typed, "_")); skill != nil || len(typed) == 0 {
		return skill
	}
	for _, skill := range rules.Skills.All {
		if !strings.HasPrefix(skill.ID, typed[0]) {
			continue
		}
		words := strings.Split(skill.ID, "_")
		if len(typed) <= len(words) && slices.EqualFunc(words[:len(typed)], typed, strings.HasPrefix) {
			return skill
		}
	}
	return nil
}

// Vnum returns the number by which triggers know something: the part of its ID after the area. It is -1 if that is no number.
func Vnum[ID ~string](id ID) int {
	digits := string(id[strings.LastIndexByte(string(id), '/')+1:])
	if digits == "" || digits[0] < '0' || digits[0] > '9' {
		return -1
	}
	vnum, err := strconv.ParseInt(digits, 10, 32)
	if err != nil {
		return -1
	}
	return int(vnum)
}

// A vnumIndex finds definitions by their Vnum. If two areas use the same one, the ID that sorts first has it.
type vnumIndex[ID ~string] map[int32]ID

func (index *vnumIndex[ID]) set(id ID, exists bool) {
	vnum := Vnum(id)
	if vnum < 0 {
		return
	}
	if *index == nil {
		*index = make(vnumIndex[ID])
	}
	switch old, isTaken := (*index)[int32(vnum)]; {
	case exists && (!isTaken || id < old):
		(*index)[int32(vnum)] = id
	case !exists && id == old:
		delete(*index, int32(vnum))
	}
}

func setAll[ID ~string, T any](index *vnumIndex[ID], changes map[ID]*T) {
	if *index == nil {
		*index = make(vnumIndex[ID], len(changes))
	}
	// A nil definition is a deletion. Those come first, so that a vnum that one frees can go to another ID in any order of the map.
	for _, exists := range [...]bool{false, true} {
		for id, definition := range changes {
			if exists == (definition != nil) {
				index.set(id, exists)
			}
		}
	}
}

// A triggerIndex has what only a realm with triggers needs.
type triggerIndex struct {
	rooms                     vnumIndex[RoomID]
	monsters, items, triggers vnumIndex[string]
	// roomsByArea may still list a room that has been deleted from a draft.
	roomsByArea map[string][]*Room
}

// IndexTriggers prepares a realm's triggers for play. The layout and its catalog must be complete.
func (l *Layout) IndexTriggers() {
	r := l.Realm
	if len(r.Triggers) == 0 {
		return
	}
	r.forTriggers.add(l.byID, r.Catalog.Monsters, r.Catalog.Items, r.Triggers)
	for i := range l.Rooms {
		r.forTriggers.addToArea(&l.Rooms[i])
	}
}

func (x *triggerIndex) add(rooms map[RoomID]*Room, monsters map[string]*MonsterKind, items map[string]*Item, triggers map[string]*Trigger) {
	setAll(&x.rooms, rooms)
	setAll(&x.monsters, monsters)
	setAll(&x.items, items)
	setAll(&x.triggers, triggers)
}

func (x *triggerIndex) addToArea(room *Room) {
	if x.roomsByArea == nil {
		x.roomsByArea = make(map[string][]*Room)
	}
	area, _, _ := strings.Cut(string(room.ID), "/")
	x.roomsByArea[area] = append(x.roomsByArea[area], room)
}

// RoomsOf returns the rooms of an area, in a realm that has triggers. In a draft, the list may have rooms that have been deleted.
func (r *Realm) RoomsOf(area string) []*Room { return r.forTriggers.roomsByArea[area] }

// RoomByVnum returns the room that triggers know by a number, or nil.
func (l *Layout) RoomByVnum(vnum int) *Room { return l.byID[l.Realm.forTriggers.rooms[int32(vnum)]] }

// MonsterByVnum returns the kind of monster that triggers know by a number, or nil.
func (r *Realm) MonsterByVnum(vnum int) *MonsterKind {
	return r.Catalog.Monsters[r.forTriggers.monsters[int32(vnum)]]
}

// ItemByVnum returns the item that triggers know by a number, or nil.
func (r *Realm) ItemByVnum(vnum int) *Item { return r.Catalog.Items[r.forTriggers.items[int32(vnum)]] }

// TriggerByVnum returns the trigger that has a number, or nil.
func (r *Realm) TriggerByVnum(vnum int) *Trigger {
	return r.Triggers[r.forTriggers.triggers[int32(vnum)]]
}
