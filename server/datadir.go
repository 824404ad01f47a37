package server

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"catacomb/internal/ops/control"
	"catacomb/internal/store"
)

const lockFile = "lock"

// hasServed reports whether a server has run in a directory. The host key is made
// after the database, but a key alone may have been put there for a first start.
func hasServed(dir string) bool {
	return exists(dir, hostKeyFile) && (exists(dir, lockFile) || exists(dir, store.File))
}

func exists(dir, name string) bool {
	_, err := os.Stat(filepath.Join(dir, name))
	return err == nil
}

// claimDataDir makes the data directory if need be, and locks it against a
// second server. The lock dies with the process, so a crash leaves none behind.
func claimDataDir(dir string) (unlock func(), err error) {
	lock := flock.New(filepath.Join(dir, lockFile))
	locked := false
	err = os.MkdirAll(dir, 0o700)
	if err == nil {
		locked, err = lock.TryLock()
	}
	switch {
	case err != nil:
		return nil, unwritable(dir, err)
	case !locked:
		return nil, fmt.Errorf("another server is already running in %s; stop it, or choose another directory with --data", dir)
	}
	return func() {
		_ = control.Remove(dir) // the next server clears what this one cannot
		_ = lock.Unlock()
	}, nil
}

func unwritable(dir string, err error) error {
	return fmt.Errorf("cannot write to the data directory %s (%w); fix its permissions, or choose another with --data", dir, err)
}
