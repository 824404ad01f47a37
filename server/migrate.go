package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"catacomb/internal/store"
	"catacomb/server/internal/datadir"
)

// Migrate copies the database and the host key of a stopped server into an empty PostgreSQL database.
// It returns the number of rows that it copied.
func Migrate(ctx context.Context, dataDir, databaseURL string) (rows int64, err error) {
	from, err := store.OpenReadOnly(ctx, dataDir)
	if err != nil {
		return 0, err
	}
	defer from.Close()
	unlock, err := datadir.Lock(dataDir)
	if err != nil {
		return 0, err
	}
	defer unlock()

	datadir.WarnIfHostKeyMissing(dataDir, slog.Default())
	hostKey, err := datadir.HostKey(dataDir)
	if err != nil {
		return 0, err
	}
	to, err := store.OpenPostgres(ctx, databaseURL)
	if err != nil {
		return 0, err
	}
	rows, err = to.CopyFrom(ctx, from, map[string][]byte{hostKeySecret: hostKey})
	if err != nil {
		err = fmt.Errorf("nothing was copied: %w", err)
	}
	return rows, errors.Join(err, to.Close())
}
