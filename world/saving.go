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
		w.mail.notify(p, notSavedNow)
	default:
		p.awaited = w.journal.Await(p.ID)
	}
}

// committed does what was waiting for a batch.
func (w *World) committed(r journal.Result) {
	b := w.journal.Committed(r)
	if b == nil {
		w.troubled(r.Err)
		return
	}
	if w.trouble != "" {
		w.trouble = ""
		w.paused = false
		w.config.Log.Info("saving again")
		w.mail.announce("The database is back, and play goes on.")
	}
	for _, id := range b.Awaiting {
		if p := w.roster.byID[id]; p != nil && p.awaited == b.Number {
			p.awaited = 0
			w.mail.of(p)
		}
	}
	for i, finished := range b.Finished {
		p := w.roster.byID[finished.Hero]
		if p == nil {
			continue
		}
		switch p.saving {
		case 0:
			p.summaryAt = len(p.outbox.Messages) // they did not wait for it
		case b.Number:
			p.saving = 0
			w.mail.of(p)
		}
		finished.ID = r.Runs[i]
		if !finished.Unseen { // or else a login tells it, and only once
			w.mail.sumUp(p, finished.Run, b.Afterwords[i])
		}
	}
	for _, saved := range r.Zones {
		w.adopt(saved)
	}
	for _, login := range b.Logins {
		w.finishAttach(login, r.Elsewhere[login.Link.Hero])
	}
	for i, visitor := range b.Waiting {
		w.finishVisit(visitor, r.Found[i])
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
		w.mail.announce("The server cannot write to its database. You can play on, but nothing is being saved.")
	}
	for _, p := range w.roster.byName {
		if p.saving != 0 {
			p.saving = 0
			w.mail.notify(p, notSavedYet)
		}
		if p.awaited != 0 {
			p.awaited = 0
			w.mail.notify(p, notSavedNow)
		}
	}
	for _, login := range w.journal.Logins() {
		if p := w.roster.speaker(login.Link); p != nil && !login.Returning {
			w.turnBack(p, wire.Delivery{Reply: wire.Refused, Refusal: noLogins})
		}
	}
}

// pauseIfFull stops the world before what is unsaved can outgrow memory.
func (w *World) pauseIfFull() {
	if !w.paused && w.trouble != "" && w.journal.Unsent() >= w.config.MaxUnsaved {
		w.paused = true
		w.mail.announce("The world is paused, because the server cannot write to its database. Play will go on by itself.")
	}
}

// saveAll ends the journal with a snapshot of every zone, which any later
// version of its game can resume.
func (w *World) saveAll() error {
	var err error
	for range 2 { // the commit that is under way, and one more try
		if r, sent := w.journal.Drain(); sent {
			w.committed(r)
			err = r.Err
		}
	}
	if err == nil {
		for _, z := range w.zones.byID {
			if z.saved != nil {
				z.saved.Snapshot()
			} else if z.persistent {
				w.journal.Release(z.Spec.World)
			}
		}
		r := w.journal.End()
		w.committed(r)
		err = r.Err
	}
	if err != nil {
		return fmt.Errorf("the last of the play could not be saved: %w", err)
	}
	return nil
}
