// Package starter is the small realm from which a builder begins.
package starter

import (
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"catacomb/internal/content/native"
)

var (
	//go:embed realm.toml
	realm []byte
	//go:embed village.toml
	village []byte
)

// Write puts the realm and its schemas in a folder, which it makes if need be.
// It writes nothing if any of those files is there, in any case.
func Write(dir string) error {
	files := []struct {
		name string
		data []byte
	}{
		{"realm.schema.json", native.Schema[native.RealmFile]()},
		{"area.schema.json", native.Schema[native.AreaFile]()},
		{"village.toml", village},
		{native.RealmFileName, realm}, // last, so that a reload never finds half a realm
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return fmt.Errorf("cannot make the folder: %w; give the path of a new one", err)
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return fmt.Errorf("cannot read the folder: %w; give the path of a new one", err)
	}
	for _, entry := range entries {
		for _, file := range files {
			if strings.EqualFold(entry.Name(), file.name) {
				return fmt.Errorf("%s already exists, so nothing was written; give the path of a new folder", filepath.Join(dir, entry.Name()))
			}
		}
	}
	for _, file := range files {
		if err := create(filepath.Join(dir, file.name), file.data); err != nil {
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
