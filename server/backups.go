package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"catacomb/internal/store"
	"catacomb/server/internal/datadir"
)

// backupInterval is how often a server checks that the day has a backup. The first check waits too, so that it does not slow the start.
const backupInterval = 15 * time.Minute

// keepDailyBackups runs until ctx ends.
func keepDailyBackups(ctx context.Context, db *store.Store, config Config, log *slog.Logger) {
	if config.isClustered() || config.Backups == 0 {
		return
	}
	ticker := time.NewTicker(backupInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case now := <-ticker.C:
			if err := db.BackUpDaily(ctx, now, config.Backups); err != nil && ctx.Err() == nil {
				log.Error("the daily backup has failed, and will be tried again", "error", err)
			}
		}
	}
}

// Restore puts a copy of a backup in the place of a stopped server's database. It returns where the replaced database is now,
// or "" if there was none.
func Restore(ctx context.Context, dataDir, backup string) (replaced string, err error) {
	if err := datadir.CheckUser(dataDir); err != nil {
		return "", fmt.Errorf("nothing has been changed: %w", err)
	}
	unlock, err := datadir.Lock(dataDir)
	if errors.Is(err, datadir.ErrInUse) {
		return "", fmt.Errorf("nothing has been changed: a server is running in %s; stop it first", dataDir)
	}
	if err != nil {
		return "", err
	}
	defer unlock()
	return store.Restore(ctx, dataDir, backup, time.Now())
}
