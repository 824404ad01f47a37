// Package sqldb runs queries and transactions in the same way on SQLite and on PostgreSQL. It knows nothing about
// the schema. Only package store calls it.
package sqldb

import (
	"context"
	"database/sql"
	"errors"
	"sync"

	"github.com/pressly/goose/v3"
)

// A DB is an open database. It is safe for use by many goroutines.
type DB struct {
	// Reads and Writes are separate pools, so that a write never waits for a connection behind many reads.
	Reads, Writes *sql.DB
	Dialect       goose.Dialect

	// prepared maps the text of a query to its *sql.Stmt on Reads.
	prepared sync.Map
}

// Close closes both pools.
func (db *DB) Close() error { return errors.Join(db.Reads.Close(), db.Writes.Close()) }

// limitIdleTransaction bounds how long a node that freezes in the middle of a transaction keeps its locks.
const limitIdleTransaction = `SET LOCAL idle_in_transaction_session_timeout = '3s'`

// Write runs work in a transaction, and returns once the transaction is durable. If any statement fails, Write rolls
// the transaction back and returns the first error.
func (db *DB) Write(ctx context.Context, work func(*Tx)) error {
	conn, err := db.Writes.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	sqlTx, err := conn.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	tx := &Tx{ctx: ctx, conn: conn, sqlTx: sqlTx, dialect: db.Dialect, prepared: make(map[string]*sql.Stmt)}
	if db.Dialect == goose.DialectPostgres {
		tx.Exec(limitIdleTransaction)
	}
	work(tx)
	if tx.err != nil {
		// The statement's error explains more than an error from the rollback would.
		_ = sqlTx.Rollback()
		return tx.err
	}
	return sqlTx.Commit()
}

// Update runs one statement in its own transaction. It returns ErrNotFound if the statement changes no row.
func (db *DB) Update(ctx context.Context, query string, args ...any) error {
	return db.Write(ctx, func(tx *Tx) {
		changed := tx.Exec(query, args...)
		if changed == 0 {
			tx.Fail(ErrNotFound)
		}
	})
}

// A Statement is a query that is ready to run.
type Statement func(ctx context.Context, args ...any) (*sql.Rows, error)

// Prepare returns a statement that stays valid until the database is closed. It prepares nothing on PostgreSQL,
// because a connection pooler may run each query in a different session.
func (db *DB) Prepare(ctx context.Context, query string) (Statement, error) {
	if db.Dialect == goose.DialectPostgres {
		return func(ctx context.Context, args ...any) (*sql.Rows, error) {
			return db.Reads.QueryContext(ctx, query, args...)
		}, nil
	}
	if cached, found := db.prepared.Load(query); found {
		return cached.(*sql.Stmt).QueryContext, nil
	}
	prepared, err := db.Reads.PrepareContext(ctx, query)
	if err != nil {
		return nil, err
	}
	cached, lostRace := db.prepared.LoadOrStore(query, prepared)
	if lostRace {
		err = prepared.Close()
	}
	return cached.(*sql.Stmt).QueryContext, err
}
