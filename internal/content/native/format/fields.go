package format

import (
	"fmt"
	"reflect"
	"strings"
)

// A Field describes one key of the format. It is made from the tags of a struct's field.
type Field struct {
	Key, Doc string
	// Index locates the field in its struct, for reflect.Value.FieldByIndex.
	Index    []int
	Required bool
	// Bare is true if a string that is written in place of the whole table is the value of this field.
	Bare bool
	// Plain is true for Prose that is shown as it is written, with no formulas.
	Plain bool
	// Least and Most are the range of a number.
	Least, Most int
	// MaxEntries is the most entries that a list or a Table may have.
	MaxEntries int

	defines bool
}

// HoldsDefinitions reports whether the field is a table of definitions, such as an area's rooms or the rules' skills.
func (f *Field) HoldsDefinitions() bool { return f.defines }

// A Shape lists the keys of one of the format's structs.
type Shape struct {
	Fields []*Field
	ByKey  map[string]*Field
	Keys   []string
	// Bare is the field that is tagged bare, or nil.
	Bare *Field
}

// HasMainKey reports whether one key says what the record is about, so that the others only add detail.
func (s *Shape) HasMainKey() bool { return s.Bare != nil && s.Bare.Required }

// Shapes has the Shape of every struct that is written as a table with fixed keys. Nothing may change it.
var Shapes = shapesOf(
	RealmFile{}, AreaFile{}, Room{}, Exit{}, Spawn{}, Placement{}, Monster{}, Shop{}, Item{}, Quest{}, Stage{}, Reward{}, Trigger{},
	Button{}, Rules{}, Language{}, Phrasing{}, Article{}, Money{}, Heroes{}, MonsterRules{}, MoveList{}, Fights{}, Advancement{}, Clock{},
	Sight{}, Practice{}, Gear{}, Board{},
	Value{}, Effect{}, Action{}, Skill{}, Calling{}, Outcome{},
)

func shapesOf(structs ...any) map[reflect.Type]*Shape {
	all := make(map[reflect.Type]*Shape)
	for _, value := range structs {
		s := &Shape{ByKey: make(map[string]*Field)}
		for _, tagged := range reflect.VisibleFields(reflect.TypeOf(value)) {
			if f := fieldOf(tagged); f.Key != "" {
				s.Fields = append(s.Fields, f)
				s.Keys = append(s.Keys, f.Key)
				s.ByKey[f.Key] = f
				s.ByKey[strings.ReplaceAll(f.Key, "_", "-")] = f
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
		Key: tag("toml"), Doc: tag("doc"), Index: tagged.Index, Plain: tag("plain") != "",
		Required: tag("jsonschema") == "required", Bare: tag("bare") != "", MaxEntries: MaxEntries, defines: tag("defines") != "",
	}
	// A tag that is absent leaves the default.
	_, _ = fmt.Sscan(tag("range"), &f.Least, &f.Most)
	_, _ = fmt.Sscan(tag("entries"), &f.MaxEntries)
	return f
}

// IsTable reports whether a value is a Table. Lists are slices too, but their types have no name.
func IsTable(v reflect.Value) bool { return v.Kind() == reflect.Slice && v.Type().Name() != "" }
