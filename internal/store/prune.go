package store

import (
	"context"
	"time"

	"catacomb/internal/store/sqldb"
	"catacomb/internal/wire"
)

const (
	// retention is how long replays, posts, histories and guests' characters are kept. Runs and boards are kept for ever.
	retention    = 30 * 24 * time.Hour
	maxReplays   = 100_000
	mailLifetime = 90 * 24 * time.Hour
)

// Prune deletes the data that has expired by the given time.
func (s *Store) Prune(ctx context.Context, at time.Time) error {
	cutoff := at.Add(-retention)
	return s.db.Write(ctx, func(tx *sqldb.Tx) {
		// Runs are numbered in the order in which they end, so the search can stop at the first run that is recent
		// enough.
		last := tx.Int(`SELECT value FROM counters WHERE name = 'run'`)
		oldest := tx.Int(`SELECT COALESCE(MIN(run), 0) FROM tapes WHERE run > 0`)
		firstKept := tx.Int(`SELECT id FROM runs WHERE id >= $1 AND ended >= $2 ORDER BY id LIMIT 1`,
			max(oldest, last-maxReplays+1), cutoff.UnixMilli())
		if firstKept == 0 {
			firstKept = last + 1
		}
		tx.Exec(`DELETE FROM tapes WHERE run > 0 AND run < $1`, firstKept)
		tx.Exec(`DELETE FROM tries WHERE day < $1`, Day(cutoff))
		// An admin rule is kept for a minute after it ends, so that a scheduled shutdown or reseed is still found when
		// its time comes.
		tx.Exec(`DELETE FROM rulings WHERE until > 0 AND until < $1`, at.Add(-time.Minute).UnixMilli())
		tx.Exec(`DELETE FROM posts WHERE sent < $1`, cutoff.UnixMilli())
		tx.Exec(`DELETE FROM letters WHERE sent < $1`, at.Add(-mailLifetime).UnixMilli())
		tx.Exec(`DELETE FROM letters WHERE sent < $1 AND hero NOT IN (SELECT id FROM heroes)`, at.Add(-2*wire.TicketLifetime).UnixMilli())

		// A zone that could not be loaded stays behind after its heroes have moved on.
		tx.Exec(`DELETE FROM zones WHERE saved < $1 AND id NOT IN (SELECT zone FROM places)`, cutoff.UnixMilli())
		tx.Exec(`DELETE FROM steps WHERE zone NOT IN (SELECT id FROM zones)`)
		tx.Exec(`DELETE FROM tapes WHERE run = 0 AND tape NOT IN (SELECT tape FROM places)`)

		const guests = ` FROM characters WHERE saved < $1 AND hero NOT IN (SELECT id FROM heroes)`
		tx.Exec(`DELETE FROM seen_rooms WHERE (hero, realm) IN (SELECT hero, realm`+guests+`)`, cutoff.UnixMilli())
		tx.Exec(`DELETE FROM standings WHERE (hero, realm) IN (SELECT hero, realm`+guests+`)`, cutoff.UnixMilli())
		tx.Exec(`DELETE`+guests, cutoff.UnixMilli())
		tx.Exec(`DELETE FROM character_history WHERE at < $1`, cutoff.UnixMilli())
		tx.Exec(`DELETE FROM thing_holders WHERE at < $1`, cutoff.UnixMilli())
		resumeErasing(tx)
	})
}
