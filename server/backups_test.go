package server

import (
	"context"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"catacomb/internal/store"
	"catacomb/internal/store/storetest"
	"catacomb/server/internal/datadir"
)

func TestAServerKeepsItsLatestDailyBackups(t *testing.T) {
	for kept, want := range map[int][]string{0: nil, 2: {"daily-2000-01-02.db", "daily-2000-01-03.db"}} {
		dir := storetest.NewDir(t)
		synctest.Test(t, func(t *testing.T) {
			db, err := store.Open(t.Context(), dir)
			if err != nil {
				t.Fatal(err)
			}
			defer db.Close()
			ctx, stop := context.WithTimeout(t.Context(), 50*time.Hour)
			defer stop()
			keepDailyBackups(ctx, db, Config{Backups: kept}, slog.New(slog.DiscardHandler))
		})
		if got := store.Backups(dir); !slices.Equal(got, want) {
			t.Errorf("with --backups %d, there are %q", kept, got)
		}
	}
}

func TestRestoreNeedsTheDirectoryOfAStoppedServer(t *testing.T) {
	backup := filepath.Join(storetest.NewDir(t), store.File)
	running := t.TempDir()
	unlock, err := datadir.Lock(running)
	if err != nil {
		t.Fatal(err)
	}
	defer unlock()
	for dir, cause := range map[string]string{running: "stop it first", filepath.Join(running, "mistyped"): "--data"} {
		if _, err := Restore(t.Context(), dir, backup); err == nil || !strings.Contains(err.Error(), cause) || datadir.HasDatabase(dir) {
			t.Errorf("restoring into %s gave %v", dir, err)
		}
	}
}
