package worldfile

import (
	"hash/crc32"
	"io"
	"io/fs"
	"strings"
	"sync"
)

// MaxSize is the size limit of one file, in bytes.
const MaxSize = 64 << 20

const bufferSize = 64 << 10

var buffers = sync.Pool{New: func() any { return new([bufferSize]byte) }}

// Read returns the text of the file called name in fsys. Messages refer to the file as path. Read checks the type of
// the file before it opens it, because opening a FIFO would wait for a writer.
func Read(fsys fs.FS, name, path string, warnings *Problems) (string, error) {
	tooLarge := Problem{path, 0, "the file is over 64 MiB", "check that it is the right file, or split the world"}
	info, err := fs.Stat(fsys, name)
	_, isGuarded := fsys.(Dir)
	switch {
	case err != nil:
		return "", Unreadable(path, err)
	case !isGuarded && isLink(fsys, name):
		// A Dir follows the links that are safe and refuses the rest.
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
	buffer := buffers.Get().(*[bufferSize]byte)
	defer buffers.Put(buffer)
	_, err = io.CopyBuffer(&data, io.LimitReader(file, MaxSize+1), buffer[:])
	switch {
	case err != nil:
		return "", Unreadable(path, err)
	case data.Len() > MaxSize:
		// The file has grown since its size was checked.
		return "", tooLarge
	}
	return Decode(path, data.String(), warnings)
}

// Checksum returns the checksum of a file's text. It works through a small buffer, to avoid copying the whole text to a byte
// slice.
func Checksum(file string) uint32 {
	buffer := buffers.Get().(*[bufferSize]byte)
	defer buffers.Put(buffer)
	sum := uint32(0)
	for file != "" {
		n := copy(buffer[:], file)
		sum = crc32.Update(sum, crc32.IEEETable, buffer[:n])
		file = file[n:]
	}
	return sum
}
