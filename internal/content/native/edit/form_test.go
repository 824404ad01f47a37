package edit

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"catacomb/internal/content/native"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/native/rules"
)

// If forms did not know the type of some key, that key would have no field.
func TestEveryKindHasAForm(t *testing.T) {
	kinds := []native.Kind{native.RealmKind, native.AreaKind}
	for _, key := range format.Shapes[native.AreaKind.Type()].Keys {
		if native.Kind(key).IsValid() {
			kinds = append(kinds, native.Kind(key))
		}
	}
	for _, kind := range append(kinds, native.RuleKinds...) {
		root, records := Form(kind, rules.Default())
		equal(t, "fields of "+string(kind), len(records[root]), len(KeysOf(kind)))
	}
}

func TestAFormGivesBackWhatItWasGiven(t *testing.T) {
	paths, _ := filepath.Glob("../testdata/every-key/*.toml")
	if len(paths) == 0 {
		t.Fatal("there is no sample")
	}
	for _, path := range paths {
		source, _ := os.ReadFile(path)
		if filepath.Base(path) == native.RealmFileName {
			rulesFile, _ := os.ReadFile("../testdata/every-key/rules/diving.toml")
			wording, definitions, _ := strings.Cut(string(rulesFile), "[value.")
			source = []byte(wording + string(source) + "[value." + definitions)
		}
		parts, err := ParseFile(strings.TrimSuffix(filepath.Base(path), ".toml"), string(source))
		if err != nil {
			t.Fatal(err)
		}
		for _, part := range parts {
			written, _ := ParseDefinition(part.Key, part.Body)
			var values map[string]any
			data, _ := json.Marshal(written.Values())
			_ = json.Unmarshal(data, &values)
			filled := NewDefinition(part.Key)
			if part.Key == native.TheRealm {
				// A form cannot show an empty list, so the list is kept from the definition that the form was opened with.
				As[format.RealmFile](filled).Heroes = &format.Heroes{Triggers: format.Triggers{OnLevel: []format.Outcome{}}}
			}
			problems := filled.Fill(values, func(kind native.Kind, typed string) (native.Key, error) {
				if isStockRef(part.Key, kind, typed) {
					return native.Key{}, os.ErrNotExist
				}
				return part.Target(kind, format.Ref{ID: typed}), nil
			})
			equal(t, "problems of "+part.String(), len(problems), 0)
			equal(t, part.String(), filled.Body(), part.Body)
		}
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}
