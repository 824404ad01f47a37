package store

import (
	"fmt"
	"sync"
	"sync/atomic"
	"testing"

	"catacomb/internal/game"
)

func TestTheDailySeedDependsOnTheDayAndTheServer(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		seed := func(s *Store, day string) int64 { return call(s.DailySeed(t.Context(), day)).ok(t) }
		today := seed(s, "2026-12-30")
		equal(t, seed(s, "2026-12-30"), today)
		if seed(s, "2026-12-31") == today || seed(openIn(t, t.TempDir()), "2026-12-30") == today {
			t.Error("another day, or another server, has the same seed")
		}
	})
}

func TestATryIsSpentForTheHeroAndAllTheirKeys(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		ctx, day := t.Context(), Day(wednesday)
		must(t, s.CreateHero(ctx, Hero{ID: annID, Name: "Ann"}, "laptop"))
		must(t, s.LinkKey(ctx, annID, "desk"))
		call(s.HasTried(ctx, day, annID)).is(t, false)
		call(s.SpendTry(ctx, day, Entrant{annID, "ann", "laptop"})).is(t, true)
		call(s.HasTried(ctx, day, annID)).is(t, true)

		call(s.SpendTry(ctx, day, Entrant{annID, "ann", ""})).is(t, false)
		call(s.SpendTry(ctx, day, Entrant{bobID, "bob", "desk"})).is(t, false)
		call(s.SpendTry(ctx, day, Entrant{cyID, "cy", ""})).is(t, true)
		call(s.SpendTry(ctx, "2026-12-31", Entrant{annID, "ann", "laptop"})).is(t, true)
	})
}

func TestOneOfAKeysHeroesGetsTheRankedTry(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		var tries sync.WaitGroup
		var ranked atomic.Int32
		for id := range game.HeroID(8) {
			tries.Go(func() {
				if first, err := s.SpendTry(t.Context(), Day(wednesday), Entrant{id + 1, fmt.Sprint("hero", id), "laptop"}); err != nil {
					t.Error(err)
				} else if first {
					ranked.Add(1)
				}
			})
		}
		tries.Wait()
		equal(t, ranked.Load(), 1)
	})
}
