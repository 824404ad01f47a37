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
		var d wire.Delivery
		if p.currentZone() != nil {
			w.addStatus(p, &d)
		}
		p.post(&d, w.saver.isPaused)
	}
	p.outbox = outbox{}
	p.summaryAt = 0
	p.deadline = 0
}

// post sends a delivery with the contents of the outbox. It must follow addStatus, because a fault there adds to the outbox.
func (p *player) post(d *wire.Delivery, isPaused bool) {
	out := &p.outbox
	d.Messages = out.Messages
	d.Reply = out.Reply
	d.Refusal = out.Refusal
	d.Ended = out.Ended
	d.DropQueuedMoves = out.DropQueuedMoves
	d.Location.Busy = d.Location.Busy || isPaused || p.runBatch != 0
	d.Location.Paused = isPaused
	d.Location.Epoch = p.epoch
	if p.watching != nil {
		d.Location.Watching = p.watching.Name
	}
	p.link.Post(*d)
}

// addStatus puts the player's location in a delivery, with their status and their zone's vocabulary if those are out of date.
func (w *World) addStatus(p *player, d *wire.Delivery) {
	z := p.currentZone()
	defer w.recoverZone(z, "describing a hero")
	h := z.Hero(p.ID)
	// Nothing is put in the delivery until it is whole, in case the game panics.
	location := wire.Location{Zone: z.id, Series: z.series, InputState: z.InputState(h)}
	switch {
	case !p.WantsStatus:
	case p.statusVersion != z.version, p.othersChanged && (p.showsFriends || h.Leader != 0):
		status := wire.Statuses.Get()
		z.FillStatus(h, status)
		d.Status = status
		p.statusVersion = z.version
		p.showsFriends = len(status.Friends) > 0
	case p.othersChanged:
		others := wire.HeroLists.Get()
		z.FillOtherHeroes(h, others)
		d.OtherHeroes = others
	}
	p.othersChanged = false
	if vocabulary := z.Vocabulary(); vocabulary != p.vocabulary {
		p.vocabulary = vocabulary
		d.Vocabulary = vocabulary
	}
	d.Location = location
}
