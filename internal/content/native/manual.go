package native

import (
	"fmt"
	"reflect"
	"strings"

	"catacomb/internal/content"
)

// A KeyDoc explains one key to a builder in the game.
type KeyDoc struct{ Path, Doc string }

// Manual lists a kind's keys, and those within them.
func (k Kind) Manual() []KeyDoc { return manual(kindTypes[k], "") }

func manual(record reflect.Type, prefix string) (docs []KeyDoc) {
	for _, f := range Shapes[record].Fields {
		if f.MaxEntries > maxEntries || f.Bare && prefix != "" {
			continue
		}
		t := record.FieldByIndex(f.Index).Type
		doc := f.Doc
		within := prefix + f.Key
		if choices := ChoicesOf(f); choices != nil {
			doc += " (" + strings.Join(choices, ", ") + ")"
		} else if f.Most > 0 && f.Most < 1000 {
			doc += fmt.Sprintf(" (%d to %d)", f.Least, f.Most)
		}
		switch {
		case t.Kind() == reflect.Slice && t.Name() != "":
			t = t.Elem().Field(1).Type
			within = within + " WORD"
		case t.Kind() == reflect.Slice && Shapes[t.Elem()] != nil:
			t = t.Elem()
			within = within + " NUMBER"
		case t.Kind() == reflect.Pointer:
			t = t.Elem()
		}
		docs = append(docs, KeyDoc{strings.TrimSuffix(within, " NUMBER"), doc})
		if Shapes[t] != nil && prefix == "" {
			docs = append(docs, manual(t, within+" ")...)
		}
	}
	return docs
}

// ChoicesOf returns the words that a key may have, if they are fixed.
func ChoicesOf(f *Field) []string {
	return map[string][]string{"slot": Strings(Slots), "moves": Strings(content.Moves), "traits": Traits}[f.Key]
}
