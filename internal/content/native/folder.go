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

// IsRealm reports whether path is a realm's folder, or a TOML file that is no adventure's.
func IsRealm(path string) bool {
	if folderOf(path) != path && !strings.HasSuffix(strings.ToLower(path), "world.toml") {
		return true
	}
	entries, _ := os.ReadDir(folderOf(path)) // what cannot be listed is no realm
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return IsRealmFile(e.Name()) })
}

// IsRealmFile reports whether a file of that name makes its folder a realm. One
// that Notepad has renamed does, so that its builder is told.
func IsRealmFile(name string) bool {
	return strings.EqualFold(name, RealmFileName) || strings.EqualFold(name, RealmFileName+".txt")
}

func folderOf(path string) string {
	if info, err := os.Stat(path); err == nil && !info.IsDir() && strings.EqualFold(filepath.Ext(path), ".toml") {
		return filepath.Dir(path)
	}
	return path
}

// A folder is a realm's files.
type folder struct {
	fsys   fs.FS
	path   string // as the user gave it, for messages
	report *decode.Report
}

func (f folder) at(name string) decode.Position {
	return decode.Position{Report: f.report, Path: cmp.Or(filepath.Join(f.path, name), ".")}
}

// copyName matches what file managers call a copy, once it is folded.
var copyName = regexp.MustCompile(`^copy-of-(.+)$|^(.+?)[-_]+(?:copy|backup|bak)(?:-\d+)?$`)

// listFiles returns the names of the files to read by their ids, or nil if it has reported why none can be.
func (f folder) listFiles() map[string]string {
	entries, err := fs.ReadDir(f.fsys, ".")
	if err != nil {
		f.report.Errors.Add(worldfile.Unreadable(f.at("").Path, err))
		return nil
	}
	files := make(map[string]string)
	size := int64(0)
	var misnamed []string
	for _, entry := range entries {
		name := entry.Name()
		id, isTOML := strings.CutSuffix(worldfile.Fold(name), ".toml")
		switch {
		case entry.IsDir() || strings.ContainsAny(name[:1], ".#~"): // as editors leave
		case strings.HasSuffix(id, ".toml.txt"):
			misnamed = append(misnamed, name)
		case !isTOML:
		case !format.IsID(id):
			f.at(name).Warn("skipped this file, whose name cannot be an area's id", "move it away if it is a copy, or name it with only letters, digits and hyphens")
		case files[id] != "":
			f.at(name).Fail("this file and "+worldfile.Quote(files[id])+" are both "+worldfile.Quote(id), "remove or rename one of them")
		default:
			files[id] = name
		}
	}
	for _, name := range misnamed {
		if files[strings.TrimSuffix(worldfile.Fold(name), ".toml.txt")] == "" {
			f.at(name).Warn("skipped this file, whose name ends in .txt", "rename it to end in .toml")
		}
	}
	f.dropCopies(files)
	for _, name := range files {
		if info, err := fs.Stat(f.fsys, name); err == nil { // reading it reports any error
			size += min(info.Size(), worldfile.MaxSize)
		}
	}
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

func (f folder) dropCopies(files map[string]string) {
	for _, id := range slices.Backward(slices.Sorted(maps.Keys(files))) {
		original := ""
		if found := copyName.FindStringSubmatch(id); found != nil {
			original = files[found[1]+found[2]]
		}
		if original != "" {
			f.at(files[id]).Warn("skipped this file, which is named as a copy of "+worldfile.Quote(original), "move it away, or rename it if it is an area")
			delete(files, id)
		}
	}
}

// IsCopyName reports whether a file of that id could be skipped as a copy of another.
func IsCopyName(id string) bool { return copyName.MatchString(id) }
