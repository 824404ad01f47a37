package native

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"catacomb/internal/content/native/encode"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/native/rules"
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

// NewRulesFile returns a file of the folder rules, with a first line that names its schema.
func NewRulesFile(id, body string) File {
	return File{RulesFolder + "/" + id + ".toml", []byte(encode.SchemaMark + "../rules.schema.json\n" + body)}
}

// NewLanguageFile returns a file of the folder languages, with a first line that names its schema.
func NewLanguageFile(code, body string) File {
	return File{LanguagesFolder + "/" + code + ".toml", []byte(encode.SchemaMark + "../language.schema.json\n" + body)}
}

// Files returns the realm's files, with realm.toml last.
func (s *Source) Files() (files []File) {
	for _, id := range slices.Sorted(maps.Keys(s.Areas)) {
		files = append(files, NewAreaFile(id, string(encode.File(s.Areas[id]))))
	}
	for _, code := range slices.Sorted(maps.Keys(s.Languages)) {
		files = append(files, NewLanguageFile(code, string(encode.File(s.Languages[code]))))
	}
	return append(files, NewRealmFile(string(encode.File(&s.Realm))))
}

// Save writes a realm's files and their schemas into a folder, which it makes if need be. It writes nothing if the
// folder already has a file of one of those names, in upper or lower case. Callers put realm.toml last, so that a
// reload never finds half a realm.
func Save(dir string, files []File) error {
	schemas := []File{
		{"realm.schema.json", format.Schema[format.RealmFile](usualWords)},
		{"area.schema.json", format.Schema[format.AreaFile](usualWords)},
	}
	files = slices.Concat(schemas, subfolderSchemas(files), files)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return fmt.Errorf("cannot make the folder: %w; give the path of a new one", err)
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return fmt.Errorf("cannot read the folder: %w; give the path of a new one", err)
	}
	for _, entry := range entries {
		clashes := func(file File) bool { return strings.EqualFold(entry.Name(), strings.Split(file.Name, "/")[0]) }
		if slices.ContainsFunc(files, clashes) {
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

func usualWords(record reflect.Type, key string) []string {
	return rules.ChoicesOf(rules.Default(), record, key)
}

// subfolderSchemas returns the schemas that the files of the folders rules and languages name, if there are any such files.
func subfolderSchemas(files []File) (schemas []File) {
	has := func(folder string) bool {
		return slices.ContainsFunc(files, func(file File) bool { return path.Dir(file.Name) == folder })
	}
	if has(RulesFolder) {
		schemas = append(schemas, File{"rules.schema.json", format.Schema[format.Rules](usualWords)})
	}
	if has(LanguagesFolder) {
		schemas = append(schemas, File{"language.schema.json", format.Schema[format.Language](usualWords)})
	}
	return schemas
}

// Add writes one more file into a realm's folder, with its schema if the folder lacks that. It returns the file's path, and
// overwrites nothing.
func Add(dir string, file File) (written string, err error) {
	dir = folderOf(dir)
	if !IsRealm(dir) {
		return "", fmt.Errorf("there is no realm.toml in %s; give a realm's folder, or make one with: mud new realm DIR", dir)
	}
	written = filepath.Join(dir, file.Name)
	err = create(written, file.Data)
	if errors.Is(err, fs.ErrExist) {
		return "", fmt.Errorf("%s already exists, so nothing was written; move it away first", written)
	}
	if err != nil {
		return "", fmt.Errorf("cannot write the file: %w", err)
	}
	for _, schema := range subfolderSchemas([]File{file}) {
		if err := create(filepath.Join(dir, schema.Name), schema.Data); err != nil && !errors.Is(err, fs.ErrExist) {
			return "", fmt.Errorf("cannot write the schema: %w", err)
		}
	}
	return written, nil
}

func create(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}
