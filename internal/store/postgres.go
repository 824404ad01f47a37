package store

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

const (
	// The journal has a pool to itself and the other writers, so that no crowd of readers delays it.
	postgresReaders, postgresWriters = 6, 4
	connectTimeout                   = 5 * time.Second
	migrationWait                    = 5 * time.Minute
	// limitFreezing bounds how long a node that has stopped in mid-commit keeps its locks.
	limitFreezing = `SET LOCAL idle_in_transaction_session_timeout = '3s'`
)

// Connect opens a PostgreSQL database, creating or migrating its tables. No
// error holds the URL, which may hold a password.
func Connect(ctx context.Context, url string) (*Store, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil {
		return nil, errors.New("--database is not a PostgreSQL URL, or names a file that cannot be read; write it like postgres://USER:PASSWORD@HOST/NAME")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	// Nothing here outlasts a transaction, be it a setting, a lock or a named
	// statement, since behind PgBouncer the next may run in another session.
	config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	s := &Store{reads: stdlib.OpenDB(*config), writes: stdlib.OpenDB(*config), dialect: goose.DialectPostgres}
	s.reads.SetMaxOpenConns(postgresReaders)
	s.reads.SetMaxIdleConns(postgresReaders)
	s.writes.SetMaxOpenConns(postgresWriters)
	s.writes.SetMaxIdleConns(postgresWriters)

	err = s.writes.PingContext(ctx)
	if err != nil {
		err = fmt.Errorf("%s; check --database", strings.Join(strings.Fields(err.Error()), " "))
	} else {
		err = s.migrateShared(ctx)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot use the PostgreSQL database: %w", err), s.Close())
	}
	return s, nil
}

// migrateShared lets nodes that start together take turns.
func (s *Store) migrateShared(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, migrationWait)
	defer cancel()
	turn, err := s.reads.BeginTx(ctx, nil)
	if err != nil {
		return fmt.Errorf("it allows no transaction: %w", err)
	}
	defer func() { _ = turn.Rollback() }() // a lost connection frees the lock too
	if _, err := turn.ExecContext(ctx, `SELECT pg_advisory_xact_lock($1)`, lock.DefaultLockID); err != nil {
		return err
	}
	if newer, is := errors.AsType[newerError](checkFormat(ctx, s.writes)); is {
		return newer
	}
	return s.migrate(ctx)
}
