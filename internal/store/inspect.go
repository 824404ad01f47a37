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
)

const startAfresh = "restore a backup, or start afresh in an empty directory"

// inspect says why a database must not be opened, and changes nothing. In a
// directory that has been used, a blank one is a loss and not a first start.
func inspect(ctx context.Context, path string, used bool) error {
	for _, file := range []string{path, path + "-wal", path + "-shm"} {
		if err := checkAccess(file, os.O_RDWR); err != nil {
			return err
		}
	}
	if size(path) == 0 {
		state := "empty"
		if _, err := os.Stat(path); err != nil {
			state = "missing"
		}
		if size(path+"-wal") > 0 { // which SQLite would delete
			return fmt.Errorf("it is %s, but its -wal file holds data; nothing has been changed: put the database back, %s", state, startAfresh)
		} else if used {
			return lost(state)
		}
		return nil
	}
	blank, err := examine(ctx, path)
	switch _, newer := errors.AsType[newerError](err); {
	case err == nil && blank && used:
		return lost("empty")
	case err == nil || newer || ctx.Err() != nil:
		return err
	case remedy(err) != "":
		return Explain(err)
	}
	return fmt.Errorf("it is damaged, or not a Catacomb database (%w); it has been left untouched: %s", err, startAfresh)
}

func lost(state string) error {
	return fmt.Errorf("it is %s, though a server has run in this directory; put it back, %s", state, startAfresh)
}

// checkAccess passes a file that is not there. SQLite's own error would not say what is wrong.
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

// remedy is empty unless the fault lies outside the database's contents.
func remedy(err error) string {
	failure, is := errors.AsType[*sqlite.Error](err)
	if !is {
		return ""
	}
	switch failure.Code() & 0xff { // the rest is detail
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

// Explain adds what to do about a database's error, where that is known.
func Explain(err error) error {
	if advice := remedy(err); advice != "" {
		return fmt.Errorf("%w; %s", err, advice)
	}
	return err
}

func examine(ctx context.Context, path string) (blank bool, err error) {
	db := connect(path, "mode=ro", 1)
	defer db.Close()
	verdict, err := first(list(ctx, db, column[string], `PRAGMA quick_check(1)`))
	if err != nil {
		return false, err
	}
	if verdict != "ok" {
		return false, errors.New(strings.Join(strings.Fields(verdict), " "))
	}
	tables, err := list(ctx, db, column[string], `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'`)
	if err != nil || len(tables) == 0 {
		return true, err
	}
	// A first start that was cut short leaves the table of versions alone.
	if err := checkFormat(ctx, db); err != nil || len(tables) == 1 {
		return true, err
	}
	_, err = first(list(ctx, db, column[int64], `SELECT value FROM counters WHERE name = 'run'`))
	return false, err
}

// size is 0 for a file that is not there.
func size(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}
