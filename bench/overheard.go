//go:build linux

package main

import (
	"bytes"
	"sync/atomic"
	"time"
)

// These are the kinds of line that one bot overhears from another.
const (
	speeches = iota
	departures
	arrivals
	overheardKinds
)

// An overheardLog counts the lines that a bot overhears, and times each from when its command was due.
type overheardLog struct {
	counts      [overheardKinds]int
	talk, moves []float64
}

// sendTimes holds when a bot's latest speech and move were due, in nanoseconds since the start. Other bots read them.
type sendTimes struct{ spoke, moved atomic.Int64 }

var started = time.Now()

func sinceStart(t time.Time) int64 { return int64(t.Sub(started)) }

var overheardVerbs = []struct {
	verb []byte
	kind int
}{
	{[]byte(" says: " + speech), speeches},
	{[]byte(" goes "), departures},
	{[]byte(" go "), departures},
	{[]byte(" arrives from "), arrivals},
	{[]byte(" arrive from "), arrivals},
}

// overhear records a row such as "Bot1 goes east." or "Bot1 and 3 others go east.", and reports whether the row was of
// that kind. A row about several heroes is timed by the first, who has waited longest.
func (o *overheardLog) overhear(row []byte, bots []*bot) bool {
	row, isBot := bytes.CutPrefix(row, []byte(botName))
	if !isBot {
		return false
	}
	who, row := cutNumber(row)
	heroes := 1
	if rest, isPair := bytes.CutPrefix(row, []byte(" and "+botName)); isPair {
		_, row = cutNumber(rest)
		heroes++
	} else if rest, isCrowd := bytes.CutPrefix(row, []byte(" and ")); isCrowd {
		others, rest := cutNumber(rest)
		heroes = 1 + others
		row = bytes.TrimPrefix(rest, []byte(" others"))
	}
	for _, v := range overheardVerbs {
		if !bytes.HasPrefix(row, v.verb) {
			continue
		}
		o.counts[v.kind] += heroes
		times := &o.moves
		due := &bots[who].moved
		if v.kind == speeches {
			times = &o.talk
			due = &bots[who].spoke
		}
		*times = append(*times, micros(time.Since(started)-time.Duration(due.Load())))
		return true
	}
	return false
}

func cutNumber(text []byte) (n int, rest []byte) {
	for len(text) > 0 && text[0] >= '0' && text[0] <= '9' {
		n = n*10 + int(text[0]-'0')
		text = text[1:]
	}
	return n, text
}

// timeOverheard runs a load, and adds to its sample how long the bots waited to overhear each other.
func (t *target) timeOverheard(load func() sample) sample {
	for _, b := range t.bots {
		b.withLock(func() { b.overheardLog = overheardLog{} })
	}
	s := load()
	var talk, moves []float64
	for _, b := range t.bots {
		b.withLock(func() {
			talk = append(talk, b.talk...)
			moves = append(moves, b.moves...)
		})
	}
	s[talkMedian], s[talkP99], _ = percentiles(talk)
	s[moveMedian], s[moveP99], _ = percentiles(moves)
	return s
}
