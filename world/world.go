// Package world is the actor that owns every zone. Sessions reach it through its inbox and hear from it through
// their links. Nothing else touches its state, so none of that state needs a lock.
//
// Start with Run in this file, then read requests.go and step.go.
package world

import (
	"context"
	"errors"
	"log/slog"
	"math"
	"runtime"
	"time"

	"catacomb/internal/content/shelf"
	"catacomb/internal/game"
	"catacomb/internal/journal"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// Config holds the settings that a world starts with.
type Config struct {
	// Size is the number of rooms along one side of the shared catacomb.
	Size int
	// Seed is the seed of the first zone of each game. If it is nil, every seed is random.
	Seed *int64
	// Pace is the time between the rounds of a fight. With a pace of 0, a fight is resolved at once.
	Pace time.Duration
	// Capacity is the most heroes that one zone holds. It does not limit a realm.
	Capacity int
	Worlds   *shelf.Shelf
	Log      *slog.Logger

	// Store may be nil, and then nothing is saved.
	Store *store.Store
	// Node identifies this world in the store, which several worlds may share.
	Node wire.NodeID
	// MaxUnsaved is how many steps may be played while the store fails. After that, the world pauses.
	MaxUnsaved int
	// Grace is how long the heroes of a zone that was adopted from another node still count as present.
	Grace time.Duration
	// StartsCutOff keeps every timer from firing until the first wire.Heartbeat, so that nothing happens before the heroes are back.
	StartsCutOff bool

	// Flushed is optional. The actor calls it after posting deliveries, so it must not block.
	Flushed func()
	// ScriptFailed receives the script errors of published realms. The actor calls it, so it must not block.
	// If it is nil, the heroes in the realm are told instead.
	ScriptFailed func(realm string, failure game.ScriptError)
}

// A World holds zones and the heroes in them. Send and Ask are safe to call from any goroutine.
// All the unexported methods run on the goroutine that called Run.
type World struct {
	config  Config
	inbox   chan envelope
	stopped chan struct{}

	now      game.Tick
	roster   roster
	zones    zoneTable
	factory  zoneFactory
	outboxes outboxes
	journal  *journal.Journal
	saver    saver
	adoption adoption
}

// An envelope carries either a request from a link, or a query that needs an answer.
type envelope struct {
	link    *wire.Link
	request wire.Request

	query *wire.Query
	// answer is buffered, so the actor never blocks on it.
	answer chan<- wire.Answer
}

const (
	inboxSize = 1024
	// maxBurst is the most envelopes that are handled between two flushes.
	// It limits how long the first of them waits for its reply.
	maxBurst = 64
)

var errStopped = errors.New("the world has stopped")

// New returns a world that does nothing until Run is called.
func New(config Config) *World {
	if config.Log == nil {
		config.Log = slog.Default()
	}
	w := &World{
		config:   config,
		inbox:    make(chan envelope, inboxSize),
		stopped:  make(chan struct{}),
		roster:   newRoster(),
		zones:    newZoneTable(config.Capacity),
		factory:  newZoneFactory(config),
		adoption: adoption{isCutOff: config.StartsCutOff},
	}
	w.outboxes = outboxes{now: &w.now, roster: &w.roster}
	w.journal = journal.New(config.Store, config.Node, config.Log, &w.now)
	w.saver = saver{config: &w.config, journal: w.journal, roster: &w.roster, outboxes: &w.outboxes}
	return w
}

// Run plays every zone until ctx ends, and then saves them. This select is the only place where the actor waits.
func (w *World) Run(ctx context.Context) error {
	defer close(w.stopped)
	clock := newClock()
	defer clock.timer.Stop()
	w.now = clock.now()
	for {
		w.finishBurst()
		nextWork := game.Sooner(w.nextAlarm(), w.journal.NextDue())
		clock.ringAt(game.Sooner(nextWork, w.outboxes.nextDeadline()), w.now)
		select {
		case first := <-w.inbox:
			w.now = clock.now()
			w.handleBurst(first)
		case <-clock.timer.C:
			w.now = clock.now()
			clock.due = 0
			w.wakeZones()
		case result := <-w.journal.Results():
			w.now = clock.now()
			if errors.Is(result.Err, store.ErrFenced) {
				return result.Err
			}
			w.finishCommit(result)
		case <-ctx.Done():
			w.now = clock.now()
			return w.stop()
		}
	}
}

// handleBurst handles one envelope and those that are queued behind it. If bystanders are about to be woken,
// it yields once to the sessions that are ready, so that their messages can share one write to each bystander.
func (w *World) handleBurst(first envelope) {
	w.handle(first)
	hasYielded := false
	for handled := 1; handled < maxBurst; handled++ {
		hasBystanders := len(w.outboxes.due) > handled
		if len(w.inbox) == 0 && hasBystanders && !hasYielded {
			runtime.Gosched()
			hasYielded = true
		}
		if len(w.inbox) == 0 {
			return
		}
		w.handle(<-w.inbox)
	}
}

func (w *World) handle(e envelope) {
	if e.query == nil {
		w.handleRequest(e.link, e.request)
		return
	}
	if e.query.Op.WaitsForDisk() {
		w.handleSlowQuery(e.query, e.answer)
		return
	}
	answer := w.handleQuery(e.query)
	// The asker must get the messages that its query caused before it gets the answer.
	w.flush()
	e.answer <- answer
}

// finishBurst parks idle zones, starts any commit that is due, and sends the deliveries.
func (w *World) finishBurst() {
	for z := w.zones.nextToCheck(); z != nil; z = w.zones.nextToCheck() {
		w.parkAbsentHeroes(z)
	}
	w.outboxes.markDueBy(w.now)
	if err := w.journal.CommitIfDue(); err != nil {
		w.reportSaveFailure(err)
	}
	w.saver.pauseIfFull()
	w.flush()
}

func (w *World) stop() (err error) {
	for len(w.inbox) > 0 {
		w.handle(<-w.inbox)
	}
	w.finishBurst()
	if w.config.Store != nil {
		err = w.saveAll()
	}
	w.outboxes.markDueBy(math.MaxInt64)
	w.flush()
	return err
}

// Send implements wire.World.
func (w *World) Send(ctx context.Context, link *wire.Link, request wire.Request) error {
	return w.post(ctx, envelope{link: link, request: request})
}

// Ask implements wire.World.
func (w *World) Ask(ctx context.Context, query wire.Query) (wire.Answer, error) {
	answer := make(chan wire.Answer, 1)
	if err := w.post(ctx, envelope{query: &query, answer: answer}); err != nil {
		return wire.Answer{}, err
	}
	select {
	case a := <-answer:
		return a, nil
	case <-w.stopped:
		return wire.Answer{}, errStopped
	case <-ctx.Done():
		return wire.Answer{}, context.Cause(ctx)
	}
}

func (w *World) post(ctx context.Context, e envelope) error {
	// The inbox nearly always has room, and a select with one case is much cheaper than the one below.
	select {
	case w.inbox <- e:
		return nil
	default:
	}
	select {
	case w.inbox <- e:
		return nil
	case <-w.stopped:
		return errStopped
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
