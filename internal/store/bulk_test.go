package store

import (
	"testing"
	"time"

	"catacomb/internal/game"
	"catacomb/internal/store/pgtest"
	"catacomb/internal/store/sqldb"
	"catacomb/internal/wire"
)

// batchOfMany joins the batches that a function gives for heroes 1 to n.
func batchOfMany(n int, one func(game.HeroID) Batch) Batch {
	all := Batch{Places: make(map[game.HeroID]SavedPlace)}
	for hero := range game.HeroID(n) {
		b := one(hero + 1)
		all.Zones = append(all.Zones, b.Zones...)
		all.ReplayParts = append(all.ReplayParts, b.ReplayParts...)
		all.Finished = append(all.Finished, b.Finished...)
		all.Vacated = append(all.Vacated, b.Vacated...)
		all.Resume = append(all.Resume, b.Resume...)
		for id, place := range b.Places {
			all.Places[id] = place
		}
	}
	return all
}

func underWay(hero game.HeroID) Batch { return openZone(hero, 0) }

func stepping(hero game.HeroID) Batch {
	b := stepAt(game.Tick(hero))
	b.Zones[0].ID = wire.ZoneID(hero)
	return b
}

func escaping(hero game.HeroID) Batch {
	run := escape(hero, 10)
	return Batch{
		Zones:    []ZoneChange{{ID: wire.ZoneID(hero), Gone: true}},
		Finished: []FinishedRun{{Run: run, Scores: run.Scores(), Replay: int64(hero)}},
		Vacated:  []Placement{{hero, int64(hero)}},
	}
}

func TestABatchTakesFewRoundTripsWhateverItsSize(t *testing.T) {
	t.Parallel()
	const zones, mostTrips = 400, 40
	proxy := call(pgtest.NewProxy(newPostgresDatabase(t), 3*time.Millisecond)).ok(t)
	defer proxy.Close()
	s := connectTo(t, proxy.URL)
	one, two := newWriter(t, s, 1), newWriter(t, s, 2)
	commit := func(what string, w *writer, b Batch, loaded int) {
		t.Helper()
		proxy.RoundTrips.Store(0)
		equal(t, len(w.commit(b).Zones), loaded)
		if trips := proxy.RoundTrips.Load(); trips == 0 || trips > mostTrips {
			t.Errorf("%s %d zones took %d round trips", what, zones, trips)
		}
	}
	commit("opening", one, batchOfMany(zones, underWay), 0)
	commit("playing in", one, batchOfMany(zones, stepping), 0)
	commit("adopting", two, Batch{AdoptZonesOf: []wire.NodeID{1}}, zones)
	commit("parking", two, batchOfMany(zones, func(hero game.HeroID) Batch { return openZone(hero, 100) }), 0)
	commit("resuming", two, batchOfMany(zones, func(hero game.HeroID) Batch { return Batch{Resume: []game.HeroID{hero}} }), zones)
	commit("finishing", two, batchOfMany(zones, escaping), 0)
	for table, want := range map[string]int{"runs": zones, "totals": zones, "bests": 2 * zones, "tapes": zones, "zones": 0, "places": 0} {
		equal(t, rowsIn(t, s, table), want)
	}
}

func TestZonesAreAdoptedInChunksAndOutliveTheirAdopter(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		const zones = sqldb.MaxBulkRows + 100
		ctx, old := t.Context(), newWriter(t, s, 1)
		old.commit(batchOfMany(zones, underWay))
		old.commit(batchOfMany(zones, stepping))
		begun := newWriter(t, s, 2).commit(Batch{AdoptZonesOf: []wire.NodeID{1}})
		equal(t, len(begun.Zones), maxAdopted)
		equal(t, begun.Unadopted, []wire.NodeID{1})
		wantErr(t, call(s.Commit(ctx, old.number(stepAt(1)))).err, ErrFenced)

		dead := call(s.Nodes(ctx)).ok(t)
		heir, seen := newWriter(t, s, 3), make(map[wire.ZoneID]int)
		for len(dead) > 0 {
			receipt := heir.commit(Batch{AdoptZonesOf: dead})
			equal(t, len(receipt.Zones) <= maxAdopted, true)
			for _, z := range receipt.Zones {
				seen[z.ID]++
				equal(t, []int{seen[z.ID], len(z.Steps), len(z.Places)}, []int{1, 1, 1})
				equal(t, z.Places[game.HeroID(z.ID)].Zone, z.ID)
			}
			dead = receipt.Unadopted
		}
		equal(t, len(seen), zones)
		call(s.Nodes(ctx)).is(t, []wire.NodeID{3})
	})
}

func TestVacatingAnEarlierRunLeavesAPlaceThatAnotherNodeSaved(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		one, two := newWriter(t, s, 1), newWriter(t, s, 2)
		two.commit(underWay(annID))
		one.commit(Batch{Vacated: []Placement{{annID, 8}, {bobID, 9}}})
		equal(t, nodeOf(t, s, annID), 2)
		equal(t, rowsIn(t, s, "places"), 1)
		two.commit(Batch{Vacated: []Placement{{annID, 7}, {annID, 1}, {annID, 8}}})
		equal(t, rowsIn(t, s, "places"), 0)
	})
}

func TestAFrozenWriterIsLimitedOnlyWithinItsTransaction(t *testing.T) {
	t.Parallel()
	const show = `SHOW idle_in_transaction_session_timeout`
	ctx, s := t.Context(), connectTo(t, newPostgresDatabase(t))
	must(t, s.db.Write(ctx, func(tx *sqldb.Tx) { call(sqldb.List(ctx, tx, sqldb.Column[string], show)).is(t, []string{"3s"}) }))
	call(sqldb.List(ctx, s.db.Writes, sqldb.Column[string], show)).is(t, []string{"0"})
}
