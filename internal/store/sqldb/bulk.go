package sqldb

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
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
	switch {
	case len(rows) == 0 || tx.err != nil:
	case tx.dialect == goose.DialectPostgres:
		runOnArrays(query, rows, args, func(query string, args []any) { tx.Exec(query, args...) })
	default:
		tx.Fail(tx.conn.Raw(func(conn any) error { return tx.execEachRow(conn.(driver.Conn), query, rows, args) }))
	}
}

// execEachRow calls SQLite's driver itself, because package sql would allocate several times as much for each row as saving it does.
func (tx *Tx) execEachRow(conn driver.Conn, query string, rows []Row, args []any) (err error) {
	// Package sql rolls the transaction back once its context ends, and a statement after that would be committed on its own.
	if err := tx.ctx.Err(); err != nil {
		return err
	}
	statement, err := conn.Prepare(forOneRow(query, rows, args))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, statement.Close()) }()
	values := make([]driver.NamedValue, len(args)+len(rows[0]))
	all := slices.Concat(args, rows[0])
	for _, r := range rows {
		copy(all[len(args):], r)
		for i, value := range all {
			values[i].Ordinal = i + 1
			if values[i].Value, err = driver.DefaultParameterConverter.ConvertValue(value); err != nil {
				return err
			}
		}
		// Given a context that can be cancelled, the driver would start a goroutine to watch each row.
		if _, err := statement.(driver.StmtExecContext).ExecContext(context.Background(), values); err != nil {
			return err
		}
	}
	return nil
}

// EachBulk calls scan for each row that a bulk query finds. Any other arguments are numbered from $1.
func (tx *Tx) EachBulk(scan func(*sql.Rows) error, query string, rows []Row, args ...any) {
	switch {
	case len(rows) == 0:
	case tx.dialect == goose.DialectPostgres:
		runOnArrays(query, rows, args, func(query string, args []any) { tx.Each(scan, query, args...) })
	default:
		query = forOneRow(query, rows, args)
		for _, r := range rows {
			tx.Each(scan, query, slices.Concat(args, r)...)
		}
	}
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

// placeholdersFor numbers the columns of a row, after the other arguments.
func placeholdersFor(rows []Row, args []any) []string {
	placeholders := make([]string, len(rows[0]))
	for i := range placeholders {
		placeholders[i] = "$" + strconv.Itoa(len(args)+i+1)
	}
	return placeholders
}

func forOneRow(query string, rows []Row, args []any) string {
	return fmt.Sprintf(query, "VALUES ("+strings.Join(placeholdersFor(rows, args), ", ")+")")
}

func runOnArrays(query string, rows []Row, args []any, run func(query string, args []any)) {
	placeholders := placeholdersFor(rows, args)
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
