//go:build linux

package main

import (
	"bytes"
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

func looking(t *target, _ *bot) command { return t.look }
func talking(t *target, _ *bot) command { return t.say }

// A sample is what one run measured. Times are in microseconds.
type sample [figures]float64

// The figures of a sample.
const (
	rate       = iota // commands a second
	cpu               // for each command
	bytesHeard        // by all, for each command
	p50               // of replies, as are the next two
	p99
	worst
	talkMedian
	talkP99
	moveMedian
	moveP99
	collections
	peakMemory // MiB
	figures
)

// measure runs a load, which returns each command's latency, or else how many there were.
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
	collected := t.processes[0].collections()
	commands, latencies := load()
	n := float64(commands)
	s := sample{rate: n / time.Since(began).Seconds(), collections: float64(t.processes[0].collections() - collected)}
	time.Sleep(t.aftermath)
	s[cpu], s[bytesHeard] = micros(t.cpu()-used)/n, float64(received()-heard)/n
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

func (t *target) await(done <-chan struct{}) {
	if arrives(done) {
		return
	}
	var unanswered []string
	for _, b := range t.bots {
		b.locked(func() {
			if b.replied != nil {
				unanswered = append(unanswered, b.name+": "+b.asked+": "+string(b.latest[max(0, len(b.latest)-300):]))
			}
		})
	}
	check(fmt.Errorf("a line from %s was wrong or missing; %d are unanswered: %q", t.name, len(unanswered), unanswered[:min(len(unanswered), 3)]))
}

// flatOut has every bot send its next command as soon as the last is answered.
func (t *target) flatOut(next script, span time.Duration) sample {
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

// atRate sends commands evenly spaced, and times each from when it was due. A
// bot that is still waiting sends its next once it has been answered.
func (t *target) atRate(next script, perSecond int, span time.Duration) sample {
	return t.measure(func() (int, []float64) {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		check(unix.Prctl(unix.PR_SET_TIMERSLACK, 1, 0, 0, 0))

		latencies := make([]float64, int(span.Seconds()*float64(perSecond)))
		began := time.Now()
		due := func(i int) time.Time { return began.Add(time.Duration(i) * time.Second / time.Duration(perSecond)) }
		behind := make([]atomic.Int32, len(t.bots)) // commands that are due, and not yet answered
		var running sync.WaitGroup
		var start func(i int)
		start = func(i int) {
			who := t.turnOf(i)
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
			if behind[t.turnOf(i)].Add(1) == 1 {
				start(i)
			}
		}
		t.awaitReplies(&running)
		return len(latencies), latencies
	})
}

// turnOf scatters the turns over the rooms, by a stride that shares no factor with a count of bots.
func (t *target) turnOf(i int) int { return i * 7919 % len(t.bots) }

// broadcast times one bot's words to the last of the others.
func (t *target) broadcast(times int) sample {
	return t.measure(func() (int, []float64) {
		var unheard atomic.Int32
		heard := make(chan struct{}, 1)
		for _, b := range t.bots[1:] {
			b.onEachRow(func(row []byte) bool {
				if bytes.Contains(row, []byte(speech)) && unheard.Add(-1) == 0 {
					heard <- struct{}{}
				}
				return false
			})
		}
		latencies := make([]float64, times)
		for i := range latencies {
			unheard.Store(int32(len(t.bots) - 1))
			replied := make(chan struct{})
			began := time.Now()
			t.bots[0].send(t.say, func() { close(replied) })
			t.await(heard)
			latencies[i] = micros(time.Since(began))
			t.await(replied)
			time.Sleep(2 * time.Millisecond)
		}
		return times, latencies
	})
}
