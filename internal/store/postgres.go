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
	// frozenLimit is how long a node that has stopped in mid-commit keeps its locks.
	frozenLimit = "3s"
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
	config.RuntimeParams["idle_in_transaction_session_timeout"] = frozenLimit
	s := &Store{reads: stdlib.OpenDB(*config), writes: stdlib.OpenDB(*config), dialect: goose.DialectPostgres}
	s.reads.SetMaxOpenConns(postgresReaders)
	s.reads.SetMaxIdleConns(postgresReaders)
	s.writes.SetMaxOpenConns(postgresWriters)
	s.writes.SetMaxIdleConns(postgresWriters)

	if err = s.writes.PingContext(ctx); err != nil {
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
	if newer, is := errors.AsType[newerError](checkFormat(ctx, s.writes)); is {
		return newer
	}
	locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 300))
	if err != nil {
		return err
	}
	// Goose makes its own table before it takes the lock, and the loser of that race fails.
	if s.migrate(ctx, goose.WithSessionLocker(locker)) == nil {
		return nil
	}
	return s.migrate(ctx, goose.WithSessionLocker(locker))
}
