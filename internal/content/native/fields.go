package native

import (
	"fmt"
	"reflect"
	"strings"
)

// A field is one key of the format, as its tags describe it.
type field struct {
	key, doc       string
	index          []int
	required, bare bool
	least, most    int // of a number
	entries        int // the most in a list or a Table
}

// A shape is the keys of one of the format's structs.
type shape struct {
	fields []*field
	byKey  map[string]*field
	keys   []string
	bare   *field
}

// shapes has every struct of the format that is written as a table with fixed keys.
var shapes = shapesOf(RealmFile{}, AreaFile{}, Room{}, Exit{}, Spawn{}, Placement{}, Monster{}, Shop{}, Item{}, Effect{}, Quest{}, Stage{}, Reward{})

func shapesOf(structs ...any) map[reflect.Type]*shape {
	all := make(map[reflect.Type]*shape)
	for _, value := range structs {
		s := &shape{byKey: make(map[string]*field)}
		for _, tagged := range reflect.VisibleFields(reflect.TypeOf(value)) {
			if f := fieldOf(tagged); f.key != "" {
				s.fields = append(s.fields, f)
				s.keys = append(s.keys, f.key)
				s.byKey[f.key], s.byKey[strings.ReplaceAll(f.key, "_", "-")] = f, f
				if f.bare {
					s.bare = f
				}
			}
		}
		all[reflect.TypeOf(value)] = s
	}
	return all
}

func fieldOf(tagged reflect.StructField) *field {
	tag := tagged.Tag.Get
	f := &field{
		key: tag("toml"), doc: tag("doc"), index: tagged.Index,
		required: tag("jsonschema") == "required", bare: tag("bare") != "", entries: maxEntries,
	}
	// A tag that is absent leaves the default.
	_, _ = fmt.Sscan(tag("range"), &f.least, &f.most)
	_, _ = fmt.Sscan(tag("most"), &f.entries)
	return f
}
