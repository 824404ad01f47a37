package link

import (
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/content/native/decode"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/worldfile"
)

// A kind says what an id names. Two definitions of different kinds may have the same id.
type kind int

const (
	roomKind kind = iota
	monsterKind
	itemKind
	shopKind
	questKind
	triggerKind
	kindCount
)

func (k kind) String() string {
	return [...]string{"room", "monster", "item", "shop", "quest", "trigger"}[k]
}

// An Area is a decoded file, and the ids that it defines.
type Area struct {
	format.AreaFile
	ID   string
	File decode.Position
	// IsComplete is false if part of the file could not be read. An id that seems to be missing may be in that part.
	IsComplete bool

	// ids maps each of the area's ids to its number in the Index.
	ids [kindCount]map[string]int
	// keys lists the area's ids in the order in which they were written.
	keys [kindCount][]string
}

func (a *Area) defines(k kind, key string) bool {
	_, isDefined := a.ids[k][key]
	return isDefined
}

// A definition records where an id was defined.
type definition struct {
	decode.Position
	// id has the form "area/id".
	id string
	// used is true once something brings the monster or item into the realm.
	used bool
}

// An Index numbers the ids of each kind in the order in which they were read, and finds the number of an id.
type Index struct {
	report    *decode.Report
	areas     []*Area
	areasByID map[string]*Area
	defined   [kindCount][]definition
	// byKey finds an id without its area. It is made only when the first unknown id needs a suggestion.
	byKey [kindCount]map[string]int
}

// NewIndex returns an empty Index that reports its problems to r.
func NewIndex(r *decode.Report) *Index { return &Index{report: r, areasByID: make(map[string]*Area)} }

// Add defines an area's ids, and reports whether the realm is still within its limits.
func (ids *Index) Add(a *Area) bool {
	definitions := len(a.Rooms) + len(a.Monsters) + len(a.Items) + len(a.Shops) + len(a.Quests) + len(a.Triggers)
	if a.IsComplete && a.Title == "" && definitions == 0 {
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
	define(ids, a, triggerKind, a.Triggers)
	for k := range kindCount {
		if len(ids.defined[k]) > format.MaxDefined {
			cause := fmt.Sprintf("the realm has over %d %ss", format.MaxDefined, k)
			ids.defined[k][format.MaxDefined].Fail(cause, "split it into several realms")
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

// find returns the number of the definition that a Ref in an area names, or -1. For an unknown id it reports an error
// and returns the definition that was probably meant, so that the mistake causes no further warnings.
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
		if k == itemKind {
			fix = "name an item of one of the area files, as area/id"
		}
	case in != from:
		fix = fmt.Sprintf("add [%s.%.64s] to %s", k, key, in.File.Path)
	}
	from.File.OnLine(ref.Line).Fail(fmt.Sprintf("there is no %s %s%s", k, worldfile.Quote(ref.ID), otherKind(in, key)), fix)
	return number
}

// otherKind returns a remark for a message, if the area has the id but for another kind of definition.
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

// guess returns the number of the definition that was probably meant, or -1. It tries a similar id in the area, and
// then the same id in any area.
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

// id returns the "area/id" of the definition that a Ref names, or "".
func (ids *Index) id(k kind, from *Area, ref format.Ref) string {
	if number := ids.find(k, from, ref); number >= 0 {
		return ids.defined[k][number].id
	}
	return ""
}

// use returns the same as id, and also records that the monster or item is brought into the realm.
func (ids *Index) use(k kind, from *Area, ref format.Ref) string {
	number := ids.find(k, from, ref)
	if number < 0 {
		return ""
	}
	ids.defined[k][number].used = true
	return ids.defined[k][number].id
}
