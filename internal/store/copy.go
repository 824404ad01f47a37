package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"catacomb/internal/store/sqldb"
)

// CopyFrom copies every row of a SQLite database into this unused database, and adds the given secrets, all in one
// transaction. It returns how many rows it copied.
func (s *Store) CopyFrom(ctx context.Context, from *Store, secrets map[string][]byte) (copied int64, err error) {
	tables, err := sqldb.List(ctx, from.db.Reads, sqldb.Column[string],
		`SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name <> 'goose_db_version'`)
	if err != nil {
		return 0, err
	}
	err = s.db.Write(ctx, func(tx *sqldb.Tx) {
		if tx.Int(`SELECT COUNT(*) FROM nodes`)+tx.Int(`SELECT COUNT(*) FROM secrets`) > 0 {
			tx.Fail(errors.New("that database has already been used by a server; give an empty one"))
		}
		for _, table := range tables {
			// The migrations have put initial rows in some tables.
			tx.Exec(`DELETE FROM ` + table)
			copied += copyTable(ctx, tx, from.db, table)
		}
		for name, value := range secrets {
			tx.Exec(`INSERT INTO secrets (name, value) VALUES ($1, $2) ON CONFLICT DO NOTHING`, name, value)
		}
	})
	return copied, err
}

// valuesPerInsert is about how many values one statement of a copy inserts.
const valuesPerInsert = 4000

func copyTable(ctx context.Context, tx *sqldb.Tx, from *sqldb.DB, table string) (copied int64) {
	var columns []string
	var values []any
	flush := func() {
		var rows []string
		for i := 0; i < len(values); i += len(columns) {
			placeholders := make([]string, len(columns))
			for j := range placeholders {
				placeholders[j] = "$" + strconv.Itoa(i+j+1)
			}
			rows = append(rows, "("+strings.Join(placeholders, ",")+")")
		}
		if rows != nil {
			copied += tx.Exec(`INSERT INTO `+table+` (`+strings.Join(columns, ",")+`) VALUES `+strings.Join(rows, ","), values...)
		}
		values = values[:0]
	}
	err := sqldb.Each(ctx, from.Reads, func(rows *sql.Rows) (err error) {
		if columns == nil {
			columns, err = rows.Columns()
			if err != nil {
				return err
			}
		}
		row := make([]any, len(columns))
		into := make([]any, len(columns))
		for i := range row {
			into[i] = &row[i]
		}
		if err := rows.Scan(into...); err != nil {
			return err
		}
		values = append(values, row...)
		if len(values) >= valuesPerInsert {
			flush()
		}
		return tx.Err()
	}, `SELECT * FROM `+table)
	flush()
	if err != nil {
		tx.Fail(fmt.Errorf("copying %s: %w", table, err))
	}
	return copied
}
