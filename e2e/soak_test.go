//go:build unix

package e2e

import (
	"bufio"
	"bytes"
	"context"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"catacomb/internal/ops/control"
)

var soakFor = flag.Duration("soak", 0, "soak with 500 honest bots for this long, after a calm fifth of it, and compare their latency")

// A soak is a load test. Honest bots play throughout, while abusive clients come and go during a period called the storm.
type soak struct {
	*server
	// length is how long the storm lasts, and abuseLength is how long one abusive client stays.
	length, stint time.Duration
	// commandInterval is the average time between an honest bot's commands.
	turn time.Duration
	bots []*honestBot
	// played counts the actions of the honest bots.
	played tally
}

func TestSoak(t *testing.T) {
	worlds := t.TempDir()
	check(t, os.CopyFS(worlds, os.DirFS("../examples/cottage")))
	k, heroes, pace := &soak{length: 3 * time.Second, stint: 400 * time.Millisecond, turn: 60 * time.Millisecond}, 24, "10ms"
	if *soakFor > 0 {
		k = &soak{length: *soakFor, stint: 40 * time.Second, turn: 600 * time.Millisecond}
		heroes = 500
		pace = "100ms"
		// Garbage collection in the test process would otherwise be counted as the server's latency.
		defer debug.SetGCPercent(debug.SetGCPercent(400))
	}
	k.server = startServer(t, "--seed", "1", "--pace", pace, "--max-per-ip", "1000", "--worlds", worlds, withMetrics)
	goroutines, heap := k.holdings()

	for i := range heroes {
		k.bots = append(k.bots, k.newHonestBot(i, heroes))
	}
	calm := k.play(k.length/5, nil)
	var deeds [len(troubles)]atomic.Int64
	k.played.mark()
	storm := k.play(k.length, func(ctx context.Context, all *sync.WaitGroup) {
		all.Go(func() { k.meddle(ctx, worlds) })
		for kind, trouble := range troubles {
			for via := range trouble.transports {
				all.Go(func() {
					// On a slow machine, the first success of each abuse may take longer than the storm.
					first, cancel := context.WithTimeout(context.WithoutCancel(ctx), k.length+patience)
					defer cancel()
					for n, until := 0, first; until.Err() == nil; n++ {
						if k.makeTrouble(until, kind, via, n) {
							deeds[kind].Add(1)
							until = ctx
						}
					}
				})
			}
		}
	})
	for kind, trouble := range troubles {
		t.Logf("%s: %d times", trouble.name, deeds[kind].Load())
		if deeds[kind].Load() == 0 {
			t.Errorf("no client managed to %s", trouble.name)
		}
	}

	t.Log(&k.played)

	lines := 0
	for _, b := range k.bots {
		eventually(t, b.name+" has every line", func() bool { return t.Failed() || b.heard.Load() == k.bots[b.teller].told })
		lines += int(b.told)
	}
	for _, b := range k.bots {
		b.leave()
	}
	t.Logf("%d honest bots sent %d numbered lines; p99 %s calm, %s in the storm", heroes, lines, calm, storm)
	if *soakFor > 0 && storm > 2*calm {
		t.Errorf("the honest p99 rose from %s to %s", calm, storm)
	}

	var goroutinesNow, heapNow float64
	returned := false
	defer func() {
		t.Logf("goroutines %.0f, then %.0f; heap %.1f MiB, then %.1f; peak memory %d MiB",
			goroutines, goroutinesNow, heap/(1<<20), heapNow/(1<<20), k.peakMemory()>>20)
		if !returned {
			t.Log(k.monitor("/debug/pprof/goroutine?debug=1"))
		}
	}()
	eventually(t, "goroutines and heap are back where they began", func() bool {
		goroutinesNow, heapNow = k.holdings()
		// Go never frees a goroutine's record or shrinks a map, and absent heroes' places are held.
		returned = goroutinesNow <= goroutines && heapNow <= heap+(3<<20)
		return returned
	})
}

func (k *soak) holdings() (goroutines, heap float64) {
	const collect = "/debug/pprof/heap?gc=1&debug=1"
	// It takes two garbage collections to empty a sync.Pool.
	k.monitor(collect)
	_, inUse, _ := strings.Cut(k.monitor(collect), "# HeapAlloc = ")
	_, err := fmt.Sscan(inUse, &heap)
	check(k.t, err)
	return k.metric("go_goroutines"), heap
}

// play runs the honest bots for a time, and returns their 99th percentile latency. If startStorm is not nil, play also
// continues until every game has been played, however slow the machine is.
func (k *soak) play(length time.Duration, beside func(context.Context, *sync.WaitGroup)) time.Duration {
	ctx, cancel := context.WithCancel(k.t.Context())
	defer cancel()
	var all sync.WaitGroup
	waits := make([][]time.Duration, len(k.bots))
	for i, b := range k.bots {
		all.Go(func() { waits[i] = b.play(ctx, k.turn) })
	}
	func() {
		defer all.Wait()
		defer cancel()
		if beside != nil {
			beside(ctx, &all)
		}
		rest(ctx, length)
		if beside != nil {
			k.played.await(k.t)
		}
	}()
	sorted := slices.Sorted(slices.Values(slices.Concat(waits...)))
	if k.t.Failed() {
		k.t.Fatal("the honest bots could not play on")
	}
	return sorted[len(sorted)*99/100]
}

// reseedAndReload alternately reseeds the catacomb and reloads an edited world.
func (k *soak) meddle(ctx context.Context, worlds string) {
	path := filepath.Join(worlds, "CottageRooms.txt")
	rooms, err := os.ReadFile(path)
	for n := 0; err == nil && rest(ctx, k.stint/4); n++ {
		args, want := []string{"reseed", "--seed", fmt.Sprint(n)}, "Reseeded"
		if n%2 == 1 {
			args = []string{"reload"}
			want = "Reloaded"
			err = os.WriteFile(path, bytes.Replace(rooms, []byte("Garden gate"), fmt.Append(nil, "Gate ", n), 1), 0o600)
		}
		if answer, err := control.Call(k.t.Context(), k.data, control.Request{Args: args}); !strings.Contains(answer.Output, want) {
			k.t.Errorf("%s: %+v, %v", args, answer, err)
		}
	}
	if err != nil {
		k.t.Error(err)
	}
}

// sleep waits for a time or until ctx ends, and reports whether ctx is still live.
func rest(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// An honestBot plays one game, and tells the next bot a number after every command. Each number must be echoed to the
// sender and reach the next bot, exactly once and in order.
type honestBot struct {
	t              *testing.T
	link           *soakLink
	dice           *rand.Rand
	name, listener string
	teller         int
	pastime        pastime
	// pending has the commands that remain of the current run.
	plan   []string
	played *tally

	told            int64
	heard           atomic.Int64
	echoes          chan int64
	atCamp, leaving atomic.Bool
}

func (k *soak) newHonestBot(i, heroes int) *honestBot {
	link, err := k.connect(i%3, visitor{})
	check(k.t, err)
	k.t.Cleanup(link.close)
	b := &honestBot{
		t: k.t, link: link, dice: rand.New(rand.NewPCG(1, uint64(i))), echoes: make(chan int64, 1),
		name: fmt.Sprint("Honest", i), listener: fmt.Sprint("Honest", (i+1)%heroes), teller: (i + heroes - 1) % heroes,
		pastime: mix[i%len(mix)], played: &k.played,
	}
	defer time.AfterFunc(patience, link.close).Stop()
	if !link.send(b.name) || !link.await("Which way") || !link.enter(b.pastime) {
		k.t.Fatalf("%s could not log in", b.name)
	}
	k.t.Cleanup(func() { b.leaving.Store(true) })
	go b.listen()
	return b
}

func (b *honestBot) listen() {
	defer close(b.echoes)
	for b.link.lines.Scan() {
		line := b.link.lines.Text()
		_, number, numbered := strings.Cut(line, ": #")
		var n int64
		if numbered {
			// A failed scan leaves 0, which is never the expected number.
			_, _ = fmt.Sscan(number, &n)
		}
		switch {
		case numbered && strings.Contains(line, "You tell "):
			b.echoes <- n
		case numbered:
			if due := b.heard.Add(1); n != due && !b.leaving.Load() {
				b.t.Errorf("%s heard %q when %d was due", b.name, line, due)
			}
		case strings.Contains(line, "You rest at the camp"):
			b.atCamp.Store(true)
		default:
			b.played.note(line)
		}
	}
}

// play returns how long each look took. Other commands may rightly wait for a fight.
func (b *honestBot) play(ctx context.Context, turn time.Duration) (waits []time.Duration) {
	// The bot plays until it has timed at least one look, however slow the machine is.
	for rest(ctx, turn/2+time.Duration(b.dice.Int64N(int64(turn)))) || len(waits) == 0 {
		command := b.choose()
		b.told++
		began := time.Now()
		b.link.send(command, fmt.Sprintf("tell %s #%d", b.listener, b.told))
		var echo int64
		select {
		case echo = <-b.echoes:
		case <-time.After(patience):
		}
		switch {
		case echo != b.told:
			b.t.Errorf("%s sent %s and line %d, and got back %d", b.name, command, b.told, echo)
			return waits
		case command == "look":
			waits = append(waits, time.Since(began))
		case command == "again":
			b.atCamp.Store(false)
		}
	}
	return waits
}

func (b *honestBot) choose() (command string) {
	switch roll := b.dice.IntN(16); {
	case b.atCamp.Load():
		b.plan = nil
		return "again"
	case roll < 6:
		return "look"
	case roll == 6:
		return "map"
	case roll == 7:
		return "say hello"
	case len(b.plan) == 0:
		b.plan = b.pastime.outing(b.dice)
	}
	command = b.plan[0]
	b.plan = b.plan[1:]
	return command
}

func (b *honestBot) leave() {
	defer b.link.close()
	stuck := time.AfterFunc(patience, b.link.close)
	// A guest in a browser must confirm if quitting would lose levels.
	b.link.send("quit", "yes")
	for n := range b.echoes {
		b.t.Errorf("%s got line %d back twice", b.name, n)
	}
	if !stuck.Stop() {
		b.t.Errorf("%s could not quit", b.name)
	}
}

// A soakConn is a connection that does not record its output. It never fails the test, so any goroutine may use it.
type soakLink struct {
	in    io.Writer
	out   io.Reader
	lines *bufio.Scanner
	close func()
	// resize is nil unless the connection uses SSH.
	resize func(cols, rows int) error
	// token is the latest login token that a WebSocket has received.
	token string
}

func (l *soakLink) send(lines ...string) bool {
	_, err := io.WriteString(l.in, strings.Join(lines, "\n")+"\n")
	return err == nil
}

// enter starts a game for a hero who has just logged in.
func (l *soakLink) enter(p pastime) bool {
	return l.send("play "+p.starts[0], "say here") && l.await("You say: here")
}

// await reads until a line has these words, or the connection ends.
func (l *soakLink) await(words string) bool {
	for l.lines.Scan() {
		if strings.Contains(l.lines.Text(), words) {
			return true
		}
	}
	return false
}
