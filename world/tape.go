package world

import (
	"encoding/json"

	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

const (
	maxTaped  = 5000 // messages in one run's replay
	maxMissed = 12   // in a recap
)

// A tape is what one hero has seen during their run. Like the zone, it is saved
// with each snapshot, and the journal's steps make the rest again.
type tape struct {
	ID     int64          `json:"id"`
	Length int            `json:"length"`
	Away   bool           `json:"away,omitempty"`
	Missed []wire.Relayed `json:"missed,omitempty"`

	unsaved []*wire.Message
}

var tapeEnd = wire.Say(wire.Notice{Words: "The run goes on, but a replay keeps no more of it."})

// isStory reports whether an event is worth seeing at second hand. Talk never
// gets this far, since it changes no zone.
func isStory(e game.Event) bool {
	switch e.(type) {
	case game.Question, game.Arrived, game.Departed, game.Dozed, game.Woke:
		return false
	}
	return true
}

func (t *tape) add(m *wire.Message) {
	if t.Away {
		t.Missed = append(t.Missed[max(0, len(t.Missed)+1-maxMissed):], wire.Relay("", m))
	}
	if t.Length == maxTaped {
		m = tapeEnd
	}
	if t.Length <= maxTaped {
		t.Length++
		t.unsaved = append(t.unsaved, m)
	}
}

// cut moves what is unsaved into a batch.
func (t *tape) cut(b *batch) {
	if len(t.unsaved) > 0 {
		b.ReplayParts = append(b.ReplayParts, store.ReplayPart{Replay: t.ID, Start: t.Length - len(t.unsaved), Messages: t.unsaved})
		t.unsaved = nil
	}
}

// cue readies a hero's tape for what a step that changed the zone will show.
func (z *zone) cue(input game.Input) {
	if input.Kind == game.Enter {
		z.tapes[input.Hero] = &tape{ID: wire.NewID()}
	}
	switch t := z.tapes[input.Hero]; {
	case t == nil:
	case input.Kind == game.Away:
		t.Away = true
	case input.Kind == game.Back:
		t.Away, t.Missed = false, nil
	case t.Length > maxTaped:
	case input.Kind == game.Go:
		t.add(wire.Say(wire.Hint{Words: "> " + input.Text}))
	case input.Kind.IsMove():
		t.add(wire.Say(wire.Hint{Words: "> " + string(input.Kind) + " " + input.Text}))
	}
}

func (z *zone) record(m *wire.Message, audience []game.HeroID) {
	for _, id := range audience {
		if t := z.tapes[id]; t != nil {
			t.add(m)
		}
	}
}

// A snapshot is the stored form of a zone.
type snapshot struct {
	Zone  json.RawMessage       `json:"zone"`
	Tapes map[game.HeroID]*tape `json:"tapes"`
}

func (z *zone) wantSnapshot() { z.sinceSnapshot = snapshotEvery }

func (z *zone) snapshot(b *batch) []byte {
	z.sinceSnapshot = 0
	for _, t := range z.tapes {
		t.cut(b)
	}
	// Zones and tapes hold only strings, numbers and lists, which cannot fail.
	state, _ := z.Snapshot()
	data, _ := json.Marshal(snapshot{state, z.tapes})
	return data
}
