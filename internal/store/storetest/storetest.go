// Package storetest gives tests a blank SQLite database that is already migrated.
package storetest

import (
	"context"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"catacomb/internal/store"
)

// blankDatabase is migrated once, which costs more than most tests do.
var blankDatabase = sync.OnceValues(func() ([]byte, error) {
	dir, err := os.MkdirTemp("", "catacomb-blank")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	db, err := store.Open(context.Background(), dir)
	if err != nil {
		return nil, err
	}
	if err := db.Close(); err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, store.File))
})

// NewDir returns a temporary data directory that has a blank database.
func NewDir(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	blank, err := blankDatabase()
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, store.File), blank, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}
