package server

import (
	"context"
	"log/slog"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"catacomb/internal/store"
	"catacomb/internal/store/storetest"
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
			s := &server{config: Config{Backups: kept}, ctx: ctx, store: db, log: slog.New(slog.DiscardHandler)}
			s.keepDailyBackups()
		})
		if got := store.Backups(dir); !slices.Equal(got, want) {
			t.Errorf("with --backups %d, there are %q", kept, got)
		}
	}
}
