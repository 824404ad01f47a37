package world

import (
	"fmt"
	"log/slog"
	"runtime"
	"slices"
	"testing"
	"time"

	"catacomb/internal/content"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/nativetest"
	"catacomb/internal/content/shelf"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/games/realm"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// A throng is 1,000 heroes in a generated realm, with a real store.
type throng struct {
	*World
	b      *testing.B
	layout *content.Layout
	links  []*wire.Link
}

func newThrong(b *testing.B, size int, panels bool) *throng {
	loaded, err := native.LoadFS(nativetest.Generate(size, size/2), "grid")
	if err != nil {
		b.Fatal(err)
	}
	db, err := store.Open(b.Context(), b.TempDir())
	if err != nil {
		b.Fatal(err)
	}
	t := &throng{b: b, layout: loaded.Layout}
	t.World = New(Config{Pace: time.Second, Seed: new(int64(1)), Worlds: shelf.ShelfOf(t.layout), Log: slog.New(slog.DiscardHandler), Store: db, Node: 1, MaxUnsaved: 1 << 30})
	if err := t.Recover(b.Context(), nil); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = db.Close() })
	for id := range game.HeroID(1000) {
		link := wire.NewLink(id+1, nil)
		link.Forward = func(wire.Delivery) {}
		t.handleRequest(link, wire.Request{Op: wire.Attach, Hero: &wire.Hero{ID: id + 1, Name: fmt.Sprint("Hero", id), WantsStatus: panels}})
		t.handleRequest(link, wire.Request{Op: wire.Enter, Entry: &wire.Entry{Spec: game.Spec{Kind: realm.Kind, World: "grid"}}})
		t.links = append(t.links, link)
		if id%50 == 49 {
			t.now += game.Second
			t.finishBurst()
			t.awaitCommit()()
		}
	}
	runtime.GC()
	return t
}

// awaitCommit waits for any, and returns the actor's share of it.
func (t *throng) awaitCommit() func() {
	r, sent := t.journal.Drain()
	return func() {
		if sent {
			t.finishCommit(r)
			t.finishBurst()
		}
	}
}

// spread puts ten heroes in each of a hundred areas.
func (t *throng) spread() {
	z := t.roster.byID[1].realm
	for i, h := range z.Heroes {
		z.MoveHero(h, content.RoomID(fmt.Sprintf("a%d/r22", i/10)))
		combat.RulesOf(z.Zone).Explore(z.Zone, h)
	}
}

// tick is all that the actor does for one line, a millisecond after the last.
func (t *throng) tick(link *wire.Link, kind game.InputKind, words string) {
	t.now++
	t.wakeZones()
	t.handleRequest(link, wire.Request{Op: wire.Act, Input: game.Input{Kind: kind, Text: words}})
	t.finishBurst()
}

// BenchmarkRealmMove has each room's ten go east in turn, and then back. A move bears its share of the
// pulses, the saves and the bystanders' deliveries. The commits, which are another goroutine's, are left out.
func BenchmarkRealmMove(b *testing.B) {
	for _, c := range []struct {
		rooms  int
		panels bool
	}{{20_000, false}, {200_000, false}, {20_000, true}, {200_000, true}} {
		b.Run(fmt.Sprintf("rooms=%d/panels=%t", c.rooms, c.panels), func(b *testing.B) {
			t := newThrong(b, c.rooms, c.panels)
			t.spread()
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				t.tick(t.links[i%1000], game.Go, []string{"east", "west"}[i/1000%2])
				if t.journal.UnsentSteps() == 0 {
					b.StopTimer()
					finish := t.awaitCommit()
					b.StartTimer()
					finish()
				}
			}
		})
	}
}

// BenchmarkRealmHold reports the longest that the actor is held, by any of many kinds of step or by a save.
// Each is the median of its rounds, so that one visit from the collector or the kernel does not stand for it.
func BenchmarkRealmHold(b *testing.B) {
	lines := []struct {
		kind  game.InputKind
		words string
	}{
		{"say", "hello"}, {"look", ""}, {"drop", "bread"}, {"take", "bread"}, {"give", "bread to Hero999"}, {"look", "Hero999"}, {"follow", "Hero998"}, {"unfollow", ""},
		{"go", "east"}, {"attack", ""}, {"flee", ""}, {"scan", ""}, {"map", ""}, {"walk", "plot 0"}, {"walk", "nowhere"}, {"recall", ""},
	}
	for name, spreads := range map[string]bool{"ten to a room": true, "all at the start": false} {
		b.Run(name, func(b *testing.B) {
			t := newThrong(b, 20_000, true)
			if spreads {
				t.spread()
			}
			holds := make(map[string][]time.Duration)
			timed := func(what string, do func()) {
				began := time.Now()
				do()
				holds[what] = append(holds[what], time.Since(began))
			}
			for i := 0; b.Loop(); i++ {
				for _, line := range lines {
					timed(fmt.Sprint(line.kind, " ", line.words), func() { t.tick(t.links[i%900], line.kind, line.words) })
				}
				z := t.roster.byID[1].realm
				for _, h := range z.Heroes {
					h.Health = h.MaxHealth / 2
					t.journal.SaveCharacter(z.storageKey, z.Zone, h)
				}
				t.awaitCommit()()
				t.now += game.Second
				timed("a pulse and a save of everyone", func() {
					t.wakeZones()
					t.finishBurst()
				})
				timed("the end of that save", t.awaitCommit())
				timed("a reload", func() {
					t.step(z, game.Input{Kind: game.Reload, Layout: t.layout})
					t.finishBurst()
				})
			}
			var longest time.Duration
			var cause string
			for what, times := range holds {
				slices.Sort(times)
				if times[len(times)/2] > longest {
					longest = times[len(times)/2]
					cause = what
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(longest.Microseconds())/1000, "longest-ms")
			b.Log("the longest is", cause)
		})
	}
}
