package world

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"catacomb/internal/content/builtin"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/nativetest"
	"catacomb/internal/content/shelf"
	"catacomb/internal/game"
	"catacomb/internal/games/adventure"
	"catacomb/internal/games/catacomb"
	"catacomb/internal/games/realm"
	"catacomb/internal/wire"
)

// These tests and benchmarks play the actor's part themselves: they call what
// Run would call, on one goroutine.

func newWorld(capacity int) *World {
	w := New(Config{Size: 5, Seed: new(int64(1)), Pace: time.Second, Capacity: capacity, Log: slog.New(slog.DiscardHandler)})
	w.now = 1
	return w
}

func (w *World) admit(id game.HeroID, spec game.Spec) *wire.Link {
	link := wire.NewLink(id, func(error) {})
	w.handleRequest(link, wire.Request{Op: wire.Attach, Hero: &wire.Hero{ID: id, Name: fmt.Sprint("Hero", id)}})
	w.handleRequest(link, wire.Request{Op: wire.Enter, Entry: &wire.Entry{Spec: spec}})
	w.flush()
	return link
}

func (w *World) do(link *wire.Link, kind game.InputKind, words string) {
	w.handleRequest(link, wire.Request{Op: wire.Act, Input: game.Input{Kind: kind, Text: words}})
	w.flush()
}

func received(link *wire.Link) (text string, place wire.Location) {
	select {
	case d := <-link.Deliveries():
		for _, m := range d.Messages {
			text += m.Text() + "\n"
		}
		return text, d.Location
	default:
		return "", wire.Location{}
	}
}

var shared = game.Spec{Kind: catacomb.Shared}

func TestAStaleConnectionCannotActOrDetach(t *testing.T) {
	w := newWorld(32)
	link := w.admit(1, shared)
	stale := wire.NewLink(1, func(error) {})
	w.do(stale, game.Go, "east")
	w.handleRequest(stale, wire.Request{Op: wire.Detach})
	received(link)
	w.do(link, game.Look, "")
	if text, _ := received(link); !strings.Contains(text, "Hero1 at 0,0") {
		t.Errorf("the live connection sees %q", text)
	}
}

func TestAMoveThatCrossesAReseedIsNotPlayed(t *testing.T) {
	w := newWorld(32)
	link := w.admit(1, shared)
	goEast := func(from wire.Location) {
		w.handleRequest(link, wire.Request{Op: wire.Act, Input: game.Input{Kind: game.Go, Text: "east"}, Epoch: from.Epoch})
		w.flush()
	}
	_, before := received(link)
	w.reseed(nil, 0)
	goEast(before)
	d := <-link.Deliveries()
	if hero := w.zones.open[shared][0].Heroes[0]; d.Reply != wire.Deferred || !d.DropQueuedMoves || hero.Room != "0,0" {
		t.Fatalf("the hero is at %s, after %+v", hero.Room, d)
	}
	goEast(d.Location)
	if text, _ := received(link); !strings.Contains(text, "Hero1 at 0,1") {
		t.Errorf("a move made after the news gives %q", text)
	}
}

func TestAPanicCostsOneZone(t *testing.T) {
	w := newWorld(32)
	victim, bystander := w.admit(1, shared), w.admit(2, game.Spec{Kind: catacomb.Private, Size: 5})
	w.roster.byID[1].run.Heroes[0].Room = "nowhere"
	w.do(victim, game.Go, "east")
	if text, place := received(victim); !strings.Contains(text, "The roof falls in") || place.Zone != 0 {
		t.Errorf("the victim is in zone %d, and sees %q", place.Zone, text)
	}
	w.do(bystander, game.Look, "")
	if text, place := received(bystander); strings.Contains(text, "roof") || place.Zone == 0 {
		t.Errorf("the bystander is in zone %d, and sees %q", place.Zone, text)
	}
}

func TestTheLastHeroOutLeavesNothingBehind(t *testing.T) {
	w := newWorld(32)
	link := w.admit(1, shared)
	for _, way := range []string{"south", "south", "east"} {
		w.do(link, game.Go, way)
	}
	w.handleRequest(link, wire.Request{Op: wire.Detach})
	for w.zones.alarms.next() != 0 {
		w.now = w.zones.alarms.next()
		w.wakeZones()
	}
	w.flush()
	if n := len(w.zones.byID) + len(w.zones.open) + len(w.roster.byID) + len(w.roster.byName) + len(w.roster.byShape) + w.roster.online; n != 0 {
		t.Errorf("%d things remain: %+v", n, w)
	}
	w.admit(2, shared)
	if w.zones.open[shared][0].Seed == 1 {
		t.Error("the catacomb was not replaced")
	}
}

func (w *World) admitMany(n game.HeroID) (links []*wire.Link) {
	for id := range n {
		links = append(links, w.admit(id+1, shared))
	}
	w.pass(movementDelay)
	for _, link := range links {
		received(link)
	}
	return links
}

func (w *World) pass(span game.Tick) {
	w.now += span
	w.finishBurst()
}

func TestInACrowdAMoveIsToldWithTheNextLineOrAtItsDeadline(t *testing.T) {
	w := newWorld(32)
	links := w.admitMany(8)
	hears := func(want string) {
		t.Helper()
		if got, _ := received(links[7]); got != want {
			t.Errorf("the listener heard %q, want %q", got, want)
		}
	}
	w.do(links[0], game.Go, "east")
	w.pass(movementDelay / 2)
	hears("")
	w.do(links[1], "say", "one")
	hears("Hero1 goes east.\nHero2 says: one\n")

	w.do(links[1], game.Go, "east")
	w.pass(movementDelay - 1)
	hears("")
	w.pass(1)
	hears("Hero2 goes east.\n")
	if at := w.outboxes.nextDeadline(); at != 0 {
		t.Errorf("the clock is still set for %d", at)
	}
}

func TestAShoutOnABusyServerReachesAFewAtATimeAndEveryoneOnce(t *testing.T) {
	const heroes = 3 * smallAudience
	w := newWorld(32)
	links, heard := w.admitMany(heroes), make(map[*wire.Link]string)
	// This move gives some listeners a later deadline before the shout.
	w.do(links[0], game.Go, "east")
	w.outboxes.broadcast(wire.ForBystander(wire.Shouted{Talker: "Ann", Words: "ho"}), 0)
	received(links[0])
	for tick := range game.Tick(heroes / minShoutsPerTick) {
		w.pass(min(tick, 1))
		woken := 0
		for _, link := range links {
			if text, _ := received(link); text != "" {
				heard[link] += text
				woken++
			}
		}
		if woken != minShoutsPerTick {
			t.Errorf("tick %d woke %d", tick, woken)
		}
	}
	for i, link := range links {
		if strings.Count(heard[link], "Ann shouts: ho") != 1 {
			t.Errorf("hero %d heard %q", i+1, heard[link])
		}
	}
}

// BenchmarkActor times the actor alone, from a request to the last send, with
// 32 heroes in one room. Taking the deliveries is the sessions' work, and is
// left out.
func BenchmarkActor(b *testing.B) {
	run := func(name string, prepare func(*World, *zone), act func(w *World, link *wire.Link, i int)) {
		b.Run(name, func(b *testing.B) {
			w := newWorld(32)
			var links []*wire.Link
			for id := range game.HeroID(32) {
				links = append(links, w.admit(id+1, shared))
			}
			prepare(w, w.zones.open[shared][0])
			var spent time.Duration
			for i := 0; b.Loop(); i++ {
				for _, link := range links {
					select {
					case <-link.Deliveries():
					default:
					}
				}
				start := time.Now()
				act(w, links[0], i)
				spent += time.Since(start)
			}
			b.ReportMetric(float64(spent.Nanoseconds())/float64(b.N), "ns/op")
		})
	}
	const endless = 1 << 40
	toughen := func(_ *World, z *zone) {
		for _, h := range z.Heroes {
			h.Health = endless
		}
		for _, m := range z.Monsters {
			m.Health = endless
		}
	}
	fightWith := func(fighters game.HeroID) func(*World, *zone) {
		return func(w *World, z *zone) {
			toughen(w, z)
			for id := range fighters {
				for _, way := range []string{"south", "south", "east"} {
					w.do(w.roster.byID[id+1].link, game.Go, way)
				}
			}
		}
	}
	round := func(w *World, _ *wire.Link, _ int) {
		w.now = w.zones.alarms.next()
		w.wakeZones()
		w.flush()
	}
	run("move", toughen, func(w *World, link *wire.Link, i int) { w.do(link, game.Go, []string{"east", "west"}[i%2]) })
	run("say", toughen, func(w *World, link *wire.Link, _ int) { w.do(link, "say", "hello") })
	run("round of 2", fightWith(2), round)
	run("round of 32", fightWith(32), round)
}

func TestWithNoStoreALoneAdventurerReturnsToAZoneWithRoom(t *testing.T) {
	w := newWorld(2)
	w.config.Worlds, _ = shelf.NewShelf(builtin.Worlds, "")
	belfry := game.Spec{Kind: adventure.Kind, World: "belfry"}
	first, _, lone := w.admit(1, belfry), w.admit(2, belfry), w.admit(3, belfry)
	w.handleRequest(first, wire.Request{Op: wire.Detach})
	w.do(lone, game.Back, "")
	if text, _ := received(lone); !strings.Contains(text, "Also here: Hero2.") || len(w.zones.byID) != 1 {
		t.Errorf("in one of %d zones, the hero sees %q", len(w.zones.byID), text)
	}
}

func TestARealmsMapFollowsAFriendWhoComesIn(t *testing.T) {
	loaded, err := native.LoadFS(nativetest.Generate(4, 0), "grid")
	if err != nil {
		t.Fatal(err)
	}
	w, spec := newWorld(32), game.Spec{Kind: realm.Kind, World: "grid"}
	w.config.Worlds = shelf.ShelfOf(loaded.Layout)
	ann, bob := w.admit(1, spec), w.admit(2, spec)
	w.roster.byID[1].WantsStatus = true
	w.do(ann, game.Go, "east")
	w.do(bob, game.Go, "east")
	cells := (<-ann.Deliveries()).Status.Map.Cells
	if here, behind := cells[len(cells)/2], cells[len(cells)/2-1]; here.Heroes != 1 || !behind.Seen || behind.Heroes != 0 {
		t.Errorf("the hero's room is %+v, and the one behind %+v", here, behind)
	}
}
