package native

import (
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"catacomb/internal/content"
)

// files holds the text of a realm's files, by name. If realm.toml is not among them, heroes start in a/hall.
type files map[string]string

func (f files) load() (*World, error) {
	fsys := fstest.MapFS{}
	for name, text := range f {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if fsys["realm.toml"] == nil && fsys["REALM.TOML"] == nil {
		fsys["realm.toml"] = &fstest.MapFile{Data: []byte(`start = "a/hall"`)}
	}
	return LoadFS(fsys, "test")
}

// clean loads a realm that must have no error and no warning.
func (f files) clean(t *testing.T) *content.Layout {
	t.Helper()
	world, err := f.load()
	if err != nil {
		t.Fatal(err)
	}
	if len(world.Warnings) > 0 {
		t.Fatalf("warnings: %v", world.Warnings)
	}
	return world.Layout
}

// reports checks that a realm has exactly these problems. In each wanted problem, "..." separates the pieces that must appear.
func (f files) reports(t *testing.T, loads bool, wants ...string) {
	t.Helper()
	var got []string
	world, err := f.load()
	if err != nil {
		got = strings.Split(err.Error(), "\n")
	} else {
		for _, warning := range world.Warnings {
			got = append(got, warning.Error())
		}
	}
	matches := len(got) == len(wants) && loads == (err == nil)
	for i := 0; matches && i < len(wants); i++ {
		for part := range strings.SplitSeq(wants[i], "...") {
			matches = matches && strings.Contains(got[i], part)
		}
	}
	if !matches {
		t.Errorf("loaded: %v, with\n%.2000s\nwant\n%s", err == nil, strings.Join(got, "\n"), strings.Join(wants, "\n"))
	}
}

// hall is two lines, so that what follows it starts on line 3.
const hall = "[room.hall]\nname = \"Hall\"\n"

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

// dump shows all of a realm but its Digest. Package roundtrip tests that a realm's files leave nothing out.
func dump(l *content.Layout) string {
	var all strings.Builder
	for _, file := range SourceOf(l).Files() {
		all.WriteString(file.Name + "\n" + string(file.Data))
	}
	return all.String()
}
