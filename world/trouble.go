package world

import "catacomb/internal/wire"

const (
	notSavedYet = "This run is not saved yet, because the server cannot write to its database. It will keep trying."
	noLogins    = "The server cannot reach its database, so lasting heroes cannot come in just now. Try again soon."
)

// troubled tells everyone, once, that nothing is being saved, and frees those
// who were waiting for the disk.
func (w *World) troubled(cause error) {
	j := &w.journal
	if j.trouble != cause.Error() {
		w.config.Log.Error("cannot save", "error", cause)
	}
	begun := j.trouble == ""
	if j.trouble = cause.Error(); !begun {
		return
	}
	if w.pauseIfFull(); !w.paused {
		w.announce("The server cannot write to its database. You can play on, but nothing is being saved.")
	}
	for _, p := range w.roster.byName {
		if p.saving != 0 {
			p.saving = 0
			w.notify(p, notSavedYet)
		}
	}
	for _, b := range []*batch{j.sent, j.next} {
		for _, l := range b.logins {
			if p := w.speaker(l.link); p != nil {
				w.turnBack(p, wire.Delivery{Reply: wire.Refused, Refusal: noLogins})
			}
		}
	}
}

// pauseIfFull stops the world before what is unsaved can outgrow memory.
func (w *World) pauseIfFull() {
	if j := &w.journal; !w.paused && j.trouble != "" && j.next.steps >= w.config.MaxUnsaved {
		w.paused = true
		w.announce("The world is paused, because the server cannot write to its database. Play will go on by itself.")
	}
}

func (w *World) untroubled() {
	if w.journal.trouble != "" {
		w.journal.trouble, w.paused = "", false
		w.config.Log.Info("saving again")
		w.announce("The database is back, and play goes on.")
	}
}

func (w *World) announce(words string) {
	w.broadcast(wire.Overhear(wire.Announcement{Words: words}), 0)
}
