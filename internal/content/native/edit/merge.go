package edit

import (
	"reflect"
	"slices"

	"catacomb/internal/content/native/encode"
	"catacomb/internal/content/native/format"
)

// Merge applies to current the changes that lead from base to mine, key by key. It returns the keys that current has
// changed in a different way, and leaves those keys as they are.
func Merge(base, mine, current *Definition) (conflicts []string) {
	for _, f := range format.Shapes[current.value.Type()].Fields {
		was := base.value.FieldByIndex(f.Index)
		wanted := mine.value.FieldByIndex(f.Index)
		now := current.value.FieldByIndex(f.Index)
		if !format.IsTable(now) {
			switch {
			case encode.Value(was) == encode.Value(wanted), encode.Value(wanted) == encode.Value(now):
			case encode.Value(was) == encode.Value(now):
				now.Set(wanted)
			default:
				conflicts = append(conflicts, f.Key)
			}
			continue
		}
		for _, key := range mergeTables(was, wanted, now) {
			conflicts = append(conflicts, f.Key+"."+key)
		}
	}
	switch {
	case slices.Equal(base.comments, mine.comments), slices.Equal(mine.comments, current.comments):
	case slices.Equal(base.comments, current.comments):
		current.comments = mine.comments
	default:
		conflicts = append(conflicts, "comments")
	}
	return conflicts
}

// mergeTables merges a Table entry by entry, and returns the keys of the entries that conflict.
func mergeTables(was, wanted, now reflect.Value) (conflicts []string) {
	entry := func(table reflect.Value, key string) string {
		if i := indexOfKey(table, key); i >= 0 {
			return "=" + encode.Value(valueAt(table, i))
		}
		return ""
	}
	seen := make(map[string]bool)
	for _, table := range []reflect.Value{wanted, was} {
		for i := range table.Len() {
			key := table.Index(i).Field(0).String()
			switch at := indexOfKey(now, key); {
			case seen[key], entry(was, key) == entry(wanted, key), entry(wanted, key) == entry(now, key):
			case entry(was, key) != entry(now, key):
				conflicts = append(conflicts, key)
			case entry(wanted, key) == "":
				removeAt(now, at)
			case at < 0:
				appendZero(now).Set(table.Index(i))
			default:
				now.Index(at).Set(table.Index(i))
			}
			seen[key] = true
		}
	}
	return conflicts
}
