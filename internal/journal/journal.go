// Package journal gathers what the world must save: steps, snapshots, replays, characters and finished runs.
// Only the world actor calls it.
//
// It has two batches. A goroutine commits one while the actor fills the other, so the actor never waits for the disk.
// Reads go through a batch too, which is how a load always sees every earlier write.
package journal

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

const (
	// saveWithin leaves time for the commit itself, so that a crash loses less than a second of play.
	saveWithin game.Tick = 500
	// saveGap is the least time between urgent commits, so that many players can share one.
	saveGap     game.Tick = 20
	retryAfter            = game.Second
	stuckAfter            = 5 * game.Second
	sweepEvery            = 60 * game.Minute
	commitLimit           = 20 * time.Second
)

// A Journal holds the batches of one node. If it has no store, it saves nothing.
type Journal struct {
	store *store.Store
	node  wire.NodeID
	log   *slog.Logger
	// now points to the actor's clock.
	now *game.Tick

	filling *Batch
	// due is when the filling batch must be sent. It is 0 while that batch is empty.
	due game.Tick
	// sweepAt is when a commit will next prune old records and wake parked zones.
	sweepAt game.Tick

	// sent is the batch that is being committed, or nil.
	sent   *Batch
	sentAt game.Tick
	// failed is true while the sent batch waits for another try.
	failed bool
	// stuck is true once the actor has been told that the database has not answered.
	stuck   bool
	results chan Result

	spare spareMemory
}

// A Batch is a store.Batch, with what the world must do once it is committed.
type Batch struct {
	store.Batch
	// Epilogues holds the line, if any, that follows the summary of each run in Finished.
	Epilogues []string
	Logins    []Login
	// WaitingVisitors has one element for each of the store batch's Visitors.
	WaitingVisitors []Visitor
	// Rollbacks has one element for each of the store batch's Subjects.
	Rollbacks []Rollback
	Answers   []HeldAnswer
	// WaitingHeroes hear nothing more until this batch is on disk.
	WaitingHeroes []game.HeroID

	// zones holds the zones that have changed, ended or been parked since the last batch.
	zones     map[wire.ZoneID]*Zone
	startedAt game.Tick
	steps     int
	// sealedSteps has the steps of all the store batch's Zones, end to end.
	sealedSteps []store.Step
}

// A Login waits for its hero's saved zone to be loaded.
type Login struct {
	Link *wire.Link
	// Reattached means that a gateway sent the login for a session that was already playing.
	Reattached bool
	// FromRealm means that the hero is already logged in, and is coming back to their run from a realm.
	FromRealm bool
}

// A Result is the outcome of one commit.
type Result struct {
	store.Receipt
	// Visited has one element for each of the batch's WaitingVisitors, and then one for each of its Rollbacks.
	Visited []Visit
	Err     error
}

// New returns a journal that reads the time from now.
func New(db *store.Store, node wire.NodeID, log *slog.Logger, now *game.Tick) *Journal {
	j := &Journal{store: db, node: node, log: log, now: now, results: make(chan Result, 1)}
	j.startBatch(1)
	return j
}

func (j *Journal) startBatch(number int64) {
	j.due = 0
	j.filling = &Batch{
		Batch: store.Batch{
			Node: j.node, Number: number, Places: make(map[game.HeroID]store.SavedPlace),
			RealmRecords: make(map[store.RealmKey]any),
			Holders:      make(map[store.RealmThing]game.HistoryEntry),
		},
	}
	j.spare.giveTo(j.filling)
}

// batchDueBy returns the filling batch, and makes sure that it is sent no later than due.
func (j *Journal) batchDueBy(due game.Tick) *Batch {
	j.due = game.Sooner(j.due, due)
	j.filling.startedAt = game.Sooner(j.filling.startedAt, *j.now)
	return j.filling
}

func (j *Journal) routineBatch() *Batch { return j.batchDueBy(*j.now + saveWithin) }
func (j *Journal) urgentBatch() *Batch  { return j.batchDueBy(max(*j.now, j.sentAt+saveGap)) }

// SaveNow makes the filling batch urgent.
func (j *Journal) SaveNow() { j.urgentBatch() }

// SaveNowFor makes the filling batch urgent, records that a hero is waiting for it, and returns its number.
func (j *Journal) SaveNowFor(id game.HeroID) int64 {
	b := j.urgentBatch()
	b.WaitingHeroes = append(b.WaitingHeroes, id)
	return b.Number
}

// RequestResume asks for a hero's parked zone. The load comes after all earlier writes,
// so it also finds a zone that was parked a moment ago.
func (j *Journal) RequestResume(l Login) {
	b := j.urgentBatch()
	b.Resume = append(b.Resume, l.Link.Hero)
	b.Logins = append(b.Logins, l)
}

// RequestAdoption asks for the zones of dead nodes.
func (j *Journal) RequestAdoption(dead []wire.NodeID) {
	for _, node := range dead {
		if b := j.urgentBatch(); !slices.Contains(b.AdoptZonesOf, node) {
			b.AdoptZonesOf = append(b.AdoptZonesOf, node)
		}
	}
}

// HasUnsentChanges reports whether the filling batch has changes to a zone.
func (j *Journal) HasUnsentChanges(id wire.ZoneID) bool { return j.filling.zones[id] != nil }

// HasUnsavedPlace reports whether a hero has a run here that other nodes cannot yet find in the store.
func (j *Journal) HasUnsavedPlace(id game.HeroID) bool {
	return j.filling.Places[id].Zone != 0 || j.sent != nil && j.sent.Places[id].Zone != 0
}

// UnsentSteps counts the steps in the batch that is filling.
func (j *Journal) UnsentSteps() int { return j.filling.steps }

// WaitingLogins returns the logins of both batches.
func (j *Journal) WaitingLogins() []Login {
	if j.sent == nil {
		return j.filling.Logins
	}
	return slices.Concat(j.sent.Logins, j.filling.Logins)
}

// Lag returns the age of the oldest change that is not yet saved.
func (j *Journal) Lag() time.Duration {
	oldest := game.Sooner(*j.now, j.filling.startedAt)
	if j.sent != nil {
		oldest = game.Sooner(oldest, j.sent.startedAt)
	}
	return time.Duration(*j.now-oldest) * time.Millisecond
}

// NextDue returns when CommitIfDue will next have work to do, or 0.
func (j *Journal) NextDue() game.Tick {
	switch {
	case j.store == nil:
		return 0
	case j.failed:
		return j.sentAt + retryAfter
	case j.sent == nil:
		return game.Sooner(j.due, j.sweepAt)
	case !j.stuck:
		return j.sentAt + stuckAfter
	}
	return 0
}

// CommitIfDue starts a commit if one is due. It returns an error if the last commit has had no answer for too long.
func (j *Journal) CommitIfDue() error {
	switch at := j.NextDue(); {
	case at == 0 || at > *j.now:
	case j.failed:
		j.commit(j.sent)
	case j.sent != nil:
		j.stuck = true
		return errors.New("the database has stopped answering")
	default:
		if *j.now >= j.sweepAt {
			j.filling.Due = *j.now
			j.sweepAt = *j.now + sweepEvery
		}
		j.commit(j.seal())
	}
	return nil
}

// seal closes the batch that was filling. The actor changes nothing in it afterwards.
func (j *Journal) seal() *Batch {
	b := j.filling
	j.startBatch(b.Number + 1)
	for _, z := range b.zones {
		z.seal(b)
	}
	clear(b.zones)
	j.spare.zoneSet = b.zones
	b.zones = nil
	return b
}

func (j *Journal) commit(b *Batch) {
	j.sent = b
	j.sentAt = *j.now
	j.failed = false
	go func() {
		ctx, cancel := context.WithTimeout(context.Background(), commitLimit)
		defer cancel()
		receipt, err := j.store.Commit(ctx, &b.Batch)
		if err == nil && b.Due != 0 {
			if err := j.store.Prune(ctx, time.Now()); err != nil {
				j.log.Error("cannot prune the database", "error", err)
			}
		}
		j.results <- Result{receipt, j.decodeVisits(b, receipt.Visits), err}
	}()
}

// Results delivers one Result for each commit. The actor must pass each to Committed.
func (j *Journal) Results() <-chan Result { return j.results }

// Committed returns the batch that is now on disk, or nil if it will be tried again.
func (j *Journal) Committed(r Result) *Batch {
	if r.Err != nil {
		j.failed = true
		j.sentAt = *j.now
		return nil
	}
	b := j.sent
	j.sent = nil
	j.stuck = false
	j.RequestAdoption(r.Unadopted)
	return b
}

// CommitFirst commits a batch that adopts the zones of dead nodes, and waits for it. It is called before the actor runs.
func (j *Journal) CommitFirst(dead []wire.NodeID) Result {
	j.filling.AdoptZonesOf = dead
	j.sweepAt = *j.now
	j.commit(j.seal())
	return <-j.results
}

// Drain waits for the result of the sent batch. If that batch had failed, Drain first tries it again.
func (j *Journal) Drain() (r Result, sent bool) {
	if j.sent == nil {
		return r, false
	}
	if j.failed {
		j.commit(j.sent)
	}
	return <-j.results, true
}

// CommitLast commits the last batch, which loads nothing, and waits for it. It must follow Drain.
func (j *Journal) CommitLast() Result {
	j.filling.Resume = nil
	j.filling.AdoptZonesOf = nil
	j.filling.Logins = nil
	j.filling.Visitors = nil
	j.filling.Claims = nil
	j.filling.WaitingVisitors = nil
	j.filling.Subjects = nil
	j.filling.Rollbacks = nil
	j.commit(j.seal())
	return <-j.results
}
