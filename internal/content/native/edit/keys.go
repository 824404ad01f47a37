package edit

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"catacomb/internal/content/native"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/native/rules"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/worldfile"
)

// HasKey reports whether some words start with a key that a builder can set in a definition of the kind.
func HasKey(k native.Kind, words string) bool {
	key, _ := cutKey(respell(format.Shapes[k.Type()], words))
	f := format.Shapes[k.Type()].ByKey[key]
	return f != nil && !f.HoldsDefinitions()
}

// HasRulesKey reports whether some words start with one of the realm's keys that belong to its rules, such as fights.
func HasRulesKey(words string) bool {
	key, _ := cutKey(words)
	return HasKey(native.RealmKind, key) && format.Shapes[reflect.TypeFor[format.Rules]()].ByKey[key] != nil
}

// KeysOf lists the keys that a builder can set in a definition of the kind.
func KeysOf(k native.Kind) []string {
	return slices.DeleteFunc(slices.Clone(format.Shapes[k.Type()].Keys), func(key string) bool { return !HasKey(k, key) })
}

// cutKey cuts the first key from a path, in which dots or spaces separate the keys.
func cutKey(path string) (key, rest string) {
	path = strings.TrimLeft(path, ". ")
	if quoted, isQuoted := strings.CutPrefix(path, `"`); isQuoted {
		if key, rest, isClosed := strings.Cut(quoted, `"`); isClosed {
			return worldfile.Fold(key), rest
		}
	}
	end := strings.IndexAny(path+" ", ". =:")
	return worldfile.Fold(path[:end]), path[end:]
}

// synonyms maps other words that builders type in commands to the keys that they mean. Files accept only the keys.
var synonyms = map[string]string{
	"armour": "armor", "cost": "price", "value": "price", "desc": "description", "detail": "details", "drops": "loot", "heal": "use heal",
	"heals": "use heal", "hp": "health", "xp": "experience", "gold": "coins", "rewards": "reward", "sell": "sells", "stages": "stage",
	"topic": "topics", "answer": "answers", "choice": "choices", "kill": "slay", "defeat": "slay", "find": "fetch", "get": "fetch",
}

// respell replaces a synonym at the start of some words with the key that it means, if the shape has that key.
func respell(s *format.Shape, words string) string {
	word, rest := cutKey(words)
	if key, _ := cutKey(synonyms[word]); s != nil && s.ByKey[word] == nil && s.ByKey[key] != nil {
		return synonyms[word] + rest
	}
	return words
}

// keysFirst puts each key before its number, so that "50 coins and 20 xp" becomes "coins 50 experience 20".
func keysFirst(s *format.Shape, words string) []string {
	fields := strings.Fields(respell(s, words))
	var ordered []string
	for len(fields) > 1 && strings.Trim(fields[0], "0123456789") == "" {
		key := worldfile.Fold(respell(s, strings.TrimSuffix(fields[1], ",")))
		if s.ByKey[key] == nil {
			break
		}
		ordered = append(ordered, key, fields[0])
		fields = fields[2:]
		if len(fields) > 0 && fields[0] == "and" {
			fields = fields[1:]
		}
	}
	return append(ordered, fields...)
}

// A KeyDoc explains one key to a builder in the game.
type KeyDoc struct{ Path, Doc string }

// Manual explains each key of a kind, and the keys one level within those.
func Manual(k native.Kind, r *ruleset.Ruleset) []KeyDoc { return manual(r, k.Type(), "") }

func manual(r *ruleset.Ruleset, record reflect.Type, prefix string) (docs []KeyDoc) {
	// A rule has up to thirteen lists of outcomes, and their keys are explained only for the first.
	outcomeType := reflect.TypeFor[format.Outcome]()
	hasOutcomes := false
	for _, f := range format.Shapes[record].Fields {
		if f.HoldsDefinitions() || f.Bare && f.Required && prefix != "" {
			continue
		}
		if record == native.ItemKind.Type() && f.Key == "use" {
			docs = append(docs, KeyDoc{f.Key, f.Doc})
			docs = append(docs, useManual(r)...)
			continue
		}
		t := record.FieldByIndex(f.Index).Type
		doc := f.Doc
		within := prefix + f.Key
		if choices := rules.ChoicesOf(r, record, f.Key); len(choices) > 0 && !rules.HasFixedChoices(record, f.Key) {
			doc += " (" + strings.Join(choices, ", ") + ")"
		} else if f.Most > 0 && f.Most < 1000 {
			doc += fmt.Sprintf(" (%d to %d)", f.Least, f.Most)
		}
		switch {
		case t.Kind() == reflect.Slice && t.Name() != "":
			t = t.Elem().Field(1).Type
			within += " WORD"
		case t.Kind() == reflect.Slice && format.Shapes[t.Elem()] != nil:
			t = t.Elem()
			within += " NUMBER"
		case t.Kind() == reflect.Pointer:
			t = t.Elem()
		}
		docs = append(docs, KeyDoc{strings.TrimSuffix(within, " NUMBER"), doc})
		if format.Shapes[t] != nil && prefix == "" && (t != outcomeType || !hasOutcomes) {
			hasOutcomes = hasOutcomes || t == outcomeType
			docs = append(docs, manual(r, t, within+" ")...)
		}
	}
	return docs
}

// useManual explains each word that an item's use can have under some rules.
func useManual(r *ruleset.Ruleset) (docs []KeyDoc) {
	for _, id := range rules.Uses(r) {
		doc := "It harms every monster in the fight."
		if id != ruleset.AllKey {
			doc = "With 10: " + cmp.Or(r.ItemSkill(map[string]int{id: 10}).Does, id) + "."
		}
		docs = append(docs, KeyDoc{"use " + id, doc})
	}
	return docs
}
