//go:build linux

package main

import (
	"fmt"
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
