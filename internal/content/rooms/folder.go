package rooms

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const maxFileSize = 64 << 20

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
	return &folder{fsys: os.DirFS(cmp.Or(path, ".")), path: path, name: filepath.Base(whole)}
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
		// Stat, unlike the entry, follows links.
		if info, err := fs.Stat(f.fsys, name); err == nil && info.IsDir() {
			f.subfolders = append(f.subfolders, name)
		} else {
			f.files = append(f.files, name)
			f.spelling[strings.ToLower(name)] = name
		}
	}
	return nil
}

// read returns a file's text. It looks before it opens, because opening a FIFO
// waits for a writer.
func (f *folder) read(name string, w *warnings) (string, error) {
	path := f.pathOf(name)
	tooLarge := Problem{path, 0, "the file is over 64 MiB", "check that it is the right file, or split the world"}
	info, err := fs.Stat(f.fsys, name)
	switch {
	case err != nil:
		return "", unreadable(path, err)
	case !info.Mode().IsRegular():
		return "", Problem{path, 0, "this is a pipe or a device, not a file", "save the text in a file"}
	case info.Size() > maxFileSize:
		return "", tooLarge
	}
	file, err := f.fsys.Open(name)
	if err != nil {
		return "", unreadable(path, err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	switch {
	case err != nil:
		return "", unreadable(path, err)
	case len(data) > maxFileSize: // it is still growing
		return "", tooLarge
	}
	return decode(path, data, w)
}
