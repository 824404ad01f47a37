package world

import "catacomb/internal/wire"

// flush makes one non-blocking send to each player whose outbox is due.
func (w *World) flush() {
	for p := w.outboxes.nextDue(); p != nil; p = w.outboxes.nextDue() {
		w.deliver(p)
	}
	if w.config.Flushed != nil {
		w.config.Flushed()
	}
}

// deliver posts a player's outbox together with their location, unless the outbox is being held back.
func (w *World) deliver(p *player) {
	if p.awaitsReconnect || p.awaitedBatch != 0 || p.awaitsSummary() {
		return
	}
	if p.link != nil {
		if p.currentZone() != nil {
			w.addStatus(p)
		}
		location := &p.outbox.Location
		location.Busy = location.Busy || w.saver.isPaused || p.runBatch != 0
		location.Paused = w.saver.isPaused
		location.Epoch = p.epoch
		if p.watching != nil {
			location.Watching = p.watching.Name
		}
		p.link.Post(p.outbox)
	}
	p.outbox = wire.Delivery{}
	p.summaryAt = 0
	p.deadline = 0
}

// addStatus puts the player's location in their outbox, with their status and their zone's vocabulary if those are out of date.
func (w *World) addStatus(p *player) {
	z := p.currentZone()
	defer w.recoverZone(z, "describing a hero")
	h := z.Hero(p.ID)
	switch {
	case !p.WantsStatus:
	case p.statusVersion != z.version, p.othersChanged && (p.showsFriends || h.Leader != 0):
		p.outbox.Status = wire.Statuses.Get()
		z.FillStatus(h, p.outbox.Status)
		p.statusVersion = z.version
		p.showsFriends = len(p.outbox.Status.Friends) > 0
	case p.othersChanged:
		p.outbox.OtherHeroes = wire.HeroLists.Get()
		z.FillOtherHeroes(h, p.outbox.OtherHeroes)
	}
	p.othersChanged = false
	if vocabulary := z.Vocabulary(); vocabulary != p.vocabulary {
		p.vocabulary = vocabulary
		p.outbox.Vocabulary = vocabulary
	}
	p.outbox.Location = wire.Location{Zone: z.id, Series: z.series, InputState: z.InputState(h)}
}
