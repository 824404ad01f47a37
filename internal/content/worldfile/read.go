package worldfile

import (
	"io"
	"io/fs"
	"strings"
)

// MaxSize is that of one file, in bytes.
const MaxSize = 64 << 20

// Read returns a file's text; path is its name in messages. It looks before it
// opens, because opening a FIFO waits for a writer.
func Read(fsys fs.FS, name, path string, warnings *Problems) (string, error) {
	tooLarge := Problem{path, 0, "the file is over 64 MiB", "check that it is the right file, or split the world"}
	info, err := fs.Stat(fsys, name)
	switch {
	case err != nil:
		return "", Unreadable(path, err)
	case !info.Mode().IsRegular():
		return "", Problem{path, 0, "this is a pipe or a device, not a file", "save the text in a file"}
	case info.Size() > MaxSize:
		return "", tooLarge
	}
	file, err := fsys.Open(name)
	if err != nil {
		return "", Unreadable(path, err)
	}
	defer file.Close()
	var data strings.Builder
	data.Grow(int(info.Size()))
	_, err = io.CopyBuffer(&data, io.LimitReader(file, MaxSize+1), make([]byte, min(512+info.Size()/8, 32<<10)))
	switch {
	case err != nil:
		return "", Unreadable(path, err)
	case data.Len() > MaxSize: // it is still growing
		return "", tooLarge
	}
	return Decode(path, data.String(), warnings)
}
