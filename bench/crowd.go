//go:build linux

package main

import (
	"fmt"
	"slices"
	"sync/atomic"
	"time"
)

// stayersPerRoom is how many of each room's players stay there in a two-room crowd. They look and talk, and must hear
// each speech, departure and arrival exactly once. The other players walk to and fro, and look.
const stayersPerRoom = 6

func stays(n int) bool { return n%playersPerRoom < stayersPerRoom }

// playTwoRooms measures a crowd in pairs of rooms, and checks that no line is lost or doubled.
func (t *target) playTwoRooms(perSecond int, span time.Duration) sample {
	// The lines about the bots' first arrival must pass before any are counted.
	time.Sleep(mudSettleTime)
	index := make(map[*bot]int)
	expected := make([][overheardKinds]atomic.Int32, len(t.bots)/playersPerRoom)
	for n, b := range t.bots {
		index[b] = n
		b.onEachRow(func(row []byte) bool {
			b.overhear(row, t.bots)
			return false
		})
	}
	next := func(t *target, b *bot) command {
		n := index[b]
		room := n / playersPerRoom &^ 1
		if b.inEast {
			room++
		}
		b.turn++
		switch {
		case (b.turn+n)%2 == 0:
			return t.look
		case stays(n):
			expected[room][speeches].Add(1)
			// A bot gets its own speech as a reply and does not overhear it, so it is counted here.
			b.withLock(func() { b.counts[speeches]++ })
			b.spoke.Store(sinceStart(b.due))
			return t.say
		}
		expected[room][departures].Add(1)
		expected[room^1][arrivals].Add(1)
		b.moved.Store(sinceStart(b.due))
		return t.move(b)
	}
	return t.timeOverheard(func() sample {
		s := t.runAtRate(next, perSecond, span)
		for n, b := range t.bots {
			if stays(n) {
				due := &expected[n/playersPerRoom]
				t.awaitHearing(b, [...]int{int(due[speeches].Load()), int(due[departures].Load()), int(due[arrivals].Load())})
			}
		}
		return s
	})
}

// awaitHearing waits until a bot has overheard exactly the wanted number of each kind of line.
func (t *target) awaitHearing(b *bot, want [overheardKinds]int) {
	deadline := time.Now().Add(replyTimeout)
	for {
		var heard [overheardKinds]int
		b.withLock(func() { heard = b.counts })
		if heard == want {
			return
		}
		if time.Now().After(deadline) {
			check(fmt.Errorf("%s lost or doubled a line: of words, departures and arrivals, %s heard %v and not %v",
				t.name, b.name, heard, want))
		}
		time.Sleep(time.Millisecond)
	}
}

// These are the names of the crowds that are compared.
const (
	realGames  = "mud, playing"
	twoRooms   = "mud, two rooms"
	floorCrowd = "floor, two rooms"
	smallCrowd = "mud, two rooms, a tenth of the players"
)

// crowd measures ten thousand players at once.
func (b *bench) crowd() {
	many := b.players(10_000)
	perSecond := many / 2
	span := b.span(b.CrowdSpan)
	worlds, title := b.writeLargeWorld()
	guide := newRealmGuide(worlds)
	var played tally
	names := b.selectServers(realGames, twoRooms, floorCrowd, smallCrowd)
	// The load generator has too few file descriptors for two crowds, so each run starts a new server.
	r := b.interleave("crowd", unstarted(names), span, func(which *target) (s sample) {
		var t *target
		switch which.name {
		case realGames:
			c := b.startPlaying(realGames, worlds, guide, many)
			t = c.target
			go b.saveProfileAfter(span/2, t, "crowd", "profile?seconds=10")
			s, played = c.play(perSecond, span)
			b.progress("%s", played)
		case floorCrowd:
			t = b.startFloor(floorCrowd, 2*playersPerRoom)
			s = t.addBots(many, telnet, screenSSH).spread().playTwoRooms(perSecond, span)
		case twoRooms:
			t = b.startHalls(twoRooms, 2*playersPerRoom).addBots(many, telnet, screenSSH).spread()
			go b.saveProfileAfter(span/4, t, "crowd", "profile?seconds=10")
			s = t.playTwoRooms(perSecond, span)
		case smallCrowd:
			t = b.startHalls(smallCrowd, 2*playersPerRoom)
			s = t.addBots(b.players(1000), telnet, screenSSH).spread().playTwoRooms(perSecond, span/4)
		}
		defer t.close()
		s[peakMemory] = t.processes[0].kibibytes("VmHWM") / 1024
		b.saveProfile(t, "crowd memory", "heap")
		return s
	})
	outcome := "Nobody was dropped, and in two rooms no line was lost."
	if slices.Contains(names, realGames) {
		if !b.Quick {
			played.requireEveryActivity()
		}
		outcome += fmt.Sprintf(" The last playing crowd, half of it in %s, had %s.", title, played)
	}
	caption := fmt.Sprintf("### %d players, half on SSH with the full screen, %d commands a second for %s\n\n%s",
		many, perSecond, span, outcome)
	reportCrowds(caption, names, r)
}

func reportCrowds(title string, names []string, r map[string]sample) {
	heading(title, "Crowd", "µs of CPU a command", "Peak MiB", "Collections",
		"Reply, ms: median, p99, worst", "Talk overheard: median, p99", "Moves overheard: median, p99")
	for _, name := range names {
		s := r[name]
		moves := millis(s[moveMedian], s[moveP99])
		if name == smallCrowd {
			// In this crowd a bot moves again before its last move has been overheard, so a line cannot be matched to its move.
			moves = ""
		}
		row(name, noDecimals(s[cpu]), noDecimals(s[peakMemory]), noDecimals(s[collections]),
			millis(s[p50], s[p99], s[worst]), millis(s[talkMedian], s[talkP99]), moves)
	}
	slowest := max(30, 2*r[floorCrowd][p99]/1000)
	report([]goal{
		{measure: "two rooms: p99 of a reply", value: r[twoRooms][p99] / 1000, bound: slowest, unit: " ms"},
		{measure: "playing: p99 of a reply", value: r[realGames][p99] / 1000, bound: slowest, unit: " ms"},
		atMost("two rooms: CPU against a tenth of the players", r[twoRooms][cpu], r[smallCrowd][cpu], 1.3),
		atMost("playing: CPU against two rooms", r[realGames][cpu], r[twoRooms][cpu], 1.5),
		atMost("playing: peak memory against two rooms", r[realGames][peakMemory], r[twoRooms][peakMemory], 1.5),
		{measure: "playing: peak memory", value: r[realGames][peakMemory], bound: 1024, unit: " MiB"},
	})
}
