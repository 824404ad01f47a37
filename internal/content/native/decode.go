package native

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"catacomb/internal/content"

	"github.com/pelletier/go-toml/v2/unstable"
)

// A decoder fills the format's structs from a file's tree. A value that is wrong
// is reported, and left out.
type decoder struct {
	file  position
	depth int
}

// lined is a struct that later checks need to find again.
type lined interface{ setLine(int) }

func (d *decoder) mismatch(n *node, wanted, example string) {
	d.file.on(n.line).fail(fmt.Sprintf("%s must be %s, not %s", quote(n.key), wanted, n.describe()), "write it like "+example)
}

func (d *decoder) decode(n *node, into reflect.Value, f *field) {
	switch to := into.Addr().Interface().(type) {
	case *Phrase:
		*to = Phrase(phrase(d.text(n, maxPhrase)))
	case *Prose:
		*to = Prose(d.prose(n))
	case *Script:
		*to = Script(cleanScript(d.text(n, maxScript)))
	case *Words:
		*to = d.words(n)
	case *Choice:
		*to = Choice{d.word(n), n.line}
	case *Ref:
		*to = Ref{d.word(n), n.line}
	case *bool:
		*to = n.text == "true"
		if n.kind != unstable.Bool {
			d.mismatch(n, "true or false", f.key+" = true, with no quotes")
		}
	case *int:
		*to = d.number(n, f)
	case *Amount:
		*to = 1
		if n.kind != unstable.Bool || n.text != "true" {
			*to = Amount(d.number(n, f))
		}
	case *Span:
		*to = d.span(n, f)
	default:
		d.compound(n, into, f)
	}
}

func (d *decoder) compound(n *node, into reflect.Value, f *field) {
	switch t := into.Type(); {
	case t.Kind() == reflect.Pointer:
		into.Set(reflect.New(t.Elem()))
		d.decode(n, into.Elem(), f)
	case t.Kind() == reflect.Struct:
		d.record(n, into)
	case len(n.children) > f.entries:
		d.file.on(n.line).abandon(fmt.Sprintf("%s has %d entries, and the most is %d", quote(n.key), len(n.children), f.entries), "take some out")
	case t.Name() != "": // a Table, since lists are plain slices
		d.table(n, into, f)
	case n.isList():
		into.Set(reflect.MakeSlice(t, len(n.children), len(n.children)))
		for i, child := range n.children {
			d.decode(child, into.Index(i), f)
		}
	default: // one value is a list of one
		into.Set(reflect.MakeSlice(t, 1, 1))
		d.decode(n, into.Index(0), f)
	}
}

func (d *decoder) table(n *node, into reflect.Value, f *field) {
	if n.kind != unstable.Table {
		example := f.key + `.WORD = ...`
		if f.entries > maxEntries {
			example = "[" + f.key + ".some-id]"
		}
		d.mismatch(n, "a table", example)
		d.file.report.partial = true
		return
	}
	into.Set(reflect.MakeSlice(into.Type(), len(n.children), len(n.children)))
	for i, child := range n.children {
		entry := into.Index(i)
		entry.Addr().Interface().(lined).setLine(child.line)
		entry.Field(0).SetString(child.key)
		d.decode(child, entry.Field(1), f)
	}
}

func (d *decoder) record(n *node, into reflect.Value) {
	s := shapes[into.Type()]
	if record, ok := into.Addr().Interface().(lined); ok {
		record.setLine(n.line)
	}
	switch {
	case n.kind != unstable.Table && s.bare != nil:
		d.decode(n, into.FieldByIndex(s.bare.index), s.bare)
		return
	case n.kind != unstable.Table:
		d.mismatch(n, "a table", "{ "+s.keys[0]+" = ... }, or under a [header] that ends in its id")
		return
	case d.depth > maxDepth:
		d.file.on(n.line).abandon(fmt.Sprintf("tables are nested over %d deep", maxDepth), "take some out")
		return
	}
	d.depth++
	for _, child := range n.children {
		if f := s.byKey[child.key]; f != nil {
			d.decode(child, into.FieldByIndex(f.index), f)
			if f.key == "script" {
				into.Addr().Interface().(interface{ placeScript(*node) }).placeScript(child)
			}
		} else {
			d.file.on(child.line).warn("unknown key "+quote(child.key)+" is ignored", d.fixForKey(child.key, s))
		}
	}
	d.depth--
	for _, f := range s.fields {
		if f.required && !n.cut && isBlank(n.child(f.key)) {
			d.lacks(n, f)
		}
	}
}

func isBlank(n *node) bool {
	return n == nil || n.kind == unstable.String && phrase(n.text) == "" || n.isList() && len(n.children) == 0
}

func (d *decoder) lacks(n *node, f *field) {
	what := quote(n.key)
	fix := "add " + f.key + ` = "..."`
	switch f.key {
	case "start":
		what = "the realm"
		fix = `add start = "area/room"`
	case "stage":
		fix = "add [[quest.ID.stage]], with slay, fetch, deliver, visit or talk"
	}
	d.file.on(n.line).fail(what+" needs the key "+quote(f.key), fix)
}

// fixForKey also knows the keys that are right, but in the wrong place.
func (d *decoder) fixForKey(key string, s *shape) string {
	realm := shapes[reflect.TypeFor[RealmFile]()]
	area := shapes[reflect.TypeFor[AreaFile]()]
	switch meant := d.file.report.nearest(key, slices.Values(s.keys)); {
	case meant != "":
		return didYouMean(meant)
	case s == realm && area.byKey[key] != nil:
		return "move it to an area's file, such as town.toml"
	case s != realm && realm.byKey[key] != nil && area.byKey[key] == nil:
		return "move it to realm.toml"
	case s.byKey["exits"] != nil && content.DirectionOf(key) != nil:
		return didYouMean("exits." + key)
	}
	return "use one of " + strings.Join(s.keys, ", ")
}

func (d *decoder) text(n *node, most int) string {
	if n.kind != unstable.String {
		d.mismatch(n, "text", `"this", in quotes`)
		return ""
	}
	if length := utf8.RuneCountInString(n.text); length > most {
		d.file.on(n.line).fail(fmt.Sprintf("%s is %d characters long, and the most is %d", quote(n.key), length, most), "shorten it")
		return ""
	}
	return n.text
}

// prose counts what is left once lines are joined, so that whatever is read can be written and read again.
func (d *decoder) prose(n *node) string {
	joined := *n
	if n.kind == unstable.String {
		joined.text = prose(n.text)
	}
	return d.text(&joined, maxProse)
}

// word reads an id or a choice. A whole number is one too, as in [room.12].
func (d *decoder) word(n *node) string {
	if n.kind == unstable.Integer && len(n.text) <= maxID {
		return n.text
	}
	word := foldRef(d.text(n, maxPhrase))
	if n.kind == unstable.String && word == "" && len(n.text) <= maxPhrase {
		d.file.on(n.line).fail(quote(n.key)+" is empty", "fill it in, or remove it")
	}
	return word
}

func (d *decoder) words(n *node) Words {
	if !n.isList() {
		return Words(words(d.text(n, maxPhrase)))
	}
	var all []string
	for _, child := range n.children {
		all = append(all, d.text(child, maxPhrase))
	}
	return d.words(&node{kind: unstable.String, key: n.key, line: n.line, text: strings.Join(all, " ")})
}

// number gives 1 for a wrong value, so that no other problem follows from it.
func (d *decoder) number(n *node, f *field) int {
	if n.kind != unstable.Integer {
		d.mismatch(n, "a whole number", strconv.Itoa(min(12, f.most))+", with no quotes")
		return 1
	}
	number, err := strconv.ParseInt(n.text, 0, 64)
	if err != nil || number < int64(f.least) || number > int64(f.most) {
		d.file.on(n.line).fail(fmt.Sprintf("%s cannot be %.24s", quote(n.key), n.text), fmt.Sprintf("give a number from %d to %d", f.least, f.most))
		return 1
	}
	return int(number)
}

func (d *decoder) span(n *node, f *field) Span {
	if n.kind == unstable.Integer {
		number := d.number(n, f)
		return Span{number, number}
	}
	if n.kind != unstable.Array || len(n.children) != 2 {
		d.mismatch(n, "two numbers", f.key+" = [2, 5]")
		return Span{1, 1}
	}
	before := d.file.report.errors.Len()
	least := d.number(n.children[0], f)
	most := d.number(n.children[1], f)
	if least > most && d.file.report.errors.Len() == before {
		d.file.on(n.line).fail(quote(n.key)+" has its larger number first", fmt.Sprintf("write [%d, %d]", most, least))
	}
	return Span{least, max(least, most)}
}
