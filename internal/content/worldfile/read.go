package worldfile

import (
	"hash/crc32"
	"io"
	"io/fs"
	"strings"
	"sync"
)

// MaxSize is that of one file, in bytes.
const MaxSize = 64 << 20

var buffers = sync.Pool{New: func() any { return new([64 << 10]byte) }}

// Read returns a file's text; path is its name in messages. It looks before it
// opens, because opening a FIFO waits for a writer.
func Read(fsys fs.FS, name, path string, warnings *Problems) (string, error) {
	tooLarge := Problem{path, 0, "the file is over 64 MiB", "check that it is the right file, or split the world"}
	info, err := fs.Stat(fsys, name)
	switch {
	case err != nil:
		return "", Unreadable(path, err)
	case isLink(fsys, name): // A Dir never reports one, since it follows those that are safe and refuses the rest.
		return "", Unreadable(path, errOutwardLink)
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
	buffer := buffers.Get().(*[64 << 10]byte)
	defer buffers.Put(buffer)
	_, err = io.CopyBuffer(&data, io.LimitReader(file, MaxSize+1), buffer[:])
	switch {
	case err != nil:
		return "", Unreadable(path, err)
	case data.Len() > MaxSize: // it is still growing
		return "", tooLarge
	}
	return Decode(path, data.String(), warnings)
}

// Sum returns a file's checksum, without the copy that making it bytes would take.
func Sum(file string) uint32 {
	buffer := buffers.Get().(*[64 << 10]byte)
	sum := uint32(0)
	defer buffers.Put(buffer)
	for file != "" {
		n := copy(buffer[:], file)
		sum = crc32.Update(sum, crc32.IEEETable, buffer[:n])
		file = file[n:]
	}
	return sum
}
