package store

import (
	"slices"
	"testing"

	"catacomb/internal/game"
	"catacomb/internal/store/sqldb"
)

func TestALongHistoryIsErasedAChunkAtATime(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		const runs = eraseChunk + 20
		ctx, w := t.Context(), newWriter(t, s, 1)
		left := func(want int) {
			t.Helper()
			equal(t, []int{rowsIn(t, s, "runs"), rowsIn(t, s, "tapes")}, []int{want, want})
		}
		for _, hero := range []game.HeroID{annID, bobID} {
			must(t, s.CreateHero(ctx, Hero{ID: hero, Name: heroNames[hero]}, ""))
			w.finish(slices.Repeat([]game.Run{escape(hero, 1)}, runs)...)
		}
		w.finish(escape(cyID, 1))
		counters := rowsIn(t, s, "counters")
		must(t, s.DeleteHero(ctx, bobID))
		left(runs + 1)

		// This is what remains if the server dies after the first transaction.
		must(t, s.db.Write(ctx, func(tx *sqldb.Tx) { eraseHero(tx, annID) }))
		wantErr(t, call(s.HeroNamed(ctx, "Ann")).err, ErrNotFound)
		left(runs - eraseChunk + 1)
		must(t, s.Prune(ctx, wednesday))
		left(1)
		equal(t, rowsIn(t, s, "counters"), counters)
	})
}
