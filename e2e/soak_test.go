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
	length, abuseLength time.Duration
	// commandInterval is the average time between an honest bot's commands.
	commandInterval time.Duration
	bots            []*honestBot
	// played counts the actions of the honest bots.
	played tally
}

func TestSoak(t *testing.T) {
	worlds := mixWorlds(t)
	check(t, os.CopyFS(worlds, os.DirFS("../examples/cottage")))
	k := &soak{length: 3 * time.Second, abuseLength: 400 * time.Millisecond, commandInterval: 60 * time.Millisecond}
	heroes := 24
	pace := "10ms"
	if *soakFor > 0 {
		k = &soak{length: *soakFor, abuseLength: 40 * time.Second, commandInterval: 600 * time.Millisecond}
		heroes = 500
		pace = "100ms"
		// Garbage collection in the test process would otherwise be counted as the server's latency.
		defer debug.SetGCPercent(debug.SetGCPercent(400))
	}
	k.server = startServer(t, "--seed", "1", "--pace", pace, "--max-per-ip", "1000", "--worlds", worlds, withMetrics)
	goroutines, heap := k.resourceUsage()

	for i := range heroes {
		k.bots = append(k.bots, k.newHonestBot(i, heroes))
	}
	calm := k.play(k.length/5, nil)
	var successes [len(abuses)]atomic.Int64
	k.played.resetPlayed()
	storm := k.play(k.length, func(ctx context.Context, all *sync.WaitGroup) {
		all.Go(func() { k.reseedAndReload(ctx, worlds) })
		for kind, abuse := range abuses {
			for via := range abuse.transports {
				all.Go(func() {
					// On a slow machine, the first success of each abuse may take longer than the storm.
					first, cancel := context.WithTimeout(context.WithoutCancel(ctx), k.length+patience)
					defer cancel()
					for n, until := 0, first; until.Err() == nil; n++ {
						if k.runAbuse(until, kind, via, n) {
							successes[kind].Add(1)
							until = ctx
						}
					}
				})
			}
		}
	})
	for kind, abuse := range abuses {
		t.Logf("%s: %d times", abuse.name, successes[kind].Load())
		if successes[kind].Load() == 0 {
			t.Errorf("no client managed to %s", abuse.name)
		}
	}

	t.Log(&k.played)

	lines := 0
	for _, b := range k.bots {
		eventually(t, b.name+" has every line", func() bool { return t.Failed() || b.received.Load() == k.bots[b.senderIndex].sent })
		lines += int(b.sent)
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
			t.Log(k.fetchMonitoring("/debug/pprof/goroutine?debug=1"))
		}
	}()
	eventually(t, "goroutines and heap are back where they began", func() bool {
		goroutinesNow, heapNow = k.resourceUsage()
		// Go never frees a goroutine's record or shrinks a map, and absent heroes' places are held.
		returned = goroutinesNow <= goroutines && heapNow <= heap+(3<<20)
		return returned
	})
}

func (k *soak) resourceUsage() (goroutines, heap float64) {
	const collect = "/debug/pprof/heap?gc=1&debug=1"
	// It takes two garbage collections to empty a sync.Pool.
	k.fetchMonitoring(collect)
	_, inUse, _ := strings.Cut(k.fetchMonitoring(collect), "# HeapAlloc = ")
	_, err := fmt.Sscan(inUse, &heap)
	check(k.t, err)
	return k.metric("go_goroutines"), heap
}

// play runs the honest bots for a time, and returns their 99th percentile latency. If startStorm is not nil, play also
// continues until every game has been played, however slow the machine is.
func (k *soak) play(length time.Duration, startStorm func(context.Context, *sync.WaitGroup)) time.Duration {
	ctx, cancel := context.WithCancel(k.t.Context())
	defer cancel()
	var all sync.WaitGroup
	waits := make([][]time.Duration, len(k.bots))
	for i, b := range k.bots {
		all.Go(func() { waits[i] = b.play(ctx, k.commandInterval) })
	}
	func() {
		defer all.Wait()
		defer cancel()
		if startStorm != nil {
			startStorm(ctx, &all)
		}
		sleep(ctx, length)
		if startStorm != nil {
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
func (k *soak) reseedAndReload(ctx context.Context, worlds string) {
	path := filepath.Join(worlds, "CottageRooms.txt")
	rooms, err := os.ReadFile(path)
	for n := 0; err == nil && sleep(ctx, k.abuseLength/4); n++ {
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
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// An honestBot plays one game, and tells the next bot a number after every command. Each number must be echoed to the
// sender and reach the next bot, exactly once and in order.
type honestBot struct {
	t               *testing.T
	conn            *soakConn
	dice            *rand.Rand
	name, recipient string
	senderIndex     int
	game            gamePlan
	// pending has the commands that remain of the current run.
	pending []string
	played  *tally

	sent            int64
	received        atomic.Int64
	echoes          chan int64
	atCamp, leaving atomic.Bool
}

func (k *soak) newHonestBot(i, heroes int) *honestBot {
	conn, err := k.connect(i%3, connectOptions{})
	check(k.t, err)
	k.t.Cleanup(conn.close)
	b := &honestBot{
		t: k.t, conn: conn, dice: rand.New(rand.NewPCG(1, uint64(i))), echoes: make(chan int64, 1),
		name: fmt.Sprint("Honest", i), recipient: fmt.Sprint("Honest", (i+1)%heroes), senderIndex: (i + heroes - 1) % heroes,
		game: gamePlans[i%len(gamePlans)], played: &k.played,
	}
	defer time.AfterFunc(patience, conn.close).Stop()
	if !conn.send(b.name) || !conn.await("Which way") || !conn.enter(b.game) {
		k.t.Fatalf("%s could not log in", b.name)
	}
	k.t.Cleanup(func() { b.leaving.Store(true) })
	go b.listen()
	return b
}

func (b *honestBot) listen() {
	defer close(b.echoes)
	for b.conn.lines.Scan() {
		line := b.conn.lines.Text()
		_, number, numbered := strings.Cut(line, ": #")
		var n int64
		if numbered {
			// A failed scan leaves 0, which is never the expected number.
			_, _ = fmt.Sscan(number, &n)
		}
		switch {
		case numbered && (strings.Contains(line, "You tell ") || strings.Contains(line, "Le cuentas a ")):
			b.echoes <- n
		case numbered:
			if due := b.received.Add(1); n != due && !b.leaving.Load() {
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
	for sleep(ctx, turn/2+time.Duration(b.dice.Int64N(int64(turn)))) || len(waits) == 0 {
		command := b.choose()
		b.sent++
		began := time.Now()
		b.conn.send(command, fmt.Sprintf("tell %s #%d", b.recipient, b.sent))
		var echo int64
		select {
		case echo = <-b.echoes:
		case <-time.After(patience):
		}
		switch {
		case echo != b.sent:
			b.t.Errorf("%s sent %s and line %d, and got back %d", b.name, command, b.sent, echo)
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
		b.pending = nil
		return "again"
	case roll < 6:
		return "look"
	case roll == 6:
		return "map"
	case roll == 7:
		return "say hello"
	case len(b.pending) == 0:
		b.pending = b.game.commands(b.dice)
	}
	command = b.pending[0]
	b.pending = b.pending[1:]
	return command
}

func (b *honestBot) leave() {
	defer b.conn.close()
	stuck := time.AfterFunc(patience, b.conn.close)
	// A guest in a browser must confirm if quitting would lose levels.
	b.conn.send("quit", "yes")
	for n := range b.echoes {
		b.t.Errorf("%s got line %d back twice", b.name, n)
	}
	if !stuck.Stop() {
		b.t.Errorf("%s could not quit", b.name)
	}
}

// A soakConn is a connection that does not record its output. It never fails the test, so any goroutine may use it.
type soakConn struct {
	in    io.Writer
	out   io.Reader
	lines *bufio.Scanner
	close func()
	// resize is nil unless the connection uses SSH.
	resize func(cols, rows int) error
	// token is the latest login token that a WebSocket has received.
	token string
}

func (l *soakConn) send(lines ...string) bool {
	_, err := io.WriteString(l.in, strings.Join(lines, "\n")+"\n")
	return err == nil
}

// enter starts a game for a hero who has just logged in.
func (l *soakConn) enter(p gamePlan) bool {
	for isSent := l.send("play "+p.starts[0], "say here"); isSent && l.lines.Scan(); {
		if isOwnSpeech(l.lines.Text(), "here") {
			return true
		}
	}
	return false
}

// await reads until a line has these words, or the connection ends.
func (l *soakConn) await(words string) bool {
	for l.lines.Scan() {
		if strings.Contains(l.lines.Text(), words) {
			return true
		}
	}
	return false
}
