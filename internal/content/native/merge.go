package native

import (
	"reflect"
	"slices"
)

// Merge makes in current the changes that lead from base to mine, key by key. It returns
// the keys that current has changed in some other way, and leaves those as they are.
func Merge(base, mine, current *Definition) (conflicts []string) {
	for _, f := range shapes[current.value.Type()].fields {
		was := base.value.FieldByIndex(f.index)
		wanted := mine.value.FieldByIndex(f.index)
		now := current.value.FieldByIndex(f.index)
		if !isTable(now) {
			switch {
			case written(was) == written(wanted), written(wanted) == written(now):
			case written(was) == written(now):
				now.Set(wanted)
			default:
				conflicts = append(conflicts, f.key)
			}
			continue
		}
		for _, key := range mergeTables(was, wanted, now) {
			conflicts = append(conflicts, f.key+"."+key)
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

func mergeTables(was, wanted, now reflect.Value) (conflicts []string) {
	entry := func(table reflect.Value, key string) string {
		if i := entryOf(table, key); i >= 0 {
			return "=" + written(valueAt(table, i))
		}
		return ""
	}
	seen := make(map[string]bool)
	for _, table := range []reflect.Value{wanted, was} {
		for i := range table.Len() {
			key := table.Index(i).Field(0).String()
			switch at := entryOf(now, key); {
			case seen[key], entry(was, key) == entry(wanted, key), entry(wanted, key) == entry(now, key):
			case entry(was, key) != entry(now, key):
				conflicts = append(conflicts, key)
			case entry(wanted, key) == "":
				cut(now, at)
			case at < 0:
				grow(now).Set(table.Index(i))
			default:
				now.Index(at).Set(table.Index(i))
			}
			seen[key] = true
		}
	}
	return conflicts
}

// written is a value as a file has it, by which two can be compared whatever lines they came from.
func written(v reflect.Value) string {
	if v.IsZero() || v.Kind() == reflect.Slice && v.Len() == 0 {
		return ""
	}
	return inline(reflect.Indirect(v), false)
}
