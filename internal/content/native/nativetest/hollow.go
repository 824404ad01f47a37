package nativetest

import (
	"embed"
	"io/fs"
	"testing/fstest"
)

//go:embed hollow
var hollow embed.FS

// Hollow returns the files of a small realm that has one of everything. They are the caller's to edit.
func Hollow() fstest.MapFS {
	files := make(fstest.MapFS)
	entries, _ := fs.ReadDir(hollow, "hollow") // what is embedded cannot fail to read
	for _, entry := range entries {
		data, _ := hollow.ReadFile("hollow/" + entry.Name())
		files[entry.Name()] = &fstest.MapFile{Data: data}
	}
	return files
}
