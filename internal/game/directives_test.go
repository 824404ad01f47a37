package game

import (
	"regexp"
	"strconv"
)

// setUps build a zone or arrange a scene, behind the rules' back.
var setUps = directives{
	on(`catacomb (\d+) seed (\d+)`, func(s *stage, a args) { s.open(Spec{Kind: Shared, Size: a.num(1)}, a.num(2)) }),
	on(`private (\d+) seed (\d+)`, func(s *stage, a args) { s.open(Spec{Kind: Private, Size: a.num(1)}, a.num(2)) }),
	on(`camp`, func(s *stage, _ args) { s.open(Spec{Kind: Camp}, 0) }),
	on(`battle seed (\d+)`, func(s *stage, a args) { s.open(battle, a.num(1)) }),
	on(`survival (\w+) seed (\d+)`, func(s *stage, a args) { s.open(survival(a[1]), a.num(2)) }),
	on(`the die shows (\d)`, func(s *stage, a args) { s.zone.Arena.Die = a.num(1) }),
	on(`(\d+) rounds have passed`, func(s *stage, a args) { s.skipRounds(a.num(1)) }),
	on(`adventure`, func(s *stage, _ args) { s.openAdventure() }),
	on(`reload`, func(s *stage, _ args) { s.step(Input{Kind: Reload, Layout: s.build()}) }),
	on(`pace (\d+)`, func(s *stage, a args) { s.zone.Pace = Tick(a.num(1)) }),
	on(`clear`, func(s *stage, _ args) { s.zone.Monsters, s.zone.Spawned, s.zone.Piles = nil, 0, nil }),
	on(`monster at (\S+)`, func(s *stage, a args) { s.addMonster(a[1]) }),
	on(`monster at (\S+) with (\d+) health`, func(s *stage, a args) { s.addMonster(a[1]).Health = a.num(2) }),
	on(`gold (\d+) at (\S+)`, func(s *stage, a args) { s.zone.Piles = append(s.zone.Piles, Pile{s.room(a[2]).ID, a.num(1)}) }),
	on(`(\w+) has (\d+) health`, func(s *stage, a args) { s.hero(a[1]).Health = a.num(2) }),
	on(`(\w+) has (\d+) gold`, func(s *stage, a args) { s.hero(a[1]).Gold = a.num(2) }),
	on(`(\w+) stands at (\S+)`, func(s *stage, a args) { s.hero(a[1]).Room = s.room(a[2]).ID }),
}

// actions change a zone only through Step. The first that matches is taken.
var actions = directives{
	on(`(\w+) enters`, func(s *stage, a args) { s.send(a[1], Input{Kind: Enter, Text: a[1]}) }),
	on(`(\w+) knocks`, func(s *stage, a args) { s.knock(a[1]) }),
	on(`(\w+) drops`, func(s *stage, a args) { s.send(a[1], Input{Kind: Away, Until: s.now}) }),
	on(`(\w+) is away`, func(s *stage, a args) { s.send(a[1], Input{Kind: Away}) }),
	on(`(\w+) is away for (\d+) paces?`, func(s *stage, a args) { s.send(a[1], Input{Kind: Away, Until: s.after(a.num(2))}) }),
	on(`(\w+) returns`, func(s *stage, a args) { s.send(a[1], Input{Kind: Back}) }),
	on(`wait`, func(s *stage, _ args) { s.wait(1) }),
	on(`wait (\d+)`, func(s *stage, a args) { s.wait(a.num(1)) }),
	on(`wait for the fight`, func(s *stage, _ args) { s.waitForFights() }),
	on(`reseed (\d+) size (\d+)`, func(s *stage, a args) { s.step(Input{Kind: Reseed, Seed: int64(a.num(1)), Number: a.num(2)}) }),

	on(`(\w+)> (look|map|leave|inventory|next|auto|stop|retire)`, func(s *stage, a args) { s.send(a[1], Input{Kind: InputKind(a[2])}) }),
	on(`(\w+)> (say|emote) (.+)`, func(s *stage, a args) { s.send(a[1], Input{Kind: InputKind(a[2]), Text: a[3]}) }),
	on(`(\w+)> (take|drop|attack) ?(.*)`, func(s *stage, a args) { s.send(a[1], Input{Kind: InputKind(a[2]), Text: a[3]}) }),
	on(`(\w+)> invite (\w+)`, func(s *stage, a args) { s.send(a[1], Input{Kind: Invite, Friend: s.id(a[2])}) }),
	on(`(\w+)> (.+)`, func(s *stage, a args) { s.send(a[1], Input{Kind: Go, Text: a[2]}) }), // any other word is a way
}

type directive struct {
	pattern *regexp.Regexp
	run     func(*stage, args)
}

func on(pattern string, run func(*stage, args)) directive {
	return directive{regexp.MustCompile("^" + pattern + "$"), run}
}

type directives []directive

// find returns what carries out a line, or nil.
func (all directives) find(s *stage, line string) func() {
	for _, d := range all {
		if match := d.pattern.FindStringSubmatch(line); match != nil {
			return func() { d.run(s, match) }
		}
	}
	return nil
}

// args are a pattern's groups, numbered from 1.
type args []string

func (a args) num(i int) int {
	n, err := strconv.Atoi(a[i])
	if err != nil {
		panic(err)
	}
	return n
}

func (s *stage) open(spec Spec, seed int) { s.zone = newZone(spec, int64(seed), testPace) }

func (s *stage) room(id string) *Room {
	room := s.zone.layout.Room(RoomID(id))
	if room == nil {
		s.t.Fatalf("there is no room %s", id)
	}
	return room
}

func (s *stage) addMonster(room string) *Monster {
	s.zone.spawn([]*Room{s.room(room)})
	return s.zone.Monsters[len(s.zone.Monsters)-1]
}

func (s *stage) knock(name string) {
	answer, ok := s.zone.Admits(s.id(name))
	if ok {
		answer = "admitted"
	}
	s.note(s.id(name), answer)
}

func (s *stage) skipRounds(n int) {
	s.zone.Arena.Bouts = n
	for _, h := range s.zone.Heroes {
		h.Rounds = n
	}
}
