package world

import (
	"catacomb/internal/game"
	"catacomb/internal/wire"
)

// In a crowded room, comings and goings would cost a write to everyone for each
// step that anyone takes. So they wait a moment to travel together, unless the
// listener has something else to hear first. On a strained server overheard talk
// waits too, and both wait longer, so that replies stay quick. None is dropped or reordered.
const (
	crowd                  = 5 // listeners
	bustleWait   game.Tick = 200
	strainedWait game.Tick = 1000
)

func (w *World) isBustle(sighting game.Sighting) bool {
	switch sighting.Event.(type) {
	case game.Arrived, game.Departed:
		return len(sighting.Audience) >= crowd
	case game.Said, game.Emoted:
		return len(sighting.Audience) >= crowd && w.strained()
	}
	return false
}

// murmur is tell, for a message that can wait.
func (w *World) murmur(z *zone, p *player, m *wire.Message) {
	if p.link == nil {
		w.tell(p, m)
		return
	}
	p.outbox.Messages = appendMessage(p.outbox.Messages, m)
	if z.bustleSince == 0 {
		z.bustleSince = w.now
		w.bustling = append(w.bustling, z)
	}
}

// bustleAlarm is the next tick while strain holds back what is due.
func (w *World) bustleAlarm() game.Tick {
	if len(w.bustling) == 0 {
		return 0
	}
	return max(w.bustling[0].bustleSince+bustleWait, w.now+1)
}

func (w *World) releaseDueBustle() {
	for len(w.bustling) > 0 {
		waited := w.now - w.bustling[0].bustleSince
		if waited < bustleWait || waited < strainedWait && w.strained() {
			return
		}
		w.releaseOldestBustle()
	}
}

func (w *World) releaseOldestBustle() {
	z := w.bustling[0]
	z.bustleSince, w.bustling[0], w.bustling = 0, nil, w.bustling[1:]
	for _, h := range z.Heroes {
		if p := w.roster.byID[h.ID]; p != nil && len(p.outbox.Messages) > 0 {
			w.outbox(p)
			w.backlog.waiting++
		}
	}
}
