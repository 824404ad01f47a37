package world

import (
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/wire"
)

// An outbox holds the part of a player's next wire.Delivery that steps fill in. Its fields mean what they do there.
type outbox struct {
	Messages        []*wire.Message
	Refusal         string
	Ended           game.Outcome
	Reply           wire.Reply
	DropQueuedMoves bool
}

func (o *outbox) add(m *wire.Message) { o.Messages = wire.AppendMessage(o.Messages, m) }

// outboxes fills each player's outbox, and decides when it is sent. No message is dropped or reordered,
// because even a delayed message takes its place in the outbox at once.
type outboxes struct {
	now    *game.Tick
	roster *roster

	// due lists the players whose outboxes the next flush will send.
	due []*player
	// sent counts the players in due that the current flush has dealt with.
	sent int

	deadlines deadlines
}

// markDue makes the next flush send a player's outbox, and returns that outbox.
func (o *outboxes) markDue(p *player) *outbox {
	if !p.isDue {
		p.isDue = true
		o.due = append(o.due, p)
	}
	return &p.outbox
}

// nextDue returns the next player whose outbox is due, or nil when there are no more.
func (o *outboxes) nextDue() *player {
	if o.sent == len(o.due) {
		clear(o.due)
		o.due = o.due[:0]
		o.sent = 0
		return nil
	}
	p := o.due[o.sent]
	o.sent++
	p.isDue = false
	return p
}

func (o *outboxes) tell(p *player, m *wire.Message) {
	if p.link != nil || p.awaitsReconnect {
		o.markDue(p)
		p.outbox.add(m)
	}
}

func (o *outboxes) notify(p *player, words string) {
	o.tell(p, wire.ForActor(wire.Notice{Words: words}))
}

func (o *outboxes) refuse(p *player, reason string) {
	out := o.markDue(p)
	out.Reply = wire.Refused
	out.Refusal = reason
}

func (o *outboxes) announce(words string) {
	o.broadcast(wire.ForBystander(wire.Announcement{Words: words}), 0)
}

// dropQueuedMoves cancels the moves that a player has typed ahead, including one that is already on its way here.
func (o *outboxes) dropQueuedMoves(p *player) {
	p.epoch = wire.NewID()
	o.markDue(p).DropQueuedMoves = true
}

// liveMapHeroes is the most heroes in a zone for which every map is redrawn after each move. With more heroes that would
// cost too many writes, so each map is redrawn when its hero next gets a message.
const liveMapHeroes = 6

func (o *outboxes) refreshPanels(z *zone) {
	if len(z.Heroes) > liveMapHeroes {
		return
	}
	for _, h := range z.Heroes {
		if p := o.roster.byID[h.ID]; p != nil && p.WantsStatus && p.link != nil {
			o.markDue(p)
		}
	}
}

// insertSummary puts the summary of a run in the outbox at the point where the run ended, ahead of any later messages.
func (o *outboxes) insertSummary(p *player, run game.Run, epilogue string) {
	if p.link == nil && !p.awaitsReconnect {
		return
	}
	summary := []*wire.Message{wire.ForActor(wire.Summary{Run: run})}
	if epilogue != "" {
		summary = append(summary, wire.ForActor(wire.Notice{Words: epilogue}))
	}
	out := o.markDue(p)
	p.summaryAt = min(p.summaryAt, len(out.Messages))
	out.Messages = slices.Insert(out.Messages, p.summaryAt, summary...)
	p.summaryAt += len(summary)
}
