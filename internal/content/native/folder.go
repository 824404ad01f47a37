package native

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"catacomb/internal/content/native/decode"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/worldfile"
)

// RealmFileName is the file that makes a folder a realm.
const RealmFileName = "realm.toml"

const (
	// maxTotalSize is the most bytes that all of a realm's files may take.
	maxTotalSize = 256 << 20
	// maxAreas is the most areas that a realm may have.
	maxAreas = 20_000
)

// IsRealm reports whether path is a realm's folder, or a TOML file that does not belong to an adventure.
func IsRealm(path string) bool {
	if folderOf(path) != path && !strings.HasSuffix(strings.ToLower(path), "world.toml") {
		return true
	}
	// A folder that cannot be listed is not a realm.
	entries, _ := os.ReadDir(folderOf(path))
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return IsRealmFile(e.Name()) })
}

// IsRealmFile reports whether a file of that name makes its folder a realm. It accepts realm.toml.txt, which Notepad
// makes, so that loading the realm tells the builder to rename the file.
func IsRealmFile(name string) bool {
	return strings.EqualFold(name, RealmFileName) || strings.EqualFold(name, RealmFileName+".txt")
}

func folderOf(path string) string {
	if info, err := os.Stat(path); err == nil && !info.IsDir() && strings.EqualFold(filepath.Ext(path), ".toml") {
		return filepath.Dir(path)
	}
	return path
}

// A folder holds the files of a realm that is being loaded.
type folder struct {
	fsys fs.FS
	// path is the folder's path as the user typed it. Only messages use it.
	path   string
	report *decode.Report
}

func (f folder) at(name string) decode.Position {
	return decode.Position{Report: f.report, Path: cmp.Or(filepath.Join(f.path, name), ".")}
}

// copyName matches the folded name that a file manager gives to a copy of a file.
var copyName = regexp.MustCompile(`^copy-of-(.+)$|^(.+?)[-_]+(?:copy|backup|bak)(?:-\d+)?$`)

// listFiles returns the names of the files to read, by their ids. If the realm cannot be read, it reports why and returns nil.
func (f folder) listFiles() map[string]string {
	entries, err := fs.ReadDir(f.fsys, ".")
	if err != nil {
		f.report.Errors.Add(worldfile.Unreadable(f.at("").Path, err))
		return nil
	}
	files := f.tomlFiles(entries)
	f.dropCopies(files)
	size := f.totalSize(files)
	switch {
	case files[format.RealmID] == "":
		f.at("").Fail("there is no realm.toml here", "add one, or make a realm with: mud new realm DIR")
	case len(files)-1 > maxAreas:
		f.at("").Fail(fmt.Sprintf("there are over %d areas", maxAreas), "join some, or split the realm")
	case size > maxTotalSize:
		f.at("").Fail(fmt.Sprintf("the files come to over %d MiB", maxTotalSize>>20), "split the realm")
	default:
		return files
	}
	return nil
}

// tomlFiles returns the names of the TOML files by their ids, and warns of each file that it skips for its name.
func (f folder) tomlFiles(entries []fs.DirEntry) map[string]string {
	files := make(map[string]string)
	var misnamed []string
	for _, entry := range entries {
		name := entry.Name()
		id, isTOML := strings.CutSuffix(worldfile.Fold(name), ".toml")
		switch {
		case entry.IsDir() || strings.ContainsAny(name[:1], ".#~"):
			// Text editors start the names of their lock files and backups with these characters.
		case strings.HasSuffix(id, ".toml.txt"):
			misnamed = append(misnamed, name)
		case !isTOML:
		case !format.IsID(id):
			const fix = "move it away if it is a copy, or name it with only letters, digits and hyphens"
			f.at(name).Warn("skipped this file, whose name cannot be an area's id", fix)
		case files[id] != "":
			cause := "this file and " + worldfile.Quote(files[id]) + " are both " + worldfile.Quote(id)
			f.at(name).Fail(cause, "remove or rename one of them")
		default:
			files[id] = name
		}
	}
	for _, name := range misnamed {
		if files[strings.TrimSuffix(worldfile.Fold(name), ".toml.txt")] == "" {
			f.at(name).Warn("skipped this file, whose name ends in .txt", "rename it to end in .toml")
		}
	}
	return files
}

// totalSize adds up the sizes of the files. It ignores errors, because reading a file reports them.
func (f folder) totalSize(files map[string]string) (size int64) {
	for _, name := range files {
		if info, err := fs.Stat(f.fsys, name); err == nil {
			size += min(info.Size(), worldfile.MaxSize)
		}
	}
	return size
}

func (f folder) dropCopies(files map[string]string) {
	for _, id := range slices.Backward(slices.Sorted(maps.Keys(files))) {
		original := ""
		if found := copyName.FindStringSubmatch(id); found != nil {
			original = files[found[1]+found[2]]
		}
		if original != "" {
			cause := "skipped this file, which is named as a copy of " + worldfile.Quote(original)
			f.at(files[id]).Warn(cause, "move it away, or rename it if it is an area")
			delete(files, id)
		}
	}
}

// IsCopyName reports whether an area's file with that id could be skipped as a copy of another file.
func IsCopyName(id string) bool { return copyName.MatchString(id) }
