package nativetest

import (
	"embed"
	"io/fs"
	"testing/fstest"
)

//go:embed hollow
var hollow embed.FS

// Hollow returns the files of a small realm that has one of everything. The caller may edit them.
func Hollow() fstest.MapFS {
	files := make(fstest.MapFS)
	// Reading embedded files cannot fail.
	entries, _ := fs.ReadDir(hollow, "hollow")
	for _, entry := range entries {
		data, _ := hollow.ReadFile("hollow/" + entry.Name())
		files[entry.Name()] = &fstest.MapFile{Data: data}
	}
	return files
}
