package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// This file tries a migration while an older server is still using the database.

// OpenMigratedCopy returns a migrated copy of the SQLite database in a data directory, or nil if that needs no migration.
// The caller must call discard instead of closing the copy.
func OpenMigratedCopy(ctx context.Context, dir string) (trial *Store, discard func(), err error) {
	source := filepath.Join(dir, File)
	live := connectSQLite(source, "mode=ro", 1)
	found, err := formatOf(ctx, live)
	if err = errors.Join(err, live.Close()); err != nil || found >= format {
		return nil, nil, err
	}

	// The folder is emptied first, in case an earlier trial was killed.
	folder := filepath.Join(dir, "trial")
	remove := func() { _ = os.RemoveAll(folder) }
	remove()
	path := filepath.Join(folder, File)
	err = os.Mkdir(folder, 0o700)
	if err == nil {
		err = copyDatabase(ctx, source, path)
	}
	if err == nil {
		trial, err = connectAndMigrate(ctx, path)
	}
	if err != nil {
		remove()
		return nil, nil, fmt.Errorf("the migration from format %d fails on a copy of the database: %w", found, err)
	}
	return trial, func() {
		_ = trial.Close() // Nothing in the copy is wanted.
		remove()
	}, nil
}

// TryPostgresMigration runs any migrations that a PostgreSQL database needs, in a transaction that it rolls back.
// It reports whether there are any.
func TryPostgresMigration(ctx context.Context, url string) (isNeeded bool, err error) {
	db, err := connectPostgres(ctx, url)
	if err != nil {
		return false, err
	}
	defer db.Close()
	found, err := formatOf(ctx, db.Writes)
	if err != nil || found >= format {
		return false, err
	}
	if err := migrateAndRollBack(ctx, db.Writes, found); err != nil {
		return true, fmt.Errorf("the migration from format %d fails in a trial: %w", found, err)
	}
	return true, nil
}

func migrateAndRollBack(ctx context.Context, db *sql.DB, from int) error {
	files, err := fs.Glob(migrations, "migrations/*.sql")
	if err != nil {
		return err
	}
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	// If the rollback fails, the connection is lost, and that rolls the transaction back too.
	defer func() { _ = tx.Rollback() }()
	for _, file := range files[from:] {
		statements, _ := migrations.ReadFile(file) // The file is embedded, so reading it cannot fail.
		if _, err := tx.ExecContext(ctx, string(statements)); err != nil {
			return err
		}
	}
	return nil
}
