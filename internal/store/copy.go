package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// CopyFrom fills an unused database with every row of a SQLite one, and with
// further secrets, in one transaction. It returns how many rows that was.
func (s *Store) CopyFrom(ctx context.Context, from *Store, secrets map[string][]byte) (copied int64, err error) {
	tables, err := list(ctx, from.reads, column[string],
		`SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name <> 'goose_db_version'`)
	if err != nil {
		return 0, err
	}
	err = s.write(ctx, func(t *txn) {
		if t.number(`SELECT COUNT(*) FROM nodes`)+t.number(`SELECT COUNT(*) FROM secrets`) > 0 {
			t.fail(errors.New("that database has already been used by a server; give an empty one"))
		}
		for _, table := range tables {
			t.exec(`DELETE FROM ` + table) // the rows that the schema starts with
			copied += t.copyTable(from, table)
		}
		for name, value := range secrets {
			t.exec(`INSERT INTO secrets (name, value) VALUES ($1, $2) ON CONFLICT DO NOTHING`, name, value)
		}
	})
	return copied, err
}

// copyChunk is how many values go in one statement.
const copyChunk = 4000

func (t *txn) copyTable(from *Store, table string) (copied int64) {
	var columns []string
	var values []any
	flush := func() {
		var rows []string
		for i := 0; i < len(values); i += len(columns) {
			marks := make([]string, len(columns))
			for j := range marks {
				marks[j] = "$" + strconv.Itoa(i+j+1)
			}
			rows = append(rows, "("+strings.Join(marks, ",")+")")
		}
		if rows != nil {
			copied += t.exec(`INSERT INTO `+table+` (`+strings.Join(columns, ",")+`) VALUES `+strings.Join(rows, ","), values...)
		}
		values = values[:0]
	}
	err := each(t.ctx, from.reads, func(rows *sql.Rows) (err error) {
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
		if len(values) >= copyChunk {
			flush()
		}
		return t.err
	}, `SELECT * FROM `+table)
	flush()
	if err != nil {
		t.fail(fmt.Errorf("copying %s: %w", table, err))
	}
	return copied
}
