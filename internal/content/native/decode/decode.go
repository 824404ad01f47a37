// Package decode reads a realm's TOML into the structs of package format. It goes on past a mistake, and gathers every
// problem with its line in a Report. Packages native and edit call it, and package link adds to its reports.
package decode

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"catacomb/internal/content"

	"github.com/pelletier/go-toml/v2/unstable"

	"catacomb/internal/content/formula"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/script"
)

// A decoder fills the format's structs from a file's tree. It reports each wrong value, and leaves that value out.
type decoder struct {
	file  Position
	depth int
}

// A scriptOwner is a record that has the key script.
type scriptOwner interface {
	SetScriptPosition(firstLine int, hasOwnLines bool)
}

// A keyLineSetter is a record that remembers the line of each key.
type keyLineSetter interface{ SetKeyLine(key string, line int) }

// Record fills one of the format's structs from a table, and reports any problems at the file.
func Record(file Position, table *Node, into reflect.Value) {
	(&decoder{file: file}).record(table, into)
}

// Value fills the value of one field from a node, and reports any problems at the file.
func Value(file Position, n *Node, into reflect.Value, f *format.Field) {
	(&decoder{file: file}).decode(n, into, f)
}

func (d *decoder) reportWrongType(n *Node, wanted, example string) {
	d.file.OnLine(n.Line).Fail(fmt.Sprintf("%s must be %s, not %s", worldfile.Quote(n.Key), wanted, n.describe()), "write it like "+example)
}

func (d *decoder) decode(n *Node, into reflect.Value, f *format.Field) {
	switch to := into.Addr().Interface().(type) {
	case *format.Phrase:
		*to = format.Phrase(worldfile.Phrase(d.text(n, worldfile.MaxPhrase)))
		if formula.HasFormulas(string(*to)) {
			d.file.OnLine(n.Line).WarnOfFormulas(n.Key)
		}
	case *format.Prose:
		*to = format.Prose(d.prose(n))
		if formula.HasFormulas(string(*to)) {
			d.file.Report.Texts = append(d.file.Report.Texts, Text{d.file.OnLine(n.Line), string(*to), f.Key, f.Plain})
		}
	case *format.Template:
		*to = format.Template(format.CleanScript(d.text(n, worldfile.MaxProse)))
	case *format.Formula:
		*to = format.Formula(n.Text)
		if n.Kind == unstable.Integer && f.Most > 0 {
			*to = format.Formula(strconv.Itoa(d.number(n, f)))
		} else if n.Kind != unstable.Integer && n.Kind != unstable.Bool {
			*to = format.Formula(strings.Join(strings.Fields(worldfile.Phrase(d.formulaText(n))), " "))
		}
	case *format.Script:
		*to = format.Script(format.CleanScript(d.text(n, cmp.Or(f.Most, script.MaxSource))))
	case *format.Words:
		*to = d.words(n)
	case *format.Choice:
		*to = format.Choice{Word: d.word(n), Line: n.Line}
	case *format.Ref:
		*to = format.Ref{ID: d.word(n), Line: n.Line}
	case *bool:
		*to = n.Text == "true"
		if n.Kind != unstable.Bool {
			d.reportWrongType(n, "true or false", f.Key+" = true, with no quotes")
		}
	case *int:
		*to = d.number(n, f)
	case *format.Amount:
		*to = format.Amount(formula.Bool(n.Text == "true"))
		if n.Kind != unstable.Bool {
			*to = format.Amount(d.number(n, f))
		}
	case *format.Span:
		*to = d.span(n, f)
	default:
		d.compound(n, into, f)
	}
}

func (d *decoder) compound(n *Node, into reflect.Value, f *format.Field) {
	switch t := into.Type(); {
	case t.Kind() == reflect.Pointer:
		into.Set(reflect.New(t.Elem()))
		d.decode(n, into.Elem(), f)
	case t.Kind() == reflect.Struct:
		d.record(n, into)
	case len(n.Children) > f.MaxEntries:
		cause := fmt.Sprintf("%s has %d entries, and the most is %d", worldfile.Quote(n.Key), len(n.Children), f.MaxEntries)
		d.file.OnLine(n.Line).FailUnread(cause, "take some out")
	case t.Name() != "":
		// The value is a Table, since the type of a list has no name.
		d.table(n, into, f)
	case n.isList():
		into.Set(reflect.MakeSlice(t, len(n.Children), len(n.Children)))
		for i, child := range n.Children {
			d.decode(child, into.Index(i), f)
		}
	// A single value is accepted as a list of one.
	default:
		into.Set(reflect.MakeSlice(t, 1, 1))
		d.decode(n, into.Index(0), f)
	}
}

func (d *decoder) table(n *Node, into reflect.Value, f *format.Field) {
	if n.Kind != unstable.Table {
		example := f.Key + `.WORD = ...`
		if f.HoldsDefinitions() {
			example = "[" + f.Key + ".some-id]"
		}
		d.reportWrongType(n, "a table", example)
		d.file.Report.IsPartial = true
		return
	}
	into.Set(reflect.MakeSlice(into.Type(), len(n.Children), len(n.Children)))
	for i, child := range n.Children {
		entry := into.Index(i)
		entry.Addr().Interface().(format.LineSetter).SetLine(child.Line)
		entry.Field(0).SetString(child.Key)
		d.decode(child, entry.Field(1), f)
	}
}

func (d *decoder) record(n *Node, into reflect.Value) {
	s := format.Shapes[into.Type()]
	if record, ok := into.Addr().Interface().(format.LineSetter); ok {
		record.SetLine(n.Line)
	}
	switch {
	case n.Kind != unstable.Table && s.Bare != nil:
		d.decode(n, into.FieldByIndex(s.Bare.Index), s.Bare)
		return
	case n.Kind != unstable.Table:
		d.reportWrongType(n, "a table", "{ "+s.Keys[0]+" = ... }, or under a [header] that ends in its id")
		return
	case d.depth > format.MaxDepth:
		d.file.OnLine(n.Line).FailUnread(fmt.Sprintf("tables are nested over %d deep", format.MaxDepth), "take some out")
		return
	}
	d.depth++
	for _, child := range n.Children {
		if f := s.ByKey[child.Key]; f != nil {
			d.decode(child, into.FieldByIndex(f.Index), f)
			if record, ok := into.Addr().Interface().(keyLineSetter); ok {
				record.SetKeyLine(f.Key, child.Line)
			}
			if f.Key == "script" {
				into.Addr().Interface().(scriptOwner).SetScriptPosition(child.Line+child.textOffset, child.hasOwnLines)
			}
		} else {
			d.file.OnLine(child.Line).Warn("unknown key "+worldfile.Quote(child.Key)+" is ignored", d.fixForKey(child.Key, s))
		}
	}
	d.depth--
	for _, f := range s.Fields {
		if f.Required && !n.IsIncomplete && isBlank(n.Child(f.Key)) {
			d.reportMissingKey(n, f)
		}
	}
}

func isBlank(n *Node) bool {
	return n == nil || n.Kind == unstable.String && worldfile.Phrase(n.Text) == "" || n.isList() && len(n.Children) == 0
}

func (d *decoder) reportMissingKey(n *Node, f *format.Field) {
	what := worldfile.Quote(n.Key)
	fix := "add " + f.Key + ` = "..."`
	switch f.Key {
	case "start":
		what = "the realm"
		fix = `add start = "area/room"`
	case "stage":
		fix = "add [[quest.ID.stage]], with slay, fetch, deliver, visit or talk"
	}
	d.file.OnLine(n.Line).Fail(what+" needs the key "+worldfile.Quote(f.Key), fix)
}

// fixForKey suggests a fix for an unknown key. It also recognises a key that is spelt correctly but is in the wrong place.
func (d *decoder) fixForKey(key string, s *format.Shape) string {
	realm := format.Shapes[reflect.TypeFor[format.RealmFile]()]
	area := format.Shapes[reflect.TypeFor[format.AreaFile]()]
	switch meant := d.file.Report.Nearest(key, slices.Values(s.Keys)); {
	case meant != "":
		return DidYouMean(meant)
	case s == realm && area.ByKey[key] != nil:
		return "move it to an area's file, such as town.toml"
	case s != realm && realm.ByKey[key] != nil && area.ByKey[key] == nil:
		return "move it to realm.toml"
	case area.ByKey[key] != nil && area.ByKey[key].HoldsDefinitions() && s.ByKey["wording"] != nil:
		return "move it to an area's file, such as town.toml"
	case s.ByKey["exits"] != nil && content.DirectionOf(key) != nil:
		return DidYouMean("exits." + key)
	}
	return "use one of " + strings.Join(s.Keys, ", ")
}

func (d *decoder) text(n *Node, most int) string {
	if n.Kind != unstable.String {
		d.reportWrongType(n, "text", `"this", in quotes`)
		return ""
	}
	if length := utf8.RuneCountInString(n.Text); length > most {
		cause := fmt.Sprintf("%s is %d characters long, and the most is %d", worldfile.Quote(n.Key), length, most)
		d.file.OnLine(n.Line).Fail(cause, "shorten it")
		return ""
	}
	return n.Text
}

func (d *decoder) formulaText(n *Node) string {
	if n.Kind != unstable.String {
		d.reportWrongType(n, "a whole number or a formula", `12, or like "10 + 2 * level"`)
		return ""
	}
	return strings.ReplaceAll(d.text(n, formula.MaxSource), "\n", " ")
}

// prose applies the limit on length after it has joined the lines, so that whatever is read can be written and read again.
func (d *decoder) prose(n *Node) string {
	joined := *n
	if n.Kind == unstable.String {
		joined.Text = format.JoinProse(n.Text)
	}
	return d.text(&joined, worldfile.MaxProse)
}

// word reads an id or a choice. It accepts a whole number too, since [room.12] has the id 12.
func (d *decoder) word(n *Node) string {
	if n.Kind == unstable.Integer && len(n.Text) <= worldfile.MaxID {
		return n.Text
	}
	word := format.FoldRef(d.text(n, worldfile.MaxPhrase))
	if n.Kind == unstable.String && word == "" && len(n.Text) <= worldfile.MaxPhrase {
		d.file.OnLine(n.Line).Fail(worldfile.Quote(n.Key)+" is empty", "fill it in, or remove it")
	}
	return word
}

func (d *decoder) words(n *Node) format.Words {
	if !n.isList() {
		return format.Words(worldfile.Words(d.text(n, worldfile.MaxPhrase)))
	}
	var all []string
	for _, child := range n.Children {
		all = append(all, d.text(child, worldfile.MaxPhrase))
	}
	return d.words(&Node{Kind: unstable.String, Key: n.Key, Line: n.Line, Text: strings.Join(all, " ")})
}

// number returns 1 for a wrong value, so that the mistake causes no further problems.
func (d *decoder) number(n *Node, f *format.Field) int {
	if n.Kind != unstable.Integer {
		d.reportWrongType(n, "a whole number", strconv.Itoa(min(12, f.Most))+", with no quotes")
		return 1
	}
	number, err := strconv.ParseInt(n.Text, 0, 64)
	if err != nil || number < int64(f.Least) || number > int64(f.Most) {
		cause := fmt.Sprintf("%s cannot be %.24s", worldfile.Quote(n.Key), n.Text)
		d.file.OnLine(n.Line).Fail(cause, fmt.Sprintf("give a number from %d to %d", f.Least, f.Most))
		return 1
	}
	return int(number)
}

func (d *decoder) span(n *Node, f *format.Field) format.Span {
	if n.Kind == unstable.Integer {
		number := d.number(n, f)
		return format.Span{number, number}
	}
	if n.Kind != unstable.Array || len(n.Children) != 2 {
		d.reportWrongType(n, "two numbers", f.Key+" = [2, 5]")
		return format.Span{1, 1}
	}
	before := d.file.Report.Errors.Len()
	least := d.number(n.Children[0], f)
	most := d.number(n.Children[1], f)
	if least > most && d.file.Report.Errors.Len() == before {
		d.file.OnLine(n.Line).Fail(worldfile.Quote(n.Key)+" has its larger number first", fmt.Sprintf("write [%d, %d]", most, least))
	}
	return format.Span{least, max(least, most)}
}
