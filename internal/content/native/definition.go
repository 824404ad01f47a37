package native

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"catacomb/internal/content/worldfile"
)

// A Kind is a sort of definition. The first two are what a file has above its headers.
type Kind string

// The kinds.
const (
	RealmKind   Kind = "realm"
	AreaKind    Kind = "area"
	RoomKind    Kind = "room"
	MonsterKind Kind = "monster"
	ItemKind    Kind = "item"
	ShopKind    Kind = "shop"
	QuestKind   Kind = "quest"
)

var kindTypes = map[Kind]reflect.Type{
	RealmKind: reflect.TypeFor[RealmFile](), AreaKind: reflect.TypeFor[AreaFile](), RoomKind: reflect.TypeFor[Room](),
	MonsterKind: reflect.TypeFor[Monster](), ItemKind: reflect.TypeFor[Item](), ShopKind: reflect.TypeFor[Shop](), QuestKind: reflect.TypeFor[Quest](),
}

// IsValid reports whether it is one of them.
func (k Kind) IsValid() bool { return kindTypes[k] != nil }

// A Key names one definition of a realm.
type Key struct {
	Kind       Kind
	Area, Name string // as far as its kind has them
}

// TheRealm is the key of realm.toml.
var TheRealm = Key{Kind: RealmKind}

// ID is how content names it.
func (k Key) ID() string { return strings.Trim(k.Area+"/"+k.Name, "/") }

func (k Key) String() string { return strings.TrimSpace(string(k.Kind) + " " + k.ID()) }

// ParseKey undoes String.
func ParseKey(s string) Key {
	kind, id, _ := strings.Cut(s, " ")
	area, name, _ := strings.Cut(id, "/")
	return Key{Kind(kind), area, name}
}

// A Part is a definition as a draft keeps it. An empty body is one that is not there.
type Part struct {
	Key
	Body string
}

// A Definition is one room, monster or the like, apart from its file, to be edited.
type Definition struct {
	Key
	value    reflect.Value
	comments []comment
}

// NewDefinition returns one that has no key set.
func NewDefinition(key Key) *Definition {
	return &Definition{Key: key, value: reflect.New(kindTypes[key.Kind]).Elem()}
}

// As returns a definition's keys, in the type of its kind.
func As[T any](d *Definition) *T { return d.value.Addr().Interface().(*T) }

// ParseDefinition reads a body, and takes any problem as an error. A quest may be unfinished.
func ParseDefinition(key Key, body string) (*Definition, error) {
	r := new(Report)
	d := readDefinition(Position{Report: r}, Part{key, body})
	var problems []error
	for _, p := range append(r.Errors.Sorted(), r.Warnings.Sorted()...) {
		problems = append(problems, Problem{Key: key, Line: p.Line, Cause: strings.TrimSuffix(p.Cause, " is ignored"), Fix: p.Fix})
	}
	if problems == nil {
		d.comments = readComments(body)
	}
	return d, errors.Join(problems...)
}

// readDefinition numbers lines from after that of the position.
func readDefinition(at Position, part Part) *Definition {
	d := NewDefinition(part.Key)
	root, _ := Parse(at, part.Body)
	root.Key = string(part.Kind)
	root.IsIncomplete = root.IsIncomplete || part.Kind == QuestKind
	root.shift(at.Line)
	(&decoder{file: at}).record(root, d.value)
	if area, isArea := d.value.Addr().Interface().(*AreaFile); isArea && len(area.definitions("")) > 0 {
		at.OnLine(at.Line+1).Fail("an area's own keys cannot define a room or a thing", "create it by itself")
	}
	return d
}

func (n *Node) shift(lines int) {
	n.Line += lines
	for _, child := range n.Children {
		child.shift(lines)
	}
}

// nothingIsSet is the body of a definition that has no key, since an empty body is that of one which is not there.
const nothingIsSet = "# Nothing is set."

// Body returns the TOML that ParseDefinition reads. It is never empty.
func (d *Definition) Body() string {
	return cmp.Or(withComments(d.keysAsTOML(), "", d.comments), nothingIsSet+"\n")
}

// IsEmpty reports whether no key is set.
func (d *Definition) IsEmpty() bool { return d.keysAsTOML() == "" }

func (d *Definition) keysAsTOML() string {
	var w writer
	w.body("", d.value)
	return strings.TrimLeft(w.String(), "\n")
}

// Title returns its name or title, if it has one.
func (d *Definition) Title() string {
	for _, key := range []string{"name", "title"} {
		if f := Shapes[d.value.Type()].ByKey[key]; f != nil {
			return d.value.FieldByIndex(f.Index).String()
		}
	}
	return ""
}

// A Problem is one with a definition. Its line is in the body.
type Problem struct {
	Key
	Line       int
	Cause, Fix string
	IsWarning  bool

	// IsSetAside marks an error in a quest, which is only a warning because the draft can be played without that quest.
	IsSetAside bool
}

func (p Problem) Error() string { return fmt.Sprintf("%s; %s", p.Cause, p.Fix) }

// tablesOf calls use with each of an area's tables of definitions.
func tablesOf(area *AreaFile, use func(Kind, reflect.Value)) {
	value := reflect.ValueOf(area).Elem()
	for _, f := range Shapes[value.Type()].Fields {
		if Kind(f.Key).IsValid() {
			use(Kind(f.Key), value.FieldByIndex(f.Index))
		}
	}
}

func (a *AreaFile) definitions(id string) (all []*Definition) {
	tablesOf(a, func(kind Kind, table reflect.Value) {
		for _, entry := range table.Seq2() {
			all = append(all, &Definition{Key: Key{kind, id, entry.Field(0).String()}, value: entry.Field(1)})
		}
	})
	return all
}

// heading returns what the file has above its headers.
func (a *AreaFile) heading(id string) *Definition {
	heading := *a
	tablesOf(&heading, func(_ Kind, table reflect.Value) { table.SetZero() })
	return &Definition{Key: Key{AreaKind, id, ""}, value: reflect.ValueOf(&heading).Elem()}
}

// parts takes an area's file apart, and gives each definition its share of the file's comments.
func (a *AreaFile) parts(id string, comments []comment) (parts []Part) {
	shares := commentsByDefinition(comments)
	for _, d := range append([]*Definition{a.heading(id)}, a.definitions(id)...) {
		d.comments = shares[d.pathInFile()]
		parts = append(parts, Part{d.Key, d.Body()})
	}
	return parts
}

// Parts takes a realm apart.
func (s *Source) Parts() []Part {
	parts := []Part{{TheRealm, (&Definition{Key: TheRealm, value: reflect.ValueOf(&s.Realm).Elem()}).Body()}}
	for _, id := range sortedKeys(s.Areas) {
		parts = append(parts, s.Areas[id].parts(id, nil)...)
	}
	return parts
}

// add puts a definition in a source, and says on which line it was read.
func (s *Source) add(d *Definition, line int) {
	if d.Kind == RealmKind {
		s.Realm = *As[RealmFile](d)
		return
	}
	if s.Areas[d.Area] == nil {
		s.Areas[d.Area] = &AreaFile{Title: Phrase(TitleOf(d.Area))}
	}
	area := s.Areas[d.Area]
	if d.Kind == AreaKind {
		heading := As[AreaFile](d)
		tablesOf(heading, func(kind Kind, table reflect.Value) {
			table.Set(reflect.ValueOf(area).Elem().FieldByIndex(Shapes[kindTypes[AreaKind]].ByKey[string(kind)].Index))
		})
		s.Areas[d.Area] = heading
		if heading.Title == "" {
			heading.Title = area.Title // or an empty area would be skipped
		}
	}
	tablesOf(area, func(kind Kind, table reflect.Value) {
		if kind == d.Kind {
			entry := appendZero(table)
			entry.Addr().Interface().(LineSetter).setLine(line)
			entry.Field(0).SetString(d.Name)
			entry.Field(1).Set(d.value)
		}
	})
}

// appendZero adds an element to a list or a Table, and returns it.
func appendZero(list reflect.Value) reflect.Value {
	list.Set(reflect.Append(list, reflect.Zero(list.Type().Elem())))
	return list.Index(list.Len() - 1)
}

// assemble puts together parts that have been read before.
func assemble(parts []Part) *Source {
	s := &Source{Areas: make(map[string]*AreaFile)}
	for _, part := range parts {
		s.add(readDefinition(Position{Report: new(Report)}, part), 0)
	}
	return s
}

// JoinFile undoes ParseFile, for the parts of one file. The layout is the standard one, and the comments are kept.
func JoinFile(id string, parts []Part) string {
	comments := make(map[Key][]comment)
	for _, part := range parts {
		comments[part.Key] = readComments(part.Body)
	}
	source := assemble(parts)
	if id == RealmID {
		return withComments(string(Encode(&source.Realm)), "", comments[TheRealm])
	}
	area := source.Areas[id]
	if area == nil {
		return ""
	}
	heading := area.heading(id)
	sections := []string{withComments(heading.keysAsTOML(), "", comments[heading.Key])}
	for _, d := range area.definitions(id) {
		var w writer
		w.definition(string(d.Kind)+"."+bareKey(d.Name), d.value)
		sections = append(sections, withComments(w.String(), d.pathInFile(), comments[d.Key]))
	}
	return strings.Join(sections, "\n")
}

// ParseFile takes apart realm.toml, or an area's file. It takes any problem as an error, since what is ignored would be lost.
func ParseFile(id, source string) ([]Part, error) {
	r := new(Report)
	file := Position{Report: r, Path: id + ".toml"}
	source, err := worldfile.Decode(file.Path, source, &r.Warnings)
	if err != nil {
		return nil, err
	}
	root, _ := Parse(file, source)
	if quests := root.Child("quest"); quests != nil {
		for _, quest := range quests.Children {
			quest.IsIncomplete = true
		}
	}
	d := NewDefinition(Key{Kind: AreaKind, Area: id})
	if id == RealmID {
		d = NewDefinition(TheRealm)
	}
	(&decoder{file: file}).record(root, d.value)
	for _, warning := range r.Warnings.Sorted() {
		file.OnLine(warning.Line).Fail(strings.TrimSuffix(warning.Cause, " is ignored"), warning.Fix)
	}
	r.Warnings = worldfile.Problems{}
	if err := r.Err(); err != nil {
		return nil, err
	} else if id == RealmID {
		d.comments = readComments(source)
		return []Part{{TheRealm, d.Body()}}, nil
	}
	return As[AreaFile](d).parts(id, readComments(source)), nil
}

// IsFoldedID reports whether a word can name an area, or a definition in one.
func IsFoldedID(word string) bool { return IsID(word) && fold(word) == word }

// IsCopyName reports whether a file of that id could be skipped as a copy of another.
func IsCopyName(id string) bool { return copyName.MatchString(id) }
