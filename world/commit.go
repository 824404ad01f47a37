package world

import (
	"fmt"

	"catacomb/internal/game"
	"catacomb/internal/journal"
	"catacomb/internal/wire"
)

// finishCommit goes on with everything that was waiting for a batch: held messages, loaded zones, logins and visits.
func (w *World) finishCommit(result journal.Result) {
	batch := w.journal.Committed(result)
	if batch == nil {
		w.reportSaveFailure(result.Err)
		return
	}
	w.saver.batchSaved(batch, result.Runs)
	for _, saved := range result.Zones {
		w.adopt(saved)
	}
	for _, login := range batch.Logins {
		w.finishAttach(login, result.Elsewhere[login.Link.Hero])
	}
	for i, visitor := range batch.WaitingVisitors {
		w.finishVisit(visitor, result.Visited[i])
	}
	// Rollbacks follow visits. Otherwise a hero could enter with a character that was read before it was rolled back.
	for i, rollback := range batch.Rollbacks {
		w.finishRollback(rollback, result.Visited[len(batch.WaitingVisitors)+i])
	}
	for _, held := range batch.Answers {
		held.To <- held.Answer
	}
	w.journal.Recycle(batch)
}

// reportSaveFailure tells the players that saving has failed, and refuses the logins that are waiting for the database.
func (w *World) reportSaveFailure(cause error) {
	if isFirst := w.saver.fail(cause); !isFirst {
		return
	}
	for _, login := range w.journal.WaitingLogins() {
		if p := w.roster.playerOf(login.Link); p != nil && !login.FromRealm {
			p.link.Post(wire.Delivery{Reply: wire.Refused, Refusal: noLogins})
			w.detach(p, false)
		}
	}
}

// saveAll ends the journal with a snapshot of every zone. Unlike steps, a snapshot can be resumed by a later version of its game.
func (w *World) saveAll() error {
	var err error
	// The first pass waits for the commit that is under way. If that fails, the second pass tries it once more.
	for range 2 {
		if result, wasSent := w.journal.Drain(); wasSent {
			w.finishCommit(result)
			err = result.Err
		}
	}
	if err == nil {
		for _, z := range w.zones.byID {
			if z.saved != nil {
				z.saved.Snapshot()
			} else if z.Policy().SavesCharacters {
				w.step(z, game.Input{Kind: game.Suspend})
				w.journal.Release(z.storageKey)
			}
		}
		result := w.journal.CommitLast()
		w.finishCommit(result)
		err = result.Err
	}
	if err != nil {
		return fmt.Errorf("the last of the play could not be saved: %w", err)
	}
	return nil
}
