// Package world is the actor that owns every zone. Heroes reach it through its
// inbox and hear from it through their links; nothing else touches its state.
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

// Config is what a world is started with.
type Config struct {
	Size     int           // of the shared catacomb
	Seed     *int64        // of the first shared catacomb and the first Descent; nil is random
	Pace     time.Duration // between rounds of a fight; 0 resolves it at once
	Capacity int           // heroes in one zone
	Worlds   *shelf.Shelf  // the adventures and realms on offer
	Log      *slog.Logger

	Store      *store.Store  // nil keeps nothing
	Node       wire.NodeID   // under which this world writes to the store
	MaxUnsaved int           // steps that may be played while the store fails, before the world pauses
	Grace      time.Duration // how long the heroes of an adopted zone count as present
	Flushed    func()        // if set, is called by the actor after it has posted deliveries; must not wait

	// ScriptFailed is called by the actor for a published realm, and must not wait.
	// If it is nil the realm's heroes are told, as those in a draft always are.
	ScriptFailed func(realm string, fault game.ScriptError)
}

// A World holds zones and the heroes in them. Send and Ask are safe from any
// goroutine; every other method belongs to Run.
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
	adoption adoption

	trouble string // why nothing is being saved
	paused  bool   // because too much is unsaved
}

// An envelope is a request from a link, or a query that wants an answer.
type envelope struct {
	link    *wire.Link
	request wire.Request
	query   *wire.Query
	answer  chan<- wire.Answer // has room for the answer
}

const (
	inboxSize = 1024
	// maxBurst is how many letters may share one flush. It bounds the time
	// that the first of them waits for its reply.
	maxBurst = 64
)

var errStopped = errors.New("the world has stopped")

// New returns a world that does nothing until it is Run.
func New(config Config) *World {
	if config.Log == nil {
		config.Log = slog.Default()
	}
	w := &World{
		config:  config,
		inbox:   make(chan envelope, inboxSize),
		stopped: make(chan struct{}),
		roster:  newRoster(),
		zones:   newZoneTable(config.Capacity),
		factory: newZoneFactory(config),
	}
	w.outboxes = outboxes{now: &w.now, roster: &w.roster}
	w.journal = journal.New(config.Store, config.Node, config.Log, &w.now)
	return w
}

// Run owns every zone until ctx ends, and then saves them. Until then it waits
// nowhere but in this select.
func (w *World) Run(ctx context.Context) error {
	defer close(w.stopped)
	clock := newClock()
	defer clock.timer.Stop()
	for w.now = clock.now(); ; {
		w.finishBurst()
		clock.ringAt(game.Sooner(game.Sooner(w.nextAlarm(), w.journal.NextDue()), w.outboxes.nextDeadline()), w.now)
		select {
		case l := <-w.inbox:
			w.now = clock.now()
			w.handleBurst(l)
		case <-clock.timer.C:
			w.now = clock.now()
			clock.due = 0
			w.wakeZones()
		case r := <-w.journal.Results():
			w.now = clock.now()
			if errors.Is(r.Err, store.ErrFenced) {
				return r.Err
			}
			w.finishCommit(r)
		case <-ctx.Done():
			w.now = clock.now()
			return w.stop()
		}
	}
}

// handleBurst reads a letter and those behind it. Before it wakes a room, it lets the sessions
// that are ready have their turn, so that what they say too can share each listener's write.
func (w *World) handleBurst(first envelope) {
	w.handle(first)
	for n, yielded := 1, false; n < maxBurst; n++ {
		hasListeners := len(w.outboxes.due) > n // beyond those who have asked
		if len(w.inbox) == 0 && hasListeners && !yielded {
			runtime.Gosched()
			yielded = true
		}
		if len(w.inbox) == 0 {
			return
		}
		w.handle(<-w.inbox)
	}
}

// finishBurst sees to what a burst of work has left to do.
func (w *World) finishBurst() {
	for z := w.zones.nextToCheck(); z != nil; z = w.zones.nextToCheck() {
		w.parkAbsentHeroes(z)
	}
	w.outboxes.markDueBy(w.now)
	if err := w.journal.CommitIfDue(); err != nil {
		w.troubled(err)
	}
	w.pauseIfFull()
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

func (w *World) handle(l envelope) {
	if l.query != nil {
		answer := w.handleQuery(l.query)
		w.flush() // so that the asker has what it caused before it has the answer
		l.answer <- answer
		return
	}
	w.handleRequest(l.link, l.request)
}

// flush makes one non-blocking send to each player who has something to hear now.
func (w *World) flush() {
	for p := w.outboxes.nextDue(); p != nil; p = w.outboxes.nextDue() {
		w.deliver(p)
	}
	if w.config.Flushed != nil {
		w.config.Flushed()
	}
}

// deliver posts a player's outbox, with where it leaves them.
func (w *World) deliver(p *player) {
	if p.expected || p.awaitedBatch != 0 || p.awaitsSummary() {
		return
	}
	if p.link != nil {
		if p.currentZone() != nil {
			w.addStatus(p)
		}
		at := &p.outbox.Location
		at.Busy = at.Busy || w.paused || p.runBatch != 0
		at.Paused = w.paused
		at.Epoch = p.epoch
		if p.watching != nil {
			at.Watching = p.watching.Name
		}
		p.link.Post(p.outbox)
	}
	p.outbox = wire.Delivery{}
	p.summaryAt = 0
	p.deadline = 0
}

func (w *World) addStatus(p *player) {
	z := p.currentZone()
	defer w.recoverZone(z, "describing a hero")
	h := z.Hero(p.ID)
	if p.WantsStatus && p.statusVersion != z.version {
		p.outbox.Status = z.Status(h)
		p.statusVersion = z.version
	} else if p.WantsStatus && p.othersChanged {
		p.outbox.Status = z.WithOtherHeroes(h, p.lastStatus)
	}
	p.othersChanged = false
	if z.isRealm && p.outbox.Status != nil {
		p.lastStatus = p.outbox.Status
	}
	p.outbox.Location = wire.Location{Zone: z.id, Series: z.series, InputState: z.InputState(h)}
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

func (w *World) post(ctx context.Context, l envelope) error {
	select {
	case w.inbox <- l: // nearly always, and far cheaper than the select below
		return nil
	default:
	}
	select {
	case w.inbox <- l:
		return nil
	case <-w.stopped:
		return errStopped
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
