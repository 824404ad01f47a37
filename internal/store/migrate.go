package store

import (
	"context"
	"database/sql"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"

	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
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
	if err := readOldDeeds(ctx, db); err != nil {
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

// readOldDeeds puts the lasting characters of an earlier format on their realms' boards of levels. It also notes the quests that
// any character has finished, so that no later hero is called the first. A migration cannot, because records are JSON.
func readOldDeeds(ctx context.Context, db *sqldb.DB) error {
	const marker = ` FROM counters WHERE name = 'deeds unread'`
	if isUnread, err := sqldb.Exists(ctx, db.Writes, `SELECT value`+marker); err != nil || !isUnread {
		return err
	}
	return db.Write(ctx, func(tx *sqldb.Tx) {
		if tx.Exec(`DELETE`+marker) == 0 {
			return // Another node has done it meanwhile.
		}
		var levels []sqldb.Row
		firsts := make(map[RealmKey]bool)
		tx.Each(func(rows *sql.Rows) error {
			var hero, saved int64
			var realm, name string
			var record []byte
			var character struct {
				Level  int
				Quests []struct {
					Quest string
					Done  bool
				}
			}
			err := rows.Scan(&hero, &realm, &saved, &record, &name)
			if err != nil || json.Unmarshal(record, &character) != nil {
				return err // A damaged record is reported when its hero enters.
			}
			if name != "" {
				levels = append(levels, sqldb.Row{hero, realm, ruleset.LevelBoard, name, max(character.Level, 1), 0, saved})
			}
			for _, p := range character.Quests {
				if p.Done {
					firsts[RealmKey{Realm: realm, Name: game.FirstPrefix + p.Quest}] = true
				}
			}
			return nil
		}, `SELECT hero, realm, saved, record, COALESCE(heroes.name, '') FROM characters LEFT JOIN heroes ON heroes.id = hero`)
		var records []sqldb.Row
		for key := range firsts {
			records = append(records, sqldb.Row{key.Realm, key.Name, []byte("0")})
		}
		tx.ExecBulk(`INSERT INTO standings (hero, realm, board, name, score, week, since) %s ON CONFLICT DO NOTHING`, levels)
		tx.ExecBulk(`INSERT INTO realm_records (realm, name, record) %s ON CONFLICT DO NOTHING`, records)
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
