package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// sqliteSuffixes end the names of the files that make up one database. The main file is first, because a server refuses a directory
// that lacks it, and so cannot start from a database that has been half moved.
var sqliteSuffixes = []string{"", "-wal", "-shm"}

// Restore puts a copy of a backup in the place of a data directory's database. The caller must hold the directory's lock.
// It returns where the replaced database is now, or "" if there was none.
func Restore(ctx context.Context, dir, backup string, at time.Time) (replaced string, err error) {
	if err := checkBackup(ctx, backup); err != nil {
		return "", fmt.Errorf("nothing has been changed, because %s cannot be restored: %w", backup, err)
	}
	partial, err := stageCopy(ctx, backup, dir)
	if err != nil {
		return "", fmt.Errorf("nothing has been changed, because %s cannot be copied: %w", backup, err)
	}
	replaced, err = setAside(dir, at)
	if err != nil {
		return "", err
	}
	return replaced, os.Rename(partial, filepath.Join(dir, File))
}

func checkBackup(ctx context.Context, path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return errors.New("it is not a file")
	}
	if err := checkAccess(path, os.O_RDONLY); err != nil {
		return err
	}
	isBlank, err := checkContents(ctx, path)
	_, isNewer := errors.AsType[newerFormatError](err)
	switch {
	case isNewer, adviceFor(err) != "":
		return Explain(err)
	case err != nil:
		return fmt.Errorf("it is damaged, or not a Catacomb database (%w)", err)
	case isBlank:
		return errors.New("it is empty")
	}
	return nil
}

// setAside moves a data directory's database to its BackupFolder. It moves the files as they are, since they may be damaged.
func setAside(dir string, at time.Time) (kept string, err error) {
	// Two restores in one second must not share a name.
	for ; kept == "" || hasDatabaseFiles(kept); at = at.Add(time.Second) {
		kept = filepath.Join(dir, BackupFolder, "replaced-"+at.UTC().Format(timeInName)+".db")
	}
	path := filepath.Join(dir, File)
	if !hasDatabaseFiles(path) {
		return "", nil
	}
	for _, suffix := range sqliteSuffixes {
		if err := os.Rename(path+suffix, kept+suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", fmt.Errorf("cannot move the database to %s: %w", kept, err)
		}
	}
	return kept, nil
}

func hasDatabaseFiles(path string) bool {
	return slices.ContainsFunc(sqliteSuffixes, func(suffix string) bool {
		_, err := os.Lstat(path + suffix)
		return err == nil
	})
}
