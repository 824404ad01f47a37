// Package datadir owns the lock and the SSH host key in a server's data directory.
// Package server calls it when a server starts, and when a directory is migrated to PostgreSQL.
package datadir

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"catacomb/internal/ops/control"
	"catacomb/internal/store"
)

const lockFile = "lock"

// WasUsed reports whether a server has run in dir. A host key alone does not prove that, because an operator may put
// one there before the first start. Call WasUsed before Lock, which leaves a file behind.
func WasUsed(dir string) bool {
	return hasFile(dir, hostKeyFile) && (hasFile(dir, lockFile) || HasDatabase(dir))
}

// HasDatabase reports whether dir holds a SQLite database.
func HasDatabase(dir string) bool { return hasFile(dir, store.File) }

func hasFile(dir, name string) bool {
	_, err := os.Stat(filepath.Join(dir, name))
	return err == nil
}

// Lock creates dir if it is missing, and locks it against a second server.
// The system releases the lock when the process ends, so a crash does not leave the directory locked.
func Lock(dir string) (unlock func(), err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, WriteError(dir, err)
	}
	lock := flock.New(filepath.Join(dir, lockFile))
	isLocked, err := lock.TryLock()
	if err != nil {
		return nil, WriteError(dir, err)
	}
	if !isLocked {
		return nil, fmt.Errorf("another server is already running in %s; stop it, or choose another directory with --data", dir)
	}
	return func() {
		_ = control.Remove(dir) // If this fails, the next server removes the control socket.
		_ = lock.Unlock()
	}, nil
}

// WriteError tells the operator what to do about a failure to write in dir.
func WriteError(dir string, err error) error {
	return fmt.Errorf("cannot write to the data directory %s (%w); fix its permissions, or choose another with --data", dir, err)
}
