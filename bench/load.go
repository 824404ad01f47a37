//go:build linux

package main

import (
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
type sample struct {
	rate, cpu, bytes float64 // commands a second, and the rest for each command
	p50, p99         float64
}

// measure runs a load, which returns each command's latency, or else how many there were.
func (t *target) measure(load func() (commands int, latencies []float64)) sample {
	received := func() (total int64) {
		for _, b := range t.bots {
			total += b.received.Load()
		}
		return total
	}
	runtime.GC()
	began, cpu, bytes := time.Now(), t.cpu(), received()
	commands, latencies := load()
	n := float64(commands)
	took := time.Since(began)
	time.Sleep(t.aftermath)
	s := sample{rate: n / took.Seconds(), cpu: micros(t.cpu()-cpu) / n, bytes: float64(received()-bytes) / n}
	slices.Sort(latencies)
	if len(latencies) > 0 {
		s.p50, s.p99 = latencies[len(latencies)/2], latencies[len(latencies)*99/100]
	}
	return s
}

func micros(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }

func wait(wg *sync.WaitGroup, what string) {
	done := make(chan struct{})
	go func() {
		wg.Wait()
		close(done)
	}()
	await(done, what)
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
		wait(&running, "a reply from "+t.name)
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
		wait(&running, "a reply from "+t.name)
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
			b.listenFor(func() {
				if unheard.Add(-1) == 0 {
					heard <- struct{}{}
				}
			}, speech)
		}
		latencies := make([]float64, times)
		for i := range latencies {
			unheard.Store(int32(len(t.bots) - 1))
			replied, began := make(chan struct{}), time.Now()
			t.bots[0].send(t.say, func() { close(replied) })
			await(heard, "a line that "+t.name+" owed a listener")
			latencies[i] = micros(time.Since(began))
			await(replied, "a reply from "+t.name)
			time.Sleep(2 * time.Millisecond)
		}
		return times, latencies
	})
}
