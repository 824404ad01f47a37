package world

import (
	"fmt"

	"catacomb/internal/game"
	"catacomb/internal/journal"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

const (
	runNotSaved    = "This run is not saved yet, because the server cannot write to its database. It will keep trying."
	actionNotSaved = "That is not saved yet, because the server cannot write to its database. It will keep trying."
	noLogins       = "The server cannot reach its database, so lasting heroes cannot come in just now. Try again soon."
)

// A saver passes the results of steps to the journal, and holds back a player's messages until what they confirm is on disk.
// It also decides what players are told while the database fails.
type saver struct {
	config   *Config
	journal  *journal.Journal
	roster   *roster
	outboxes *outboxes

	// failure says why nothing is being saved. It is empty while the database works.
	failure string
	// isPaused is true while so much is unsaved that play has to stop.
	isPaused bool
}

// saveStep puts all that one step changed into the same batch.
func (s *saver) saveStep(z *zone, input game.Input, result *game.Result) {
	s.saveCharacters(z, result.ChangedHeroes)
	if z.Policy().SavesCharacters {
		s.journal.SaveHistory(z.storageKey, result.History)
		s.journal.SavePassedOn(z.storageKey, z.Game().Persistence.TakePassedOn(z.Zone))
		s.journal.SaveChanges(z.storageKey, z.Zone)
	}
	if result.Changed && z.saved != nil {
		z.saved.AddStep(input)
	}
	for _, id := range result.Awaiting {
		s.holdUntilSaved(s.roster.byID[id])
	}
}

// saveCharacters saves the characters of heroes in a realm, and sends each of them a new status.
func (s *saver) saveCharacters(z *zone, heroes []*game.Hero) {
	for _, h := range heroes {
		s.journal.SaveCharacter(z.storageKey, z.Zone, h)
		if p := s.roster.byID[h.ID]; p != nil && p.realm == z && p.link != nil {
			p.invalidateStatus()
			s.outboxes.markDue(p)
		}
	}
}

// release saves the last changes of a realm, and lets any node open it again.
func (s *saver) release(z *zone) {
	s.journal.SaveChanges(z.storageKey, z.Zone)
	s.journal.Release(z.storageKey)
}

func (s *saver) holdUntilSaved(p *player) {
	switch {
	case s.config.Store == nil || p == nil:
	case s.failure != "":
		s.outboxes.notify(p, p.words().Translate(actionNotSaved))
	default:
		p.awaitedBatch = s.journal.SaveNowFor(p.ID)
	}
}

// resumeRun loads the run that was parked while its hero visited a realm.
func (s *saver) resumeRun(p *player) {
	if s.config.Store != nil && p.currentZone() == nil {
		p.outbox.Reply = wire.NoReply
		s.journal.RequestResume(journal.Login{Link: p.link, FromRealm: true})
	}
}

// finishedRun returns the record of a run. If its player is not there to see the summary, their next login shows it.
func finishedRun(p *player, run game.Run) store.FinishedRun {
	// A guest in a browser can come back with a ticket. A guest restored from the store has no known transport, and so may too.
	mayReturn := p.Registered || p.Transport == "web" || p.Transport == ""
	return store.FinishedRun{Run: run, Scores: run.Scores(), Unseen: !p.isPlayingRun() && !p.awaitsReconnect && mayReturn}
}

// recordRun saves a finished run. The player gets its summary only once it is on disk.
func (s *saver) recordRun(z *zone, p *player, finished store.FinishedRun) {
	if p.runBatch == 0 {
		p.summaryAt = len(p.outbox.Messages)
	}
	if !z.saved.HasRun(p.ID) {
		if finished.Counts() {
			s.outboxes.insertSummary(p, finished.Run, epilogue(z))
		}
		return
	}
	batch := z.saved.Finish(finished, epilogue(z))
	switch {
	case batch == 0:
	case s.failure == "":
		p.runBatch = batch
	default:
		s.outboxes.notify(p, runNotSaved)
	}
}

// epilogue returns the line that the last hero to leave a zone is told, if there is one.
func epilogue(z *zone) string {
	if len(z.Heroes) > 0 || !z.Policy().TellsSeed {
		return ""
	}
	return fmt.Sprintf("That %s is gone. It was seed %d, size %d.", z.Game().Wording.Noun, z.Seed, z.Spec.Size)
}

// batchSaved releases the players who were waiting for a batch. runIDs holds the id of each run that it recorded.
func (s *saver) batchSaved(b *journal.Batch, runIDs []int64) {
	if s.failure != "" {
		s.failure = ""
		s.isPaused = false
		s.config.Log.Info("saving again")
		s.outboxes.announce("The database is back, and play goes on.")
	}
	for _, id := range b.WaitingHeroes {
		if p := s.roster.byID[id]; p != nil && p.awaitedBatch == b.Number {
			p.awaitedBatch = 0
			s.outboxes.markDue(p)
		}
	}
	for i, finished := range b.Finished {
		p := s.roster.byID[finished.Hero]
		if p == nil {
			continue
		}
		switch p.runBatch {
		case 0:
			// The player did not wait for this batch, so the summary goes after all that they have been told.
			p.summaryAt = len(p.outbox.Messages)
		case b.Number:
			p.runBatch = 0
			s.outboxes.markDue(p)
		}
		finished.ID = runIDs[i]
		if !finished.Unseen {
			s.outboxes.insertSummary(p, finished.Run, b.Epilogues[i])
		}
	}
}

// fail records that saving has failed. At the first failure it tells everyone, and releases those who were waiting for the disk.
func (s *saver) fail(cause error) (isFirst bool) {
	if s.failure != cause.Error() {
		s.config.Log.Error("cannot save", "error", cause)
	}
	isFirst = s.failure == ""
	s.failure = cause.Error()
	if !isFirst {
		return false
	}
	s.pauseIfFull()
	if !s.isPaused {
		s.outboxes.announce("The server cannot write to its database. You can play on, but nothing is being saved.")
	}
	for _, p := range s.roster.byName {
		if p.runBatch != 0 {
			p.runBatch = 0
			s.outboxes.notify(p, runNotSaved)
		}
		if p.awaitedBatch != 0 {
			p.awaitedBatch = 0
			s.outboxes.notify(p, p.words().Translate(actionNotSaved))
		}
	}
	return true
}

// pauseIfFull stops play before the unsaved steps can outgrow memory.
func (s *saver) pauseIfFull() {
	if !s.isPaused && s.failure != "" && s.journal.UnsentSteps() >= s.config.MaxUnsaved {
		s.isPaused = true
		s.outboxes.announce("The world is paused, because the server cannot write to its database. Play will go on by itself.")
	}
}
