package world

import (
	"catacomb/internal/game"
	"catacomb/internal/wire"
)

// In a crowded room, comings and goings would cost a write to everyone for each
// step that anyone takes. So they wait a moment to travel together, unless the
// listener has something else to hear first. None is dropped or reordered.
const (
	crowd                = 5 // listeners
	bustleWait game.Tick = 200
)

func isBustle(sighting game.Sighting) bool {
	switch sighting.Event.(type) {
	case game.Arrived, game.Departed:
		return len(sighting.Audience) >= crowd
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
	if z.bustleAt == 0 {
		z.bustleAt = w.now + bustleWait
		w.bustling = append(w.bustling, z) // the wait never varies, so these are in order
	}
}

func (w *World) bustleAlarm() game.Tick {
	if len(w.bustling) == 0 {
		return 0
	}
	return w.bustling[0].bustleAt
}

func (w *World) releaseBustle(by game.Tick) {
	for at := w.bustleAlarm(); at != 0 && at <= by; at = w.bustleAlarm() {
		z := w.bustling[0]
		z.bustleAt, w.bustling[0], w.bustling = 0, nil, w.bustling[1:]
		for _, h := range z.Heroes {
			if p := w.roster.byID[h.ID]; p != nil && len(p.outbox.Messages) > 0 {
				w.outbox(p)
			}
		}
	}
}
