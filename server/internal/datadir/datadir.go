// Package datadir owns the lock and the SSH host key in a server's data directory.
// Package server calls it when a server starts, and when a directory is migrated to PostgreSQL.
package datadir

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"catacomb/internal/store"
)

const lockFile = "lock"

// ErrInUse means that a directory is locked.
var ErrInUse = errors.New("another server is already running")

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
		return nil, fmt.Errorf("%w in %s; stop it, or choose another directory with --data", ErrInUse, dir)
	}
	return func() { _ = lock.Unlock() }, nil
}

// CheckUser returns an error unless dir exists, and any server that has run in it did so as this user.
// Such a server could not read the files that another user made.
func CheckUser(dir string) error {
	if _, err := os.Stat(dir); err != nil {
		return fmt.Errorf("%w; give the server's data directory with --data, or make a new one first", err)
	}
	if lock, err := os.Stat(filepath.Join(dir, lockFile)); err == nil && !isOwnFile(lock) {
		return fmt.Errorf("the server in %s runs as another user; run this as that user, as with sudo -u catacomb", dir)
	}
	return nil
}

// WriteError tells the operator what to do about a failure to write in dir.
func WriteError(dir string, err error) error {
	return fmt.Errorf("cannot write to the data directory %s (%w); fix its permissions, or choose another with --data", dir, err)
}
