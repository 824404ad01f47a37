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
	"catacomb/internal/content/worldfile"
)

// tablesOf calls use with each of an area's tables of definitions.
func tablesOf(area *format.AreaFile, use func(native.Kind, reflect.Value)) {
	value := reflect.ValueOf(area).Elem()
	for _, f := range format.Shapes[value.Type()].Fields {
		if native.Kind(f.Key).IsValid() {
			use(native.Kind(f.Key), value.FieldByIndex(f.Index))
		}
	}
}

func definitionsOf(a *format.AreaFile, id string) (all []*Definition) {
	tablesOf(a, func(kind native.Kind, table reflect.Value) {
		for _, entry := range table.Seq2() {
			all = append(all, &Definition{Key: native.Key{Kind: kind, Area: id, Name: entry.Field(0).String()}, value: entry.Field(1)})
		}
	})
	return all
}

// headingOf returns the definition of the area itself, which is the keys above the file's first header.
func headingOf(a *format.AreaFile, id string) *Definition {
	heading := *a
	tablesOf(&heading, func(_ native.Kind, table reflect.Value) { table.SetZero() })
	return &Definition{Key: native.Key{Kind: native.AreaKind, Area: id}, value: reflect.ValueOf(&heading).Elem()}
}

// splitArea splits an area's file into parts, and gives each part the comments that belong to it.
func splitArea(a *format.AreaFile, id string, comments []comment) (parts []Part) {
	shares := commentsByDefinition(comments)
	for _, d := range append([]*Definition{headingOf(a, id)}, definitionsOf(a, id)...) {
		d.comments = shares[pathInFile(d.Key)]
		parts = append(parts, Part{d.Key, d.Body()})
	}
	return parts
}

// PartsOf splits a realm into one Part for each definition.
func PartsOf(s *native.Source) []Part {
	realm := &Definition{Key: native.TheRealm, value: reflect.ValueOf(&s.Realm).Elem()}
	parts := []Part{{native.TheRealm, realm.Body()}}
	for _, id := range sortedKeys(s.Areas) {
		parts = append(parts, splitArea(s.Areas[id], id, nil)...)
	}
	return parts
}

// addTo puts a definition in a source, and records the line on which the definition starts.
func addTo(s *native.Source, d *Definition, line int) {
	if d.Kind == native.RealmKind {
		s.Realm = *As[format.RealmFile](d)
		return
	}
	if s.Areas[d.Area] == nil {
		s.Areas[d.Area] = &format.AreaFile{Title: format.Phrase(format.TitleOf(d.Area))}
	}
	area := s.Areas[d.Area]
	if d.Kind == native.AreaKind {
		heading := As[format.AreaFile](d)
		tablesOf(heading, func(kind native.Kind, table reflect.Value) {
			table.Set(reflect.ValueOf(area).Elem().FieldByIndex(format.Shapes[native.AreaKind.Type()].ByKey[string(kind)].Index))
		})
		s.Areas[d.Area] = heading
		if heading.Title == "" {
			// The linker would skip an area that has neither a title nor a definition.
			heading.Title = area.Title
		}
	}
	tablesOf(area, func(kind native.Kind, table reflect.Value) {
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
	s := &native.Source{Areas: make(map[string]*format.AreaFile)}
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
		return withComments(string(encode.File(&source.Realm)), "", comments[native.TheRealm])
	}
	area := source.Areas[id]
	if area == nil {
		return ""
	}
	heading := headingOf(area, id)
	sections := []string{withComments(heading.keysAsTOML(), "", comments[heading.Key])}
	for _, d := range definitionsOf(area, id) {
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
	if id == format.RealmID {
		d.comments = readComments(source)
		return []Part{{native.TheRealm, d.Body()}}, nil
	}
	return splitArea(As[format.AreaFile](d), id, readComments(source)), nil
}

// FilesOf joins a draft's parts into files, with their comments. The last file is realm.toml.
func FilesOf(parts []Part) (files []native.File) {
	byArea := make(map[string][]Part)
	for _, part := range parts {
		byArea[part.Area] = append(byArea[part.Area], part)
	}
	for _, id := range sortedKeys(byArea) {
		if id != native.TheRealm.Area {
			files = append(files, native.NewAreaFile(id, JoinFile(id, byArea[id])))
		}
	}
	return append(files, native.NewRealmFile(JoinFile(format.RealmID, byArea[native.TheRealm.Area])))
}

func sortedKeys[T any](all map[string]T) []string { return slices.Sorted(maps.Keys(all)) }
