package sqldb

import (
	"database/sql"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/pressly/goose/v3"
)

// A bulk statement is written once for many rows, with %s where the rows go. Each statement costs a round trip to
// PostgreSQL, so PostgreSQL gets many rows at once, as one array for each column. SQLite runs in this process, so it
// gets the rows one by one.

// A Row holds the values of one row of a bulk statement. Each value is an integer, a string or a byte slice.
type Row []any

// MaxBulkRows bounds the size of one message to PostgreSQL.
const MaxBulkRows = 2000

// RowsOf returns a row of one column for each ID.
func RowsOf[T ~int64](ids []T) []Row {
	rows := make([]Row, len(ids))
	for i, id := range ids {
		rows[i] = Row{id}
	}
	return rows
}

// ExecBulk runs a bulk statement. Any other arguments are numbered from $1.
func (tx *Tx) ExecBulk(query string, rows []Row, args ...any) {
	tx.bulk(query, rows, args, func(query string, args []any) { tx.Exec(query, args...) })
}

// EachBulk calls scan for each row that a bulk query finds. Any other arguments are numbered from $1.
func (tx *Tx) EachBulk(scan func(*sql.Rows) error, query string, rows []Row, args ...any) {
	tx.bulk(query, rows, args, func(query string, args []any) { tx.Each(scan, query, args...) })
}

// UpsertBulk is like ExecBulk, but allows several rows to have the same key. The key is the first keyColumns values of
// a row, and has at most three. One statement cannot change a row twice, so each repeat of a key goes in a later
// statement.
func (tx *Tx) UpsertBulk(query string, keyColumns int, rows []Row) {
	var rounds [][]Row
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
		tx.ExecBulk(query, round)
	}
}

func (tx *Tx) bulk(query string, rows []Row, args []any, run func(query string, args []any)) {
	if len(rows) == 0 {
		return
	}
	placeholders := make([]string, len(rows[0]))
	for i := range placeholders {
		placeholders[i] = fmt.Sprint("$", len(args)+i+1)
	}
	if tx.dialect == goose.DialectSQLite3 {
		query = fmt.Sprintf(query, "VALUES ("+strings.Join(placeholders, ", ")+")")
		for _, r := range rows {
			run(query, slices.Concat(args, r))
		}
		return
	}
	for chunk := range slices.Chunk(rows, MaxBulkRows) {
		arrays := make([]any, len(placeholders))
		typed := make([]string, len(placeholders))
		for i, placeholder := range placeholders {
			array, sqlType := columnArray(chunk, i)
			arrays[i] = array
			typed[i] = placeholder + "::" + sqlType
		}
		run(fmt.Sprintf(query, "SELECT * FROM unnest("+strings.Join(typed, ", ")+")"), slices.Concat(args, arrays))
	}
}

func columnArray(rows []Row, i int) (array any, sqlType string) {
	switch rows[0][i].(type) {
	case string:
		return columnValues(rows, i, reflect.Value.String), "text[]"
	case []byte:
		return columnValues(rows, i, reflect.Value.Bytes), "bytea[]"
	}
	return columnValues(rows, i, reflect.Value.Int), "bigint[]"
}

func columnValues[T any](rows []Row, i int, read func(reflect.Value) T) []T {
	values := make([]T, len(rows))
	for n, r := range rows {
		values[n] = read(reflect.ValueOf(r[i]))
	}
	return values
}
