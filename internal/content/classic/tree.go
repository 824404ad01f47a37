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

// A tree is the folder that a host gave, in which the world may lie deeper. Names in it are matched in any case.
type tree struct {
	fsys     fs.FS
	path     string // as it was given, for messages
	warnings worldfile.Problems
}

func (t *tree) pathOf(name string) string { return filepath.Join(t.path, filepath.FromSlash(name)) }

// A folder is one of a tree's. A nil one is empty.
type folder struct {
	path     string
	names    []string          // but for hidden ones
	spelling map[string]string // by the name in lower case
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

// find returns the path of what has that name in the folder, or "".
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

// endingIn returns names in the order of any numbers that they start with.
func (f *folder) endingIn(ending string) (names []string) {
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

// within follows a path down from a folder.
func (t *tree) within(f *folder, route string) *folder {
	for name := range strings.FieldsFuncSeq(route, func(r rune) bool { return r == '/' || r == '\\' }) {
		if name != "." {
			f = t.list(f.find(name))
		}
	}
	return f
}

// findHome returns the folder that has a world's lists or its files, or nil. A list
// anywhere outranks loose files, and those count for nothing beside a realm's or an adventure's own.
func (t *tree) findHome() *folder {
	top := t.list(".")
	var loose *folder
	for _, route := range []string{".", "area", "areas", "world", "lib/world", "lib/area"} {
		switch f := t.within(top, route); {
		case f.has("area.lst"), t.within(f, "wld") != nil:
			return f
		case loose == nil && len(f.endingIn("are"))+len(f.endingIn("wld")) > 0:
			loose = f
		}
	}
	isRealm := len(top.endingIn("toml")) > 1 && top.has(settingsName)
	if isRealm || slices.ContainsFunc(top.endingIn("txt"), func(name string) bool { return strings.HasSuffix(strings.ToLower(name), "rooms.txt") }) {
		return nil
	}
	return loose
}

// A file is one to read, and its ending if it is Circle's.
type file struct{ name, kind string }

const mercKind = "are"

func (t *tree) filesIn(home *folder) (files []file) {
	if home.has("area.lst") || !home.has("wld") && home.endingIn("wld") == nil {
		return t.listed(home, "area.lst", mercKind)
	}
	for _, kind := range circle.Kinds {
		if in := t.within(home, kind); in != nil {
			files = append(files, t.listed(in, "index", kind)...)
		} else {
			files = append(files, t.listed(home, "", kind)...)
		}
	}
	return files
}

// listed returns each file that a list names, once. With no list, it is all of that kind.
func (t *tree) listed(in *folder, list, kind string) (files []file) {
	if !in.has(list) {
		for _, name := range in.endingIn(kind) {
			files = append(files, file{path.Join(in.path, name), kind})
		}
		return files
	}
	source := t.text(in.find(list), &t.warnings)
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
			} else if strings.ContainsAny(name[:1], "*#") {
				break
			}
			dir, base := path.Split(strings.ReplaceAll(name, `\`, "/"))
			found := t.within(in, dir).find(base)
			if found == "" {
				t.warnings.Add(worldfile.At(t.pathOf(in.find(list)), number, worldfile.Quote(name)+" is listed, and is not there", "add the file, or take it off the list"))
			} else if !seen[found] {
				files = append(files, file{found, kind})
				seen[found] = true
			}
		}
	}
	return files
}

// text returns that of a file, and warns if it cannot.
func (t *tree) text(name string, warnings *worldfile.Problems) string {
	source, err := worldfile.Read(t.fsys, name, t.pathOf(name), warnings)
	// Old editors and transfers padded files with Ctrl-Z and NULs.
	source = strings.TrimRight(source, "\x1a")
	if problem, failed := errors.AsType[worldfile.Problem](err); failed && !strings.HasSuffix(strings.TrimRight(source, "~ \n"), "$") {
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
