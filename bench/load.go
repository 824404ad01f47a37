//go:build linux

package main

import (
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
)

// A script chooses a bot's next command.
type script func(t *target, b *bot) command

func lookScript(t *target, _ *bot) command { return t.look }
func sayScript(t *target, _ *bot) command  { return t.say }

// A sample is what one run measured. Times are in microseconds.
type sample [figureCount]float64

// These constants index the figures of a sample.
const (
	// rate is in commands a second.
	rate = iota
	// cpu is the servers' CPU time for each command.
	cpu
	// bytesHeard is the bytes that all bots received, for each command.
	bytesHeard
	// allocated is the bytes that the server allocated for each command. It is 0 unless the server has its metrics on.
	allocated
	// p50, p99 and worst are the latencies of replies.
	p50
	p99
	worst
	// The next four are the times until other bots overheard a speech or a move.
	talkMedian
	talkP99
	moveMedian
	moveP99
	// collections counts the runs of the server's garbage collector.
	collections
	figureCount
)

// measure runs a load, and returns its figures. The load returns how many commands it sent, and their latencies if it
// timed them.
func (t *target) measure(load func() (commands int, latencies []float64)) sample {
	received := func() (total int64) {
		for _, b := range t.bots {
			total += b.received.Load()
		}
		return total
	}
	runtime.GC()
	began := time.Now()
	used := t.cpu()
	heard := received()
	allocatedBefore := t.allocatedBytes()
	collected := t.processes[0].collections()
	commands, latencies := load()
	n := float64(commands)
	s := sample{rate: n / time.Since(began).Seconds(), collections: float64(t.processes[0].collections() - collected)}
	time.Sleep(t.settleTime)
	s[cpu] = micros(t.cpu()-used) / n
	s[allocated] = (t.allocatedBytes() - allocatedBefore) / n
	s[bytesHeard] = float64(received()-heard) / n
	s[p50], s[p99], s[worst] = percentiles(latencies)
	return s
}

func percentiles(times []float64) (middle, high, most float64) {
	if len(times) == 0 {
		return 0, 0, 0
	}
	slices.Sort(times)
	return times[len(times)/2], times[len(times)*99/100], times[len(times)-1]
}

func micros(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }

func (t *target) awaitReplies(running *sync.WaitGroup) {
	done := make(chan struct{})
	go func() {
		running.Wait()
		close(done)
	}()
	t.await(done)
}

// await waits for done. If that takes too long, it ends the benchmark and names some bots that have had no reply.
func (t *target) await(done <-chan struct{}) {
	if waitFor(done) {
		return
	}
	var unanswered []string
	for _, b := range t.bots {
		b.withLock(func() {
			if b.replied != nil {
				unanswered = append(unanswered, b.name+": "+b.lastCommand+": "+string(b.lastRead[max(0, len(b.lastRead)-300):]))
			}
		})
	}
	examples := unanswered[:min(len(unanswered), 3)]
	check(fmt.Errorf("a line from %s was wrong or missing; %d are unanswered: %q", t.name, len(unanswered), examples))
}

// runClosedLoop has every bot send its next command as soon as the last is answered.
func (t *target) runClosedLoop(next script, span time.Duration) sample {
	return t.measure(func() (int, []float64) {
		var commands atomic.Int64
		var running sync.WaitGroup
		end := time.Now().Add(span)
		for _, b := range t.bots {
			var replied func()
			replied = func() {
				commands.Add(1)
				if time.Now().Before(end) {
					b.send(next(t, b), replied)
				} else {
					running.Done()
				}
			}
			running.Add(1)
			b.send(next(t, b), replied)
		}
		t.awaitReplies(&running)
		return int(commands.Load()), nil
	})
}

// runAtRate sends evenly spaced commands, and times each from when it was due. A bot that is still waiting for a reply
// sends its next command as soon as the reply comes.
func (t *target) runAtRate(next script, perSecond int, span time.Duration) sample {
	return t.measure(func() (int, []float64) {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		check(unix.Prctl(unix.PR_SET_TIMERSLACK, 1, 0, 0, 0))

		latencies := make([]float64, int(span.Seconds()*float64(perSecond)))
		began := time.Now()
		due := func(i int) time.Time { return began.Add(time.Duration(i) * time.Second / time.Duration(perSecond)) }
		// behind counts, for each bot, the commands that are due and have not been answered.
		behind := make([]atomic.Int32, len(t.bots))
		var running sync.WaitGroup
		var start func(i int)
		start = func(i int) {
			who := t.botForTurn(i)
			t.bots[who].due = due(i)
			t.bots[who].send(next(t, t.bots[who]), func() {
				latencies[i] = micros(time.Since(due(i)))
				if behind[who].Add(-1) > 0 {
					start(i + len(t.bots))
				}
				running.Done()
			})
		}
		for i := range latencies {
			sleepUntil(due(i))
			running.Add(1)
			if behind[t.botForTurn(i)].Add(1) == 1 {
				start(i)
			}
		}
		t.awaitReplies(&running)
		return len(latencies), latencies
	})
}

// botForTurn returns the index of the bot that sends the ith command. The stride is a prime, so every bot gets a turn,
// and consecutive turns fall in different rooms.
func (t *target) botForTurn(i int) int { return i * 7919 % len(t.bots) }
