package store

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"catacomb/internal/game"
	"catacomb/internal/games"
	"catacomb/internal/games/arena"
	"catacomb/internal/games/catacomb"
	"catacomb/internal/store/sqldb"
	"catacomb/internal/wire"
)

// withRuns returns a store in which Ann has played one run in ten, and each of
// the other heroes about ten, spread over every board.
func withRuns(b *testing.B, runs int) *Store {
	s, dice, at := openIn(b, b.TempDir()), rand.New(rand.NewPCG(1, 1)), time.Now()
	must(b, s.CreateHero(b.Context(), Hero{ID: annID, Name: "Ann"}, "laptop"))
	must(b, s.db.Write(b.Context(), func(tx *sqldb.Tx) {
		for id := 2; id < 2+runs/10; id++ {
			tx.Exec(`INSERT INTO heroes VALUES ($1, $2, $2, $2, '', 0, '{}', 0)`, id, fmt.Sprint("hero", id))
			linkKey(tx, game.HeroID(id), fmt.Sprint("key", id))
		}
	}))
	w := newWriter(b, s, 1)
	for done := 0; done < runs; {
		var batch Batch
		for ; done < runs && len(batch.Finished) < 50_000; done++ {
			run := escape(annID, dice.IntN(300), endedAt(at))
			if done%10 != 0 {
				run.Hero = game.HeroID(2 + dice.IntN(runs/10))
				run.Name = fmt.Sprint("hero", run.Hero)
			}
			run.HadCompany, run.Spec.Size = dice.IntN(2) == 0, games.MinSize+dice.IntN(games.MaxSize-games.MinSize+1)
			switch dice.IntN(4) {
			case 0:
				run.Spec = game.Spec{Kind: catacomb.Daily, Size: 7, Day: Day(at)}
			case 1:
				run.Spec = game.Spec{Kind: arena.Kind, Mode: arena.Survival, Difficulty: arena.Game.Scoring.Boards[dice.IntN(len(arena.Game.Scoring.Boards))].Name}
				run.Rounds = dice.IntN(100)
			}
			batch.Finished = append(batch.Finished, FinishedRun{Run: run, Scores: run.Scores(), Replay: int64(done + 1)})
		}
		w.commit(batch)
	}
	return s
}

// BenchmarkRecordedRuns times all that a login by key, and top, ask of the store.
func BenchmarkRecordedRuns(b *testing.B) {
	for _, runs := range []int{10_000, 1_000_000} {
		b.Run(fmt.Sprint(runs), func(b *testing.B) {
			ctx, s := b.Context(), withRuns(b, runs)
			w := newWriter(b, s, 2)
			b.Run("login", func(b *testing.B) {
				for b.Loop() {
					call(s.AdminRulesFor(ctx, wire.Hero{Key: "laptop"})).ok(b)
					ann := call(s.LastHero(ctx, "laptop")).ok(b)
					call(s.HeroLike(ctx, ann.Name)).ok(b)
					call(s.Keys(ctx, ann.ID)).ok(b)
					call(s.AdminRulesFor(ctx, wire.Hero{Name: ann.Name, Key: "laptop"})).ok(b)
					w.commit(Batch{Resume: []game.HeroID{ann.ID}})
					call(s.TakeUnseenRuns(ctx, ann.ID)).ok(b)
					equal(b, len(call(s.RecentFeats(ctx, 9)).ok(b)), 9)
				}
			})
			b.Run("top", func(b *testing.B) {
				for b.Loop() {
					equal(b, len(call(s.Top(ctx, time.Now(), "", Page{Length: 10})).ok(b)), 2*len(BoardNames()))
				}
			})
		})
	}
}

// BenchmarkSavingDuringADeletion reports the slowest save while a hero with 100,000 runs is erased.
func BenchmarkSavingDuringADeletion(b *testing.B) {
	var slowest time.Duration
	for b.Loop() {
		s := openIn(b, b.TempDir())
		w, done := newWriter(b, s, 1), make(chan error, 1)
		w.finish(slices.Repeat([]game.Run{escape(annID, 1)}, 100_000)...)
		go func() { done <- s.DeleteHero(b.Context(), annID) }()
		for len(done) == 0 {
			began := time.Now()
			w.finish(escape(bobID, 1))
			slowest = max(slowest, time.Since(began))
		}
		must(b, <-done)
	}
	b.ReportMetric(float64(slowest.Milliseconds()), "ms/slowest-save")
}
