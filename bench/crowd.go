//go:build linux

package main

import (
	"crypto/ed25519"
	"fmt"
	"os"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/ssh"

	"catacomb/internal/ops/control"
)

// In a crowd, some of each room's players stay there, looking and talking, and
// must hear each word, departure and arrival exactly once. The rest walk to and fro, and look.
const stayers = 6

func stays(n int) bool { return n%roomful < stayers }

// What a stayer counts. The echo of a typed line has none of these.
const words, departures, arrivals = 0, 1, 2

var overheard = []string{words: ": " + speech, departures: " goes ", arrivals: " arrives "}

func (t *target) playCrowd(perSecond int, span time.Duration) sample {
	time.Sleep(time.Second) // until the last has been heard of the bots' coming in
	index, owed := make(map[*bot]int), make([][3]atomic.Int32, len(t.bots)/roomful)
	for n, b := range t.bots {
		index[b] = n
		b.listenFor(nil, overheard...)
	}
	s := t.atRate(func(t *target, b *bot) command {
		n := index[b]
		room := n / roomful &^ 1
		if b.inEast {
			room++
		}
		switch b.turn++; {
		case (b.turn+n)%2 == 0:
			return t.look
		case stays(n):
			owed[room][words].Add(1)
			return t.say
		}
		owed[room][departures].Add(1)
		owed[room^1][arrivals].Add(1)
		return t.move(b)
	}, perSecond, span)

	deadline := time.Now().Add(patience)
	for n, b := range t.bots {
		due := &owed[n/roomful]
		want := []int{int(due[words].Load()), int(due[departures].Load()), int(due[arrivals].Load())}
		for stays(n) && !slices.Equal(b.hearings(), want) {
			time.Sleep(time.Millisecond)
			if time.Now().After(deadline) {
				check(fmt.Errorf("%s lost or doubled a line: of %q, %s heard %v and not %v", t.name, overheard, b.name, b.hearings(), want))
			}
		}
	}
	return s
}

func (b *bench) crowd() {
	many, few := b.players(10_000), b.players(1000)
	perSecond, span := many/2, b.span(time.Minute)
	const big, small, floor = "mud", "mud, a tenth of the players for a quarter of the time", "floor"
	// The generator has too few descriptors for two crowds, so each run starts its server afresh.
	var peaks []float64
	r := b.interleave("crowd", []*target{{name: big}, {name: floor}, {name: small}}, span, func(which *target) sample {
		var t *target
		players, span := many, span
		if which.name == floor {
			t = b.startFloor(floor, 2*roomful)
		} else {
			t = b.startMud(which.name, b.newDataDir(), 2*roomful)
		}
		if which.name == small {
			players, span = few, span/4
		}
		defer t.close()
		t.admit(players, telnet, screenSSH).spread()
		go b.saveProfile(t, "crowd", "profile?seconds=10")
		s := t.playCrowd(perSecond, span)
		if which.name == big {
			peaks = append(peaks, t.processes[0].kibibytes("VmHWM")/1024)
			b.saveProfile(t, "crowd memory", "heap")
		}
		return s
	})
	heading(fmt.Sprintf("### %d players, half on SSH with the full screen, %d commands a second for %s\n\nNobody was dropped, and no line was lost.", many, perSecond, span),
		"Server", "µs of CPU a command", "Median µs", "p99 µs")
	for _, name := range []string{big, floor, small} {
		row(name, whole(r[name].cpu), whole(r[name].p50), whole(r[name].p99))
	}
	report([]goal{
		{measure: "peak resident memory", value: median(peaks), bound: 1024, unit: " MiB"},
		atMost("p99 against the floor", r[big].p99, r[floor].p99, 3),
		atMost("CPU against a tenth of the players", r[big].cpu, r[small].cpu, 1.3),
	})
}

// restart times a server, killed with lasting heroes in private catacombs, from
// its start until one of them stands where they stood.
func (b *bench) restart() {
	counts, crashed := []int{b.players(1000), b.players(10_000)}, make(map[int]string)
	keyOf := func(n int) ssh.Signer {
		return must(ssh.NewSignerFromKey(ed25519.NewKeyFromSeed(fmt.Appendf(nil, "%032d", n))))
	}
	const stood = "at 0,1 with"
	for _, count := range counts {
		b.progress("starting %d runs", count)
		crashed[count] = b.newDataDir()
		t := b.startMud("mud", crashed[count], 2*roomful)
		t.bots = make([]*bot, count)
		inParallel(count, func(n int) {
			bot := dial("Bot"+strconv.Itoa(n), t.addresses[plainSSH][0], plainSSH, keyOf(n))
			bot.do(t.login(bot.name))
			bot.do(expecting("play private 7", "at 0,0 with"))
			bot.do(expecting("east", stood))
			t.bots[n] = bot
		})
		time.Sleep(time.Second) // the most that a run may be behind
		t.close()
		check(control.Remove(crashed[count])) // a socket cannot be copied
	}
	runs := make(map[int][]float64)
	for i := range b.Runs {
		for _, count := range counts {
			data := b.newDataDir()
			check(os.CopyFS(data, os.DirFS(crashed[count])))
			began := time.Now()
			t := b.startMud("mud", data, 2*roomful)
			t.bots = []*bot{dial("Bot"+strconv.Itoa(count-1), t.addresses[plainSSH][0], plainSSH, keyOf(count-1))}
			t.bots[0].do(expecting(t.bots[0].name, "Welcome back", stood))
			runs[count] = append(runs[count], micros(time.Since(began))/1000)
			b.progress("restart, run %d, %d runs: %.0f ms", i+1, count, runs[count][i])
			t.close()
		}
	}
	heading("### Restart after `kill -9`", "Runs in progress", "ms until a hero has resumed")
	for _, count := range counts {
		row(strconv.Itoa(count), whole(median(runs[count])))
	}
	report([]goal{atMost("ten times the runs", median(runs[counts[1]]), median(runs[counts[0]]), 12)})
}
