// Package world is the actor that owns every zone. Heroes reach it through its
// inbox and hear from it through their links; nothing else touches its state.
package world

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"catacomb/internal/content/rooms"
	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// Config is what a world is started with.
type Config struct {
	Size     int           // of the shared catacomb
	Seed     *int64        // of the first shared catacomb; nil is random
	Pace     time.Duration // between rounds of a fight; 0 resolves it at once
	Capacity int           // heroes in one zone
	Worlds   *rooms.Shelf  // the adventures on offer
	Log      *slog.Logger

	Store      *store.Store  // nil keeps nothing
	Node       wire.NodeID   // under which this world writes to the store
	MaxUnsaved int           // steps that may be played while the store fails, before the world pauses
	Grace      time.Duration // how long the heroes of an adopted zone count as present
	Flushed    func()        // if set, is called by the actor after it has posted deliveries; must not wait
}

// A World holds zones and the heroes in them. Send and Ask are safe from any
// goroutine; every other method belongs to Run.
type World struct {
	config  Config
	inbox   chan letter
	stopped chan struct{}

	now      game.Tick
	roster   roster
	zones    map[wire.ZoneID]*zone
	open     map[game.Spec][]*zone // by openKey and then age, so that newcomers fill the oldest first
	bustling []*zone               // longest first
	backlog  backlog
	emptied  []*zone      // that may have been left to absent heroes since the last flush
	graves   []game.Grave // for the next shared catacomb
	journal  journal
	changes  uint64 // steps that have changed a zone
	paused   bool   // by a store that fails
	cutOff   bool   // from every gateway
	seated   int    // heroes in zones

	unresumed map[game.HeroID]string // what to tell, at their login, those whose saved run is lost
	owedShout []*player
	shoutAt   game.Tick // when the next of those is sent it

	expected    []*player
	expectUntil game.Tick
	alarms      alarms
	size        int       // of the next shared catacomb
	nextSeed    int64     // of the next shared catacomb
	unsent      []*player // those with a delivery to flush
}

// A letter is a request from a link, or a query that wants an answer.
type letter struct {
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
	w := &World{
		config:    config,
		inbox:     make(chan letter, inboxSize),
		stopped:   make(chan struct{}),
		roster:    newRoster(),
		backlog:   newBacklog(),
		zones:     make(map[wire.ZoneID]*zone),
		open:      make(map[game.Spec][]*zone),
		journal:   journal{results: make(chan result, 1)},
		unresumed: make(map[game.HeroID]string),
		size:      config.Size,
		nextSeed:  seedOr(config.Seed),
	}
	w.startBatch(1)
	return w
}

func seedOr(chosen *int64) int64 {
	if chosen != nil {
		return *chosen
	}
	return wire.NewID()
}

// Run owns every zone until ctx ends, and then saves them. Until then it waits
// nowhere but in this select.
func (w *World) Run(ctx context.Context) error {
	defer close(w.stopped)
	clock := newClock()
	defer clock.timer.Stop()
	for w.now = clock.now(); ; {
		w.settle()
		clock.ringAt(sooner(sooner(w.nextAlarm(), w.journalAlarm()), sooner(w.bustleAlarm(), w.shoutAt)), w.now)
		select {
		case l := <-w.inbox:
			w.now = clock.now()
			w.read(l)
			for i := 1; i < maxBurst && len(w.inbox) > 0; i++ {
				w.read(<-w.inbox)
			}
		case <-clock.timer.C:
			w.now, clock.due = clock.now(), 0
			w.wakeZones()
		case r := <-w.journal.results:
			w.now = clock.now()
			if err := w.committed(r); err != nil {
				return err
			}
		case <-ctx.Done():
			w.now = clock.now()
			return w.stop()
		}
	}
}

// settle sees to what a burst of work has left to do.
func (w *World) settle() {
	for i := 0; i < len(w.emptied); i++ { // putting one away can add another
		w.putAway(w.emptied[i])
	}
	clear(w.emptied)
	w.emptied = w.emptied[:0]
	w.releaseDueBustle()
	w.spreadShouts()
	w.tendJournal()
	w.pauseIfFull()
	w.flush()
}

func (w *World) stop() (err error) {
	for len(w.inbox) > 0 {
		w.read(<-w.inbox)
	}
	if w.settle(); w.config.Store != nil {
		err = w.saveAll()
	}
	for len(w.bustling) > 0 {
		w.releaseOldestBustle()
	}
	w.releaseShouts(len(w.owedShout))
	w.flush()
	return err
}

func (w *World) read(l letter) {
	if l.query != nil {
		answer := w.answer(l.query)
		w.flush() // so that the asker has what it caused before it has the answer
		l.answer <- answer
		return
	}
	w.serve(l.link, l.request)
}

// Send implements wire.World.
func (w *World) Send(ctx context.Context, link *wire.Link, request wire.Request) error {
	return w.post(ctx, letter{link: link, request: request})
}

// Ask implements wire.World.
func (w *World) Ask(ctx context.Context, query wire.Query) (wire.Answer, error) {
	answer := make(chan wire.Answer, 1)
	if err := w.post(ctx, letter{query: &query, answer: answer}); err != nil {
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

func (w *World) post(ctx context.Context, l letter) error {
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
