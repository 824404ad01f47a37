package native

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A key of a type that forms do not know would have no field.
func TestEveryKindHasAForm(t *testing.T) {
	for kind := range kindTypes {
		root, records := kind.Form()
		equal(t, "fields of "+string(kind), len(records[root]), len(kind.Keys()))
	}
}

func TestAFormGivesBackWhatItWasGiven(t *testing.T) {
	paths, _ := filepath.Glob("testdata/every-key/*.toml")
	if len(paths) == 0 {
		t.Fatal("there is no sample")
	}
	for _, path := range paths {
		source, _ := os.ReadFile(path)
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
			problems := filled.Fill(values, func(kind Kind, typed string) (Key, error) { return part.Target(kind, Ref{ID: typed}), nil })
			equal(t, "problems of "+part.String(), len(problems), 0)
			equal(t, part.String(), filled.Body(), part.Body)
		}
	}
}
