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

	"catacomb/internal/store/sqldb"
)

const (
	// Writers have their own pool, so that many readers cannot delay the journal.
	postgresReaders, postgresWriters = 6, 4
	connectTimeout                   = 5 * time.Second
	migrationWait                    = 5 * time.Minute
)

// OpenPostgres opens a PostgreSQL database, and creates or migrates its tables if necessary. Its errors never include the
// URL, because the URL may contain a password.
func OpenPostgres(ctx context.Context, url string) (*Store, error) {
	db, err := connectPostgres(ctx, url)
	if err != nil {
		return nil, err
	}
	if err := migrateUnderLock(ctx, db); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot use the PostgreSQL database: %w", err), db.Close())
	}
	return newStore(db), nil
}

func connectPostgres(ctx context.Context, url string) (*sqldb.DB, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil {
		return nil, errors.New("--database is not a PostgreSQL URL, or names a file that cannot be read; " +
			"write it like postgres://USER:PASSWORD@HOST/NAME")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	// Behind PgBouncer, each transaction may run in a different session. Therefore no setting, lock or named statement
	// may outlive its transaction.
	config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	db := &sqldb.DB{Reads: stdlib.OpenDB(*config), Writes: stdlib.OpenDB(*config), Dialect: goose.DialectPostgres}
	db.Reads.SetMaxOpenConns(postgresReaders)
	db.Reads.SetMaxIdleConns(postgresReaders)
	db.Writes.SetMaxOpenConns(postgresWriters)
	db.Writes.SetMaxIdleConns(postgresWriters)

	if err := db.Writes.PingContext(ctx); err != nil {
		cause := strings.Join(strings.Fields(err.Error()), " ")
		return nil, errors.Join(fmt.Errorf("cannot use the PostgreSQL database: %s; check --database", cause), db.Close())
	}
	return db, nil
}

// migrateUnderLock holds an advisory lock while it migrates, so that nodes that start together take turns.
func migrateUnderLock(ctx context.Context, db *sqldb.DB) error {
	ctx, cancel := context.WithTimeout(ctx, migrationWait)
	defer cancel()
	lockHolder, err := db.Reads.BeginTx(ctx, nil)
	if err != nil {
		return fmt.Errorf("it allows no transaction: %w", err)
	}
	// If the rollback fails, the connection is lost, and that releases the lock too.
	defer func() { _ = lockHolder.Rollback() }()
	if _, err := lockHolder.ExecContext(ctx, `SELECT pg_advisory_xact_lock($1)`, lock.DefaultLockID); err != nil {
		return err
	}
	if newer, isNewer := errors.AsType[newerFormatError](checkFormat(ctx, db.Writes)); isNewer {
		return newer
	}
	return migrate(ctx, db)
}
