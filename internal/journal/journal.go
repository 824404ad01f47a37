// Package journal gathers what the world must save: steps, snapshots, replays
// and finished runs. It belongs to the world's actor. One batch at a time is
// committed, by a goroutine of its own, while the next fills; so the actor never
// touches the disk.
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
	saveWithin  game.Tick = 500 // with the commit itself, a run is under a second behind
	saveGap     game.Tick = 20  // between urgent commits, so that a crowd shares them
	retryAfter            = game.Second
	stuckAfter            = 5 * game.Second
	sweepEvery            = 60 * game.Minute
	commitLimit           = 20 * time.Second
)

// A Journal is one node's batches. With no store it keeps nothing.
type Journal struct {
	store *store.Store
	node  wire.NodeID
	log   *slog.Logger
	now   *game.Tick // the actor's

	filling *Batch
	due     game.Tick // when next is to go; 0 while it is empty
	sweepAt game.Tick

	sent    *Batch // being committed, or waiting for another try
	sentAt  game.Tick
	failed  bool // sent is waiting
	stuck   bool // sent has been reported as unanswered
	results chan Result
}

// A Batch is the store's, with what the world must do once it is committed.
type Batch struct {
	store.Batch
	Epilogues       []string // to follow the summary of each Finished run
	Logins          []Login
	WaitingVisitors []Visitor // for each of the store's Visitors
	WaitingHeroes   []game.HeroID

	zones     map[wire.ZoneID]*Zone // changed, and perhaps gone or parked
	startedAt game.Tick             // when the first thing went in
	steps     int
}

// A Login waits for its hero's zone to be loaded.
type Login struct {
	Link       *wire.Link
	Reattached bool // as in a wire.Request
	FromRealm  bool // from a realm, and so logged in already
}

// A Result is how a commit went.
type Result struct {
	store.Receipt
	Visited []Visit // for each Visitor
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
			Characters: make(map[store.Visitor]store.Character), RealmRecords: make(map[store.RealmKey]any),
		},
		zones: make(map[wire.ZoneID]*Zone),
	}
}

// batchDueBy returns the batch that is filling, and sees that it goes by then.
func (j *Journal) batchDueBy(due game.Tick) *Batch {
	j.due, j.filling.startedAt = game.Sooner(j.due, due), game.Sooner(j.filling.startedAt, *j.now)
	return j.filling
}

func (j *Journal) routineBatch() *Batch { return j.batchDueBy(*j.now + saveWithin) }
func (j *Journal) urgentBatch() *Batch  { return j.batchDueBy(max(*j.now, j.sentAt+saveGap)) }

// SaveNow has what is waiting saved at once.
func (j *Journal) SaveNow() { j.urgentBatch() }

// SaveNowFor has what is waiting saved at once, for a hero who will then be told. It returns the batch's number.
func (j *Journal) SaveNowFor(id game.HeroID) int64 {
	b := j.urgentBatch()
	b.WaitingHeroes = append(b.WaitingHeroes, id)
	return b.Number
}

// RequestResume asks for a hero's parked zone. The load follows all earlier writes, so
// it finds one that was parked a moment ago.
func (j *Journal) RequestResume(l Login) {
	b := j.urgentBatch()
	b.Resume = append(b.Resume, l.Link.Hero)
	b.Logins = append(b.Logins, l)
}

// RequestAdoption asks for the zones of dead nodes.
func (j *Journal) RequestAdoption(dead []wire.NodeID) {
	for _, node := range dead {
		if b := j.urgentBatch(); !slices.Contains(b.Adopt, node) {
			b.Adopt = append(b.Adopt, node)
		}
	}
}

// HasUnsentChanges reports whether a zone has changes that are yet to be sent.
func (j *Journal) HasUnsentChanges(id wire.ZoneID) bool { return j.filling.zones[id] != nil }

// HasUnsavedPlace reports whether a hero has a place that no other node can yet find in the store.
func (j *Journal) HasUnsavedPlace(id game.HeroID) bool {
	return j.filling.Places[id].Zone != 0 || j.sent != nil && j.sent.Places[id].Zone != 0
}

// UnsentSteps counts the steps in the batch that is filling.
func (j *Journal) UnsentSteps() int { return j.filling.steps }

// WaitingLogins returns all that wait.
func (j *Journal) WaitingLogins() []Login {
	if j.sent == nil {
		return j.filling.Logins
	}
	return slices.Concat(j.sent.Logins, j.filling.Logins)
}

// Lag is the age of the oldest thing that is not yet saved.
func (j *Journal) Lag() time.Duration {
	oldest := game.Sooner(*j.now, j.filling.startedAt)
	if j.sent != nil {
		oldest = game.Sooner(oldest, j.sent.startedAt)
	}
	return time.Duration(*j.now-oldest) * time.Millisecond
}

// NextDue returns when Tend next has work, or 0.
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

// CommitIfDue starts the commit that is due. Its error says that one has gone unanswered.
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

// Results gives one for each commit. Each must be passed to Committed.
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

// CommitFirst commits a batch that adopts zones of dead nodes, and waits for it. It is for before the actor runs.
func (j *Journal) CommitFirst(dead []wire.NodeID) Result {
	j.filling.Adopt = dead
	j.sweepAt = *j.now
	j.commit(j.seal())
	return <-j.results
}

// Drain waits for the batch that has been sent, or gives one that failed another try.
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
	j.filling.Adopt = nil
	j.filling.Logins = nil
	j.filling.Visitors = nil
	j.filling.Claims = nil
	j.filling.WaitingVisitors = nil
	j.commit(j.seal())
	return <-j.results
}
