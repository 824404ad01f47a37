package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/pressly/goose/v3"
)

// File is the database's name in a data directory.
const File = "catacomb.db"

const maxReaders = 4

// Open opens the database in a data directory, creating or migrating it. One
// that is damaged, or from a newer version, is refused before anything is written.
func Open(ctx context.Context, dir string) (*Store, error) { return open(ctx, dir, false) }

// Reopen is Open for a directory that has had a database, and so refuses to start a blank one.
func Reopen(ctx context.Context, dir string) (*Store, error) { return open(ctx, dir, true) }

func open(ctx context.Context, dir string, used bool) (*Store, error) {
	path := filepath.Join(dir, File)
	s := &Store{dialect: goose.DialectSQLite3}
	err := inspect(ctx, path, used)
	if err == nil {
		err = touch(path, 0)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use the database %s: %w", path, err)
	}
	// FULL makes a commit survive a power cut, not just a crash. On macOS that takes fullfsync too.
	s.writes = connect(path, "_txlock=immediate&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=fullfsync(1)&_pragma=journal_size_limit(8388608)", 1)
	s.reads = connect(path, "_pragma=query_only(1)", maxReaders)
	if err := s.migrate(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot set up the database %s: %w", path, Explain(err)), s.Close())
	}
	return s, nil
}

// Browse opens a data directory's database to read, beside a server or without one.
func Browse(ctx context.Context, dir string) (*Store, error) {
	path := filepath.Join(dir, File)
	if err := checkAccess(path, os.O_RDONLY); err != nil {
		return nil, fmt.Errorf("cannot read the database: %w", err)
	}
	if size(path) == 0 {
		return nil, fmt.Errorf("there is no database in %s; give the server's data directory with --data", dir)
	}
	db := connect(path, "mode=ro", 1)
	if err := checkFormat(ctx, db); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot read the database %s: %w", path, Explain(err)), db.Close())
	}
	return &Store{reads: db, writes: db, dialect: goose.DialectSQLite3}, nil
}

func connect(path, options string, connections int) *sql.DB {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	name := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: "_pragma=busy_timeout(5000)&" + options}
	db, _ := sql.Open("sqlite", name.String()) // fails only for a driver that is not registered
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db
}

// touch makes a file that only its owner can read, which SQLite would not.
func touch(path string, flags int) error {
	f, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY|flags, 0o600)
	if err != nil {
		return err
	}
	return f.Close()
}

// Backup writes a consistent copy of the database to a new file, while play goes on.
func (s *Store) Backup(ctx context.Context, path string) error {
	if s.dialect != goose.DialectSQLite3 {
		return errors.New("this server's data is in PostgreSQL; back it up with pg_dump")
	}
	var source string
	if err := s.reads.QueryRowContext(ctx, `SELECT file FROM pragma_database_list WHERE name = 'main'`).Scan(&source); err != nil {
		return err
	}
	if err := touch(path, os.O_EXCL); errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists; choose a new file", path)
	} else if err != nil {
		return fmt.Errorf("%w; choose a folder that the server can write to", err)
	}
	db := connect(source, "mode=ro", 1) // its own, so that no player's read waits for it
	defer db.Close()
	_, err := db.ExecContext(ctx, `VACUUM INTO $1`, path)
	if err == nil {
		err = syncFile(path)
	}
	if err != nil {
		return errors.Join(fmt.Errorf("no backup was made: %w", err), os.Remove(path))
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
