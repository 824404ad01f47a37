package world

import (
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// endRun has a run recorded. Its hero hears of that only once it is on disk.
func (w *World) endRun(z *zone, run game.Run) {
	p := w.roster.byID[run.Hero]
	if p == nil || p.run != z {
		return
	}
	mayReturn := p.Lasting || p.Transport == "web" || p.Transport == "" // that of a restored guest is not known
	finished := store.FinishedRun{Run: run, Scores: run.Scores(), Unseen: !p.isPlayingRun() && !p.expected && mayReturn}
	if p.realm != nil { // they hear of it when they come out
		if z.Hero(p.ID) == nil {
			p.run = nil
		}
		w.factory.rememberFallen(run)
		if z.saved.HasRun(p.ID) {
			z.saved.Finish(finished, "")
		}
		return
	}
	if run.Outcome != game.Left {
		w.outboxes.dropQueuedMoves(p)
	}
	w.outboxes.markDue(p).Ended = run.Outcome
	if z.Hero(p.ID) == nil {
		p.run = nil
		w.outboxes.endAllWatching(p)
	}
	w.factory.rememberFallen(run)
	if p.runBatch == 0 {
		p.summaryAt = len(p.outbox.Messages)
	}
	if z.saved.HasRun(p.ID) {
		switch batch := z.saved.Finish(finished, epilogue(z)); {
		case batch == 0:
		case w.trouble == "":
			p.runBatch = batch
		default:
			w.outboxes.notify(p, notSavedYet)
		}
	} else if run.Counts() {
		w.outboxes.insertSummary(p, run, epilogue(z))
	}
	w.roster.forgetIfGone(p)
}

// insertSummary tells of a run's end ahead of whatever has happened to its hero since.
func (o *outboxes) insertSummary(p *player, run game.Run, afterword string) {
	if p.link == nil && !p.expected {
		return
	}
	summary := []*wire.Message{wire.ForActor(wire.Summary{Run: run})}
	if afterword != "" {
		summary = append(summary, wire.ForActor(wire.Notice{Words: afterword}))
	}
	out := o.markDue(p)
	p.summaryAt = min(p.summaryAt, len(out.Messages))
	out.Messages = slices.Insert(out.Messages, p.summaryAt, summary...)
	p.summaryAt += len(summary)
}
