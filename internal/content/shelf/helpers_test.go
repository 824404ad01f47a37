package shelf

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"catacomb/internal/content/adventure"
	"catacomb/internal/content/worldfile"
)

const (
	hall     = "1\nHall\n-----\nUP 1\n"
	numbered = hall + "IN 2\n\n2\nYard\n-----\nOUT 1\n"
	tabbed   = "1\tHall\tA hall.\n\n1\tUP\t1\n"
	key      = "KEY\na key\nPLAYER\n"
)

// files are the contents of a folder, by name.
type files map[string]string

func (f files) fs() fstest.MapFS {
	fsys := make(fstest.MapFS)
	for name, data := range f {
		fsys[name] = &fstest.MapFile{Data: []byte(data)}
	}
	return fsys
}

func (f files) load(t testing.TB) *World {
	t.Helper()
	world, err := fromAdventure(adventure.LoadFS(f.fs()))
	check(t, err)
	return world
}

func (f files) write(t testing.TB, dir string) string {
	t.Helper()
	for name, data := range f {
		path := filepath.Join(dir, name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o700))
		check(t, os.WriteFile(path, []byte(data), 0o600))
	}
	return dir
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

// says checks that err is a Problem with a fix, and starts as wanted.
func says(t *testing.T, err error, want string) {
	t.Helper()
	if p, ok := errors.AsType[worldfile.Problem](err); !ok || p.Fix == "" || !strings.HasPrefix(p.Error(), want) {
		t.Errorf("\n got %v\nwant %s...", err, want)
	}
}
