package store

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/pressly/goose/v3"

	"catacomb/internal/store/pgtest"
	"catacomb/internal/store/sqldb"
)

var (
	started  *pgtest.Server
	postgres = sync.OnceValues(func() (_ *pgtest.Server, err error) {
		started, err = pgtest.Start()
		return started, err
	})
)

func TestMain(m *testing.M) {
	m.Run()
	if started != nil {
		started.Close()
	}
}

func newPostgresDatabase(t *testing.T) (url string) {
	t.Helper()
	if testing.Short() {
		t.Skip("-short leaves out PostgreSQL")
	}
	server, err := postgres()
	if errors.Is(err, pgtest.ErrMissing) && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	must(t, err)
	return call(server.NewDatabase()).ok(t)
}

func TestPostgresRefusalsKeepThePasswordSecret(t *testing.T) {
	url := newPostgresDatabase(t)
	newer := newPostgresDatabase(t)
	call(connectTo(t, newer).db.Writes.Exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (99, true)`)).ok(t)
	for cause, url := range map[string]string{
		"password authentication failed": strings.Replace(url, pgtest.Password, pgtest.Password+"x", 1),
		"not a PostgreSQL URL":           strings.Replace(url, "127.0.0.1", "[", 1),
		"does not exist":                 strings.Replace(url, "?", "x?", 1),
		"newer version":                  newer,
	} {
		if _, err := OpenPostgres(t.Context(), url); err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), pgtest.Password) {
			t.Errorf("want %q, and no password, in: %v", cause, err)
		}
	}
}

func TestNodesThatStartTogetherAllMigrate(t *testing.T) {
	url := newPostgresDatabase(t)
	var starting sync.WaitGroup
	for range 4 {
		starting.Go(func() {
			s, err := OpenPostgres(t.Context(), url)
			if err == nil {
				err = s.Close()
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	starting.Wait()
}

func TestPostgresOfFormat1IsMigratedWhole(t *testing.T) {
	url := newPostgresDatabase(t)
	db := call(sql.Open("pgx", url)).ok(t)
	old := newStore(&sqldb.DB{Reads: db, Writes: db, Dialect: goose.DialectPostgres})
	provider := call(goose.NewProvider(old.db.Dialect, db, os.DirFS("migrations"))).ok(t)
	call(provider.UpTo(t.Context(), 1)).ok(t)
	dir, _ := copyOfFixture(t)
	release := call(OpenReadOnly(t.Context(), dir)).ok(t)
	defer release.Close()
	call(old.CopyFrom(t.Context(), release, nil)).ok(t)
	tables := call(sqldb.List(t.Context(), db, sqldb.Column[string], postgresTables)).ok(t)
	equal(t, call(TryPostgresMigration(t.Context(), url)).ok(t), true)
	equal(t, call(formatOf(t.Context(), db)).ok(t), 1)
	must(t, db.Close())

	s := connectTo(t, url)
	for _, table := range tables {
		equal(t, rowsIn(t, s, table), rowsIn(t, release, table))
	}
	hasWhatFormat1Stored(t, s)
}

const postgresTables = `SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename <> 'goose_db_version'`

func TestACopyHasEveryRowAndIsMadeOnce(t *testing.T) {
	to, dir := connectTo(t, newPostgresDatabase(t)), t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, File), call(os.ReadFile("testdata/format4.db")).ok(t), 0o600))
	from := openIn(t, dir)
	total := int64(0)
	copied := call(to.CopyFrom(t.Context(), from, nil)).ok(t)
	for _, table := range call(sqldb.List(t.Context(), to.db.Reads, sqldb.Column[string], postgresTables)).ok(t) {
		equal(t, rowsIn(t, to, table), rowsIn(t, from, table))
		total += int64(rowsIn(t, to, table))
	}
	equal(t, copied, total)
	call(to.Run(t.Context(), 1)).is(t, call(from.Run(t.Context(), 1)).ok(t))
	call(to.Replay(t.Context(), 1)).is(t, call(from.Replay(t.Context(), 1)).ok(t))
	if _, err := to.CopyFrom(t.Context(), from, nil); err == nil || !strings.Contains(err.Error(), "already been used") {
		t.Errorf("a second copy gave %v", err)
	}
}
