package shelf

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"catacomb/internal/content/worldfile"
)

// A folder is where a world's files lie side by side.
type folder struct {
	fsys fs.FS
	path string // as the user gave it, for messages
	name string

	files, subfolders []string          // sorted
	spelling          map[string]string // of each file, by its name in lower case
}

func onDisk(path string) *folder {
	whole, _ := filepath.Abs(path) // only so that "." has a name
	return &folder{fsys: worldfile.Dir(path), path: path, name: filepath.Base(whole)}
}

func (f *folder) pathOf(file string) string { return cmp.Or(filepath.Join(f.path, file), ".") }

// list notes what the folder holds, bar hidden files such as editors leave.
func (f *folder) list() error {
	entries, err := fs.ReadDir(f.fsys, ".")
	if err != nil {
		return unreadable(f.pathOf(""), err)
	}
	f.spelling = make(map[string]string)
	for _, entry := range entries {
		name := entry.Name()
		if strings.HasPrefix(name, ".") {
			continue
		}
		if f.isSubfolder(entry) {
			f.subfolders = append(f.subfolders, name)
		} else {
			f.files = append(f.files, name)
			f.spelling[strings.ToLower(name)] = name
		}
	}
	return nil
}

// isSubfolder is also true of a link to one, which is how a host offers a world that lies elsewhere.
func (f *folder) isSubfolder(entry fs.DirEntry) bool {
	if entry.Type()&fs.ModeSymlink == 0 {
		return entry.IsDir()
	}
	info, err := os.Stat(f.pathOf(entry.Name()))
	return err == nil && info.IsDir()
}

func (f *folder) read(name string, w *worldfile.Problems) (string, error) {
	return worldfile.Read(f.fsys, name, f.pathOf(name), w)
}
