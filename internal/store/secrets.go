package store

import (
	"context"
	"database/sql"
	"errors"

	"catacomb/internal/store/sqldb"
)

const secretQuery = `SELECT value FROM secrets WHERE name = $1`

// EnsureSecret returns the secret that is stored under a name. If there is none yet, it stores and returns value.
func (s *Store) EnsureSecret(ctx context.Context, name string, value []byte) ([]byte, error) {
	return ensureSecret(ctx, s.db, name, value)
}

func ensureSecret(ctx context.Context, db *sqldb.DB, name string, value []byte) ([]byte, error) {
	secret, err := sqldb.First(ctx, db.Reads, sqldb.Column[[]byte], secretQuery, name)
	if !errors.Is(err, ErrNotFound) {
		return secret, err
	}
	err = db.Write(ctx, func(tx *sqldb.Tx) {
		tx.Exec(`INSERT INTO secrets (name, value) VALUES ($1, $2) ON CONFLICT DO NOTHING`, name, value)
		// Another node may have stored its own value first.
		tx.Each(func(rows *sql.Rows) error { return rows.Scan(&secret) }, secretQuery, name)
	})
	return secret, err
}

// Secret returns the secret that is stored under a name, or ErrNotFound.
func (s *Store) Secret(ctx context.Context, name string) ([]byte, error) {
	return sqldb.First(ctx, s.db.Reads, sqldb.Column[[]byte], secretQuery, name)
}

// SetSecret stores a secret, in place of any that has the name.
func (s *Store) SetSecret(ctx context.Context, name string, value []byte) error {
	return s.db.Write(ctx, func(tx *sqldb.Tx) {
		tx.Exec(`INSERT INTO secrets (name, value) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = excluded.value`, name, value)
	})
}

// DeleteSecret deletes a secret, if there is one.
func (s *Store) DeleteSecret(ctx context.Context, name string) error {
	return s.db.Write(ctx, func(tx *sqldb.Tx) { tx.Exec(`DELETE FROM secrets WHERE name = $1`, name) })
}
