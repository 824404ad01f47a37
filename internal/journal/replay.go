package journal

import (
	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

const (
	maxReplay = 5000 // messages of one run
	maxMissed = 12   // in a recap
)

// A replay is what one hero has seen during their run. Like the zone, it is saved
// with each snapshot, and the journal's steps make the rest again.
type replay struct {
	ID     int64          `json:"id"`
	Length int            `json:"length"`
	Away   bool           `json:"away,omitempty"`
	Missed []wire.Relayed `json:"missed,omitempty"`

	unsaved []*wire.Message
}

var replayFull = wire.ForActor(wire.Notice{Words: "The run goes on, but a replay keeps no more of it."})

func (r *replay) add(m *wire.Message) {
	if r.Away {
		r.addMissed(m)
	}
	if r.Length == maxReplay {
		m = replayFull
	}
	if r.Length <= maxReplay {
		r.Length++
		r.unsaved = append(r.unsaved, m)
	}
}

func (r *replay) addMissed(m *wire.Message) {
	r.Missed = append(r.Missed[max(0, len(r.Missed)+1-maxMissed):], wire.Relay("", m))
}

// moveToBatch moves what is unsaved into a batch.
func (r *replay) moveToBatch(b *Batch) {
	if len(r.unsaved) > 0 {
		b.ReplayParts = append(b.ReplayParts, store.ReplayPart{Replay: r.ID, Start: r.Length - len(r.unsaved), Messages: r.unsaved})
		r.unsaved = nil
	}
}

// prepareReplay readies a hero's replay for what a step will show.
func (z *Zone) prepareReplay(input game.Input) {
	switch r := z.replays[input.Hero]; {
	case r == nil:
	case input.Kind == game.Away:
		r.Away = true
	case input.Kind == game.Back:
		r.Away = false
		r.Missed = nil
	case r.Length > maxReplay:
	case input.Kind == game.Go:
		r.add(wire.ForActor(wire.Hint{Words: "> " + input.Text}))
	case z.State.Spec.Game().IsMove(input.Kind):
		r.add(wire.ForActor(wire.Hint{Words: "> " + string(input.Kind) + " " + input.Text}))
	}
}

// AddToReplays adds a message to the replays of those who saw it.
func (z *Zone) AddToReplays(m *wire.Message, audience []game.HeroID) {
	for _, id := range audience {
		if r := z.replays[id]; r != nil {
			r.add(m)
		}
	}
}

// Missed returns the last of what happened while a hero was away. The zone may be nil.
func (z *Zone) Missed(id game.HeroID) []wire.Relayed {
	if !z.HasRun(id) {
		return nil
	}
	return z.replays[id].Missed
}

// AddMissed adds to that.
func (z *Zone) AddMissed(id game.HeroID, m *wire.Message) {
	if z.HasRun(id) {
		z.replays[id].addMissed(m)
	}
}
