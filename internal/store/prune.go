package store

import (
	"context"
	"time"

	"catacomb/internal/wire"
)

// retention is how long replays are kept, and maxReplays how many. The runs'
// own records, and the boards, are kept for good.
const (
	retention  = 30 * 24 * time.Hour
	maxReplays = 100_000
	letterLife = 90 * 24 * time.Hour
)

// Prune deletes what has outlived its use by a moment.
func (s *Store) Prune(ctx context.Context, at time.Time) error {
	cutoff := at.Add(-retention)
	return s.write(ctx, func(t *txn) {
		// Runs are numbered as they end, so the search stops at the first that is young enough.
		last := t.number(`SELECT value FROM counters WHERE name = 'run'`)
		oldest := t.number(`SELECT COALESCE(MIN(run), 0) FROM tapes WHERE run > 0`)
		keep := t.number(`SELECT id FROM runs WHERE id >= $1 AND ended >= $2 ORDER BY id LIMIT 1`, max(oldest, last-maxReplays+1), cutoff.UnixMilli())
		if keep == 0 {
			keep = last + 1
		}
		t.exec(`DELETE FROM tapes WHERE run > 0 AND run < $1`, keep)
		t.exec(`DELETE FROM tries WHERE day < $1`, Day(cutoff))
		t.exec(`DELETE FROM rulings WHERE until > 0 AND until < $1`, at.Add(-time.Minute).UnixMilli()) // so that what has just fallen Due is still found
		t.exec(`DELETE FROM posts WHERE sent < $1`, cutoff.UnixMilli())
		t.exec(`DELETE FROM letters WHERE sent < $1`, at.Add(-letterLife).UnixMilli())
		t.exec(`DELETE FROM letters WHERE sent < $1 AND hero NOT IN (SELECT id FROM heroes)`, at.Add(-2*wire.TicketLife).UnixMilli())

		// What is left of zones that could not be loaded, once their heroes have moved on.
		t.exec(`DELETE FROM zones WHERE saved < $1 AND id NOT IN (SELECT zone FROM places)`, cutoff.UnixMilli())
		t.exec(`DELETE FROM steps WHERE zone NOT IN (SELECT id FROM zones)`)
		t.exec(`DELETE FROM tapes WHERE run = 0 AND tape NOT IN (SELECT tape FROM places)`)

		const guests = ` FROM characters WHERE saved < $1 AND hero NOT IN (SELECT id FROM heroes)`
		t.exec(`DELETE FROM seen_rooms WHERE (hero, realm) IN (SELECT hero, realm`+guests+`)`, cutoff.UnixMilli())
		t.exec(`DELETE`+guests, cutoff.UnixMilli())
		t.resumeErasing()
	})
}
