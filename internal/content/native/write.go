package native

import (
	"bytes"
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"
)

// Encode returns a file as a builder would have written it: a header for each definition, and
// nothing that is a default. The library's encoder has no short forms, and would give every exit a header.
func Encode[File RealmFile | AreaFile](file *File) []byte {
	var w writer
	w.body("", reflect.ValueOf(file).Elem())
	return bytes.TrimLeft(w.Bytes(), "\n")
}

type writer struct{ bytes.Buffer }

// A pair is one key that is set, and its value.
type pair struct {
	*field
	value reflect.Value
}

func pairsOf(record reflect.Value) (pairs []pair) {
	for _, f := range shapes[record.Type()].fields {
		if value := record.FieldByIndex(f.index); !value.IsZero() && (value.Kind() != reflect.Slice || value.Len() > 0) {
			pairs = append(pairs, pair{f, reflect.Indirect(value)})
		}
	}
	return pairs
}

func isTable(v reflect.Value) bool { return v.Kind() == reflect.Slice && v.Type().Name() != "" }

// body writes a table's keys, and then the tables within it that have headers of their own.
func (w *writer) body(header string, record reflect.Value) {
	var later []pair
	for _, p := range pairsOf(record) {
		switch {
		case p.entries > maxEntries || p.key == "stage":
			later = append(later, p)
		case isTable(p.value):
			for _, entry := range p.value.Seq2() {
				fmt.Fprintf(w, "%s.%s = %s\n", p.key, bareKey(entry.Field(0).String()), inline(entry.Field(1), true))
			}
		default:
			fmt.Fprintf(w, "%s = %s\n", p.key, inline(p.value, true))
		}
	}
	for _, p := range later {
		for _, entry := range p.value.Seq2() {
			if !isTable(p.value) {
				fmt.Fprintf(w, "\n[[%s]]\n", strings.TrimPrefix(header+"."+p.key, "."))
				w.body("", entry)
				continue
			}
			w.WriteByte('\n')
			w.definition(p.key+"."+bareKey(entry.Field(0).String()), entry.Field(1))
		}
	}
}

func (w *writer) definition(header string, record reflect.Value) {
	fmt.Fprintf(w, "[%s]\n", header)
	w.body(header, record)
}

var bare = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)

func bareKey(key string) string {
	if bare.MatchString(key) {
		return key
	}
	return quoted(key)
}

// inline returns a value. Prose that has the line to itself is wrapped.
func inline(v reflect.Value, hasLine bool) string {
	switch value := v.Interface().(type) {
	case Prose:
		return quotedProse(string(value), hasLine)
	case Script:
		return quotedLines(string(value))
	case Ref:
		return quoted(value.ID)
	case Choice:
		return quoted(value.Word)
	case Span:
		return fmt.Sprintf("[%d, %d]", value[0], value[1])
	}
	var parts []string
	switch v.Kind() {
	case reflect.String:
		return quoted(v.String())
	case reflect.Bool:
		return strconv.FormatBool(v.Bool())
	case reflect.Int:
		return strconv.FormatInt(v.Int(), 10)
	case reflect.Slice:
		if isTable(v) {
			for _, entry := range v.Seq2() {
				parts = append(parts, bareKey(entry.Field(0).String())+" = "+inline(entry.Field(1), false))
			}
			return "{ " + strings.Join(parts, ", ") + " }"
		}
		for _, element := range v.Seq2() {
			parts = append(parts, inline(element, false))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	pairs := pairsOf(v)
	if len(pairs) == 1 && pairs[0].bare {
		return inline(pairs[0].value, false)
	}
	for _, p := range pairs {
		parts = append(parts, p.key+" = "+inline(p.value, false))
	}
	return "{ " + strings.Join(parts, ", ") + " }"
}

// Text has been cleaned, so these are the only characters that TOML needs escaped.
var (
	escapes     = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\t", `\t`)
	longEscapes = strings.NewReplacer(`\`, `\\`, `""`, `"\"`)
)

func quoted(s string) string { return `"` + escapes.Replace(s) + `"` }

func quotedLines(s string) string {
	s = longEscapes.Replace(s)
	if strings.HasSuffix(s, `"`) && !strings.HasSuffix(s, `\"`) {
		s = s[:len(s)-1] + `\"`
	}
	return `"""` + "\n" + s + `"""`
}

// lineWidth is that of wrapped prose, in bytes.
const lineWidth = 100

// quotedProse undoes prose.
func quotedProse(s string, wraps bool) string {
	if s == phrase(s) && (len(s) <= lineWidth || !wraps) {
		return quoted(s)
	}
	if !wraps {
		return quoted(layOut(s, false))
	}
	return quotedLines(layOut(s, true))
}

// layOut returns the lines from which prose would make the same again.
func layOut(s string, wraps bool) string {
	var out strings.Builder
	for paragraph := range strings.SplitSeq(s, "\n\n") {
		if out.Len() > 0 {
			out.WriteByte('\n')
		}
		if paragraph != phrase(paragraph) || strings.Contains(paragraph, keptLine) {
			out.WriteString(keptLine + " " + strings.ReplaceAll(paragraph, "\n", "\n"+keptLine+" ") + "\n")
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
