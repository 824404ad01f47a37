//go:build linux

package main

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Every server gets the same world: pairs of rooms, with playersPerRoom players in each room.
const (
	playersPerRoom = 10
	westRoom       = "West Hall"
	eastRoom       = "East Hall"
	description    = "Torches gutter along a hall of damp stone, and old banners stir overhead."
	speech         = "well met, friends"
)

// A dialect holds the commands and replies that differ from one server to another.
type dialect struct {
	replyEnd string
	// place puts the nth bot in the west room of its pair.
	place func(b *bot, n int)
	login func(name string) command
}

// A target is a running server, with its bots.
type target struct {
	dialect
	name string
	// processes are those whose CPU time is counted.
	processes []*process
	addresses map[transport][]string
	// metrics is the address of mud's metrics and profiles, or empty.
	metrics string
	// settleTime is how long the server may go on working for commands that it has already answered.
	settleTime time.Duration
	bots       []*bot

	look, east, west, say command
}

func (t *target) prepareCommands() *target {
	t.look = expecting("look", description[:40], t.replyEnd)
	t.east = expecting("east", eastRoom, t.replyEnd)
	t.west = expecting("west", westRoom, t.replyEnd)
	t.say = expecting("say "+speech, "You say", speech)
	return t
}

func addressesByTransport(tcp, ssh []string) map[transport][]string {
	return map[transport][]string{telnet: tcp, plainSSH: ssh, screenSSH: ssh}
}

// inParallel calls do with each number from 0 to n-1, on a few goroutines.
func inParallel(n int, do func(i int)) {
	const workers = 8
	var wg sync.WaitGroup
	for first := range workers {
		wg.Go(func() {
			for i := first; i < n; i += workers {
				do(i)
			}
		})
	}
	wg.Wait()
}

// addBots connects n more bots and places them in rooms. The bots use the transports in turn.
func (t *target) addBots(n int, via ...transport) *target {
	before := len(t.bots)
	t.bots = append(t.bots, make([]*bot, n)...)
	inParallel(n, func(i int) {
		way := via[i%len(via)]
		b := dial(botName+strconv.Itoa(before+i), t.addresses[way][i%len(t.addresses[way])], way, nil)
		b.do(t.login(b.name))
		t.bots[before+i] = b
	})
	// The bots are placed in order, so a bot's index says which room it is in.
	for i := before; i < len(t.bots); i++ {
		t.place(t.bots[i], i)
	}
	return t
}

// spread sends the second half of each pair's players east.
func (t *target) spread() *target {
	for i, b := range t.bots {
		if i/playersPerRoom%2 == 1 {
			b.do(t.move(b))
		}
	}
	return t
}

func (t *target) move(b *bot) command {
	b.inEast = !b.inEast
	if b.inEast {
		return t.east
	}
	return t.west
}

func (t *target) cpu() (total time.Duration) {
	for _, p := range t.processes {
		total += p.cpu()
	}
	return total
}

func (t *target) close() {
	for _, b := range t.bots {
		b.closed.Store(true)
	}
	for _, p := range t.processes {
		p.kill()
	}
	for _, b := range t.bots {
		// The server has gone, so the connection may be closed already.
		_ = b.conn.Close()
	}
}

func closeAll(targets []*target) {
	for _, t := range targets {
		t.close()
	}
}

func (b *bench) writeWorld() {
	room := func(id int, name, exit string) string {
		return fmt.Sprintf("%d\n%s\n%s\n-----\n%s\n\n", id, name, description, exit)
	}
	check(os.Mkdir(filepath.Join(b.dir, "worlds"), 0o700))
	rooms := room(1, westRoom, "EAST 2") + room(2, eastRoom, "WEST 1")
	check(os.WriteFile(filepath.Join(b.dir, "worlds", "HallsRooms.txt"), []byte(rooms), 0o600))
}

const (
	mudQuestion = "(N, S, E, W)"
	// mudSettleTime covers the journal's last batch, and the garbage collection that mud runs when it goes idle.
	mudSettleTime = 1100 * time.Millisecond
)

var mudDialect = dialect{
	replyEnd: mudQuestion,
	login:    func(name string) command { return expecting(name, "east, west)?") },
	place:    func(b *bot, _ int) { b.do(expecting("play halls", westRoom, mudQuestion)) },
}

// launchMud runs mud with its usual settings, but with no HTTP and no limit on the connections from one address.
func (b *bench) launchMud(data string, flags ...string) *process {
	return b.launch(exec.Command(b.Mud, append([]string{"serve", "--data", data, "--http", "off", "--max-per-ip", "0"}, flags...)...))
}

// halls returns the flags that make mud serve the benchmark's world, with capacity players in each pair of rooms.
func (b *bench) halls(capacity int) []string {
	return []string{"--worlds", filepath.Join(b.dir, "worlds"), "--capacity", strconv.Itoa(capacity)}
}

func (b *bench) startHalls(name string, capacity int, flags ...string) *target {
	return b.startMud(name, b.newDataDir(), append(b.halls(capacity), flags...)...)
}

func (b *bench) newDataDir() string { return must(os.MkdirTemp(b.dir, "data")) }

func (b *bench) startMud(name, data string, flags ...string) *target {
	tcp := freeAddress()
	ssh := freeAddress()
	metrics := ""
	if b.Profile != "" || b.countsBytes {
		metrics = freeAddress()
	}
	p := b.launchMud(data, append(flags, "--telnet", tcp, "--ssh", ssh, "--metrics", cmp.Or(metrics, "off"))...)
	p.await("tcp", tcp)
	t := &target{
		dialect: mudDialect, name: name, processes: []*process{p}, addresses: addressesByTransport([]string{tcp}, []string{ssh}),
		metrics: metrics, settleTime: b.span(mudSettleTime),
	}
	return t.prepareCommands()
}

// countingBytes returns a bench whose servers have their metrics on, so that their allocations can be read.
func (b *bench) countingBytes() *bench {
	counting := *b
	counting.countsBytes = true
	return &counting
}

var allocatedPattern = regexp.MustCompile(`\ngo_memstats_alloc_bytes_total (\S+)`)

// allocatedBytes returns all that the server has allocated since it started, or 0 if it does not say.
func (t *target) allocatedBytes() float64 {
	if t.metrics == "" {
		return 0
	}
	// To compress its answer, the server would allocate as much as it does for a hundred commands.
	client := http.Client{Transport: &http.Transport{DisableCompression: true, DisableKeepAlives: true}}
	response, err := client.Get("http://" + t.metrics + "/metrics")
	check(err)
	defer response.Body.Close()
	return must(strconv.ParseFloat(string(allocatedPattern.FindSubmatch(must(io.ReadAll(response.Body)))[1]), 64))
}

// allocationProfile asks for a collection first, since a profile counts only what was allocated before the last one.
const allocationProfile = "heap?gc=1"

// saveProfile fetches one of mud's profiles, if --profile was given.
func (b *bench) saveProfile(t *target, measure, profile string) {
	if t.metrics == "" || b.Profile == "" {
		return
	}
	response, err := http.Get("http://" + t.metrics + "/debug/pprof/" + profile)
	if err != nil {
		// The server was stopped before the profile was ready.
		return
	}
	defer response.Body.Close()
	name := strings.NewReplacer(" ", "-", ",", "").Replace(measure + " " + t.name + ".pprof")
	check(os.WriteFile(filepath.Join(b.Profile, name), must(io.ReadAll(response.Body)), 0o600))
}

func (b *bench) saveProfileAfter(delay time.Duration, t *target, measure, profile string) {
	time.Sleep(delay)
	b.saveProfile(t, measure, profile)
}
