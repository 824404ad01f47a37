package journal

import (
	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

const (
	// maxReplay is the most messages that are kept of one run.
	maxReplay = 5000
	// maxMissed is the most messages in the recap for a hero who has been away.
	maxMissed = 12
)

// A replay holds what one hero has seen during their run. It is saved only with a snapshot.
// After a crash, playing the saved steps again produces the later messages.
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

// moveToBatch moves the unsaved messages into a batch.
func (r *replay) moveToBatch(b *Batch) {
	if len(r.unsaved) > 0 {
		b.ReplayParts = append(b.ReplayParts, store.ReplayPart{Replay: r.ID, Start: r.Length - len(r.unsaved), Messages: r.unsaved})
		r.unsaved = nil
	}
}

// prepareReplay notes in a hero's replay that they have left or come back, or echoes the move that they typed.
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

// Missed returns the last few messages from while a hero was away. The zone may be nil.
func (z *Zone) Missed(id game.HeroID) []wire.Relayed {
	if !z.HasRun(id) {
		return nil
	}
	return z.replays[id].Missed
}

// AddMissed adds a message to the recap of a hero who is away.
func (z *Zone) AddMissed(id game.HeroID, m *wire.Message) {
	if z.HasRun(id) {
		z.replays[id].addMissed(m)
	}
}
