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
	for _, f := range shapes[record].fields {
		if f.entries > maxEntries || f.bare && prefix != "" {
			continue
		}
		t := record.FieldByIndex(f.index).Type
		doc := f.doc
		within := prefix + f.key
		if choices := choicesOf(f); choices != nil {
			doc += " (" + strings.Join(choices, ", ") + ")"
		} else if f.most > 0 && f.most < 1000 {
			doc += fmt.Sprintf(" (%d to %d)", f.least, f.most)
		}
		switch {
		case t.Kind() == reflect.Slice && t.Name() != "":
			t = t.Elem().Field(1).Type
			within = within + " WORD"
		case t.Kind() == reflect.Slice && shapes[t.Elem()] != nil:
			t = t.Elem()
			within = within + " NUMBER"
		case t.Kind() == reflect.Pointer:
			t = t.Elem()
		}
		docs = append(docs, KeyDoc{strings.TrimSuffix(within, " NUMBER"), doc})
		if shapes[t] != nil && prefix == "" {
			docs = append(docs, manual(t, within+" ")...)
		}
	}
	return docs
}

// choicesOf returns the words that a key may have, if they are fixed.
func choicesOf(f *field) []string {
	return map[string][]string{"slot": asStrings(slots), "moves": asStrings(content.Moves), "traits": traits}[f.key]
}
