package link

import (
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/content/native/decode"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/worldfile"
)

// A kind is what an id names. Each has ids of its own.
type kind int

const (
	roomKind kind = iota
	monsterKind
	itemKind
	shopKind
	questKind
	kindCount
)

func (k kind) String() string { return [...]string{"room", "monster", "item", "shop", "quest"}[k] }

// An Area is a decoded file, and the ids in it.
type Area struct {
	format.AreaFile
	ID         string
	File       decode.Position
	IsComplete bool // if not, an id that seems to be missing may be in the part that was unread
	ids        [kindCount]map[string]int
	keys       [kindCount][]string
}

// A definition is where an id was given its meaning.
type definition struct {
	decode.Position
	id   string // "area/id"
	used bool
}

// An Index numbers the ids of each kind in the order read, and finds them again.
type Index struct {
	report    *decode.Report
	areas     []*Area
	areasByID map[string]*Area
	defined   [kindCount][]definition
	byKey     [kindCount]map[string]int // across areas; made at the first mistake
}

func NewIndex(r *decode.Report) *Index { return &Index{report: r, areasByID: make(map[string]*Area)} }

// Add reports whether the realm is still within its limits.
func (ids *Index) Add(a *Area) bool {
	if a.IsComplete && a.Title == "" && len(a.Rooms)+len(a.Monsters)+len(a.Items)+len(a.Shops)+len(a.Quests) == 0 {
		a.File.Warn("skipped this file, which has no room, monster, item or quest", "add one, such as [room.hall], or move the file away")
		return true
	}
	ids.areas = append(ids.areas, a)
	ids.areasByID[a.ID] = a
	define(ids, a, roomKind, a.Rooms)
	define(ids, a, monsterKind, a.Monsters)
	define(ids, a, itemKind, a.Items)
	define(ids, a, shopKind, a.Shops)
	define(ids, a, questKind, a.Quests)
	for k := range kindCount {
		if len(ids.defined[k]) > format.MaxDefined {
			ids.defined[k][format.MaxDefined].Fail(fmt.Sprintf("the realm has over %d %ss", format.MaxDefined, k), "split it into several realms")
			return false
		}
	}
	return true
}

func define[T any](ids *Index, a *Area, k kind, table format.Table[T]) {
	a.ids[k] = make(map[string]int, len(table))
	a.keys[k] = make([]string, len(table))
	for i := range table {
		key := table[i].Key
		at := a.File.OnLine(table[i].Line)
		if !format.IsID(key) {
			at.Fail(worldfile.Quote(key)+" cannot be an id", fmt.Sprintf("use up to %d letters, digits and hyphens", worldfile.MaxID))
		}
		a.ids[k][key] = len(ids.defined[k])
		a.keys[k][i] = key
		ids.defined[k] = append(ids.defined[k], definition{Position: at, id: a.ID + "/" + key})
	}
}

// find returns the number of what a Ref in an area names, or -1. An unknown id is
// an error, but yields what was likely meant, so that no warnings follow from it.
func (ids *Index) find(k kind, from *Area, ref format.Ref) int {
	if ref.ID == "" {
		return -1
	}
	in := from
	key := ref.ID
	if areaID, id, qualified := strings.Cut(ref.ID, "/"); qualified {
		in = ids.areasByID[areaID]
		key = id
	}
	if in != nil {
		if number, found := in.ids[k][key]; found {
			return number
		}
		if !in.IsComplete {
			return -1
		}
	}
	near := in
	if areaID, _, qualified := strings.Cut(ref.ID, "/"); qualified && in == nil {
		near = ids.areasByID[ids.report.Nearest(areaID, ids.areaIDs)]
	}
	number := ids.guess(k, near, key)
	fix := fmt.Sprintf("add [%s.%.64s], or name one in another area as area/id", k, key)
	switch {
	case number >= 0:
		fix = decode.DidYouMean(strings.TrimPrefix(ids.defined[k][number].id, from.ID+"/"))
	case in == nil:
		fix = "the part before / must be the name of an area's file"
	case from.ID == format.RealmID:
		fix = "name a room of one of the area files, as area/id"
	case in != from:
		fix = fmt.Sprintf("add [%s.%.64s] to %s", k, key, in.File.Path)
	}
	from.File.OnLine(ref.Line).Fail(fmt.Sprintf("there is no %s %s%s", k, worldfile.Quote(ref.ID), otherKind(in, key)), fix)
	return number
}

func otherKind(in *Area, key string) string {
	for k := kind(0); k < kindCount && in != nil; k++ {
		if _, found := in.ids[k][key]; found {
			return fmt.Sprintf(" (that is among the %ss)", k)
		}
	}
	return ""
}

func (ids *Index) areaIDs(yield func(string) bool) {
	for _, a := range ids.areas {
		if !yield(a.ID) {
			return
		}
	}
}

// guess tries the same or a similar id in the area, and then the same id in any other.
func (ids *Index) guess(k kind, in *Area, key string) int {
	if in != nil {
		if meant := ids.report.Nearest(key, slices.Values(in.keys[k])); meant != "" {
			return in.ids[k][meant]
		}
	}
	if ids.byKey[k] == nil {
		ids.byKey[k] = make(map[string]int)
		for number, def := range slices.Backward(ids.defined[k]) {
			_, id, _ := strings.Cut(def.id, "/")
			ids.byKey[k][id] = number
		}
	}
	if number, found := ids.byKey[k][key]; found {
		return number
	}
	return -1
}

// id is find for a caller that wants "area/id", or "".
func (ids *Index) id(k kind, from *Area, ref format.Ref) string {
	if number := ids.find(k, from, ref); number >= 0 {
		return ids.defined[k][number].id
	}
	return ""
}

// use is id, for a Ref that brings a monster or an item into the realm.
func (ids *Index) use(k kind, from *Area, ref format.Ref) string {
	number := ids.find(k, from, ref)
	if number < 0 {
		return ""
	}
	ids.defined[k][number].used = true
	return ids.defined[k][number].id
}
