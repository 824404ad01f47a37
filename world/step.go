package world

import (
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/wire"
)

// step plays one input in a zone, saves what it changed, and puts its events in the outboxes.
func (w *World) step(z *zone, input game.Input) game.Result {
	if z.closed {
		return game.Result{}
	}
	defer w.recoverZone(z, string(input.Kind))
	result := z.Step(w.now, input)

	// A new version makes every status in the zone out of date, which a crowded zone cannot afford.
	if result.Changed && !z.Policy().Crowded {
		w.zones.markChanged(z)
	}
	w.saver.saveStep(z, input, &result)
	for _, id := range result.Interrupted {
		w.outboxes.dropQueuedMoves(w.roster.byID[id])
	}
	// The end of a run takes its place among the events, so that later events do not reach a hero who has left.
	sent := 0
	for _, ended := range result.Ended {
		w.outboxes.distribute(z, result.Events[sent:ended.After], result.Changed)
		sent = ended.After
		w.endRun(z, ended.Run)
	}
	w.outboxes.distribute(z, result.Events[sent:], result.Changed)
	for _, id := range result.Departed {
		w.outboxes.endVisit(w.roster.byID[id])
	}

	switch {
	case z.Policy().SavesCharacters:
		w.outboxes.reportScriptErrors(z, result.ScriptErrors, w.config.ScriptFailed)
		w.zones.update(z)
		w.releaseIfUnused(z)
	case len(z.Heroes) == 0:
		w.zones.close(z)
	default:
		w.zones.update(z)
		if result.Changed && (input.Kind == game.Go || z.Catalog != nil) {
			w.outboxes.refreshPanels(z)
		}
		if input.Kind == game.Away || input.Kind == game.Wake || len(result.Ended) > 0 {
			w.zones.toCheck = append(w.zones.toCheck, z)
		}
	}
	return result
}

// distribute makes one message for each event, and puts it in the outbox of everyone in the event's audience.
func (o *outboxes) distribute(z *zone, events []game.ShownEvent, zoneChanged bool) {
	policy := z.Policy()
	for _, shown := range events {
		m := &wire.Message{Event: shown.Event, View: shown.View, OnFault: z.logPanic}
		reach := event.TypeOf(m.Event).Reach
		// Story messages are those that replays keep and that watchers see.
		isStory := zoneChanged && reach == event.Story && (z.saved != nil || policy.SavesCharacters)
		canWait := reach == event.Movement && len(shown.Audience) >= crowdSize
		onlyOthersChanged := canWait && game.IsPassing(m.Event)
		if isStory && z.saved != nil {
			z.saved.AddToReplays(m, shown.Audience)
		}
		for _, id := range shown.Audience {
			p := o.roster.byID[id]
			// A hero has no player while their zone is being adopted, and is elsewhere while they visit a realm.
			if p == nil || p.currentZone() != z {
				continue
			}
			if policy.Crowded && onlyOthersChanged {
				p.othersChanged = true
			} else if policy.Crowded && zoneChanged {
				p.invalidateStatus()
			}
			switch {
			case isStory && p.away && !policy.SavesCharacters:
				// The player will read this in the recap when they come back.
			case canWait:
				o.tellBy(*o.now+movementDelay, p, m)
			default:
				o.tell(p, m)
				if isStory && len(p.watchers) > 0 {
					o.relay(p, m)
				}
			}
		}
	}
}

// endRun takes a hero out of a run that has ended, and has the run recorded.
func (w *World) endRun(z *zone, run game.Run) {
	p := w.roster.byID[run.Hero]
	if p == nil || p.run != z {
		return
	}
	w.factory.rememberFallen(run)
	finished := finishedRun(p, run)
	hasLeft := z.Hero(p.ID) == nil
	if hasLeft {
		p.run = nil
	}
	if p.realm != nil {
		// The player hears of the ending when they come out of the realm.
		if z.saved.HasRun(p.ID) {
			z.saved.Finish(finished, "")
		}
		return
	}
	if run.Outcome != game.Left {
		w.outboxes.dropQueuedMoves(p)
	}
	w.outboxes.markDue(p).Ended = run.Outcome
	if hasLeft {
		w.outboxes.endAllWatching(p)
	}
	w.saver.recordRun(z, p, finished)
	w.roster.forgetIfGone(p)
}
