package store

import (
	"testing"
	"time"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/store/sqldb"
	"catacomb/internal/wire"
)

// openZone returns a batch that opens a zone with one hero. The zone and the replay have the same ID as the hero.
func openZone(hero game.HeroID, parkedUntil game.Tick) Batch {
	id := wire.ZoneID(hero)
	return Batch{
		Zones:       []ZoneChange{{ID: id, Snapshot: []byte("start"), Parked: parkedUntil != 0, Wake: parkedUntil}},
		Places:      map[game.HeroID]SavedPlace{hero: {Zone: id, Replay: int64(hero)}},
		ReplayParts: []ReplayPart{partOf(int64(hero), 0, "The start.")},
	}
}

func stepAt(at game.Tick) Batch {
	return Batch{Zones: []ZoneChange{{ID: 1, Steps: []Step{{At: at, Input: game.Input{Kind: game.Wake}}}}}}
}

// annsEscape returns a batch that ends the run that openZone began for Ann.
func annsEscape() Batch {
	return Batch{
		Zones:       []ZoneChange{{ID: 1, Gone: true}},
		ReplayParts: []ReplayPart{partOf(1, 1, "The end.")},
		Finished:    []FinishedRun{{Run: escape(annID, 46), Scores: escape(annID, 46).Scores(), Replay: 1, Unseen: true}},
		Vacated:     []Placement{{annID, 1}},
	}
}

// nodeOf returns the node that runs a hero's zone, or 0.
func nodeOf(t *testing.T, s *Store, hero game.HeroID) wire.NodeID {
	t.Helper()
	return append(call(sqldb.List(t.Context(), s.db.Reads, sqldb.Column[wire.NodeID],
		`SELECT node FROM zones WHERE id = (SELECT zone FROM places WHERE hero = $1)`, hero)).ok(t), 0)[0]
}

func TestAZoneIsItsLastSnapshotAndTheStepsSince(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		must(t, s.CreateHero(t.Context(), Hero{ID: annID, Name: "Ann"}, ""))
		w := newWriter(t, s, 1)
		for _, b := range []Batch{openZone(annID, 0), stepAt(1), {Zones: []ZoneChange{{ID: 1, Version: 1, Snapshot: []byte("later")}}}, stepAt(2), stepAt(3)} {
			w.commit(b)
		}
		equal(t, newWriter(t, s, 2).commit(Batch{AdoptZonesOf: []wire.NodeID{1}}).Zones, []SavedZone{{
			ID: 1, Version: 1, Snapshot: []byte("later"),
			Steps:  [][]byte{[]byte(`[{"at":2,"do":"wake"}]`), []byte(`[{"at":3,"do":"wake"}]`)},
			Places: map[game.HeroID]SavedPlace{annID: {Zone: 1, Replay: 1, Registered: true}},
		}})
	})
}

func TestABatchCommittedTwiceCountsOnce(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		ctx, w := t.Context(), newWriter(t, s, 1)
		w.commit(openZone(annID, 0))
		w.commit(openZone(bobID, 100))
		b := w.number(annsEscape())
		b.Resume = []game.HeroID{bobID}
		receipt := call(s.Commit(ctx, b)).ok(t)
		equal(t, receipt.Runs, []int64{1})
		equal(t, len(receipt.Zones), 1)
		call(s.Commit(ctx, b)).is(t, receipt)

		call(s.Totals(ctx, annID)).is(t, Totals{Gold: 46, Runs: 1, Escapes: 1})
		equal(t, ranking(t, s, wednesday, "week"), "solo Ann 46")
		replay := call(s.Replay(ctx, 1)).ok(t)
		equal(t, replay, []wire.Relayed{{Type: "notice", View: event.Actor, Words: "The start."}, {Type: "notice", View: event.Actor, Words: "The end."}})
		equal(t, len(call(s.TakeUnseenRuns(ctx, annID)).ok(t)), 1)
		equal(t, len(call(s.TakeUnseenRuns(ctx, annID)).ok(t)), 0)
	})
}

func TestABatchThatFailsLeavesNothingAndCanBeTriedAgain(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		ctx, w := t.Context(), newWriter(t, s, 1)
		w.commit(openZone(annID, 0))
		b := w.number(annsEscape())
		b.Finished = append(b.Finished, b.Finished[0])
		if _, err := s.Commit(ctx, b); err == nil {
			t.Fatal("one run was recorded twice")
		}
		call(s.Totals(ctx, annID)).is(t, Totals{})
		equal(t, nodeOf(t, s, annID), 1)

		b.Finished = b.Finished[:1]
		equal(t, call(s.Commit(ctx, b)).ok(t).Runs, []int64{1})
		equal(t, nodeOf(t, s, annID), 0)
	})
}

func TestANodeThatHasBeenReplacedCannotWrite(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		ctx, old := t.Context(), newWriter(t, s, 1)
		old.commit(openZone(annID, 0))
		newWriter(t, s, 2).commit(Batch{AdoptZonesOf: []wire.NodeID{1}})
		wantErr(t, call(s.Commit(ctx, old.number(annsEscape()))).err, ErrFenced)
		call(s.Totals(ctx, annID)).is(t, Totals{})
		equal(t, nodeOf(t, s, annID), 2)
		call(s.Nodes(ctx)).is(t, []wire.NodeID{2})
	})
}

func TestAParkedZoneGoesToOneNodeWhenAskedForOrDue(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		one, two := newWriter(t, s, 1), newWriter(t, s, 2)
		one.commit(openZone(annID, 100))
		one.commit(openZone(bobID, 200))
		equal(t, len(two.commit(Batch{Resume: []game.HeroID{annID, cyID}}).Zones), 1)
		equal(t, one.commit(Batch{Resume: []game.HeroID{annID}, Due: 199}), Receipt{Elsewhere: map[game.HeroID]wire.NodeID{annID: 2}})
		equal(t, one.commit(Batch{Due: 200}).Zones[0].ID, 2)
	})
}

func TestVacatingOneRunKeepsThePlaceInTheNext(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		w := newWriter(t, s, 1)
		w.commit(openZone(annID, 0))
		w.commit(Batch{Places: map[game.HeroID]SavedPlace{annID: {Zone: 1, Replay: 9}}, Vacated: []Placement{{annID, 1}}})
		equal(t, nodeOf(t, s, annID), 1)
		equal(t, rowsIn(t, s, "tapes"), 0)
	})
}

func TestPruningTakesOldReplaysAndLeavesRecordsAndHeldRuns(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		ctx, w, later := t.Context(), newWriter(t, s, 1), time.Now().Add(retention+48*time.Hour)
		w.finish(escape(annID, 10, endedAt(later.Add(-retention-time.Second))), escape(annID, 20, endedAt(later.Add(-retention))))
		w.commit(openZone(bobID, 100))
		orphan := openZone(annID, 0)
		orphan.Places = nil
		w.commit(orphan)
		w.commit(stepAt(1))
		call(s.SpendTry(ctx, Day(time.Now()), Entrant{annID, "ann", ""})).ok(t)
		must(t, s.SetAdminRule(ctx, AdminRule{Ban, NameSubject("Eve"), "Eve", 0, ""}))
		must(t, s.SetAdminRule(ctx, AdminRule{Mute, NameSubject("Eve"), "Eve", now() + 1000, ""}))

		must(t, s.Prune(ctx, later))
		equal(t, len(call(s.Replay(ctx, 1)).ok(t)), 0)
		equal(t, len(call(s.Replay(ctx, 2)).ok(t)), 1)
		for table, want := range map[string]int{"runs": 2, "zones": 1, "steps": 0, "tapes": 2, "tries": 0, "rulings": 1} {
			if got := rowsIn(t, s, table); got != want {
				t.Errorf("%s has %d rows, want %d", table, got, want)
			}
		}
		equal(t, len(w.commit(Batch{Resume: []game.HeroID{bobID}}).Zones), 1)
	})
}

func TestPruningKeepsOnlyTheLatestReplays(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		ctx, w := t.Context(), newWriter(t, s, 1)
		w.finish(escape(annID, 1), escape(annID, 2))
		must(t, s.db.Update(ctx, `UPDATE counters SET value = $1 WHERE name = 'run'`, maxReplays))
		w.finish(escape(annID, 3))
		must(t, s.Prune(ctx, wednesday))
		call(sqldb.List(ctx, s.db.Reads, sqldb.Column[int64], `SELECT run FROM tapes ORDER BY run`)).is(t, []int64{2, maxReplays + 1})
	})
}
