package native

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"catacomb/internal/content/native/encode"
	"catacomb/internal/content/native/format"
)

// A File is one file of a realm's folder.
type File struct {
	Name string
	Data []byte
}

// NewAreaFile returns the file of an area, with a first line that names its schema.
func NewAreaFile(id, body string) File {
	return File{id + ".toml", []byte(encode.SchemaMark + "area.schema.json\n" + body)}
}

// NewRealmFile returns realm.toml, with a first line that names its schema.
func NewRealmFile(body string) File {
	return File{RealmFileName, []byte(encode.SchemaMark + "realm.schema.json\n" + body)}
}

// Files returns the realm's files, with realm.toml last.
func (s *Source) Files() (files []File) {
	for _, id := range slices.Sorted(maps.Keys(s.Areas)) {
		files = append(files, NewAreaFile(id, string(encode.File(s.Areas[id]))))
	}
	return append(files, NewRealmFile(string(encode.File(&s.Realm))))
}

// Save writes a realm's files and their schemas into a folder, which it makes if need be. It writes nothing if the
// folder already has a file of one of those names, in upper or lower case. Callers put realm.toml last, so that a
// reload never finds half a realm.
func Save(dir string, files []File) error {
	schemas := []File{
		{"realm.schema.json", format.Schema[format.RealmFile]()},
		{"area.schema.json", format.Schema[format.AreaFile]()},
	}
	files = append(schemas, files...)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return fmt.Errorf("cannot make the folder: %w; give the path of a new one", err)
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return fmt.Errorf("cannot read the folder: %w; give the path of a new one", err)
	}
	for _, entry := range entries {
		if slices.ContainsFunc(files, func(file File) bool { return strings.EqualFold(entry.Name(), file.Name) }) {
			return fmt.Errorf("%s already exists, so nothing was written; give the path of a new folder", filepath.Join(dir, entry.Name()))
		}
	}
	for _, file := range files {
		if err := create(filepath.Join(dir, file.Name), file.Data); err != nil {
			return fmt.Errorf("cannot write the realm: %w", err)
		}
	}
	return nil
}

func create(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}
