package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/pressly/goose/v3"

	"catacomb/internal/store/sqldb"
)

// File is the database's name in a data directory.
const File = "catacomb.db"

const maxReaders = 4

// writerOptions make a commit survive a power cut as well as a crash. That takes synchronous(FULL), and on macOS also fullfsync.
// A busy server writes the same pages again and again, so it copies fewer of them if the log may grow to 16 MiB first.
const writerOptions = "_txlock=immediate&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=fullfsync(1)" +
	"&_pragma=wal_autocheckpoint(4000)&_pragma=journal_size_limit(20971520)"

// Open opens the database in a data directory, and creates or migrates it if necessary. It refuses a database that is
// damaged or from a newer version, before it writes anything.
func Open(ctx context.Context, dir string) (*Store, error) { return openSQLite(ctx, dir, false) }

// OpenExisting is like Open, but is for a directory in which a server has already run. It refuses to start a blank database.
func OpenExisting(ctx context.Context, dir string) (*Store, error) { return openSQLite(ctx, dir, true) }

func openSQLite(ctx context.Context, dir string, mustExist bool) (*Store, error) {
	path := filepath.Join(dir, File)
	err := checkSQLiteFile(ctx, path, mustExist)
	if err == nil {
		err = createPrivateFile(path, 0)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use the database %s: %w", path, err)
	}
	if err := backUpBeforeMigration(ctx, dir); err != nil {
		return nil, fmt.Errorf("the database %s has not been migrated, because it cannot be backed up first: %w", path, err)
	}
	return connectAndMigrate(ctx, path)
}

func connectAndMigrate(ctx context.Context, path string) (*Store, error) {
	db := &sqldb.DB{
		Writes:  connectSQLite(path, writerOptions, 1),
		Reads:   connectSQLite(path, "_pragma=query_only(1)", maxReaders),
		Dialect: goose.DialectSQLite3,
	}
	if err := migrate(ctx, db); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot set up the database %s: %w", path, Explain(err)), db.Close())
	}
	return newStore(db), nil
}

// OpenReadOnly opens the database in a data directory for reading only. A server may be using the database at the same time.
func OpenReadOnly(ctx context.Context, dir string) (*Store, error) {
	path := filepath.Join(dir, File)
	if err := checkAccess(path, os.O_RDONLY); err != nil {
		return nil, fmt.Errorf("cannot read the database: %w", err)
	}
	if fileSize(path) == 0 {
		return nil, fmt.Errorf("there is no database in %s; give the server's data directory with --data", dir)
	}
	db := connectSQLite(path, "mode=ro", 1)
	if err := checkFormat(ctx, db); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot read the database %s: %w", path, Explain(err)), db.Close())
	}
	return newStore(&sqldb.DB{Reads: db, Writes: db, Dialect: goose.DialectSQLite3}), nil
}

func connectSQLite(path, options string, connections int) *sql.DB {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	name := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: "_pragma=busy_timeout(5000)&" + options,
	}
	// Opening fails only if the driver is not registered.
	db, _ := sql.Open("sqlite", name.String())
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db
}

// createPrivateFile makes a file that only its owner can read. A file that SQLite creates is readable by others.
func createPrivateFile(path string, flags int) error {
	f, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY|flags, 0o600)
	if err != nil {
		return err
	}
	return f.Close()
}
