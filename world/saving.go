package world

import (
	"fmt"

	"catacomb/internal/journal"
	"catacomb/internal/wire"
)

const (
	notSavedYet = "This run is not saved yet, because the server cannot write to its database. It will keep trying."
	notSavedNow = "That is not saved yet, because the server cannot write to its database. It will keep trying."
	noLogins    = "The server cannot reach its database, so lasting heroes cannot come in just now. Try again soon."
)

// await holds back a player's deliveries until what they have done is saved.
func (w *World) await(p *player) {
	switch {
	case w.config.Store == nil || p == nil:
	case w.trouble != "":
		w.outboxes.notify(p, notSavedNow)
	default:
		p.awaitedBatch = w.journal.SaveNowFor(p.ID)
	}
}

// finishCommit does what was waiting for a batch.
func (w *World) finishCommit(r journal.Result) {
	b := w.journal.Committed(r)
	if b == nil {
		w.troubled(r.Err)
		return
	}
	if w.trouble != "" {
		w.trouble = ""
		w.paused = false
		w.config.Log.Info("saving again")
		w.outboxes.announce("The database is back, and play goes on.")
	}
	for _, id := range b.WaitingHeroes {
		if p := w.roster.byID[id]; p != nil && p.awaitedBatch == b.Number {
			p.awaitedBatch = 0
			w.outboxes.markDue(p)
		}
	}
	for i, finished := range b.Finished {
		p := w.roster.byID[finished.Hero]
		if p == nil {
			continue
		}
		switch p.runBatch {
		case 0:
			p.summaryAt = len(p.outbox.Messages) // they did not wait for it
		case b.Number:
			p.runBatch = 0
			w.outboxes.markDue(p)
		}
		finished.ID = r.Runs[i]
		if !finished.Unseen { // or else a login tells it, and only once
			w.outboxes.insertSummary(p, finished.Run, b.Epilogues[i])
		}
	}
	for _, saved := range r.Zones {
		w.adopt(saved)
	}
	for _, login := range b.Logins {
		w.finishAttach(login, r.Elsewhere[login.Link.Hero])
	}
	for i, visitor := range b.WaitingVisitors {
		w.finishVisit(visitor, r.Visited[i])
	}
}

// troubled tells everyone, once, that nothing is being saved, and frees those
// who were waiting for the disk.
func (w *World) troubled(cause error) {
	if w.trouble != cause.Error() {
		w.config.Log.Error("cannot save", "error", cause)
	}
	isNew := w.trouble == ""
	w.trouble = cause.Error()
	if !isNew {
		return
	}
	w.pauseIfFull()
	if !w.paused {
		w.outboxes.announce("The server cannot write to its database. You can play on, but nothing is being saved.")
	}
	for _, p := range w.roster.byName {
		if p.runBatch != 0 {
			p.runBatch = 0
			w.outboxes.notify(p, notSavedYet)
		}
		if p.awaitedBatch != 0 {
			p.awaitedBatch = 0
			w.outboxes.notify(p, notSavedNow)
		}
	}
	for _, login := range w.journal.WaitingLogins() {
		if p := w.roster.playerOf(login.Link); p != nil && !login.FromRealm {
			w.undoAttach(p, wire.Delivery{Reply: wire.Refused, Refusal: noLogins})
		}
	}
}

// pauseIfFull stops the world before what is unsaved can outgrow memory.
func (w *World) pauseIfFull() {
	if !w.paused && w.trouble != "" && w.journal.UnsentSteps() >= w.config.MaxUnsaved {
		w.paused = true
		w.outboxes.announce("The world is paused, because the server cannot write to its database. Play will go on by itself.")
	}
}

// saveAll ends the journal with a snapshot of every zone, which any later
// version of its game can resume.
func (w *World) saveAll() error {
	var err error
	for range 2 { // the commit that is under way, and one more try
		if r, sent := w.journal.Drain(); sent {
			w.finishCommit(r)
			err = r.Err
		}
	}
	if err == nil {
		for _, z := range w.zones.byID {
			if z.saved != nil {
				z.saved.Snapshot()
			} else if z.isRealm {
				w.journal.Release(z.Spec.World)
			}
		}
		r := w.journal.CommitLast()
		w.finishCommit(r)
		err = r.Err
	}
	if err != nil {
		return fmt.Errorf("the last of the play could not be saved: %w", err)
	}
	return nil
}
