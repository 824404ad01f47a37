package sqldb

import (
	"context"
	"database/sql"
	"errors"
)

// ErrNotFound means that there is no such record.
var ErrNotFound = errors.New("not found")

// A Querier is a connection pool or a transaction.
type Querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// Each calls scan for each row that a query finds, and stops at the first error.
func Each(ctx context.Context, from Querier, scan func(*sql.Rows) error, query string, args ...any) error {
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

// List returns a value for each row that a query finds. The slice is never nil, so it is always a list in JSON.
func List[T any](ctx context.Context, from Querier, scan func(*sql.Rows, *T) error, query string, args ...any) ([]T, error) {
	all := []T{}
	err := Each(ctx, from, func(rows *sql.Rows) error {
		var zero T
		all = append(all, zero)
		return scan(rows, &all[len(all)-1])
	}, query, args...)
	return all, err
}

// First returns the value of the first row that a query finds, or ErrNotFound.
func First[T any](ctx context.Context, from Querier, scan func(*sql.Rows, *T) error, query string, args ...any) (T, error) {
	var zero T
	all, err := List(ctx, from, scan, query, args...)
	if err != nil {
		return zero, err
	}
	if len(all) == 0 {
		return zero, ErrNotFound
	}
	return all[0], nil
}

// Exists reports whether a query finds any row.
func Exists(ctx context.Context, from Querier, query string, args ...any) (found bool, err error) {
	err = Each(ctx, from, func(*sql.Rows) error {
		found = true
		return nil
	}, query, args...)
	return found, err
}

// Column is the scan function for a query that selects a single column.
func Column[T any](rows *sql.Rows, value *T) error { return rows.Scan(value) }
