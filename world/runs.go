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
	if p == nil || p.zone != z {
		return
	}
	mayReturn := p.Lasting || p.Transport == "web" || p.Transport == "" // that of a restored guest is not known
	finished := store.FinishedRun{Run: run, Scores: run.Scores(), Unseen: !p.attends() && !p.expected && mayReturn}
	if p.realm != nil { // they hear of it when they come out
		if z.Hero(p.ID) == nil {
			p.zone = nil
		}
		w.opener.remember(run)
		if z.saved.Keeps(p.ID) {
			z.saved.Finish(finished, "")
		}
		return
	}
	if run.Outcome != game.Left {
		w.mail.voidMoves(p)
	}
	w.mail.of(p).Ended = run.Outcome
	if z.Hero(p.ID) == nil {
		p.zone = nil
		w.mail.endWatching(p)
	}
	w.opener.remember(run)
	if p.saving == 0 {
		p.summaryAt = len(p.outbox.Messages)
	}
	if z.saved.Keeps(p.ID) {
		switch batch := z.saved.Finish(finished, afterword(z)); {
		case batch == 0:
		case w.trouble == "":
			p.saving = batch
		default:
			w.mail.notify(p, notSavedYet)
		}
	} else if run.Counts() {
		w.mail.sumUp(p, run, afterword(z))
	}
	w.roster.forgetIfGone(p)
}

// sumUp tells of a run's end ahead of whatever has happened to its hero since.
func (o *outboxes) sumUp(p *player, run game.Run, afterword string) {
	if p.link == nil && !p.expected {
		return
	}
	summary := []*wire.Message{wire.ForActor(wire.Summary{Run: run})}
	if afterword != "" {
		summary = append(summary, wire.ForActor(wire.Notice{Words: afterword}))
	}
	out := o.of(p)
	p.summaryAt = min(p.summaryAt, len(out.Messages))
	out.Messages = slices.Insert(out.Messages, p.summaryAt, summary...)
	p.summaryAt += len(summary)
}
