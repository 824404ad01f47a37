package world

import (
	"context"
	"errors"
	"fmt"
	"time"

	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// Spans of the journal, in ticks.
const (
	saveWithin  game.Tick = 500 // with the commit itself, a run is under a second behind
	saveGap     game.Tick = 20  // between urgent commits, so that a crowd shares them
	retryAfter  game.Tick = 1000
	stuckAfter  game.Tick = 5000
	sweepEvery  game.Tick = 60 * 60 * 1000
	commitLimit           = 20 * time.Second
)

// snapshotEvery is the most steps that recovering a zone has to replay.
const snapshotEvery = 512

// A journal gathers what must be saved. One batch at a time is committed, by a
// goroutine of its own, while the next fills; so the actor never touches the disk.
type journal struct {
	next    *batch
	due     game.Tick // when next is to go; 0 while it is empty
	sweepAt game.Tick

	sent    *batch // being committed, or waiting for another try
	sentAt  game.Tick
	failed  bool // sent is waiting
	results chan result

	trouble string // why nothing is being saved
}

// A batch is the store's, with what the world must do once it is committed.
type batch struct {
	store.Batch
	zones    map[wire.ZoneID]*zone // changed, and perhaps gone or parked
	begun    game.Tick             // when the first thing went in
	steps    int
	epitaphs []string // to follow each of the Endings
	logins   []login
}

type result struct {
	store.Receipt
	err error
}

func (w *World) startBatch(number int64) {
	w.journal.due = 0
	w.journal.next = &batch{
		Batch: store.Batch{Node: w.config.Node, Number: number, Places: make(map[game.HeroID]store.SavedPlace)},
		zones: make(map[wire.ZoneID]*zone),
	}
}

// saveBy returns the batch that is filling, and sees that it goes by then.
func (w *World) saveBy(due game.Tick) *batch {
	j := &w.journal
	j.due, j.next.begun = sooner(j.due, due), sooner(j.next.begun, w.now)
	return j.next
}

// lag is the age of the oldest thing that is not yet saved.
func (w *World) lag() time.Duration {
	oldest := sooner(w.now, w.journal.next.begun)
	if w.journal.sent != nil {
		oldest = sooner(oldest, w.journal.sent.begun)
	}
	return time.Duration(w.now-oldest) * time.Millisecond
}

func (w *World) saveSoon() *batch { return w.saveBy(w.now + saveWithin) }
func (w *World) saveNow() *batch  { return w.saveBy(max(w.now, w.journal.sentAt+saveGap)) }

// touch puts a zone in the next batch.
func (w *World) touch(z *zone) {
	if z.tapes != nil && z.batch != w.journal.next {
		z.batch = w.saveSoon()
		z.batch.zones[z.id] = z
	}
}

func (w *World) note(z *zone, input game.Input) {
	w.touch(z)
	z.batch.steps++
	z.sinceSnapshot++
	switch input.Kind {
	case game.Reload, game.Rejoin, game.Reseed:
		z.wantSnapshot()
	default:
		z.steps = append(z.steps, store.Step{At: w.now, Input: input})
	}
}

// journalAlarm returns when tendJournal next has work, or 0.
func (w *World) journalAlarm() game.Tick {
	switch j := &w.journal; {
	case w.config.Store == nil:
		return 0
	case j.failed:
		return j.sentAt + retryAfter
	case j.sent != nil && j.trouble == "":
		return j.sentAt + stuckAfter
	case j.sent != nil:
		return 0
	default:
		return sooner(j.due, j.sweepAt)
	}
}

func (w *World) tendJournal() {
	j := &w.journal
	switch at := w.journalAlarm(); {
	case at == 0 || at > w.now:
	case j.failed:
		w.commit(j.sent)
	case j.sent != nil:
		w.troubled(errors.New("the database has stopped answering"))
	default:
		if w.now >= j.sweepAt {
			j.next.Due, j.sweepAt = w.now, w.now+sweepEvery
		}
		w.commit(w.seal())
	}
}

// seal closes the batch that was filling. The actor changes nothing in it afterwards.
func (w *World) seal() *batch {
	b := w.journal.next
	w.startBatch(b.Number + 1)
	for _, z := range b.zones {
		change := store.ZoneChange{ID: z.id, Steps: z.steps, Gone: z.gone, Parked: z.parked, Wake: z.NextWake()}
		if !z.gone && z.sinceSnapshot >= snapshotEvery {
			change.Snapshot = z.snapshot(b)
		}
		b.Zones, z.steps, z.batch = append(b.Zones, change), nil, nil
	}
	b.zones = nil
	return b
}

func (w *World) commit(b *batch) {
	w.journal.sent, w.journal.sentAt, w.journal.failed = b, w.now, false
	go func() {
		ctx, cancel := context.WithTimeout(context.Background(), commitLimit)
		defer cancel()
		receipt, err := w.config.Store.Commit(ctx, &b.Batch)
		if err == nil && b.Due != 0 {
			if err := w.config.Store.Prune(ctx, time.Now()); err != nil {
				w.config.Log.Error("cannot prune the database", "error", err)
			}
		}
		w.journal.results <- result{receipt, err}
	}()
}

// committed takes in how a commit went. Only being fenced is fatal.
func (w *World) committed(r result) error {
	j := &w.journal
	if errors.Is(r.err, store.ErrFenced) {
		return r.err
	}
	if r.err != nil {
		j.failed, j.sentAt = true, w.now
		w.troubled(r.err)
		return nil
	}
	b := j.sent
	j.sent = nil
	w.untroubled()
	for i, ending := range b.Finished {
		if p := w.roster.byID[ending.Hero]; p != nil {
			if p.saving == b.Number {
				p.saving = 0
			}
			if ending.ID = r.Runs[i]; !ending.Unseen { // or else a login tells it, and only once
				w.sumUp(p, ending.Run, b.epitaphs[i])
			}
		}
	}
	for _, saved := range r.Zones {
		w.adopt(saved)
	}
	for _, l := range b.logins {
		w.finishAttach(l, r.Elsewhere[l.link.Hero])
	}
	return nil
}

// commitAndWait is for before and after Run, when there is nobody to delay.
func (w *World) commitAndWait(b *batch) error {
	w.commit(b)
	r := <-w.journal.results
	return errors.Join(r.err, w.committed(r))
}

// saveAll ends the journal with a snapshot of every zone, which any later
// version of the rules can resume.
func (w *World) saveAll() (err error) {
	j := &w.journal
	if j.sent != nil && !j.failed {
		err = w.committed(<-j.results)
	}
	if err == nil && j.sent != nil {
		err = w.commitAndWait(j.sent)
	}
	if err == nil {
		for _, z := range w.zones {
			w.touch(z)
			z.wantSnapshot()
		}
		j.next.Resume, j.next.Adopt, j.next.logins = nil, nil, nil
		err = w.commitAndWait(w.seal())
	}
	if err != nil {
		return fmt.Errorf("the last of the play could not be saved: %w", err)
	}
	return nil
}
