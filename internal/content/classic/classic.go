// Package classic reads the worlds of CircleMUD, tbaMUD, Merc and ROM as realms.
//
// Each file is read by its family's package into records, all files at once.
// Those are then converted in the order of the world's own lists.
package classic

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"catacomb/internal/content"
	"catacomb/internal/content/classic/circle"
	"catacomb/internal/content/classic/convert"
	"catacomb/internal/content/classic/diku"
	"catacomb/internal/content/classic/merc"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/text"
)

// A World is a realm, and what its host would want to know about its files.
type World struct {
	Layout     *content.Layout
	Warnings   []worldfile.Problem
	PassedOver []worldfile.Omissions
	Triggers   int
}

// IsWorld reports whether path is an area file, or a folder or a server's tree that has a classic world.
func IsWorld(path string) bool {
	t, only := treeOf(path)
	return only != "" || t.findHome() != nil
}

// IsWorldFolder reports whether a folder is itself the one that lists a world's files.
func IsWorldFolder(path string) bool {
	top := (&tree{fsys: worldfile.Dir(path)}).list(".")
	return top.has("area.lst") || top.has("wld")
}

// IsAreaFile reports whether a file of that name is a world by itself.
func IsAreaFile(name string) bool { return strings.EqualFold(filepath.Ext(name), ".are") }

func treeOf(path string) (_ *tree, only string) {
	if info, err := os.Stat(path); err == nil && !info.IsDir() && IsAreaFile(path) {
		return &tree{fsys: worldfile.Dir(filepath.Dir(path)), path: filepath.Dir(path)}, filepath.Base(path)
	}
	return &tree{fsys: worldfile.Dir(path), path: path}, ""
}

// NameOf returns the name by which the world at a path is played.
func NameOf(path string) string {
	whole, _ := filepath.Abs(path) // only so that "." has a name
	name := filepath.Base(whole)
	if IsAreaFile(name) {
		name = stem(name)
	}
	return cmp.Or(worldfile.Slug(name), "realm")
}

// Load reads the world at a path for which IsWorld holds. An error is a worldfile.Problem, or joins several.
func Load(path string) (*World, error) {
	t, only := treeOf(path)
	return t.load(NameOf(path), only)
}

// LoadFS reads the world in fsys, and gives it a name.
func LoadFS(fsys fs.FS, name string) (*World, error) { return (&tree{fsys: fsys}).load(name, "") }

func (t *tree) load(name, only string) (*World, error) {
	home := t.list(".")
	files := []file{{only, mercKind}}
	if only == "" {
		home = t.findHome()
		if home == nil {
			return nil, worldfile.At(t.pathOf("."), 0, "there is no classic world here", "give the folder that has wld or area.lst")
		}
		files = t.filesIn(home)
	}
	settings, err := t.readSettings(home, only)
	if err != nil {
		return nil, err
	}
	parts, err := t.readAll(files)
	if err != nil {
		return nil, err
	}
	layout, isAsked, err := convert.Realm(name, parts, settings.start)
	world := t.gather(parts)
	switch {
	case err != nil:
		return nil, joined(worldfile.At(t.pathOf(cmp.Or(only, home.path)), 0, err.Error(), "check that these are a world's files, and whole"), world.Warnings)
	case !isAsked && settings.hasStart:
		cause := fmt.Sprintf("heroes cannot start in room %d, which is missing or deadly", settings.start)
		return nil, joined(worldfile.At(settings.path, 0, cause, "give start the number of another"), world.Warnings)
	}
	layout.Title = cmp.Or(settings.title, text.Capitalize(worldfile.Words(name)))
	t.credit(layout.Realm, home, parts, settings)
	layout.Digest = digest(layout, parts)
	world.Layout = layout
	return world, nil
}

func joined(first error, warnings []worldfile.Problem) error {
	const shown = 10
	all := []error{first}
	for _, warning := range warnings[:min(len(warnings), shown)] {
		all = append(all, warning)
	}
	return errors.Join(all...)
}

// maxTotalSize is that of all a world's files, in bytes.
const maxTotalSize = 256 << 20

func (t *tree) readAll(files []file) ([]*diku.Part, error) {
	parts := make([]*diku.Part, len(files))
	var taken, size atomic.Int64
	var readers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		readers.Go(func() {
			for i := taken.Add(1) - 1; i < int64(len(files)) && size.Load() <= maxTotalSize; i = taken.Add(1) - 1 {
				parts[i] = t.read(files[i], &size)
			}
		})
	}
	readers.Wait()
	if size.Load() > maxTotalSize {
		return nil, worldfile.At(t.pathOf("."), 0, fmt.Sprintf("the files come to over %d MiB", maxTotalSize>>20), "split the world")
	}
	return parts, nil
}

func (t *tree) read(f file, size *atomic.Int64) *diku.Part {
	part := &diku.Part{Log: diku.Log{File: t.pathOf(f.name)}}
	source := t.text(f.name, &part.Warnings)
	size.Add(int64(len(source)))
	part.Sum = worldfile.Sum(source)
	if f.kind == mercKind {
		merc.Read(part, areaID(f.name), source)
	} else {
		circle.Read(part, f.kind, source)
	}
	return part
}

// copyMark is in the name of a realm's file that would be skipped as a copy.
var copyMark = regexp.MustCompile(`^copy-of-|-(copy|backup|bak)(-\d+)?$`)

// areaID is short enough for a suffix, should two files have the same.
func areaID(file string) string {
	const letters, bytes = 24, worldfile.MaxID - 12
	id := worldfile.Clip(cmp.Or(worldfile.Slug(stem(file)), "area"), letters)
	id = strings.TrimRight(strings.ToValidUTF8(id[:min(len(id), bytes)], ""), "-")
	if copyMark.MatchString(id) {
		return strings.ReplaceAll(id, "-", "")
	}
	return id
}

func (t *tree) gather(parts []*diku.Part) *World {
	passed := make(worldfile.PassedOver)
	for _, part := range parts {
		for _, warning := range part.Warnings.Sorted() {
			t.warnings.Add(warning)
		}
		for what, omissions := range part.PassedOver {
			passed.Add(what, omissions.Count, omissions.Places...)
		}
	}
	world := &World{Warnings: t.warnings.Sorted(), PassedOver: passed.Sorted()}
	if triggers := passed[diku.Triggers]; triggers != nil {
		world.Triggers = triggers.Count
	}
	return world
}

func digest(layout *content.Layout, parts []*diku.Part) string {
	hash := sha256.New()
	realm := layout.Realm
	fmt.Fprintf(hash, "%q %q %q %q %q %q", layout.Name, layout.Title, layout.Start().ID, realm.Welcome, realm.Credits, realm.Licence)
	for _, area := range realm.Areas {
		_, _ = io.WriteString(hash, area.ID+"\n") // a hash never fails
	}
	for _, part := range parts {
		fmt.Fprintln(hash, part.Sum)
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}
