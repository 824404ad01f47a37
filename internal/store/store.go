// Package store is the database: SQLite in the data directory, or PostgreSQL
// for several machines. One schema and one set of statements serve both.
package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"time"

	"github.com/pressly/goose/v3"
)

// A Store is an open database. It is safe for use by many goroutines.
type Store struct {
	reads, writes *sql.DB // one pool on PostgreSQL; SQLite has a single writer
	dialect       goose.Dialect
	prepared      sync.Map // of *sql.Stmt on reads, by query
}

// ErrNotFound means that there is no such record.
var ErrNotFound = errors.New("not found")

//go:embed migrations/*.sql
var migrations embed.FS

// format is the number of the last migration.
const format = 5

func (s *Store) migrate(ctx context.Context) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(s.dialect, s.writes, files)
	if err == nil {
		_, err = provider.Up(ctx)
	}
	if err == nil {
		err = s.fillNameShapes(ctx)
	}
	return err
}

// checkFormat refuses a database that a later release has migrated.
func checkFormat(ctx context.Context, db *sql.DB) error {
	var found int
	if err := db.QueryRowContext(ctx, `SELECT COALESCE(MAX(version_id), 0) FROM goose_db_version`).Scan(&found); err != nil {
		return err
	}
	if found > format {
		return newerError(found)
	}
	return nil
}

type newerError int

func (e newerError) Error() string {
	return fmt.Sprintf("it is in format %d, from a newer version of mud, and this one reads up to format %d; upgrade mud, or restore a backup", int(e), format)
}

// Close closes the database.
func (s *Store) Close() error { return errors.Join(s.reads.Close(), s.writes.Close()) }

// A statement is a query that is ready to run.
type statement func(ctx context.Context, args ...any) (*sql.Rows, error)

// prepare returns a statement that lasts as long as the store. Nothing is
// prepared on PostgreSQL, where a pooler may change the session under it.
func (s *Store) prepare(ctx context.Context, query string) (statement, error) {
	if s.dialect == goose.DialectPostgres {
		return func(ctx context.Context, args ...any) (*sql.Rows, error) {
			return s.reads.QueryContext(ctx, query, args...)
		}, nil
	}
	if known, found := s.prepared.Load(query); found {
		return known.(*sql.Stmt).QueryContext, nil
	}
	prepared, err := s.reads.PrepareContext(ctx, query)
	if err != nil {
		return nil, err
	}
	known, raced := s.prepared.LoadOrStore(query, prepared)
	if raced {
		err = prepared.Close()
	}
	return known.(*sql.Stmt).QueryContext, err
}

// A txn is a write transaction that remembers its first error and does nothing
// after it, so that a run of statements reads as one.
type txn struct {
	ctx      context.Context
	tx       *sql.Tx
	dialect  goose.Dialect
	prepared map[string]*sql.Stmt
	err      error
}

// write runs work in a transaction, and returns only once that is durable.
func (s *Store) write(ctx context.Context, work func(*txn)) error {
	tx, err := s.writes.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	t := &txn{ctx: ctx, tx: tx, dialect: s.dialect, prepared: make(map[string]*sql.Stmt)}
	if s.dialect == goose.DialectPostgres {
		t.exec(limitFreezing)
	}
	work(t)
	if t.err != nil {
		_ = tx.Rollback() // the first error is the one that explains
		return t.err
	}
	return tx.Commit()
}

func (t *txn) fail(err error) {
	if t.err == nil {
		t.err = err
	}
}

// exec returns how many rows the statement changed.
func (t *txn) exec(query string, args ...any) int64 {
	if t.err != nil {
		return 0
	}
	result, err := t.run(query, args)
	t.err = err
	if err != nil {
		return 0
	}
	changed, err := result.RowsAffected()
	t.fail(err)
	return changed
}

func (t *txn) run(query string, args []any) (_ sql.Result, err error) {
	if t.dialect == goose.DialectPostgres {
		return t.tx.ExecContext(t.ctx, query, args...)
	}
	if t.prepared[query] == nil {
		t.prepared[query], err = t.tx.PrepareContext(t.ctx, query)
		if err != nil {
			return nil, err
		}
	}
	// The driver would start a goroutine to watch each statement. The transaction still ends with its context.
	return t.prepared[query].ExecContext(context.Background(), args...)
}

// number returns the one number that a query finds, or 0 if it finds none.
func (t *txn) number(query string, args ...any) (n int64) {
	t.each(func(rows *sql.Rows) error { return rows.Scan(&n) }, query, args...)
	return n
}

// next returns the next number of a counter, and holds other transactions that want one until this one ends.
func (t *txn) next(counter string) int64 {
	return t.number(`INSERT INTO counters (name, value) VALUES ($1, 1) ON CONFLICT (name) DO UPDATE SET value = counters.value + 1 RETURNING value`, counter)
}

func (t *txn) each(scan func(*sql.Rows) error, query string, args ...any) {
	if t.err == nil {
		t.err = each(t.ctx, t.tx, scan, query, args...)
	}
}

// A querier is a database or a transaction.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

func each(ctx context.Context, from querier, scan func(*sql.Rows) error, query string, args ...any) error {
	rows, err := from.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// list returns a value for each row. It is never nil, so its JSON is a list.
func list[T any](ctx context.Context, from querier, scan func(*sql.Rows, *T) error, query string, args ...any) ([]T, error) {
	all := []T{}
	err := each(ctx, from, func(rows *sql.Rows) error {
		all = append(all, *new(T))
		return scan(rows, &all[len(all)-1])
	}, query, args...)
	return all, err
}

func first[T any](all []T, err error) (found T, _ error) {
	if err == nil && len(all) == 0 {
		err = ErrNotFound
	}
	if err != nil {
		return found, err
	}
	return all[0], nil
}

func column[T any](rows *sql.Rows, value *T) error { return rows.Scan(value) }

// bit stands for a boolean, which the two databases store differently.
func bit(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

func now() int64 { return time.Now().UnixMilli() }

// Keep returns the secret of that name. If there is none yet, it becomes value.
func (s *Store) Keep(ctx context.Context, name string, value []byte) (kept []byte, err error) {
	const query = `SELECT value FROM secrets WHERE name = $1`
	kept, err = first(list(ctx, s.reads, column[[]byte], query, name))
	if !errors.Is(err, ErrNotFound) {
		return kept, err
	}
	err = s.write(ctx, func(t *txn) {
		t.exec(`INSERT INTO secrets (name, value) VALUES ($1, $2) ON CONFLICT DO NOTHING`, name, value)
		t.each(func(rows *sql.Rows) error { return rows.Scan(&kept) }, query, name)
	})
	return kept, err
}

func newSecret() []byte { return []byte(rand.Text()) }
