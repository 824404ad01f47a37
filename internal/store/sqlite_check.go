package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"catacomb/internal/store/sqldb"
)

const startAfresh = "restore a backup with mud restore, or start afresh in an empty directory"

// checkSQLiteFile returns the reason why a database must not be opened, or nil. It changes nothing. With mustExist, a
// blank or missing database means that data has been lost, and not that the server is starting for the first time.
func checkSQLiteFile(ctx context.Context, path string, mustExist bool) error {
	for _, file := range []string{path, path + "-wal", path + "-shm"} {
		if err := checkAccess(file, os.O_RDWR); err != nil {
			return err
		}
	}
	if fileSize(path) == 0 {
		return checkEmptyFile(path, mustExist)
	}
	blank, err := checkContents(ctx, path)
	_, isNewer := errors.AsType[newerFormatError](err)
	switch {
	case err == nil && blank && mustExist:
		return lostDatabaseError("empty")
	case err == nil || isNewer || ctx.Err() != nil:
		return err
	case adviceFor(err) != "":
		return Explain(err)
	}
	return fmt.Errorf("it is damaged, or not a Catacomb database (%w); it has been left untouched: %s", err, startAfresh)
}

// checkEmptyFile returns the reason why a new database must not replace an empty or missing file, or nil.
func checkEmptyFile(path string, mustExist bool) error {
	state := "empty"
	if _, err := os.Stat(path); err != nil {
		state = "missing"
	}
	// SQLite would delete the -wal file of an empty database, and with it the latest commits.
	if fileSize(path+"-wal") > 0 {
		return fmt.Errorf("it is %s, but its -wal file holds data; nothing has been changed: put the database back, %s", state, startAfresh)
	}
	if mustExist {
		return lostDatabaseError(state)
	}
	return nil
}

func lostDatabaseError(state string) error {
	return fmt.Errorf("it is %s, though a server has run in this directory; put it back, %s", state, startAfresh)
}

// checkAccess checks that a file can be opened in a mode, because SQLite's own error would not say what is wrong. A
// missing file is not an error.
func checkAccess(path string, mode int) error {
	f, err := os.OpenFile(path, mode, 0)
	switch {
	case err == nil:
		return f.Close()
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("%w; check its owner and mode, and run this as the server's user", err)
	}
	return err
}

// adviceFor returns what an operator can do about a SQLite error whose cause is outside the database's contents, such
// as a full disk. It returns "" for any other error.
func adviceFor(err error) string {
	failure, isSQLite := errors.AsType[*sqlite.Error](err)
	if !isSQLite {
		return ""
	}
	// The low byte is the primary result code.
	switch failure.Code() & 0xff {
	case codes.SQLITE_BUSY, codes.SQLITE_LOCKED, codes.SQLITE_PROTOCOL:
		return "another program has it locked; close that program"
	case codes.SQLITE_READONLY, codes.SQLITE_CANTOPEN, codes.SQLITE_PERM:
		return "check that the server's user can write to it and to its directory"
	case codes.SQLITE_FULL, codes.SQLITE_IOERR:
		return "check that its disk works and has space"
	case codes.SQLITE_NOMEM:
		return "the machine is short of memory"
	}
	return ""
}

// Explain adds advice for the operator to a database error, if there is any advice to give.
func Explain(err error) error {
	if advice := adviceFor(err); advice != "" {
		return fmt.Errorf("%w; %s", err, advice)
	}
	return err
}

// checkContents checks the integrity and the format of a database, and reports whether the database is blank.
func checkContents(ctx context.Context, path string) (blank bool, err error) {
	db := connectSQLite(path, "mode=ro", 1)
	defer db.Close()
	verdict, err := sqldb.First(ctx, db, sqldb.Column[string], `PRAGMA quick_check(1)`)
	if err != nil {
		return false, err
	}
	if verdict != "ok" {
		return false, errors.New(strings.Join(strings.Fields(verdict), " "))
	}
	tables, err := sqldb.List(ctx, db, sqldb.Column[string],
		`SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'`)
	if err != nil || len(tables) == 0 {
		return true, err
	}
	// A first start that was interrupted leaves only the table of versions.
	if err := checkFormat(ctx, db); err != nil || len(tables) == 1 {
		return true, err
	}
	_, err = sqldb.First(ctx, db, sqldb.Column[int64], `SELECT value FROM counters WHERE name = 'run'`)
	return false, err
}

// fileSize returns 0 for a missing file.
func fileSize(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}
