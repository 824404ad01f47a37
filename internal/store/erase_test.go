package store

import (
	"slices"
	"testing"

	"catacomb/internal/game"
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

		// As if the server died after the first transaction.
		must(t, s.write(ctx, func(tx *txn) { tx.eraseHero(annID) }))
		wantErr(t, call(s.HeroNamed(ctx, "Ann")).err, ErrNotFound)
		left(runs - eraseChunk + 1)
		must(t, s.Prune(ctx, wednesday))
		left(1)
		equal(t, rowsIn(t, s, "counters"), counters)
	})
}
