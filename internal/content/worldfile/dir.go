package worldfile

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// A Dir is a world's folder on disk. A world may come from a stranger, so a Dir never follows a symbolic link that
// leads out of the folder. The folder itself may be a link, because the host chose its path.
type Dir string

// Open implements fs.FS.
func (d Dir) Open(name string) (fs.File, error) {
	return inRoot(d, func(root fs.FS) (fs.File, error) { return root.Open(name) })
}

// Stat implements fs.StatFS.
func (d Dir) Stat(name string) (fs.FileInfo, error) {
	return inRoot(d, func(root fs.FS) (fs.FileInfo, error) {
		info, err := fs.Stat(root, name)
		if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) && isLink(root, name) {
			return nil, &fs.PathError{Op: "stat", Path: name, Err: errOutwardLink}
		}
		return info, err
	})
}

// ReadDir implements fs.ReadDirFS. It checks that the name is a folder before it opens it, because opening a FIFO would
// wait for a writer.
func (d Dir) ReadDir(name string) ([]fs.DirEntry, error) {
	return inRoot(d, func(root fs.FS) ([]fs.DirEntry, error) {
		if info, err := fs.Stat(root, name); err == nil && !info.IsDir() {
			return nil, &fs.PathError{Op: "readdir", Path: name, Err: syscall.ENOTDIR}
		}
		return fs.ReadDir(root, name)
	})
}

var errOutwardLink = errors.New("this is a symbolic link that may lead out of the world's folder")

func isLink(fsys fs.FS, name string) bool {
	info, err := fs.Lstat(fsys, name)
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}

func inRoot[T any](d Dir, use func(fs.FS) (T, error)) (T, error) {
	if d == "" {
		d = "."
	}
	// The final dot makes the call fail at once, instead of waiting, if the path is a FIFO.
	root, err := os.OpenRoot(string(d) + string(os.PathSeparator) + ".")
	if err != nil {
		var none T
		return none, err
	}
	defer root.Close()
	return use(root.FS())
}
