package store

import (
	"database/sql"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/pressly/goose/v3"
)

// A bulk statement is written once for many rows, with %s where they go.
// PostgreSQL is a round trip away, so it gets the rows together, as an array for
// each column. SQLite is not, and gets them one by one.

// A row's values are integers, strings and bytes.
type row []any

// maxBulkRows bounds the size of one message to PostgreSQL.
const maxBulkRows = 2000

func rowsOf[T ~int64](ids []T) []row {
	rows := make([]row, len(ids))
	for i, id := range ids {
		rows[i] = row{id}
	}
	return rows
}

func (t *txn) execBulk(query string, rows []row) {
	t.bulk(query, rows, nil, func(query string, args []any) { t.exec(query, args...) })
}

// eachBulk is each for a bulk statement, whose other arguments start at $1.
func (t *txn) eachBulk(scan func(*sql.Rows) error, query string, rows []row, args ...any) {
	t.bulk(query, rows, args, func(query string, args []any) { t.each(scan, query, args...) })
}

// upsertBulk is for rows whose first keyColumns values may repeat. One statement
// cannot change a row twice, so each repeat goes in a later one.
func (t *txn) upsertBulk(query string, keyColumns int, rows []row) {
	var rounds [][]row
	seen := make(map[[3]any]int)
	for _, r := range rows {
		var key [3]any
		copy(key[:], r[:keyColumns])
		round := seen[key]
		if round == len(rounds) {
			rounds = append(rounds, nil)
		}
		rounds[round] = append(rounds[round], r)
		seen[key] = round + 1
	}
	for _, round := range rounds {
		t.execBulk(query, round)
	}
}

func (t *txn) bulk(query string, rows []row, args []any, run func(query string, args []any)) {
	if len(rows) == 0 {
		return
	}
	marks := make([]string, len(rows[0]))
	for i := range marks {
		marks[i] = fmt.Sprint("$", len(args)+i+1)
	}
	if t.dialect == goose.DialectSQLite3 {
		query = fmt.Sprintf(query, "VALUES ("+strings.Join(marks, ", ")+")")
		for _, r := range rows {
			run(query, slices.Concat(args, r))
		}
		return
	}
	for chunk := range slices.Chunk(rows, maxBulkRows) {
		arrays := make([]any, len(marks))
		typed := make([]string, len(marks))
		for i, mark := range marks {
			array, sqlType := columnArray(chunk, i)
			arrays[i] = array
			typed[i] = mark + "::" + sqlType
		}
		run(fmt.Sprintf(query, "SELECT * FROM unnest("+strings.Join(typed, ", ")+")"), slices.Concat(args, arrays))
	}
}

func columnArray(rows []row, i int) (array any, sqlType string) {
	switch rows[0][i].(type) {
	case string:
		return gather(rows, i, reflect.Value.String), "text[]"
	case []byte:
		return gather(rows, i, reflect.Value.Bytes), "bytea[]"
	}
	return gather(rows, i, reflect.Value.Int), "bigint[]"
}

func gather[T any](rows []row, i int, read func(reflect.Value) T) []T {
	values := make([]T, len(rows))
	for n, r := range rows {
		values[n] = read(reflect.ValueOf(r[i]))
	}
	return values
}
