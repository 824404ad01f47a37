//go:build linux

package main

import (
	"math/rand/v2"
	"time"
)

// townWays has the exits of the rooms around Low Water's market, and the room that each leads to. Two of the rooms are shops.
var townWays = map[string][][2]string{
	"The quay":             {{"north", "The fish market"}},
	"Mrs Dunch's cookshop": {{"east", "The fish market"}},
	"The chandlery":        {{"west", "The fish market"}},
	"The fish market":      {{"south", "The quay"}, {"west", "Mrs Dunch's cookshop"}, {"east", "The chandlery"}},
}

// town counts what the server allocates for friends who crowd a few rooms of the built-in realm, each with a panel.
// As in the two-room crowd, half of their commands are look, 30% say and 20% moves.
func (b *bench) town() {
	const (
		players   = 30
		perSecond = 2 * players
		question  = "What next?"
	)
	b = b.countingBytes()
	t := b.startMud("mud", b.newDataDir())
	defer t.close()
	t.place = func(b *bot, _ int) { b.do(expecting("play realm", question)) }
	t.addBots(players, screenSSH)

	type walker struct {
		room string
		dice *rand.Rand
	}
	walkers := make(map[*bot]*walker)
	for i, b := range t.bots {
		walkers[b] = &walker{room: "The quay", dice: rand.New(rand.NewPCG(1, uint64(i)))}
	}
	next := func(_ *target, b *bot) command {
		w := walkers[b]
		switch roll := w.dice.IntN(10); {
		case roll < 3:
			return t.say
		case roll < 8:
			return expecting("look", w.room, question)
		}
		way := townWays[w.room][w.dice.IntN(len(townWays[w.room]))]
		w.room = way[1]
		return expecting(way[0], w.room, question)
	}
	// The first visit to each room brings tips, and is not counted.
	t.runAtRate(next, 5*perSecond, b.span(3*time.Second))
	b.saveProfile(t, "town before", allocationProfile)
	s := t.runAtRate(next, perSecond, b.span(20*time.Second))
	b.saveProfile(t, "town after", allocationProfile)
	heading("### Thirty full screens in Low Water's town", "µs of CPU a command", "Bytes allocated")
	row(noDecimals(s[cpu]), noDecimals(s[allocated]))
	report([]goal{{measure: "allocated for a command", value: s[allocated], bound: 1800, unit: " B"}})
}
