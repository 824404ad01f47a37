package store

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"

	"catacomb/internal/login/names"
	"catacomb/internal/store/sqldb"
)

//go:embed migrations/*.sql
var migrations embed.FS

// format is the number of the last migration.
const format = 5

// migrate brings a database up to the current format.
func migrate(ctx context.Context, db *sqldb.DB) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(db.Dialect, db.Writes, files)
	if err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return err
	}
	return fillNameShapes(ctx, db)
}

// fillNameShapes completes the board entries that an earlier format wrote. A migration cannot, because only Go code can
// work out the shape of a name.
func fillNameShapes(ctx context.Context, db *sqldb.DB) error {
	unshaped, err := sqldb.List(ctx, db.Writes, sqldb.Column[string], `SELECT DISTINCT name FROM bests WHERE name_shape = ''`)
	if err != nil || len(unshaped) == 0 {
		return err
	}
	return db.Write(ctx, func(tx *sqldb.Tx) {
		for _, name := range unshaped {
			tx.Exec(`UPDATE bests SET name_shape = $2 WHERE name = $1 AND name_shape = ''`, name, names.LookalikeKey(name))
		}
	})
}

// checkFormat refuses a database that a later release has migrated.
func checkFormat(ctx context.Context, db *sql.DB) error {
	found, err := formatOf(ctx, db)
	if err != nil {
		return err
	}
	if found > format {
		return newerFormatError(found)
	}
	return nil
}

func formatOf(ctx context.Context, db *sql.DB) (int, error) {
	return sqldb.First(ctx, db, sqldb.Column[int], `SELECT COALESCE(MAX(version_id), 0) FROM goose_db_version`)
}

// A newerFormatError is the format of a database that is too new for this release.
type newerFormatError int

func (e newerFormatError) Error() string {
	return fmt.Sprintf("it is in format %d, from a newer version of mud, and this one reads up to format %d; "+
		"upgrade mud, or restore a backup", int(e), format)
}
