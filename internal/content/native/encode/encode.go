// Package encode writes the structs of package format as TOML, laid out as a builder would write it. Packages native
// and edit call it. The library's encoder is not used, because it has no short forms and would give every exit a
// header.
package encode

import (
	"bytes"
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"catacomb/internal/content/native/format"
	"catacomb/internal/content/worldfile"
)

// File returns the text of a whole file. Each definition has a header, and keys that are not set are left out.
func File[F format.RealmFile | format.AreaFile | format.Language](file *F) []byte {
	var w writer
	w.body("", reflect.ValueOf(file).Elem())
	return bytes.TrimLeft(w.Bytes(), "\n")
}

// Body returns the keys of one definition, with no header above them.
func Body(record reflect.Value) string {
	var w writer
	w.body("", record)
	return strings.TrimLeft(w.String(), "\n")
}

// Definition returns one definition under its header, such as [room.hall].
func Definition(kind, id string, record reflect.Value) string {
	var w writer
	w.definition(kind+"."+Key(id), record)
	return w.String()
}

// Value returns a value as TOML, or "" if it is not set. Equal values have equal text, whatever lines they were read from.
func Value(v reflect.Value) string {
	if v.IsZero() || v.Kind() == reflect.Slice && v.Len() == 0 {
		return ""
	}
	return inline(reflect.Indirect(v), false)
}

// SchemaMark starts the comment that tells a text editor which schema a file follows.
const SchemaMark = "#:schema "

type writer struct{ bytes.Buffer }

// A setField is one key that is set, together with its value.
type setField struct {
	*format.Field
	value reflect.Value
}

func setFieldsOf(record reflect.Value) (pairs []setField) {
	for _, f := range format.Shapes[record.Type()].Fields {
		value := record.FieldByIndex(f.Index)
		isEmpty := value.Kind() == reflect.Slice && value.Len() == 0
		// In rules, an empty list replaces an inherited one. The realm's own lists inherit nothing.
		replaces := isEmpty && !format.IsTable(value) && isRules(record) && record.Type() != reflect.TypeFor[format.RealmFile]()
		if !value.IsZero() && (!isEmpty || replaces) {
			pairs = append(pairs, setField{f, reflect.Indirect(value)})
		}
	}
	return pairs
}

// HasHeader reports whether a value is a table that is too large for one line, such as [fights].
func HasHeader(v reflect.Value) bool { return v.Kind() == reflect.Struct && isRules(v) }

func isRules(record reflect.Value) bool {
	return reflect.PointerTo(record.Type()).Implements(reflect.TypeFor[interface{ LineOf(key string) int }]())
}

// body writes a table's keys, and then the tables within it that have headers of their own.
func (w *writer) body(header string, record reflect.Value) {
	var later []setField
	for _, p := range setFieldsOf(record) {
		switch {
		case p.HoldsDefinitions() || p.Key == "stage" || HasHeader(p.value):
			later = append(later, p)
		case format.IsTable(p.value):
			for _, entry := range p.value.Seq2() {
				fmt.Fprintf(w, "%s.%s = %s\n", p.Key, Key(entry.Field(0).String()), inline(entry.Field(1), true))
			}
		default:
			fmt.Fprintf(w, "%s = %s\n", p.Key, inline(p.value, true))
		}
	}
	for _, p := range later {
		if HasHeader(p.value) {
			w.WriteByte('\n')
			w.definition(p.Key, p.value)
			continue
		}
		for _, entry := range p.value.Seq2() {
			if !format.IsTable(p.value) {
				fmt.Fprintf(w, "\n[[%s]]\n", strings.TrimPrefix(header+"."+p.Key, "."))
				w.body("", entry)
				continue
			}
			w.WriteByte('\n')
			w.definition(p.Key+"."+Key(entry.Field(0).String()), entry.Field(1))
		}
	}
}

func (w *writer) definition(header string, record reflect.Value) {
	fmt.Fprintf(w, "[%s]\n", header)
	w.body(header, record)
}

var bareKeyPattern = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)

// Key returns a key as TOML, in quotes only if it needs them.
func Key(key string) string {
	if bareKeyPattern.MatchString(key) {
		return key
	}
	return Quote(key)
}

// inline returns a value as it is written after an equals sign. Prose is wrapped only if hasLine says that the value
// has its line to itself.
func inline(v reflect.Value, hasLine bool) string {
	switch value := v.Interface().(type) {
	case format.Prose:
		return quotedProse(string(value), hasLine)
	case []format.Prose:
		if len(value) == 1 {
			return quotedProse(string(value[0]), hasLine)
		}
	case format.Script:
		return quotedLines(string(value))
	case format.Formula:
		return formulaText(string(value))
	case format.Ref:
		return Quote(value.ID)
	case format.Choice:
		return Quote(value.Word)
	case format.Span:
		return fmt.Sprintf("[%d, %d]", value[0], value[1])
	}
	var parts []string
	v = reflect.Indirect(v)
	switch v.Kind() {
	case reflect.String:
		return Quote(v.String())
	case reflect.Bool:
		return strconv.FormatBool(v.Bool())
	case reflect.Int:
		return strconv.FormatInt(v.Int(), 10)
	case reflect.Slice:
		if format.IsTable(v) {
			for _, entry := range v.Seq2() {
				parts = append(parts, Key(entry.Field(0).String())+" = "+inline(entry.Field(1), false))
			}
			return "{ " + strings.Join(parts, ", ") + " }"
		}
		for _, element := range v.Seq2() {
			parts = append(parts, inline(element, false))
		}
		list := "[" + strings.Join(parts, ", ") + "]"
		hasLongEntries := v.Type() == reflect.TypeFor[[]format.Outcome]() || v.Type() == reflect.TypeFor[[]format.Button]()
		if hasLine && len(list) > lineWidth && hasLongEntries {
			return "[\n  " + strings.Join(parts, ",\n  ") + ",\n]"
		}
		return list
	}
	pairs := setFieldsOf(v)
	if len(pairs) == 1 && pairs[0].Bare {
		return inline(pairs[0].value, false)
	}
	for _, p := range pairs {
		parts = append(parts, p.Key+" = "+inline(p.value, false))
	}
	return "{ " + strings.Join(parts, ", ") + " }"
}

// formulaText leaves the quotes off a formula that is only a number.
func formulaText(source string) string {
	if number, err := strconv.Atoi(source); err == nil && strconv.Itoa(number) == source {
		return source
	}
	if strings.Contains(source, `"`) && !strings.Contains(source, "'") {
		return "'" + source + "'"
	}
	return Quote(source)
}

// Text has been cleaned, so these are the only characters that TOML needs escaped.
var (
	escapes     = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\t", `\t`)
	longEscapes = strings.NewReplacer(`\`, `\\`, `""`, `"\"`)
)

// Quote returns text as a TOML string of one line.
func Quote(s string) string { return `"` + escapes.Replace(s) + `"` }

func quotedLines(s string) string {
	s = longEscapes.Replace(s)
	if strings.HasSuffix(s, `"`) && !strings.HasSuffix(s, `\"`) {
		s = s[:len(s)-1] + `\"`
	}
	return `"""` + "\n" + s + `"""`
}

// lineWidth is the most bytes in a line of wrapped prose.
const lineWidth = 100

// quotedProse returns the TOML string that format.JoinProse turns back into s.
func quotedProse(s string, wraps bool) string {
	if s == worldfile.Phrase(s) && (len(s) <= lineWidth || !wraps) {
		return Quote(s)
	}
	if !wraps {
		return Quote(LayOutProse(s, false))
	}
	return quotedLines(LayOutProse(s, true))
}

// LayOutProse returns the lines that format.JoinProse turns back into s.
func LayOutProse(s string, wraps bool) string {
	var out strings.Builder
	for paragraph := range strings.SplitSeq(s, "\n\n") {
		if out.Len() > 0 {
			out.WriteByte('\n')
		}
		if paragraph != worldfile.Phrase(paragraph) || strings.Contains(paragraph, format.KeptLineMark) {
			out.WriteString(format.KeptLineMark + " " + strings.ReplaceAll(paragraph, "\n", "\n"+format.KeptLineMark+" ") + "\n")
			continue
		}
		for len(paragraph) > lineWidth && wraps {
			cut := strings.LastIndexByte(paragraph[:lineWidth], ' ')
			if cut < 0 {
				break
			}
			out.WriteString(paragraph[:cut] + "\n")
			paragraph = paragraph[cut+1:]
		}
		out.WriteString(paragraph + "\n")
	}
	return out.String()
}
