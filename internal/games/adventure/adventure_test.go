package adventure

import (
	"fmt"
	"slices"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/gametest"
)

func init() { game.Register(Game) }

func TestTranscripts(t *testing.T) {
	gametest.Transcripts(t, func() []gametest.Directive { return new(draft).directives() })
}

// A draft is the world that a script has described so far. A zone sees it at
// the next adventure or reload line.
type draft struct{ content.Layout }

func (d *draft) directives() []gametest.Directive {
	type id = content.RoomID
	return []gametest.Directive{
		gametest.On(`adventure`, func(s *gametest.Stage, _ gametest.Args) {
			s.Zone = game.New(game.ZoneConfig{Spec: game.Spec{Kind: Kind, World: "test"}, World: d.build(), Seed: 1, Pace: gametest.Pace})
		}),
		gametest.On(`reload`, func(s *gametest.Stage, _ gametest.Args) { s.Step(game.Input{Kind: game.Reload, Layout: d.build()}) }),
		gametest.On(`room (\d+) ([^:]+)(?:: (.+))?`, func(_ *gametest.Stage, a gametest.Args) {
			d.Rooms = append(d.Rooms, content.Room{ID: id(a[1]), Number: a.Num(1), Name: a[2], Description: a[3]})
		}),
		gametest.On(`exit (\d+) (\S+) (?:(\d+)|end)(?: needs (\w+))?`, func(_ *gametest.Stage, a gametest.Args) {
			room := &d.Rooms[slices.IndexFunc(d.Rooms, func(r content.Room) bool { return r.ID == id(a[1]) })]
			room.Exits = append(room.Exits, content.Exit{Verb: a[2], To: id(a[3]), Needs: a[4]})
		}),
		gametest.On(`object (\w+) (?:at (\d+)|carried): (.+)`, func(_ *gametest.Stage, a gametest.Args) {
			d.Objects = append(d.Objects, content.Object{Name: a[1], Room: id(a[2]), Carried: a[2] == "", Description: a[3]})
		}),
		gametest.On(`lair (\w+) at (\d+) with (\d+) health and (\d+) gold: (.+)`, func(_ *gametest.Stage, a gametest.Args) {
			d.Lairs = append(d.Lairs, content.Lair{
				Name: a[1], Room: id(a[2]), Health: a.Num(3), Gold: a.Num(4), Description: a[5], MinDamage: 1, MaxDamage: 5,
			})
		}),
		gametest.On(`pile (\d+) at (\d+)`, func(_ *gametest.Stage, a gametest.Args) {
			d.Piles = append(d.Piles, content.Pile{Room: id(a[2]), Amount: a.Num(1)})
		}),
		gametest.On(`victory (\d+)`, func(_ *gametest.Stage, a gametest.Args) { d.Victories = append(d.Victories, id(a[1])) }),
		gametest.On(`remove room (\d+)`, func(_ *gametest.Stage, a gametest.Args) { d.removeRoom(id(a[1])) }),
		gametest.On(`remove object (\w+)`, func(_ *gametest.Stage, a gametest.Args) {
			d.Objects = slices.DeleteFunc(d.Objects, func(o content.Object) bool { return o.Name == a[1] })
		}),
	}
}

// removeRoom also removes the exits that lead to it, and its monsters.
func (d *draft) removeRoom(id content.RoomID) {
	d.Rooms = slices.DeleteFunc(d.Rooms, func(r content.Room) bool { return r.ID == id })
	d.Lairs = slices.DeleteFunc(d.Lairs, func(l content.Lair) bool { return l.Room == id })
	for i := range d.Rooms {
		room := &d.Rooms[i]
		room.Exits = slices.DeleteFunc(room.Exits, func(e content.Exit) bool { return e.To == id })
	}
}

// build copies the draft, so that later edits cannot reach a running zone.
func (d *draft) build() *content.Layout {
	layout := &content.Layout{
		Name: "test", Title: "A Test", Digest: fmt.Sprint(*d),
		Rooms: slices.Clone(d.Rooms), Objects: slices.Clone(d.Objects),
		Lairs: slices.Clone(d.Lairs), Piles: slices.Clone(d.Piles), Victories: slices.Clone(d.Victories),
	}
	for i := range layout.Rooms {
		layout.Rooms[i].Exits = slices.Clone(layout.Rooms[i].Exits)
	}
	return layout.Index()
}
