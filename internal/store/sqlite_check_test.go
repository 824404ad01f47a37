package store

import (
	"os"
	"strings"
	"testing"

	"catacomb/internal/store/sqldb"
)

func wantCause(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "damaged") {
		t.Errorf("want %q, and no talk of damage, in: %v", cause, err)
	}
}

func TestALockedDatabaseIsNotCalledDamaged(t *testing.T) {
	if testing.Short() {
		t.Skip("this test waits for SQLite's busy timeout")
	}
	t.Parallel()
	dir, path := copyOfFixture(t)
	other := connectSQLite(path, "", 1)
	call(other.Exec(`BEGIN EXCLUSIVE`)).ok(t)
	wantCause(t, call(Open(t.Context(), dir)).err, "another program has it locked")
	must(t, other.Close())
	call(openIn(t, dir).HeroNamed(t.Context(), "Ann")).ok(t)
}

func TestALostDatabaseIsNotReplacedByABlankOne(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	dir, path := copyOfFixture(t)
	must(t, os.Truncate(path, 0))
	wantCause(t, call(OpenExisting(ctx, dir)).err, "it is empty")
	execute(t, path, `PRAGMA journal_mode = WAL`)
	wantCause(t, call(OpenExisting(ctx, dir)).err, "it is empty")
	must(t, os.Remove(path))
	wantCause(t, call(OpenExisting(ctx, dir)).err, "it is missing")

	must(t, os.WriteFile(path+"-wal", []byte("the last commits"), 0o600))
	wantCause(t, call(Open(ctx, dir)).err, "its -wal file holds data")
	call(os.ReadFile(path+"-wal")).is(t, []byte("the last commits"))
	wantErr(t, call(os.Stat(path)).err, os.ErrNotExist)
}

func TestCommitsAreSyncedInFull(t *testing.T) {
	t.Parallel()
	s := openIn(t, t.TempDir())
	for pragma, want := range map[string]int{"synchronous": 2, "fullfsync": 1} {
		call(sqldb.List(t.Context(), s.db.Writes, sqldb.Column[int], `PRAGMA `+pragma)).is(t, []int{want})
	}
}
