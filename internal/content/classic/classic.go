// Package classic reads the worlds of CircleMUD, tbaMUD, Merc and ROM as realms. The shelf of worlds and the
// command-line tools call it.
//
// Packages circle and merc parse the files, in parallel, into the records of package diku. Package convert then builds
// a realm from the records, in the order in which the world's own index files list them.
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
	"slices"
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

// A World is a loaded realm, together with the warnings and omissions that its host may want to see.
type World struct {
	Layout    *content.Layout
	Warnings  []worldfile.Problem
	Omissions []worldfile.Omissions
	// Triggers counts the DG triggers and the mob programs in the files.
	Triggers int
}

// IsWorld reports whether path is an area file, or a folder that contains a classic world. The folder may be a whole
// server's source tree.
func IsWorld(path string) bool {
	t, areaFile := treeOf(path)
	return areaFile != "" || t.findWorldFolder() != nil
}

// IsWorldFolder reports whether a folder directly contains area.lst or wld.
func IsWorldFolder(path string) bool {
	top := (&tree{fsys: worldfile.Dir(path)}).list(".")
	return top.has("area.lst") || top.has("wld")
}

// IsAreaFile reports whether a file of that name is a world by itself.
func IsAreaFile(name string) bool { return strings.EqualFold(filepath.Ext(name), ".are") }

// IsSecondKind reports whether an item's ID names the worthless copies of another item, which are not counted apart.
func IsSecondKind(itemID string) bool { return convert.IsSecondKind(itemID) }

// treeOf returns the tree to search for a world. If path is a single area file, it also returns the name of that file.
func treeOf(path string) (_ *tree, areaFile string) {
	if info, err := os.Stat(path); err == nil && !info.IsDir() && IsAreaFile(path) {
		return &tree{fsys: worldfile.Dir(filepath.Dir(path)), path: filepath.Dir(path)}, filepath.Base(path)
	}
	return &tree{fsys: worldfile.Dir(path), path: path}, ""
}

// NameOf returns the name by which the world at a path is played. A folder such as lib/world, which every server calls
// the same, takes the name of the server's tree.
func NameOf(path string) string {
	// The path is made absolute so that "." has a name.
	absolute, _ := filepath.Abs(path)
	name := filepath.Base(absolute)
	if IsAreaFile(name) {
		name = stem(name)
	} else if slices.Contains([]string{"world", "area", "areas"}, strings.ToLower(name)) && IsWorldFolder(path) {
		above := filepath.Dir(absolute)
		if strings.EqualFold(filepath.Base(above), "lib") {
			above = filepath.Dir(above)
		}
		// A folder that is named after this server says nothing of the world, and its name would hide a game.
		if tree := worldfile.Slug(filepath.Base(above)); tree != "catacomb" {
			name = cmp.Or(tree, name)
		}
	}
	return cmp.Or(worldfile.Slug(name), "realm")
}

// Load reads the world at a path that IsWorld accepts. An error is a worldfile.Problem, or several of them joined.
func Load(path string) (*World, error) { return LoadAs(path, NameOf(path)) }

// LoadAs is like Load, but gives the world a name of the caller's choice.
func LoadAs(path, name string) (*World, error) {
	t, areaFile := treeOf(path)
	return t.load(name, areaFile)
}

// LoadFS reads the world in fsys, and gives it a name.
func LoadFS(fsys fs.FS, name string) (*World, error) { return (&tree{fsys: fsys}).load(name, "") }

func (t *tree) load(name, areaFile string) (*World, error) {
	home := t.list(".")
	files := []file{{areaFile, mercKind}}
	if areaFile == "" {
		home = t.findWorldFolder()
		if home == nil {
			return nil, worldfile.At(t.pathOf("."), 0, "there is no classic world here", "give the folder that has wld or area.lst")
		}
		files = t.filesIn(home)
	}
	settings, err := t.readSettings(home, areaFile)
	if err != nil {
		return nil, err
	}
	parts, err := t.readAll(files)
	if err != nil {
		return nil, err
	}
	if err := refuseOtherFamilies(parts); err != nil {
		return nil, err
	}
	for _, cause := range settings.services.Missing(parts) {
		t.warnings.Add(worldfile.At(settings.path, 0, cause, "correct the number, or remove it"))
	}
	layout, isStartUsable, err := convert.Realm(name, parts, settings.start, settings.services)
	world := t.collectReports(parts)
	switch {
	case err != nil:
		problem := worldfile.At(t.pathOf(cmp.Or(areaFile, home.path)), 0, err.Error(), "check that these are a world's files, and whole")
		return nil, withWarnings(problem, world.Warnings)
	case !isStartUsable && settings.hasStart:
		cause := fmt.Sprintf("heroes cannot start in room %d, which is missing or deadly", settings.start)
		return nil, withWarnings(worldfile.At(settings.path, 0, cause, "give start the number of another"), world.Warnings)
	}
	if settings.forbidsTravel {
		convert.ForbidTravel(layout)
	}
	layout.Title = cmp.Or(settings.title, text.Capitalize(worldfile.Words(name)))
	t.setCredits(layout.Realm, home, parts, settings)
	layout.Digest = digest(layout, parts, settings.services)
	world.Layout = layout
	return world, nil
}

func withWarnings(first error, warnings []worldfile.Problem) error {
	const shown = 10
	all := []error{first}
	for _, warning := range warnings[:min(len(warnings), shown)] {
		all = append(all, warning)
	}
	return errors.Join(all...)
}

// maxTotalSize is the limit on the total size of a world's files, in bytes.
const maxTotalSize = 256 << 20

// readAll parses the files in parallel, and returns the results in the same order as the files.
func (t *tree) readAll(files []file) ([]*diku.Part, error) {
	parts := make([]*diku.Part, len(files))
	var nextFile, size atomic.Int64
	var readers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		readers.Go(func() {
			for {
				i := nextFile.Add(1) - 1
				if i >= int64(len(files)) || size.Load() > maxTotalSize {
					return
				}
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
	source := t.readText(f.name, &part.Warnings)
	size.Add(int64(len(source)))
	part.Checksum = worldfile.Checksum(source)
	part.OtherFamily = otherFamilyOf(source, f.kind)
	if part.OtherFamily != "" {
		return part
	}
	if f.kind == mercKind {
		merc.Read(part, areaID(f.name), source)
	} else {
		circle.Read(part, f.kind, source)
	}
	return part
}

// backupName matches the file names that the reader of realm files skips as backup copies. An area ID must not match,
// because exporting the realm makes it a file name.
var backupName = regexp.MustCompile(`^copy-of-|-(copy|backup|bak)(-\d+)?$`)

// areaID derives the ID of an area from the name of its file. It leaves room for a suffix, in case two files give the
// same ID.
func areaID(file string) string {
	const maxLetters = 24
	const maxBytes = worldfile.MaxID - 12
	id := worldfile.Truncate(cmp.Or(worldfile.Slug(stem(file)), "area"), maxLetters)
	id = strings.TrimRight(strings.ToValidUTF8(id[:min(len(id), maxBytes)], ""), "-")
	if backupName.MatchString(id) {
		return strings.ReplaceAll(id, "-", "")
	}
	return id
}

func (t *tree) collectReports(parts []*diku.Part) *World {
	omitted := make(worldfile.OmissionsByKind)
	for _, part := range parts {
		for _, warning := range part.Warnings.Sorted() {
			t.warnings.Add(warning)
		}
		for what, omissions := range part.Omissions {
			omitted.Add(what, omissions.Count, omissions.Places...)
		}
	}
	world := &World{Warnings: t.warnings.Sorted(), Omissions: omitted.Sorted()}
	for _, part := range parts {
		world.Triggers += len(part.Triggers)
	}
	if programs := omitted[diku.Programs]; programs != nil {
		world.Triggers += programs.Count
	}
	return world
}

func digest(layout *content.Layout, parts []*diku.Part, services convert.Services) string {
	hash := sha256.New()
	realm := layout.Realm
	fmt.Fprintf(hash, "%q %q %q %q %q %q", layout.Name, layout.Title, layout.Start().ID, realm.Welcome, realm.Credits, realm.Licence)
	fmt.Fprintln(hash, services)
	for _, area := range realm.Areas {
		// Writing to a hash never fails.
		_, _ = io.WriteString(hash, area.ID+"\n")
	}
	for _, part := range parts {
		fmt.Fprintln(hash, part.Checksum)
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}
