package native

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A File is one of a realm's folder.
type File struct {
	Name string
	Data []byte
}

// SchemaMark starts the comment that tells an editor which schema a file follows.
const SchemaMark = "#:schema "

func areaFile(id, body string) File {
	return File{id + ".toml", []byte(SchemaMark + "area.schema.json\n" + body)}
}

func realmFile(body string) File {
	return File{RealmFileName, []byte(SchemaMark + "realm.schema.json\n" + body)}
}

// Files returns a realm's, with realm.toml last.
func (s *Source) Files() (files []File) {
	for _, id := range sortedKeys(s.Areas) {
		files = append(files, areaFile(id, string(Encode(s.Areas[id]))))
	}
	return append(files, realmFile(string(Encode(&s.Realm))))
}

// FilesOf is Files for a draft's parts, whose comments it keeps.
func FilesOf(parts []Part) (files []File) {
	byArea := make(map[string][]Part)
	for _, part := range parts {
		byArea[part.Area] = append(byArea[part.Area], part)
	}
	for _, id := range sortedKeys(byArea) {
		if id != TheRealm.Area {
			files = append(files, areaFile(id, JoinFile(id, byArea[id])))
		}
	}
	return append(files, realmFile(JoinFile(RealmID, byArea[TheRealm.Area])))
}

// Save puts a realm's files and their schemas in a folder, which it makes if need be. It writes nothing
// if any of those is there, in any case. With realm.toml last, a reload never finds half a realm.
func Save(dir string, files []File) error {
	files = append([]File{{"realm.schema.json", Schema[RealmFile]()}, {"area.schema.json", Schema[AreaFile]()}}, files...)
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
