package adventure

import (
	"fmt"
	"slices"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/gametest"
)

func TestMain(m *testing.M) {
	game.Register(Game)
	m.Run()
}

func TestTranscripts(t *testing.T) {
	gametest.Transcripts(t, func() []gametest.Directive { return new(testWorld).directives() })
}

// A testWorld is the world that a transcript has described so far. A zone is given it at the next adventure or reload
// line.
type testWorld struct{ content.Layout }

func (w *testWorld) directives() []gametest.Directive {
	type id = content.RoomID
	return []gametest.Directive{
		gametest.On(`adventure`, func(s *gametest.Stage, _ gametest.Args) {
			spec := game.Spec{Kind: Kind, World: "test"}
			s.Zone = game.New(game.ZoneConfig{Spec: spec, World: w.build(), Seed: 1, Pace: gametest.Pace})
		}),
		gametest.On(`reload`, func(s *gametest.Stage, _ gametest.Args) {
			s.Step(game.Input{Kind: game.Reload, Layout: w.build()})
		}),
		gametest.On(`room (\d+) ([^:]+)(?:: (.+))?`, func(_ *gametest.Stage, a gametest.Args) {
			w.Rooms = append(w.Rooms, content.Room{ID: id(a[1]), Number: a.Num(1), Name: a[2], Description: a[3]})
		}),
		gametest.On(`exit (\d+) (\S+) (?:(\d+)|end)(?: needs (\w+))?`, func(_ *gametest.Stage, a gametest.Args) {
			room := &w.Rooms[slices.IndexFunc(w.Rooms, func(r content.Room) bool { return r.ID == id(a[1]) })]
			room.Exits = append(room.Exits, content.Exit{Verb: a[2], To: id(a[3]), Needs: a[4]})
		}),
		gametest.On(`object (\w+) (?:at (\d+)|carried): (.+)`, func(_ *gametest.Stage, a gametest.Args) {
			w.Objects = append(w.Objects, content.Object{Name: a[1], Room: id(a[2]), Carried: a[2] == "", Description: a[3]})
		}),
		gametest.On(`lair (\w+) at (\d+) with (\d+) health and (\d+) gold: (.+)`, func(_ *gametest.Stage, a gametest.Args) {
			w.Lairs = append(w.Lairs, content.Lair{
				Name: a[1], Room: id(a[2]), Health: a.Num(3), Gold: a.Num(4), Description: a[5], MinDamage: 1, MaxDamage: 5,
			})
		}),
		gametest.On(`pile (\d+) at (\d+)`, func(_ *gametest.Stage, a gametest.Args) {
			w.Piles = append(w.Piles, content.Pile{Room: id(a[2]), Amount: a.Num(1)})
		}),
		gametest.On(`victory (\d+)`, func(_ *gametest.Stage, a gametest.Args) {
			w.Victories = append(w.Victories, id(a[1]))
		}),
		gametest.On(`remove room (\d+)`, func(_ *gametest.Stage, a gametest.Args) { w.removeRoom(id(a[1])) }),
		gametest.On(`remove object (\w+)`, func(_ *gametest.Stage, a gametest.Args) {
			w.Objects = slices.DeleteFunc(w.Objects, func(o content.Object) bool { return o.Name == a[1] })
		}),
	}
}

// removeRoom also removes the exits that lead to it, and its monsters.
func (w *testWorld) removeRoom(id content.RoomID) {
	w.Rooms = slices.DeleteFunc(w.Rooms, func(r content.Room) bool { return r.ID == id })
	w.Lairs = slices.DeleteFunc(w.Lairs, func(l content.Lair) bool { return l.Room == id })
	for i := range w.Rooms {
		room := &w.Rooms[i]
		room.Exits = slices.DeleteFunc(room.Exits, func(e content.Exit) bool { return e.To == id })
	}
}

// build copies the world, so that later edits cannot reach a running zone.
func (w *testWorld) build() *content.Layout {
	layout := &content.Layout{
		Name: "test", Title: "A Test", Digest: fmt.Sprint(*w),
		Rooms: slices.Clone(w.Rooms), Objects: slices.Clone(w.Objects),
		Lairs: slices.Clone(w.Lairs), Piles: slices.Clone(w.Piles), Victories: slices.Clone(w.Victories),
	}
	for i := range layout.Rooms {
		layout.Rooms[i].Exits = slices.Clone(layout.Rooms[i].Exits)
	}
	return layout.Index()
}
