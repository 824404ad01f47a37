//go:build linux

package main

import (
	"fmt"
	"slices"
	"sync/atomic"
	"time"
)

// In a two-room crowd, some of each room's players stay there, looking and talking, and
// must hear each word, departure and arrival exactly once. The rest walk to and fro, and look.
const stayers = 6

func stays(n int) bool { return n%roomful < stayers }

func (t *target) playTwoRooms(perSecond int, span time.Duration) sample {
	time.Sleep(mudAftermath) // until the last has been heard of the bots' coming in
	index := make(map[*bot]int)
	owed := make([][overheardKinds]atomic.Int32, len(t.bots)/roomful)
	for n, b := range t.bots {
		index[b] = n
		b.onEachRow(func(row []byte) bool {
			b.overhear(row, t.bots)
			return false
		})
	}
	next := func(t *target, b *bot) command {
		n := index[b]
		room := n / roomful &^ 1
		if b.inEast {
			room++
		}
		b.turn++
		switch {
		case (b.turn+n)%2 == 0:
			return t.look
		case stays(n):
			owed[room][words].Add(1)
			b.locked(func() { b.counts[words]++ }) // its own, which are its reply
			b.spoke.Store(sinceStart(b.due))
			return t.say
		}
		owed[room][departures].Add(1)
		owed[room^1][arrivals].Add(1)
		b.moved.Store(sinceStart(b.due))
		return t.move(b)
	}
	return t.timeOverheard(func() sample {
		s := t.atRate(next, perSecond, span)
		for n, b := range t.bots {
			if due := &owed[n/roomful]; stays(n) {
				t.awaitHearing(b, [...]int{int(due[words].Load()), int(due[departures].Load()), int(due[arrivals].Load())})
			}
		}
		return s
	})
}

func (t *target) awaitHearing(b *bot, want [overheardKinds]int) {
	for deadline := time.Now().Add(patience); ; time.Sleep(time.Millisecond) {
		var heard [overheardKinds]int
		b.locked(func() { heard = b.counts })
		if heard == want {
			return
		}
		if time.Now().After(deadline) {
			check(fmt.Errorf("%s lost or doubled a line: of words, departures and arrivals, %s heard %v and not %v", t.name, b.name, heard, want))
		}
	}
}

// The crowds that are compared.
const (
	playing  = "mud, playing"
	twoRooms = "mud, two rooms"
	floor    = "floor, two rooms"
	tenth    = "mud, two rooms, a tenth of the players"
)

func (b *bench) crowd() {
	many := b.players(10_000)
	perSecond := many / 2
	span := b.span(b.CrowdSpan)
	worlds, title := b.writeLargeWorld()
	guide := newGuidebook(worlds)
	var played tally
	names := b.choose(playing, twoRooms, floor, tenth)
	// The generator has too few descriptors for two crowds, so each run starts its server afresh.
	r := b.interleave("crowd", unstarted(names), span, func(which *target) (s sample) {
		var t *target
		switch which.name {
		case playing:
			c := b.startPlaying(playing, worlds, guide, many)
			t = c.target
			go b.saveProfileAfter(span/2, t, "crowd", "profile?seconds=10")
			s, played = c.play(perSecond, span)
			b.progress("%s", played)
		case floor:
			t = b.startFloor(floor, 2*roomful)
			s = t.admit(many, telnet, screenSSH).spread().playTwoRooms(perSecond, span)
		case twoRooms:
			t = b.startHalls(twoRooms, 2*roomful).admit(many, telnet, screenSSH).spread()
			go b.saveProfileAfter(span/4, t, "crowd", "profile?seconds=10")
			s = t.playTwoRooms(perSecond, span)
		case tenth:
			t = b.startHalls(tenth, 2*roomful)
			s = t.admit(b.players(1000), telnet, screenSSH).spread().playTwoRooms(perSecond, span/4)
		}
		defer t.close()
		s[peakMemory] = t.processes[0].kibibytes("VmHWM") / 1024
		b.saveProfile(t, "crowd memory", "heap")
		return s
	})
	outcome := "Nobody was dropped, and in two rooms no line was lost."
	if slices.Contains(names, playing) {
		if !b.Quick {
			played.mustBeFull()
		}
		outcome += fmt.Sprintf(" The last playing crowd, half of it in %s, had %s.", title, played)
	}
	heading(fmt.Sprintf("### %d players, half on SSH with the full screen, %d commands a second for %s\n\n%s", many, perSecond, span, outcome),
		"Crowd", "µs of CPU a command", "Peak MiB", "Collections", "Reply, ms: median, p99, worst", "Talk overheard: median, p99", "Moves overheard: median, p99")
	for _, name := range names {
		s := r[name]
		moves := millis(s[moveMedian], s[moveP99])
		if name == tenth { // each moves again before it has been overheard, so a line's move is not known
			moves = ""
		}
		row(name, whole(s[cpu]), whole(s[peakMemory]), whole(s[collections]), millis(s[p50], s[p99], s[worst]), millis(s[talkMedian], s[talkP99]), moves)
	}
	slowest := max(30, 2*r[floor][p99]/1000)
	report([]goal{
		{measure: "two rooms: p99 of a reply", value: r[twoRooms][p99] / 1000, bound: slowest, unit: " ms"},
		{measure: "playing: p99 of a reply", value: r[playing][p99] / 1000, bound: slowest, unit: " ms"},
		atMost("two rooms: CPU against a tenth of the players", r[twoRooms][cpu], r[tenth][cpu], 1.3),
		atMost("playing: CPU against two rooms", r[playing][cpu], r[twoRooms][cpu], 1.5),
		atMost("playing: peak memory against two rooms", r[playing][peakMemory], r[twoRooms][peakMemory], 1.5),
		{measure: "playing: peak memory", value: r[playing][peakMemory], bound: 1024, unit: " MiB"},
	})
}
