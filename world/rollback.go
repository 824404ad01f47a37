package world

import (
	"catacomb/internal/game"
	"catacomb/internal/games"
	"catacomb/internal/journal"
	"catacomb/internal/wire"
)

// handleSlowQuery starts on a query whose answer has to wait for a commit.
func (w *World) handleSlowQuery(q *wire.Query, answer chan<- wire.Answer) {
	switch {
	case w.config.Store == nil:
		answer <- wire.Answer{SaveError: "this server saves nothing"}
	case w.saver.failure != "":
		answer <- wire.Answer{SaveError: w.saver.failure}
	case q.Op == wire.Save:
		w.journal.AnswerOnceSaved(journal.HeldAnswer{To: answer})
	default:
		w.startRollback(journal.Rollback{Spec: games.Visited(q.World), Request: q.Rollback, Answer: answer})
	}
}

// startRollback asks for a character and their history. As for a visit, a node that does not run the realm tries to claim it.
func (w *World) startRollback(r journal.Rollback) {
	layout, key := w.realmLayout(r.Spec)
	z := w.zones.openZoneWithSpace(r.Spec)
	if layout == nil || r.Spec.Policy().Editable || z != nil && z.storageKey != key {
		r.Answer <- wire.Answer{}
		return
	}
	r.StorageKey = key
	w.journal.RequestRollback(r, z != nil)
}

// finishRollback carries out a rollback whose history has been read. Only the node that runs the realm gives a report.
func (w *World) finishRollback(r journal.Rollback, found journal.Visit) {
	z, isOutdated := w.openClaimed(wire.Entry{Spec: r.Spec}, r.StorageKey, found)
	refuse := func(why string) { r.Answer <- wire.Answer{Rollback: &game.RollbackReport{Refusal: why}} }
	switch {
	case found.Elsewhere, z == nil && !isOutdated:
		r.Answer <- wire.Answer{}
	case isOutdated, z.Hero(r.Request.Hero) == nil && w.journal.HasUnsentCharacter(r):
		w.startRollback(r)
	case found.Err != nil:
		refuse(found.Err.Error())
	case found.Character == nil && z.Hero(r.Request.Hero) == nil:
		refuse("the hero has no character there")
	default:
		w.journal.AddUnsentHistory(r, found.History)
		result := w.step(z, game.Input{Kind: game.Rollback, Rollback: r.Request, Saved: found.Character, History: found.History})
		w.journal.AnswerOnceSaved(journal.HeldAnswer{Answer: wire.Answer{Rollback: result.Rollback}, To: r.Answer})
	}
}
