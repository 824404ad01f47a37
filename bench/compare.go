//go:build linux

package main

import (
	"fmt"
	"regexp"
	"slices"
	"time"
)

// These are the names of the servers that are compared.
const (
	tinyMUX     = "TinyMUX"
	mudTelnet   = "mud, telnet"
	floorTelnet = "floor, TCP"
	mudSSH      = "mud, SSH"
	mudScreen   = "mud, SSH with the full screen"
	floorSSH    = "floor, SSH"
)

var serverNames = []string{tinyMUX, mudTelnet, floorTelnet, mudSSH, mudScreen, floorSSH}

// selectServers returns the names that match --servers.
func (b *bench) selectServers(names ...string) []string {
	pattern := must(regexp.Compile(b.Servers))
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !pattern.MatchString(name) })
}

// unlimited turns off mud's rate limit, for the loads in which a player types faster than a server would allow.
var unlimited = []string{"--rate", "0"}

// start runs the named server with no bots, and returns the transport by which bots reach it.
func (b *bench) start(name string, players, capacity int, flags ...string) (*target, transport) {
	switch name {
	case tinyMUX:
		return b.startTinyMUX(players, capacity), telnet
	case floorTelnet:
		return b.startFloor(name, capacity), telnet
	case floorSSH:
		return b.startFloor(name, capacity), plainSSH
	}
	via := map[string]transport{mudTelnet: telnet, mudSSH: plainSSH, mudScreen: screenSSH}[name]
	return b.startHalls(name, capacity, flags...), via
}

func (b *bench) startAll(players, capacity int, flags ...string) (targets []*target) {
	for _, name := range b.selectServers(serverNames...) {
		b.progress("starting %s with %d players", name, players)
		t, via := b.start(name, players, capacity, flags...)
		targets = append(targets, t.addBots(players, via))
	}
	return targets
}

var scripts = []struct {
	name string
	next script
	// lead is how many times TinyMUX's rate we aim for in a closed loop.
	lead float64
}{
	{"look", lookScript, 1.5},
	{"say", sayScript, 1.2},
	{"move", (*target).move, 1.5},
}

// A comparison holds samples by the name of the script, and then by the name of the server.
type comparison map[string]map[string]sample

// compare runs each script on every server.
func (b *bench) compare(load string, targets []*target, span time.Duration, run func(*target, script) sample) comparison {
	results := make(comparison)
	for _, s := range scripts {
		results[s.name] = b.interleave(load+" "+s.name, targets, span, func(t *target) sample { return run(t, s.next) })
	}
	return results
}

func againstFloor(name string, r map[string]sample) []goal {
	return []goal{
		atMost(name+": CPU against the floor, telnet", r[mudTelnet][cpu], r[floorTelnet][cpu], 1.3),
		atMost(name+": CPU against the floor, SSH", r[mudSSH][cpu], r[floorSSH][cpu], 1.3),
	}
}

func fullScreenGoal(moves map[string]sample) goal {
	return atMost("move: CPU of the full screen against plain SSH", moves[mudScreen][cpu], moves[mudSSH][cpu], 2)
}

// closedLoop measures how many commands a second each server can answer.
func (b *bench) closedLoop() {
	players := b.players(100)
	span := b.span(2 * time.Second)
	// Each run starts a new server. Otherwise mud would soon fill its replays, and stop paying for recording them.
	results := b.compare("closed", unstarted(b.selectServers(serverNames...)), span, func(which *target, next script) sample {
		t, via := b.start(which.name, players, 2*playersPerRoom, unlimited...)
		defer t.close()
		t.addBots(players, via).spread()
		go b.saveProfile(t, "closed "+next(t, new(bot)).line[:3], "profile?seconds=1")
		return t.runClosedLoop(next, span)
	})
	title := fmt.Sprintf("### %d players, closed loop\n\nCommands a second (µs of CPU, and bytes received by all, for each).", players)
	heading(title, "Server", "look", "say", "move")
	for _, name := range serverNames {
		cells := []string{name}
		for _, s := range scripts {
			r := results[s.name][name]
			cells = append(cells, fmt.Sprintf("%.0f (%.1f µs, %.0f B)", r[rate], r[cpu], r[bytesHeard]))
		}
		row(cells...)
	}
	var goals []goal
	for _, s := range scripts {
		r := results[s.name]
		goals = append(goals, goal{
			measure: s.name + ": commands a second against TinyMUX",
			value:   r[mudTelnet][rate] / r[tinyMUX][rate],
			bound:   s.lead,
			unit:    "x",
			atLeast: true,
		})
		goals = append(goals, againstFloor(s.name, r)...)
	}
	report(append(goals, fullScreenGoal(results["move"])))
}

// pacedRate is in commands a second.
const pacedRate = 1000

// paced measures the CPU time and latency of each server under a steady load.
func (b *bench) paced() {
	players := b.players(1000)
	span := b.span(3 * time.Second)
	targets := b.startAll(players, 2*playersPerRoom)
	defer closeAll(targets)
	for _, t := range targets {
		t.spread()
	}
	results := b.compare("paced", targets, span, func(t *target, next script) sample { return t.runAtRate(next, pacedRate, span) })
	title := fmt.Sprintf("### %d players, %d commands a second\n\nµs of CPU for each (median latency in µs).", players, pacedRate)
	heading(title, "Server", "look", "say", "move")
	for _, name := range serverNames {
		cells := []string{name}
		for _, s := range scripts {
			cells = append(cells, fmt.Sprintf("%.0f (%.0f)", results[s.name][name][cpu], results[s.name][name][p50]))
		}
		row(cells...)
	}
	var goals []goal
	for _, name := range []string{"look", "move"} {
		r := results[name]
		goals = append(goals,
			atMost(name+": CPU against TinyMUX, telnet", r[mudTelnet][cpu], r[tinyMUX][cpu], 0.25),
			atMost(name+": CPU against TinyMUX, SSH", r[mudSSH][cpu], r[tinyMUX][cpu], 0.35),
			atMost(name+": median latency against TinyMUX", r[mudTelnet][p50], r[tinyMUX][p50], 0.35))
		goals = append(goals, againstFloor(name, r)...)
	}
	report(append(goals, fullScreenGoal(results["move"])))
}

// say measures how long one player's words take to reach a full room.
func (b *bench) say() {
	listeners := b.players(100)
	times := int(b.span(2*time.Second) / (10 * time.Millisecond))
	targets := b.startAll(listeners+1, listeners+1, unlimited...)
	defer closeAll(targets)
	r := b.interleave("say to all", targets, time.Second, func(t *target) sample { return t.broadcast(times) })
	heading(fmt.Sprintf("### `say` to %d listeners", listeners), "Server", "Median µs to the last")
	for _, name := range serverNames {
		row(name, noDecimals(r[name][p50]))
	}
	report([]goal{
		atMost("against the floor, telnet", r[mudTelnet][p50], r[floorTelnet][p50], 1.3),
		atMost("against the floor, SSH", r[mudSSH][p50], r[floorSSH][p50], 1.3),
		atMost("against TinyMUX", r[mudTelnet][p50], r[tinyMUX][p50], 1),
	})
}

// memory measures how much a server's resident set grows for each idle player.
func (b *bench) memory() {
	runs := make(map[string][]float64)
	for i := range b.Runs {
		for _, name := range b.selectServers(serverNames...) {
			few := b.players(100)
			many := b.players(4000)
			if name == tinyMUX {
				// TinyMUX cannot take more than a thousand players in all.
				many = b.players(900)
			}
			t, via := b.start(name, few+many, 2*playersPerRoom)
			resident := func(more int) float64 {
				t.addBots(more, via)
				// After only two seconds, mud may still be returning memory to the system.
				time.Sleep(b.span(5 * time.Second))
				return t.processes[0].kibibytes("VmRSS")
			}
			before := resident(few)
			runs[name] = append(runs[name], (resident(many)-before)/float64(many))
			b.progress("memory, run %d, %s: %.1f KiB", i+1, name, runs[name][i])
			b.saveProfile(t, "memory", "heap?gc=1")
			t.close()
		}
	}
	heading("### Memory", "Server", "Resident KiB for each idle player")
	for _, name := range serverNames {
		row(name, oneDecimal(median(runs[name])))
	}
	report([]goal{
		{measure: "telnet", value: median(runs[mudTelnet]), bound: 18, unit: " KiB"},
		{measure: "SSH with the full screen", value: median(runs[mudScreen]), bound: 100, unit: " KiB"},
	})
}
