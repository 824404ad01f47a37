package format

import (
	"fmt"
	"reflect"
	"strings"
)

// A Field is one key of the format, as its tags describe it.
type Field struct {
	Key, Doc       string
	Index          []int
	Required, Bare bool
	Least, Most    int // of a number
	MaxEntries     int // the most in a list or a Table
}

// A Shape is the keys of one of the format's structs.
type Shape struct {
	Fields []*Field
	ByKey  map[string]*Field
	Keys   []string
	Bare   *Field
}

// Shapes has every struct of the format that is written as a table with fixed keys.
var Shapes = shapesOf(RealmFile{}, AreaFile{}, Room{}, Exit{}, Spawn{}, Placement{}, Monster{}, Shop{}, Item{}, Effect{}, Quest{}, Stage{}, Reward{})

func shapesOf(structs ...any) map[reflect.Type]*Shape {
	all := make(map[reflect.Type]*Shape)
	for _, value := range structs {
		s := &Shape{ByKey: make(map[string]*Field)}
		for _, tagged := range reflect.VisibleFields(reflect.TypeOf(value)) {
			if f := fieldOf(tagged); f.Key != "" {
				s.Fields = append(s.Fields, f)
				s.Keys = append(s.Keys, f.Key)
				s.ByKey[f.Key], s.ByKey[strings.ReplaceAll(f.Key, "_", "-")] = f, f
				if f.Bare {
					s.Bare = f
				}
			}
		}
		all[reflect.TypeOf(value)] = s
	}
	return all
}

func fieldOf(tagged reflect.StructField) *Field {
	tag := tagged.Tag.Get
	f := &Field{
		Key: tag("toml"), Doc: tag("doc"), Index: tagged.Index,
		Required: tag("jsonschema") == "required", Bare: tag("bare") != "", MaxEntries: MaxEntries,
	}
	// A tag that is absent leaves the default.
	_, _ = fmt.Sscan(tag("range"), &f.Least, &f.Most)
	_, _ = fmt.Sscan(tag("most"), &f.MaxEntries)
	return f
}

func IsTable(v reflect.Value) bool { return v.Kind() == reflect.Slice && v.Type().Name() != "" }
