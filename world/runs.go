package world

import (
	"fmt"

	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

func (w *World) endRun(z *zone, run game.Run) {
	p := w.roster.byID[run.Hero]
	if p == nil || p.zone != z {
		return
	}
	if run.Outcome != game.Left {
		w.upset(p)
	}
	if _, stays := z.Standing(p.ID); !stays {
		p.zone = nil
		w.outbox(p)
		w.endShow(p)
	}
	w.graves = game.Bury(w.graves, run)
	epitaph := ""
	if len(z.Heroes) == 0 && (z.Spec.Kind == game.Shared || z.Spec.Kind == game.Private) {
		epitaph = fmt.Sprintf("That catacomb is gone. It was seed %d, size %d.", z.Seed, z.Spec.Size)
	}
	if t := z.tapes[p.ID]; t != nil {
		w.saveRun(z, p, t, run, epitaph)
	} else if run.Counts() {
		w.sumUp(p, run, epitaph)
	}
	w.roster.forgetIfGone(p)
}

// saveRun puts a run's end in the same batch as the step that ended it. Its
// hero hears of it only once that is on disk.
func (w *World) saveRun(z *zone, p *player, t *tape, run game.Run, epitaph string) {
	b := w.saveSoon()
	w.vacate(z, p.ID)
	if run.Outcome == game.Reseeded && p.zone == z {
		z.tapes[p.ID] = &tape{ID: wire.NewID(), Away: t.Away, Missed: t.Missed}
		b.Places[p.ID] = store.SavedPlace{Zone: z.id, Replay: z.tapes[p.ID].ID}
	}
	if !run.Counts() {
		return
	}
	t.cut(w.saveNow())
	b.Finished = append(b.Finished, store.FinishedRun{Run: run, Replay: t.ID, Unseen: p.link == nil && !p.expected && p.Lasting})
	b.epitaphs = append(b.epitaphs, epitaph)
	if w.journal.trouble == "" {
		p.saving = b.Number
	} else {
		w.notify(p, notSavedYet)
	}
}

// vacate gives up a hero's place in a saved zone, and with it their tape,
// unless the same batch records the run.
func (w *World) vacate(z *zone, id game.HeroID) {
	b := w.saveSoon()
	b.Vacated = append(b.Vacated, store.Placement{Hero: id, Replay: z.tapes[id].ID})
	delete(b.Places, id)
	delete(z.tapes, id)
}

func (w *World) sumUp(p *player, run game.Run, epitaph string) {
	w.tell(p, wire.Say(wire.Summary{Run: run}))
	if epitaph != "" {
		w.notify(p, epitaph)
	}
}
