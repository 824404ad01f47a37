package sqldb

import (
	"context"
	"database/sql"

	"github.com/pressly/goose/v3"
)

// A Tx is a write transaction. It remembers its first error and skips the statements that follow, so a caller does
// not have to check each statement.
type Tx struct {
	ctx      context.Context
	conn     *sql.Conn
	sqlTx    *sql.Tx
	dialect  goose.Dialect
	prepared map[string]*sql.Stmt
	err      error
}

// Fail records err as the transaction's error, unless there already is one. A nil err changes nothing.
func (tx *Tx) Fail(err error) {
	if tx.err == nil {
		tx.err = err
	}
}

// Err returns the transaction's first error, or nil.
func (tx *Tx) Err() error { return tx.err }

// Exec runs a statement and returns how many rows it changed.
func (tx *Tx) Exec(query string, args ...any) int64 {
	if tx.err != nil {
		return 0
	}
	result, err := tx.exec(query, args)
	if err != nil {
		tx.Fail(err)
		return 0
	}
	changed, err := result.RowsAffected()
	tx.Fail(err)
	return changed
}

func (tx *Tx) exec(query string, args []any) (sql.Result, error) {
	if tx.dialect == goose.DialectPostgres {
		return tx.sqlTx.ExecContext(tx.ctx, query, args...)
	}
	if tx.prepared[query] == nil {
		prepared, err := tx.sqlTx.PrepareContext(tx.ctx, query)
		if err != nil {
			return nil, err
		}
		tx.prepared[query] = prepared
	}
	// Given a context that can be cancelled, the driver would start a goroutine to watch each statement.
	// Cancelling tx.ctx still ends the whole transaction.
	return tx.prepared[query].ExecContext(context.Background(), args...)
}

// Int returns the one integer that a query selects, or 0 if the query finds no row.
func (tx *Tx) Int(query string, args ...any) (n int64) {
	tx.Each(func(rows *sql.Rows) error { return rows.Scan(&n) }, query, args...)
	return n
}

// Each calls scan for each row that a query finds.
func (tx *Tx) Each(scan func(*sql.Rows) error, query string, args ...any) {
	if tx.err == nil {
		tx.err = Each(tx.ctx, tx.sqlTx, scan, query, args...)
	}
}

// QueryContext makes a Tx a Querier. Unlike the other methods, it runs even after an error, and it returns its own
// error without recording it.
func (tx *Tx) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	return tx.sqlTx.QueryContext(ctx, query, args...)
}
