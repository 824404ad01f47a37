package store

import (
	"errors"
	"reflect"
	"testing"
	"time"

	"catacomb/internal/game"
	_ "catacomb/internal/games" // The boards are those of the registered games.
	"catacomb/internal/games/catacomb"
	"catacomb/internal/store/sqldb"
	"catacomb/internal/wire"
)

// eachStore runs a test on an empty database of every kind.
func eachStore(t *testing.T, test func(t *testing.T, s *Store)) {
	t.Parallel()
	t.Run("sqlite", func(t *testing.T) { test(t, openIn(t, t.TempDir())) })
	t.Run("postgres", func(t *testing.T) { test(t, connectTo(t, newPostgresDatabase(t))) })
}

func connectTo(t *testing.T, url string) *Store {
	t.Helper()
	s, err := OpenPostgres(t.Context(), url)
	must(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func openIn(t testing.TB, dir string) *Store {
	t.Helper()
	s, err := Open(t.Context(), dir)
	must(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantErr(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got the error %v, want %v", err, want)
	}
}

func equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got  %+v\nwant %+v", got, want)
	}
}

// An outcome is a call's two results, so that a test can use them in one expression.
type outcome[T any] struct {
	value T
	err   error
}

func call[T any](value T, err error) outcome[T] { return outcome[T]{value, err} }

func (o outcome[T]) ok(t testing.TB) T {
	t.Helper()
	must(t, o.err)
	return o.value
}

func (o outcome[T]) is(t testing.TB, want T) {
	t.Helper()
	equal(t, o.ok(t), want)
}

func rowsIn(t *testing.T, s *Store, table string) int {
	t.Helper()
	return call(sqldb.First(t.Context(), s.db.Reads, sqldb.Column[int], `SELECT COUNT(*) FROM `+table)).ok(t)
}

// A writer is a node that numbers its own batches.
type writer struct {
	t       testing.TB
	s       *Store
	id      wire.NodeID
	batches int64
}

func newWriter(t testing.TB, s *Store, id wire.NodeID) *writer {
	t.Helper()
	must(t, s.AddNode(t.Context(), id))
	return &writer{t: t, s: s, id: id}
}

func (w *writer) number(b Batch) *Batch {
	w.batches++
	b.Node = w.id
	b.Number = w.batches
	return &b
}

func (w *writer) commit(b Batch) Receipt {
	w.t.Helper()
	return call(w.s.Commit(w.t.Context(), w.number(b))).ok(w.t)
}

// finish records runs, each with a replay of one line.
func (w *writer) finish(runs ...game.Run) {
	w.t.Helper()
	var b Batch
	for _, run := range runs {
		replay := wire.NewID()
		b.ReplayParts = append(b.ReplayParts, partOf(replay, 0, "The end."))
		b.Finished = append(b.Finished, FinishedRun{Run: run, Scores: run.Scores(), Replay: replay})
	}
	w.commit(b)
}

// partOf returns a part of a replay that has one notice.
func partOf(replay int64, start int, words string) ReplayPart {
	return ReplayPart{Replay: replay, Start: start, Messages: []*wire.Message{wire.ForActor(wire.Notice{Words: words})}}
}

// These are the heroes of the tests.
const annID, bobID, cyID game.HeroID = 1, 2, 3

var heroNames = map[game.HeroID]string{annID: "Ann", bobID: "Bob", cyID: "Cy"}

// wednesday is when runs end, unless a test says otherwise.
var wednesday = time.Date(2026, time.December, 30, 12, 0, 0, 0, time.UTC)

func tickOf(at time.Time) game.Tick { return game.Tick(at.UnixMilli()) }

// escape returns a solo run that escaped from a 7x7 catacomb.
func escape(hero game.HeroID, gold int, changes ...func(*game.Run)) game.Run {
	run := game.Run{
		Hero: hero, Name: heroNames[hero], Spec: game.Spec{Kind: catacomb.Shared, Size: 7},
		Outcome: game.Escaped, Gold: gold, Health: 50, Moves: 12, Ended: tickOf(wednesday),
	}
	for _, change := range changes {
		change(&run)
	}
	return run
}

func endedAt(at time.Time) func(*game.Run) { return func(r *game.Run) { r.Ended = tickOf(at) } }

func fatal(r *game.Run) { r.Outcome, r.Gold, r.Lost, r.Health = game.Died, 0, r.Gold, 0 }

func TestASecretIsKeptAsFirstGiven(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		call(s.EnsureSecret(t.Context(), "tokens", []byte("first"))).is(t, []byte("first"))
		call(s.EnsureSecret(t.Context(), "tokens", []byte("second"))).is(t, []byte("first"))
	})
}
