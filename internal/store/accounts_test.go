package store

import (
	"sync"
	"sync/atomic"
	"testing"

	"catacomb/internal/game"
)

func TestAHeroIsFoundByNameOrLikeness(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		ctx, ann := t.Context(), Hero{ID: annID, Name: "Ann", Password: "hash", Settings: Settings{Width: 60}}
		must(t, s.CreateHero(ctx, ann, ""))
		call(s.HeroNamed(ctx, "ANN")).is(t, ann)
		call(s.HeroLike(ctx, "\u0410nn")).is(t, ann)
		wantErr(t, call(s.HeroNamed(ctx, "\u0410nn")).err, ErrNotFound)
		for _, name := range []string{"ann", "\u0410nn"} {
			wantErr(t, s.CreateHero(ctx, Hero{ID: bobID, Name: name}, "key"), ErrNameTaken)
		}
		wantErr(t, call(s.LastHero(ctx, "key")).err, ErrNotFound)
	})
}

func TestOneOfManyGetsAName(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		var claims sync.WaitGroup
		var granted atomic.Int32
		for id := range game.HeroID(16) {
			claims.Go(func() {
				if s.CreateHero(t.Context(), Hero{ID: id + 1, Name: "Ann"}, "") == nil {
					granted.Add(1)
				}
			})
		}
		claims.Wait()
		equal(t, granted.Load(), 1)
	})
}

func TestAnAccountCanBeChanged(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		wantErr(t, s.SetPassword(ctx, annID, "hash"), ErrNotFound)
		must(t, s.CreateHero(ctx, Hero{ID: annID, Name: "Ann"}, ""))
		must(t, s.SetPassword(ctx, annID, "hash"))
		must(t, s.SetSettings(ctx, annID, Settings{ASCII: true, HintsShown: 1}))
		must(t, s.UpdateSettings(ctx, annID, func(s *Settings) { s.HintsShown |= 4 }))
		must(t, s.SetAdmin(ctx, annID, true))
		call(s.HeroNamed(ctx, "Ann")).is(t, Hero{annID, "Ann", "hash", true, Settings{ASCII: true, HintsShown: 5}})
	})
}

func TestAKeyRemembersItsLastHero(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		last := func() string { return call(s.LastHero(ctx, "laptop")).ok(t).Name }
		must(t, s.CreateHero(ctx, Hero{ID: annID, Name: "Ann"}, "laptop"))
		must(t, s.CreateHero(ctx, Hero{ID: bobID, Name: "Bob"}, "laptop"))
		equal(t, last(), "Bob")
		must(t, s.LinkKey(ctx, annID, "laptop"))
		must(t, s.LinkKey(ctx, annID, "desk"))
		equal(t, last(), "Ann")
		call(s.Keys(ctx, annID)).is(t, []string{"desk", "laptop"})

		must(t, s.UnlinkKey(ctx, annID, "laptop"))
		equal(t, last(), "Bob")
		wantErr(t, s.UnlinkKey(ctx, bobID, "desk"), ErrNotFound)
	})
}

func TestAnAdminIsKnownByIDOrKey(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		must(t, s.CreateHero(ctx, Hero{ID: annID, Name: "Ann", Admin: true}, "laptop"))
		call(s.IsAdmin(ctx, annID, "laptop")).is(t, false)
		must(t, s.SetAdmin(ctx, annID, true))
		call(s.IsAdmin(ctx, annID, "")).is(t, true)
		call(s.IsAdmin(ctx, 0, "laptop")).is(t, true)
		call(s.IsAdmin(ctx, bobID, "")).is(t, false)
	})
}

func TestADamagedRecordFailsAlone(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		must(t, s.CreateHero(ctx, Hero{ID: annID, Name: "Ann"}, ""))
		must(t, s.CreateHero(ctx, Hero{ID: bobID, Name: "Bob"}, ""))
		newWriter(t, s, 1).finish(escape(annID, 10), escape(bobID, 10))
		must(t, s.db.Update(ctx, `UPDATE heroes SET settings = '{' WHERE id = $1`, annID))
		must(t, s.db.Update(ctx, `UPDATE runs SET record = '{' WHERE hero = $1`, annID))

		wantErr(t, call(s.HeroLike(ctx, "Ann")).err, ErrDamaged)
		wantErr(t, s.UpdateSettings(ctx, annID, func(s *Settings) { s.HintsShown |= 1 }), ErrDamaged)
		wantErr(t, call(s.Run(ctx, 1)).err, ErrDamaged)
		equal(t, rowsIn(t, s, `heroes WHERE settings = '{'`), 1)
		equal(t, call(s.HeroLike(ctx, "Bob")).ok(t).ID, bobID)
		equal(t, call(s.Run(ctx, 2)).ok(t).Hero, bobID)
	})
}

func TestDeletingAHeroLeavesOnlyTheirSpentTry(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		ctx, w := t.Context(), newWriter(t, s, 1)
		must(t, s.CreateHero(ctx, Hero{ID: annID, Name: "Ann"}, "laptop"))
		call(s.SpendTry(ctx, "2026-12-30", Entrant{annID, "ann", ""})).is(t, true)
		w.finish(escape(annID, 10))
		w.commit(Batch{Places: map[game.HeroID]SavedPlace{annID: {Zone: 1, Replay: 1}}})

		must(t, s.DeleteHero(ctx, annID))
		for _, table := range []string{"heroes", "hero_keys", "runs", "tapes", "bests", "totals", "places"} {
			if n := rowsIn(t, s, table); n != 0 {
				t.Errorf("%s still has %d rows", table, n)
			}
		}
		call(s.SpendTry(ctx, "2026-12-30", Entrant{bobID, "bob", "laptop"})).is(t, false)
	})
}
