package worldfile

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// A Folder is a directory of world files, with a listing of what it holds.
type Folder struct {
	// Path is the path as the user gave it, for use in messages.
	Path string
	// Name is the last element of the absolute path.
	Name string
	// Files and Subfolders are sorted names. They are empty until List is called.
	Files, Subfolders []string

	fsys        fs.FS
	byLowerName map[string]string
}

// FolderAt returns the folder at a path on disk.
func FolderAt(path string) *Folder {
	// The absolute path is needed only so that "." has a name.
	absolute, _ := filepath.Abs(path)
	return &Folder{Path: path, Name: filepath.Base(absolute), fsys: Dir(path)}
}

// FolderOf returns the folder at the root of a file system.
func FolderOf(fsys fs.FS) *Folder { return &Folder{fsys: fsys} }

// PathOf returns the path of a file in the folder, or the folder's own path for "".
func (f *Folder) PathOf(file string) string { return cmp.Or(filepath.Join(f.Path, file), ".") }

// List fills in Files and Subfolders. It skips hidden files, such as those that editors leave behind.
func (f *Folder) List() error {
	entries, err := fs.ReadDir(f.fsys, ".")
	if err != nil {
		return Unreadable(f.PathOf(""), err)
	}
	f.byLowerName = make(map[string]string)
	for _, entry := range entries {
		switch name := entry.Name(); {
		case strings.HasPrefix(name, "."):
		case f.isSubfolder(entry):
			f.Subfolders = append(f.Subfolders, name)
		default:
			f.Files = append(f.Files, name)
			f.byLowerName[strings.ToLower(name)] = name
		}
	}
	return nil
}

// isSubfolder also accepts a link to a folder, because that is how a host offers a world that is stored elsewhere.
func (f *Folder) isSubfolder(entry fs.DirEntry) bool {
	if entry.Type()&fs.ModeSymlink == 0 {
		return entry.IsDir()
	}
	info, err := os.Stat(f.PathOf(entry.Name()))
	return err == nil && info.IsDir()
}

// Find returns the real name of the listed file that has this name in any case.
func (f *Folder) Find(name string) (realName string, found bool) {
	realName, found = f.byLowerName[strings.ToLower(name)]
	return realName, found
}

// Read returns the text of a file in the folder.
func (f *Folder) Read(name string, warnings *Problems) (string, error) {
	return Read(f.fsys, name, f.PathOf(name), warnings)
}
