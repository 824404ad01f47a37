package format

import (
	"encoding/json"
	"reflect"
	"strconv"

	"github.com/invopop/jsonschema"
)

// Schema returns the JSON Schema of a kind of file, for text editors. The schema allows one spelling of
// each key, although the decoder accepts any case. The function usual gives the words to suggest for a key, or nil.
func Schema[File RealmFile | AreaFile | Rules | Language](usual func(record reflect.Type, key string) []string) []byte {
	reflector := jsonschema.Reflector{FieldNameTag: "toml", RequiredFromJSONSchemaTags: true, Anonymous: true, ExpandedStruct: true}
	root := reflector.Reflect(new(File))
	for t, s := range Shapes {
		wordsFor := func(key string) []string { return usual(t, key) }
		if t == reflect.TypeFor[File]() {
			s.annotate(root, wordsFor)
		} else if def := root.Definitions[t.Name()]; def != nil {
			s.annotate(def, wordsFor)
			if s.Bare != nil {
				root.Definitions[t.Name()] = anyOf(&jsonschema.Schema{Type: "string"}, def)
			}
		}
	}
	// A schema is plain data, so marshalling cannot fail.
	data, _ := json.MarshalIndent(root, "", "  ")
	return append(data, '\n')
}

// annotate adds what the library cannot learn from the types.
func (s *Shape) annotate(table *jsonschema.Schema, wordsFor func(key string) []string) {
	for _, f := range s.Fields {
		key := table.Properties.Value(f.Key)
		if key.Type == "integer" {
			key.Minimum = json.Number(strconv.Itoa(f.Least))
			key.Maximum = json.Number(strconv.Itoa(f.Most))
		}
		suggest(key, wordsFor(f.Key))
		// The decoder accepts a single value as a list of one.
		if key.Type == "array" {
			key = anyOf(key, key.Items)
			table.Properties.Set(f.Key, key)
		}
		key.Description = f.Doc
	}
}

// suggest gives words as examples, and not as the only choices, because a realm's rules may add others.
func suggest(key *jsonschema.Schema, words []string) {
	var examples []any
	for _, word := range words {
		examples = append(examples, word)
	}
	switch {
	case examples == nil:
	case key.Type == "array":
		key.Items.Examples = examples
	case key.Type == "string":
		key.Examples = examples
	default:
		key.PropertyNames = &jsonschema.Schema{Examples: examples}
	}
}

func anyOf(schemas ...*jsonschema.Schema) *jsonschema.Schema {
	return &jsonschema.Schema{AnyOf: schemas}
}

// JSONSchemaAlias tells the library how a Ref is written.
func (Ref) JSONSchemaAlias() any { return "" }

// JSONSchemaAlias tells the library how a Choice is written.
func (Choice) JSONSchemaAlias() any { return "" }

// JSONSchemaAlias tells the library how a Table is written.
func (Table[T]) JSONSchemaAlias() any { return map[string]T{} }

// JSONSchema allows a list of words as well as a string.
func (Words) JSONSchema() *jsonschema.Schema {
	word := &jsonschema.Schema{Type: "string"}
	return anyOf(word, &jsonschema.Schema{Type: "array", Items: word})
}

// JSONSchema allows true or false as well as a number.
func (Amount) JSONSchema() *jsonschema.Schema {
	return anyOf(&jsonschema.Schema{Type: "integer"}, &jsonschema.Schema{Type: "boolean"})
}

// JSONSchema lets a Span be written as one number, such as 4, or as a pair, such as [2, 6].
func (Span) JSONSchema() *jsonschema.Schema {
	number := &jsonschema.Schema{Type: "integer", Minimum: "1"}
	two := new(uint64(2))
	return anyOf(&jsonschema.Schema{Type: "array", Items: number, MinItems: two, MaxItems: two}, number)
}

// JSONSchema allows a number, true or false as well as text.
func (Formula) JSONSchema() *jsonschema.Schema {
	return anyOf(&jsonschema.Schema{Type: "string"}, &jsonschema.Schema{Type: "integer"}, &jsonschema.Schema{Type: "boolean"})
}
