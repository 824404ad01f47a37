package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/pressly/goose/v3"

	"catacomb/internal/store/sqldb"
)

// BackupFolder is the folder of a data directory that has the backups which nobody had to ask for.
const BackupFolder = "backups"

const (
	dailyPrefix = "daily-"
	// timeInName is a layout that sorts by age, and that any file system accepts.
	timeInName = "2006-01-02-150405"
)

// Backup writes a consistent copy of the database to a new file, while play goes on.
func (s *Store) Backup(ctx context.Context, path string) error {
	source, err := s.sqlitePath(ctx)
	if err != nil {
		return err
	}
	return copyDatabase(ctx, source, path)
}

// BackUpDaily makes the day's backup unless there is one, and then deletes all the daily backups but the newest few.
func (s *Store) BackUpDaily(ctx context.Context, day time.Time, kept int) error {
	source, err := s.sqlitePath(ctx)
	if err != nil {
		return err
	}
	dir := filepath.Dir(source)
	today := dailyPrefix + day.UTC().Format(time.DateOnly) + ".db"
	if err := ensureBackup(ctx, dir, today); err != nil {
		return err
	}
	// Today's backup is never deleted, even if a wrong clock has dated others later.
	others := slices.DeleteFunc(Backups(dir), func(name string) bool { return name == today || !isDaily(name) })
	for _, name := range others[:max(0, len(others)-(kept-1))] {
		err = errors.Join(err, os.Remove(filepath.Join(dir, BackupFolder, name)))
	}
	return err
}

// isDaily is strict, so that a copy that a host has renamed is never deleted.
func isDaily(name string) bool {
	_, err := time.Parse(dailyPrefix+time.DateOnly+".db", name)
	return err == nil
}

// Backups returns the sorted names of the databases in a data directory's BackupFolder.
func Backups(dir string) (names []string) {
	entries, _ := os.ReadDir(filepath.Join(dir, BackupFolder)) // A folder that cannot be read has no backup that can be used.
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), ".db") {
			names = append(names, entry.Name())
		}
	}
	return names
}

// backUpBeforeMigration keeps a copy of a database that is in an earlier format.
func backUpBeforeMigration(ctx context.Context, dir string) error {
	path := filepath.Join(dir, File)
	info, err := os.Stat(path)
	if err != nil || info.Size() == 0 {
		return err
	}
	db := connectSQLite(path, "mode=ro", 1)
	defer db.Close()
	hasData, err := sqldb.First(ctx, db, sqldb.Column[bool], `SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'counters')`)
	if err != nil || !hasData {
		return err
	}
	found, err := formatOf(ctx, db)
	if err != nil || found == format {
		return err
	}
	// The name has the time of the last write, so a migration that fails at every start does not fill the disk with copies.
	return ensureBackup(ctx, dir, fmt.Sprintf("format%d-%s.db", found, info.ModTime().UTC().Format(timeInName)))
}

// ensureBackup copies a data directory's database to its BackupFolder, unless that has the name already. The copy gets its name
// last, so a crash cannot leave half of one.
func ensureBackup(ctx context.Context, dir, name string) error {
	folder := filepath.Join(dir, BackupFolder)
	if fileSize(filepath.Join(folder, name)) > 0 {
		return nil
	}
	partial, err := stageCopy(ctx, filepath.Join(dir, File), dir)
	if err != nil {
		return err
	}
	return os.Rename(partial, filepath.Join(folder, name))
}

// stageCopy copies a database to a temporary file in a data directory's BackupFolder. The caller must hold the directory's lock.
func stageCopy(ctx context.Context, source, dir string) (partial string, err error) {
	partial = filepath.Join(dir, BackupFolder, "partial")
	err = errors.Join(os.MkdirAll(filepath.Dir(partial), 0o700), os.RemoveAll(partial), os.RemoveAll(partial+"-journal"))
	if err != nil {
		return "", err
	}
	return partial, copyDatabase(ctx, source, partial)
}

func (s *Store) sqlitePath(ctx context.Context) (string, error) {
	if s.db.Dialect != goose.DialectSQLite3 {
		return "", errors.New("this server's data is in PostgreSQL; back it up with pg_dump")
	}
	return sqldb.First(ctx, s.db.Reads, sqldb.Column[string], `SELECT file FROM pragma_database_list WHERE name = 'main'`)
}

func copyDatabase(ctx context.Context, source, path string) error {
	err := createPrivateFile(path, os.O_EXCL)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists; choose a new file", path)
	}
	if err != nil {
		return fmt.Errorf("%w; choose a folder that the server can write to", err)
	}
	// The backup has its own connection, so that no player's read waits for it.
	db := connectSQLite(source, "mode=ro", 1)
	defer db.Close()
	_, err = db.ExecContext(ctx, `VACUUM INTO $1`, path)
	if err == nil {
		err = syncFile(path)
	}
	if err != nil {
		return errors.Join(fmt.Errorf("no backup was made: %w", Explain(err)), os.Remove(path))
	}
	return nil
}

func syncFile(path string) error {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(f.Sync(), f.Close())
}
