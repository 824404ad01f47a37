package store

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"catacomb/internal/game"
	"catacomb/internal/wire"
)

// These tests are about SQLite's files, and so open no other kind of store.

// copyOfFixture returns a data directory with the database that the first
// release wrote. The test that wrote it is TestWriteFixture, in e2e.
func copyOfFixture(t *testing.T) (dir, path string) {
	t.Helper()
	dir = t.TempDir()
	path = filepath.Join(dir, File)
	must(t, os.WriteFile(path, call(os.ReadFile("testdata/format1.db")).ok(t), 0o600))
	return dir, path
}

func execute(t *testing.T, path, statements string) {
	t.Helper()
	db := connectSQLite(path, "", 1)
	call(db.Exec(statements)).ok(t)
	must(t, db.Close())
}

func TestADatabaseOfFormat1StillOpens(t *testing.T) {
	t.Parallel()
	dir, _ := copyOfFixture(t)
	hasWhatFormat1Stored(t, openIn(t, dir))
}

// hasWhatFormat1Stored also checks that a realm's character can now be saved.
func hasWhatFormat1Stored(t *testing.T, s *Store) {
	t.Helper()
	ctx := t.Context()
	ann := call(s.HeroNamed(ctx, "Ann")).ok(t)
	equal(t, ann.Admin, true)
	call(s.Totals(ctx, ann.ID)).is(t, Totals{Gold: 46, Runs: 1, Escapes: 1})
	equal(t, ranking(t, s, wednesday, "5"), "solo Ann 46")
	replay := call(s.Replay(ctx, 1)).ok(t)
	equal(t, replay[len(replay)-1].Words, "You have escaped the catacomb")
	equal(t, call(s.AdminRulesFor(ctx, wire.Hero{Name: "Eve"})).ok(t)[Ban].Label, "Eve")

	w := newWriter(t, s, 1)
	for _, name := range []string{"Ann", "Bob", "Cy"} {
		id := call(s.HeroNamed(ctx, name)).ok(t).ID
		equal(t, w.commit(Batch{Resume: []game.HeroID{id}}).Zones[0].Places[id].Registered, true)
	}
	w.commit(annBecomes("new", 1))
	equal(t, w.commit(claimHollow()).Visits[0].Record, []byte(`"new"`))
}

func TestADatabaseThatCannotBeUsedIsRefusedUntouched(t *testing.T) {
	t.Parallel()
	const damaged = "damaged, or not a Catacomb database"
	rewrite := func(change func([]byte) []byte) func(*testing.T, string) {
		return func(t *testing.T, path string) {
			must(t, os.WriteFile(path, change(call(os.ReadFile(path)).ok(t)), 0o600))
		}
	}
	replace := func(statements string) func(*testing.T, string) {
		return func(t *testing.T, path string) {
			must(t, os.Remove(path))
			execute(t, path, statements)
		}
	}
	for name, c := range map[string]struct {
		spoil func(t *testing.T, path string)
		cause string
	}{
		"text":        {rewrite(func([]byte) []byte { return []byte("Dear diary, this is no database.") }), damaged},
		"cut short":   {rewrite(func(b []byte) []byte { return b[:len(b)/2] }), damaged},
		"overwritten": {rewrite(func(b []byte) []byte { clear(b[len(b)/2:]); return b }), damaged},
		"emptied": {func(t *testing.T, path string) {
			must(t, os.Rename(path, path+"-wal"))
			must(t, os.WriteFile(path, nil, 0o600))
		}, "it is empty, but its -wal file holds data"},
		"foreign": {replace(`CREATE TABLE recipes (name TEXT)`), damaged},
		"foreign, with migrations": {replace(`CREATE TABLE recipes (name TEXT);
			CREATE TABLE goose_db_version (version_id INTEGER); INSERT INTO goose_db_version VALUES (1)`), damaged},
		"newer": {func(t *testing.T, path string) {
			execute(t, path, `PRAGMA journal_mode = WAL; INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`)
		}, "format 999, from a newer version"},
	} {
		t.Run(name, func(t *testing.T) {
			dir, path := copyOfFixture(t)
			c.spoil(t, path)
			contents := func() []byte {
				// There may be no -wal file.
				wal, _ := os.ReadFile(path + "-wal")
				return append(call(os.ReadFile(path)).ok(t), wal...)
			}
			before := contents()
			if _, err := Open(t.Context(), dir); err == nil || !strings.Contains(err.Error(), c.cause) || !strings.Contains(err.Error(), path) {
				t.Errorf("want the path and %q, got %v", c.cause, err)
			}
			if !bytes.Equal(contents(), before) {
				t.Error("the database was changed")
			}
		})
	}
}

func TestAFirstStartThatWasCutShortIsFinished(t *testing.T) {
	t.Parallel()
	for _, statements := range []string{`SELECT 1`, `PRAGMA journal_mode = WAL`,
		`CREATE TABLE goose_db_version (id INTEGER PRIMARY KEY AUTOINCREMENT, version_id INTEGER, is_applied INTEGER, tstamp TIMESTAMP DEFAULT (datetime('now')));
		INSERT INTO goose_db_version (version_id, is_applied) VALUES (0, 1)`,
	} {
		dir := t.TempDir()
		execute(t, filepath.Join(dir, File), statements)
		equal(t, rowsIn(t, openIn(t, dir), "heroes"), 0)
	}
}

func TestAnyDirectoryNameWillDo(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "50% of #1 & 测试")
	must(t, os.Mkdir(dir, 0o700))
	newWriter(t, openIn(t, dir), 1).finish(escape(annID, 46))
	reader := call(OpenReadOnly(t.Context(), dir)).ok(t)
	defer reader.Close()
	equal(t, call(reader.Run(t.Context(), 1)).ok(t).Gold, 46)
}

func TestABackupDuringPlayIsConsistentAndPrivate(t *testing.T) {
	t.Parallel()
	ctx, s, dir := t.Context(), openIn(t, t.TempDir()), t.TempDir()
	w, path := newWriter(t, s, 1), filepath.Join(dir, File)
	w.finish(escape(annID, 10))
	done := make(chan error, 1)
	go func() { done <- s.Backup(ctx, path) }()
	for len(done) == 0 {
		w.finish(escape(annID, 10))
	}
	must(t, <-done)
	if mode := call(os.Stat(path)).ok(t).Mode(); mode != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("the backup's mode is %v", mode)
	}
	if err := s.Backup(ctx, path); err == nil || !strings.Contains(err.Error(), "already exists") {
		t.Errorf("a backup over another gave %v", err)
	}

	restored := openIn(t, dir)
	runs := max(1, rowsIn(t, restored, "runs"))
	call(restored.Totals(ctx, annID)).is(t, Totals{Gold: 10 * runs, Runs: runs, Escapes: runs})
	equal(t, rowsIn(t, restored, "tapes"), runs)
}
