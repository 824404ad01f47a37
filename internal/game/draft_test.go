package game

import (
	"fmt"
	"slices"
)

// edits describe an adventure. A zone sees them at the next adventure or reload line.
var edits = directives{
	on(`room (\d+) ([^:]+)(?:: (.+))?`, func(s *stage, a args) {
		s.draft.Rooms = append(s.draft.Rooms, Room{ID: RoomID(a[1]), Number: a.num(1), Name: a[2], Description: a[3]})
	}),
	on(`exit (\d+) (\S+) (?:(\d+)|end)(?: needs (\w+))?`, func(s *stage, a args) {
		room := s.drafted(a[1])
		room.Exits = append(room.Exits, Exit{Verb: a[2], To: RoomID(a[3]), Needs: a[4]})
	}),
	on(`object (\w+) (?:at (\d+)|carried): (.+)`, func(s *stage, a args) {
		s.draft.Objects = append(s.draft.Objects, Object{Name: a[1], Room: RoomID(a[2]), Carried: a[2] == "", Description: a[3]})
	}),
	on(`lair (\w+) at (\d+) with (\d+) health and (\d+) gold: (.+)`, func(s *stage, a args) {
		s.draft.Lairs = append(s.draft.Lairs, Lair{
			Name: a[1], Room: RoomID(a[2]), Health: a.num(3), Gold: a.num(4), Description: a[5], MinDamage: 1, MaxDamage: 5,
		})
	}),
	on(`pile (\d+) at (\d+)`, func(s *stage, a args) { s.draft.Piles = append(s.draft.Piles, Pile{RoomID(a[2]), a.num(1)}) }),
	on(`victory (\d+)`, func(s *stage, a args) { s.draft.Victories = append(s.draft.Victories, RoomID(a[1])) }),
	on(`remove room (\d+)`, func(s *stage, a args) { s.removeRoom(s.drafted(a[1]).ID) }),
	on(`remove object (\w+)`, func(s *stage, a args) {
		s.draft.Objects = slices.DeleteFunc(s.draft.Objects, func(o Object) bool { return o.Name == a[1] })
	}),
}

func (s *stage) drafted(id string) *Room {
	i := slices.IndexFunc(s.draft.Rooms, func(r Room) bool { return r.ID == RoomID(id) })
	if i < 0 {
		s.t.Fatalf("there is no room %s", id)
	}
	return &s.draft.Rooms[i]
}

// removeRoom also removes the exits that lead to it, and its monsters.
func (s *stage) removeRoom(id RoomID) {
	s.draft.Rooms = slices.DeleteFunc(s.draft.Rooms, func(r Room) bool { return r.ID == id })
	s.draft.Lairs = slices.DeleteFunc(s.draft.Lairs, func(l Lair) bool { return l.Room == id })
	for i := range s.draft.Rooms {
		room := &s.draft.Rooms[i]
		room.Exits = slices.DeleteFunc(room.Exits, func(e Exit) bool { return e.To == id })
	}
}

// build copies the draft, so that later edits cannot reach a running zone.
func (s *stage) build() *Layout {
	d := s.draft
	layout := &Layout{
		Name: "test", Title: "A Test", Digest: fmt.Sprint(d),
		Rooms: slices.Clone(d.Rooms), Objects: slices.Clone(d.Objects),
		Lairs: slices.Clone(d.Lairs), Piles: slices.Clone(d.Piles), Victories: slices.Clone(d.Victories),
	}
	for i := range layout.Rooms {
		layout.Rooms[i].Exits = slices.Clone(layout.Rooms[i].Exits)
	}
	return layout.Index()
}

func (s *stage) openAdventure() {
	layout := s.build()
	s.zone = New(Spec{Kind: Adventure, World: layout.Name}, layout, 1, testPace)
}
