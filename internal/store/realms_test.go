package store

import (
	"testing"
	"time"

	"catacomb/internal/wire"
)

var annInHollow = Visitor{annID, "hollow"}

func claimHollow() Batch { return Batch{Visitors: []Visitor{annInHollow}, Claims: []string{"hollow"}} }

func annBecomes(record string, seen ...int32) Batch {
	return Batch{Characters: map[Visitor]Character{annInHollow: {record, seen}}}
}

func TestOneNodeRunsARealmAndItsRecordsOutliveThatNode(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		first, second, third := newWriter(t, s, 1), newWriter(t, s, 2), newWriter(t, s, 3)
		equal(t, first.commit(claimHollow()).Visits[0].Record, nil)
		first.commit(annBecomes("young", 1, 2))
		first.commit(annBecomes("old", 2, 2_000_000_000))
		equal(t, second.commit(claimHollow()).Visits[0].Elsewhere, true)

		first.commit(Batch{
			RealmRecords: map[RealmKey]any{{"hollow", "barn"}: "litter", {"hollow", "green"}: "geese", {"fen", "green"}: "reeds"},
			Released:     []string{"hollow"},
		})
		want := Visit{
			Records: map[string][]byte{"barn": []byte(`"litter"`), "green": []byte(`"geese"`)},
			Record:  []byte(`"old"`), Seen: map[int32]bool{1: true, 2: true, 2_000_000_000: true},
		}
		equal(t, second.commit(claimHollow()).Visits, []Visit{want})
		second.commit(Batch{RealmRecords: map[RealmKey]any{{"hollow", "barn"}: "hay", {"hollow", "green"}: nil}})

		adoption := claimHollow()
		adoption.AdoptZonesOf = []wire.NodeID{2}
		found := third.commit(adoption).Visits[0]
		equal(t, found.Records, map[string][]byte{"barn": []byte(`"hay"`)})
		equal(t, rowsIn(t, s, "realm_records"), 2)
		equal(t, found.Record, want.Record)
	})
}

func TestACharacterGoesWithItsHeroAndAGuestsAfter30Days(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		ctx, w := t.Context(), newWriter(t, s, 1)
		must(t, s.CreateHero(ctx, Hero{ID: annID, Name: "Ann"}, ""))
		b := annBecomes("lasting", 1)
		b.Characters[Visitor{bobID, "hollow"}] = Character{"guest", []int32{1}}
		w.commit(b)
		for _, step := range []struct {
			do   func() error
			left int
		}{
			{func() error { return s.Prune(ctx, time.Now().Add(retention-time.Hour)) }, 2},
			{func() error { return s.Prune(ctx, time.Now().Add(retention+time.Hour)) }, 1},
			{func() error { return s.DeleteHero(ctx, annID) }, 0},
		} {
			must(t, step.do())
			equal(t, rowsIn(t, s, "characters"), step.left)
			equal(t, rowsIn(t, s, "seen_rooms"), step.left)
		}
	})
}
