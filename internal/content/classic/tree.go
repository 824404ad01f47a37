package classic

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"catacomb/internal/content/classic/circle"
	"catacomb/internal/content/classic/diku"
	"catacomb/internal/content/worldfile"
)

// A tree is the folder that the host named. The world's files may be in a subfolder. File names are matched without
// regard to case.
type tree struct {
	fsys fs.FS
	// path is the folder's path as the host gave it, for use in messages.
	path     string
	warnings worldfile.Problems
}

func (t *tree) pathOf(name string) string { return filepath.Join(t.path, filepath.FromSlash(name)) }

// A folder is the listing of one folder in a tree. A nil folder behaves as an empty one.
type folder struct {
	path string
	// names leaves out hidden files.
	names []string
	// spelling maps each name in lower case to the name as it is on disk.
	spelling map[string]string
}

func (t *tree) list(dir string) *folder {
	entries, err := fs.ReadDir(t.fsys, dir)
	if err != nil {
		return nil
	}
	f := &folder{path: dir, spelling: make(map[string]string)}
	for _, entry := range entries {
		if name := entry.Name(); !strings.HasPrefix(name, ".") {
			f.names = append(f.names, name)
			f.spelling[strings.ToLower(name)] = name
		}
	}
	return f
}

// find returns the path of a file or subfolder, or "" if there is none. It prefers an exact match of case.
func (f *folder) find(name string) string {
	switch {
	case !f.has(name):
		return ""
	case slices.Contains(f.names, name):
		return path.Join(f.path, name)
	}
	return path.Join(f.path, f.spelling[strings.ToLower(name)])
}

func (f *folder) has(name string) bool { return f != nil && f.spelling[strings.ToLower(name)] != "" }

// withExtension returns the names that have an extension, sorted by the numbers that they start with.
func (f *folder) withExtension(ending string) (names []string) {
	if f == nil {
		return nil
	}
	for _, name := range f.names {
		if strings.EqualFold(path.Ext(name), "."+ending) {
			names = append(names, name)
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return diku.Number(a) - diku.Number(b) })
	return names
}

// subfolder returns the subfolder at a relative path, or nil.
func (t *tree) subfolder(f *folder, route string) *folder {
	for name := range strings.FieldsFuncSeq(route, func(r rune) bool { return r == '/' || r == '\\' }) {
		if name != "." {
			f = t.list(f.find(name))
		}
	}
	return f
}

// findWorldFolder returns the folder that holds a world's index or its files, or nil. An index in any of the usual places wins
// over loose files. Loose files are ignored if the tree also holds realm files or an adventure.
func (t *tree) findWorldFolder() *folder {
	top := t.list(".")
	var loose *folder
	for _, route := range []string{".", "area", "areas", "world", "lib/world", "lib/area", "lib"} {
		f := t.subfolder(top, route)
		switch {
		case f.has("area.lst"), t.subfolder(f, "wld") != nil:
			return f
		case loose == nil && len(f.withExtension("are"))+len(f.withExtension("wld")) > 0:
			loose = f
		}
	}
	isRealm := len(top.withExtension("toml")) > 1 && top.has(settingsName)
	isRoomsFile := func(name string) bool { return strings.HasSuffix(strings.ToLower(name), "rooms.txt") }
	if isRealm || slices.ContainsFunc(top.withExtension("txt"), isRoomsFile) {
		return nil
	}
	return loose
}

// A file is a world file that is to be read. Its kind is one of circle.Kinds, or mercKind.
type file struct{ name, kind string }

const mercKind = "are"

func (t *tree) filesIn(home *folder) (files []file) {
	isCircle := home.has("wld") || home.withExtension("wld") != nil
	if home.has("area.lst") || !isCircle {
		return t.listedFiles(home, "area.lst", mercKind)
	}
	for _, kind := range circle.Kinds {
		if in := t.subfolder(home, kind); in != nil {
			files = append(files, t.listedFiles(in, "index", kind)...)
		} else {
			files = append(files, t.listedFiles(home, "", kind)...)
		}
	}
	return append(files, t.helpFiles(home)...)
}

// helpFiles returns the help files of Circle's family, from the first of the usual folders that has any.
func (t *tree) helpFiles(home *folder) []file {
	for _, base := range []*folder{t.list("."), home} {
		for _, route := range []string{"text/help", "lib/text/help", "help"} {
			if in := t.subfolder(base, route); in.withExtension(circle.HelpKind) != nil {
				return t.listedFiles(in, "index", circle.HelpKind)
			}
		}
	}
	return nil
}

// listedFiles returns the files that an index file names, without repeats. If the folder has no such index, it returns all
// the files of the kind.
func (t *tree) listedFiles(in *folder, list, kind string) (files []file) {
	if !in.has(list) {
		for _, name := range in.withExtension(kind) {
			files = append(files, file{path.Join(in.path, name), kind})
		}
		return files
	}
	source := t.readText(in.find(list), &t.warnings)
	seen := make(map[string]bool)
	number := 0
	for line := range strings.Lines(source) {
		number++
		names := strings.Fields(line)
		if whole := strings.TrimSpace(line); in.has(whole) {
			names = []string{whole}
		}
		for _, name := range names {
			if strings.HasPrefix(name, "$") {
				return files
			}
			// The rest of the line is a comment.
			if strings.ContainsAny(name[:1], "*#") {
				break
			}
			dir, base := path.Split(strings.ReplaceAll(name, `\`, "/"))
			found := t.subfolder(in, dir).find(base)
			if found == "" {
				cause := worldfile.Quote(name) + " is listed, and is not there"
				t.warnings.Add(worldfile.At(t.pathOf(in.find(list)), number, cause, "add the file, or take it off the list"))
			} else if !seen[found] {
				files = append(files, file{found, kind})
				seen[found] = true
			}
		}
	}
	return files
}

// readText returns the text of a file. It adds a warning if the file is empty or cannot be read.
func (t *tree) readText(name string, warnings *worldfile.Problems) string {
	source, err := worldfile.Read(t.fsys, name, t.pathOf(name), warnings)
	// Old editors and transfers padded files with Ctrl-Z and NULs. That is no problem if the file still ends with its
	// "$".
	source = strings.TrimRight(source, "\x1a")
	problem, failed := errors.AsType[worldfile.Problem](err)
	hasEndMark := strings.HasSuffix(strings.TrimRight(source, "~ \n"), "$")
	if failed && !hasEndMark {
		warnings.Add(problem)
	} else if strings.TrimSpace(source) == "" {
		warnings.Add(worldfile.At(t.pathOf(name), 0, "the file is empty", "restore it, or write $ in it if it should have nothing"))
	}
	return source
}

func stem(name string) string {
	name = path.Base(name)
	return cmp.Or(strings.TrimSuffix(name, path.Ext(name)), name)
}
