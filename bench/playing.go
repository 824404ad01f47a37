//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"
)

// A playingCrowd has half of its players in a large realm, a quarter in shared catacombs, and a quarter in Descents of
// their own.
type playingCrowd struct {
	*target
	players map[*bot]*player
}

func (b *bench) startPlaying(name, worlds string, guide *realmGuide, n int) playingCrowd {
	c := playingCrowd{b.startMud(name, b.newDataDir(), "--worlds", worlds), make(map[*bot]*player)}
	// A new player starts in a catacomb, and needs no placing.
	c.place = func(*bot, int) {}
	c.addBots(n, telnet, screenSSH)
	players := make([]*player, n)
	inParallel(n, func(i int) {
		p := &player{bot: c.bots[i], dice: rand.New(rand.NewPCG(1, uint64(i)))}
		// Bots alternate between two transports, so taking them in pairs gives each game both.
		switch i / 2 % 4 {
		case 0, 1:
			p.guide = guide
			p.queue = []string{"look"}
			p.do(expecting("play "+largeWorld, ". What next?"))
			p.do(expecting("travel "+pick(p.dice, guide.areas), ". What next?"))
		case 2:
			p.do(expecting("play descent", "Floor 1", "east, west)?"))
		}
		players[i] = p
	})
	for _, p := range players {
		c.players[p.bot] = p
		p.onEachRow(func(row []byte) bool { return !p.overhear(row, c.bots) && p.read(row) })
	}
	return c
}

func (c playingCrowd) next(_ *target, b *bot) (typed command) {
	p := c.players[b]
	b.withLock(func() {
		typed.line = p.next()
		if p.talking {
			b.spoke.Store(sinceStart(b.due))
		} else if p.stepping {
			b.moved.Store(sinceStart(b.due))
		}
	})
	return typed
}

func (c playingCrowd) play(perSecond int, span time.Duration) sample {
	return c.timeOverheard(func() sample { return c.runAtRate(c.next, perSecond, span) })
}

func (c playingCrowd) takeTally() (total tally) {
	for b, p := range c.players {
		b.withLock(func() {
			for i, count := range p.tally {
				total[i] += count
			}
			p.tally = tally{}
		})
	}
	return total
}

func (t tally) String() (list string) {
	for i, count := range t {
		list += fmt.Sprintf(", %d %s", count, tallyLabels[i])
	}
	return list[len(", "):]
}

// requireEveryActivity ends the benchmark if any count is 0, which means that the players do not understand the game's
// text.
func (t tally) requireEveryActivity() {
	if slices.Contains(t[:], 0) {
		check(fmt.Errorf("the crowd did not play: %s", t))
	}
}
