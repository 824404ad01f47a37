package store

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

var newYear = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)

func formatOfFile(t *testing.T, path string) int {
	t.Helper()
	db := connectSQLite(path, "mode=ro", 1)
	defer db.Close()
	return call(formatOf(t.Context(), db)).ok(t)
}

func TestADatabaseIsBackedUpBeforeItIsMigrated(t *testing.T) {
	t.Parallel()
	dir, path := copyOfFixture(t)
	must(t, os.Chtimes(path, newYear, newYear))
	must(t, os.WriteFile(filepath.Join(dir, BackupFolder), nil, 0o600))
	if _, err := Open(t.Context(), dir); err == nil || !strings.Contains(err.Error(), "cannot be backed up") {
		t.Errorf("with nowhere to put the backup, the error is %v", err)
	}
	equal(t, formatOfFile(t, path), 1)

	must(t, os.Remove(filepath.Join(dir, BackupFolder)))
	for range 2 {
		must(t, call(Open(t.Context(), dir)).ok(t).Close())
	}
	equal(t, strings.Join(Backups(dir), " "), "format1-2030-01-01-120000.db")
	equal(t, formatOfFile(t, filepath.Join(dir, BackupFolder, Backups(dir)[0])), 1)
}

func TestAMigrationIsTriedOnACopy(t *testing.T) {
	t.Parallel()
	dir, path := copyOfFixture(t)
	trial, discard, err := OpenMigratedCopy(t.Context(), dir)
	must(t, err)
	hasWhatFormat1Stored(t, trial)
	discard()
	equal(t, formatOfFile(t, path), 1)
	if _, err := os.Stat(filepath.Join(dir, "trial")); err == nil {
		t.Error("the copy has been left behind")
	}

	must(t, call(Open(t.Context(), dir)).ok(t).Close())
	if trial, _, err := OpenMigratedCopy(t.Context(), dir); trial != nil || err != nil {
		t.Errorf("a database that needs no migration is copied, or gives the error %v", err)
	}
}

func TestOnlyTheNewestDailyBackupsAreKept(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	s := openIn(t, dir)
	must(t, s.BackUpDaily(t.Context(), newYear, 2))
	for _, name := range []string{"daily-2029-12-25 keep.db", "partial"} {
		must(t, os.WriteFile(filepath.Join(dir, BackupFolder, name), []byte("left here"), 0o600))
	}
	for _, days := range []int{0, 1, 9, 9} {
		must(t, s.BackUpDaily(t.Context(), newYear.AddDate(0, 0, days), 2))
	}
	equal(t, strings.Join(Backups(dir), ","), "daily-2029-12-25 keep.db,daily-2030-01-02.db,daily-2030-01-10.db")
	must(t, s.BackUpDaily(t.Context(), newYear, 2))
	equal(t, strings.Join(Backups(dir), ","), "daily-2029-12-25 keep.db,daily-2030-01-01.db,daily-2030-01-10.db")
}

func TestARestoreKeepsWhatItReplaces(t *testing.T) {
	t.Parallel()
	_, backup := copyOfFixture(t)
	dir := t.TempDir()
	path := filepath.Join(dir, File)
	must(t, os.WriteFile(path, []byte("damaged"), 0o600))
	must(t, os.WriteFile(path+"-wal", []byte("the last commits"), 0o600))
	first := call(Restore(t.Context(), dir, backup, newYear)).ok(t)
	second := call(Restore(t.Context(), dir, backup, newYear)).ok(t)
	equal(t, string(call(os.ReadFile(first)).ok(t)), "damaged")
	equal(t, string(call(os.ReadFile(first+"-wal")).ok(t)), "the last commits")
	equal(t, formatOfFile(t, second), 1)
	hasWhatFormat1Stored(t, openIn(t, dir))
}

func TestABadBackupIsNotRestored(t *testing.T) {
	t.Parallel()
	dir, path := copyOfFixture(t)
	good := call(os.ReadFile(path)).ok(t)
	_, newer := copyOfFixture(t)
	execute(t, newer, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`)
	fileOf := func(contents []byte) string {
		file := filepath.Join(t.TempDir(), "backup.db")
		must(t, os.WriteFile(file, contents, 0o600))
		return file
	}
	for backup, cause := range map[string]string{
		newer: "newer version", fileOf(nil): "empty", fileOf(good[:len(good)/2]): "damaged", fileOf([]byte("a letter")): "damaged",
		t.TempDir(): "not a file",
	} {
		if _, err := Restore(t.Context(), dir, backup, newYear); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("the error is %v, and should say %q", err, cause)
		}
	}
	equal(t, string(call(os.ReadFile(path)).ok(t)), string(good))
}
