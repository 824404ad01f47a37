package edit

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"catacomb/internal/content/native"
	"catacomb/internal/content/native/decode"
	"catacomb/internal/content/native/encode"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/native/rules"
	"catacomb/internal/content/worldfile"
)

// tablesOf calls use with each table of definitions in an area's file or in realm.toml.
func tablesOf(file reflect.Value, use func(native.Kind, reflect.Value)) {
	for _, f := range format.Shapes[file.Type()].Fields {
		if f.HoldsDefinitions() {
			use(native.Kind(f.Key), file.FieldByIndex(f.Index))
		}
	}
}

// fileOf returns a whole file as the definition of its area, or of the realm.
func fileOf(s *native.Source, area string) *Definition {
	if area == native.TheRealm.Area {
		return &Definition{Key: native.TheRealm, value: reflect.ValueOf(&s.Realm).Elem()}
	}
	return &Definition{Key: native.Key{Kind: native.AreaKind, Area: area}, value: reflect.ValueOf(s.Areas[area]).Elem()}
}

func definitionsOf(file *Definition) (all []*Definition) {
	tablesOf(file.value, func(kind native.Kind, table reflect.Value) {
		for _, entry := range table.Seq2() {
			key := native.Key{Kind: kind, Area: file.Area, Name: entry.Field(0).String()}
			all = append(all, &Definition{Key: key, value: entry.Field(1)})
		}
	})
	return all
}

// headingOf returns the keys of a file that are in none of its definitions.
func headingOf(file *Definition) *Definition {
	heading := NewDefinition(file.Key)
	heading.value.Set(file.value)
	tablesOf(heading.value, func(_ native.Kind, table reflect.Value) { table.SetZero() })
	return heading
}

// splitFile splits a file into parts, and gives each part the comments that belong to it.
func splitFile(file *Definition, comments []comment) (parts []Part) {
	shares := commentsByDefinition(comments)
	for _, d := range append([]*Definition{headingOf(file)}, definitionsOf(file)...) {
		d.comments = shares[pathInFile(d.Key)]
		parts = append(parts, Part{d.Key, d.Body()})
	}
	return parts
}

// PartsOf splits a realm into one Part for each definition.
func PartsOf(s *native.Source) []Part {
	parts := splitFile(fileOf(s, native.TheRealm.Area), nil)
	for _, code := range sortedKeys(s.Languages) {
		language := &Definition{Key: native.Key{Kind: native.LanguageKind, Name: code}, value: reflect.ValueOf(s.Languages[code]).Elem()}
		parts = append(parts, Part{language.Key, language.Body()})
	}
	for _, id := range sortedKeys(s.Areas) {
		parts = append(parts, splitFile(fileOf(s, id), nil)...)
	}
	return parts
}

func newSource() *native.Source {
	return &native.Source{Areas: make(map[string]*format.AreaFile), Languages: make(map[string]*format.Language)}
}

// addTo puts a definition in a source, and records the line on which the definition starts.
func addTo(s *native.Source, d *Definition, line int) {
	if d.Kind == native.LanguageKind {
		s.Languages[d.Name] = As[format.Language](d)
		return
	}
	if d.Area != native.TheRealm.Area && s.Areas[d.Area] == nil {
		s.Areas[d.Area] = &format.AreaFile{Title: format.Phrase(format.TitleOf(d.Area))}
	}
	file := fileOf(s, d.Area)
	if d.Key == file.Key {
		tablesOf(d.value, func(kind native.Kind, table reflect.Value) {
			table.Set(file.value.FieldByIndex(format.Shapes[d.value.Type()].ByKey[string(kind)].Index))
		})
		file.value.Set(d.value)
	}
	if d.Kind == native.AreaKind && s.Areas[d.Area].Title == "" {
		// The linker would skip an area that has neither a title nor a definition.
		s.Areas[d.Area].Title = format.Phrase(format.TitleOf(d.Area))
	}
	tablesOf(file.value, func(kind native.Kind, table reflect.Value) {
		if kind == d.Kind {
			entry := appendZero(table)
			entry.Addr().Interface().(format.LineSetter).SetLine(line)
			entry.Field(0).SetString(d.Name)
			entry.Field(1).Set(d.value)
		}
	})
}

// assemble joins parts that are known to be valid into a source.
func assemble(parts []Part) *native.Source {
	s := newSource()
	for _, part := range parts {
		addTo(s, readDefinition(decode.Position{Report: new(decode.Report)}, part), 0)
	}
	return s
}

// JoinFile joins the parts of one file into its text, in the standard layout and with their comments.
func JoinFile(id string, parts []Part) string {
	comments := make(map[native.Key][]comment)
	for _, part := range parts {
		comments[part.Key] = readComments(part.Body)
	}
	source := assemble(parts)
	if id == format.RealmID {
		id = native.TheRealm.Area
	} else if source.Areas[id] == nil {
		return ""
	}
	file := fileOf(source, id)
	heading := headingOf(file)
	sections := []string{withComments(heading.keysAsTOML(), "", comments[heading.Key])}
	for _, d := range definitionsOf(file) {
		section := encode.Definition(string(d.Kind), d.Name, d.value)
		sections = append(sections, withComments(section, pathInFile(d.Key), comments[d.Key]))
	}
	return strings.Join(sections, "\n")
}

// ParseFile splits realm.toml or an area's file into parts. It treats warnings as errors, because a key that is
// ignored would be lost.
func ParseFile(id, source string) ([]Part, error) {
	r := new(decode.Report)
	file := decode.Position{Report: r, Path: id + ".toml"}
	source, err := worldfile.Decode(file.Path, source, &r.Warnings)
	if err != nil {
		return nil, err
	}
	root, _ := decode.Parse(file, source)
	if quests := root.Child("quest"); quests != nil {
		for _, quest := range quests.Children {
			quest.IsIncomplete = true
		}
	}
	d := NewDefinition(native.Key{Kind: native.AreaKind, Area: id})
	if id == format.RealmID {
		d = NewDefinition(native.TheRealm)
	}
	decode.Record(file, root, d.value)
	for _, warning := range r.Warnings.Sorted() {
		file.OnLine(warning.Line).Fail(strings.TrimSuffix(warning.Cause, " is ignored"), warning.Fix)
	}
	r.Warnings = worldfile.Problems{}
	if err := r.Err(); err != nil {
		return nil, err
	}
	return splitFile(d, readComments(source)), nil
}

// FilesOf joins a draft's parts into files, with their comments. The last file is realm.toml.
func FilesOf(parts []Part) (files []native.File) {
	byArea := make(map[string][]Part)
	for _, part := range parts {
		if part.Kind == native.LanguageKind {
			files = append(files, native.NewLanguageFile(part.Name, part.Body))
		} else {
			byArea[part.Area] = append(byArea[part.Area], part)
		}
	}
	for _, id := range sortedKeys(byArea) {
		if id != native.TheRealm.Area {
			files = append(files, native.NewAreaFile(id, JoinFile(id, byArea[id])))
		}
	}
	return append(files, native.NewRealmFile(JoinFile(format.RealmID, byArea[native.TheRealm.Area])))
}

func sortedKeys[T any](all map[string]T) []string { return slices.Sorted(maps.Keys(all)) }

// Inherited returns a rule as the default rules define it, or nil.
func Inherited(key native.Key) *Definition {
	source := &native.Source{Realm: format.RealmFile{Rules: *rules.DefaultAsWritten()}}
	for _, d := range definitionsOf(fileOf(source, native.TheRealm.Area)) {
		if d.Key == key {
			return d
		}
	}
	return nil
}
