//go:build linux

package main

import (
	"fmt"
	"regexp"
	"slices"
	"time"
)

// The servers that are compared.
const (
	tinyMUX     = "TinyMUX"
	mudTelnet   = "mud, telnet"
	floorTelnet = "floor, TCP"
	mudSSH      = "mud, SSH"
	mudScreen   = "mud, SSH with the full screen"
	floorSSH    = "floor, SSH"
)

var contestants = []string{tinyMUX, mudTelnet, floorTelnet, mudSSH, mudScreen, floorSSH}

func (b *bench) choose(names ...string) []string {
	pattern := must(regexp.Compile(b.Servers))
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !pattern.MatchString(name) })
}

// unlimited is for the loads in which one player types faster than a server would allow.
var unlimited = []string{"--rate", "0"}

// start runs one of them, with no bots yet, and says how bots reach it.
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
	for _, name := range b.choose(contestants...) {
		b.progress("starting %s with %d players", name, players)
		t, via := b.start(name, players, capacity, flags...)
		targets = append(targets, t.admit(players, via))
	}
	return targets
}

var scripts = []struct {
	name string
	next script
	lead float64 // over TinyMUX that we aim for, in a closed loop
}{{"look", looking, 1.5}, {"say", talking, 1.2}, {"move", (*target).move, 1.5}}

// compare runs each script on every server.
func (b *bench) compare(load string, targets []*target, span time.Duration, run func(*target, script) sample) map[string]map[string]sample {
	results := make(map[string]map[string]sample)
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

func (b *bench) closedLoop() {
	players := b.players(100)
	span := b.span(2 * time.Second)
	// Each run starts afresh, or mud would soon have filled its replays, and stopped paying for them.
	results := b.compare("closed", unstarted(b.choose(contestants...)), span, func(which *target, next script) sample {
		t, via := b.start(which.name, players, 2*roomful, unlimited...)
		defer t.close()
		t.admit(players, via).spread()
		go b.saveProfile(t, "closed "+next(t, new(bot)).line[:3], "profile?seconds=1")
		return t.flatOut(next, span)
	})
	heading(fmt.Sprintf("### %d players, closed loop\n\nCommands a second (µs of CPU, and bytes received by all, for each).", players), "Server", "look", "say", "move")
	for _, name := range contestants {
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
		goals = append(goals, goal{s.name + ": commands a second against TinyMUX", r[mudTelnet][rate] / r[tinyMUX][rate], s.lead, "x", true})
		goals = append(goals, againstFloor(s.name, r)...)
	}
	report(append(goals, atMost("move: CPU of the full screen against plain SSH", results["move"][mudScreen][cpu], results["move"][mudSSH][cpu], 2)))
}

const pacedRate = 1000

func (b *bench) paced() {
	players := b.players(1000)
	span := b.span(3 * time.Second)
	targets := b.startAll(players, 2*roomful)
	defer closeAll(targets)
	for _, t := range targets {
		t.spread()
	}
	results := b.compare("paced", targets, span, func(t *target, next script) sample { return t.atRate(next, pacedRate, span) })
	heading(fmt.Sprintf("### %d players, %d commands a second\n\nµs of CPU for each (median latency in µs).", players, pacedRate), "Server", "look", "say", "move")
	for _, name := range contestants {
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
	report(append(goals, atMost("move: CPU of the full screen against plain SSH", results["move"][mudScreen][cpu], results["move"][mudSSH][cpu], 2)))
}

func (b *bench) say() {
	listeners := b.players(100)
	times := int(b.span(2*time.Second) / (10 * time.Millisecond))
	targets := b.startAll(listeners+1, listeners+1, unlimited...)
	defer closeAll(targets)
	r := b.interleave("say to all", targets, time.Second, func(t *target) sample { return t.broadcast(times) })
	heading(fmt.Sprintf("### `say` to %d listeners", listeners), "Server", "Median µs to the last")
	for _, name := range contestants {
		row(name, whole(r[name][p50]))
	}
	report([]goal{
		atMost("against the floor, telnet", r[mudTelnet][p50], r[floorTelnet][p50], 1.3),
		atMost("against the floor, SSH", r[mudSSH][p50], r[floorSSH][p50], 1.3),
		atMost("against TinyMUX", r[mudTelnet][p50], r[tinyMUX][p50], 1),
	})
}

// memory is the growth of a server's resident set, from a hundred players to many.
func (b *bench) memory() {
	runs := make(map[string][]float64)
	for i := range b.Runs {
		for _, name := range b.choose(contestants...) {
			few := b.players(100)
			many := b.players(4000)
			if name == tinyMUX {
				many = b.players(900) // it cannot take more than a thousand in all
			}
			t, via := b.start(name, few+many, 2*roomful)
			resident := func(more int) float64 {
				t.admit(more, via)
				time.Sleep(b.span(5 * time.Second)) // mud may be handing memory back at two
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
	for _, name := range contestants {
		row(name, tenths(median(runs[name])))
	}
	report([]goal{
		{measure: "telnet", value: median(runs[mudTelnet]), bound: 18, unit: " KiB"},
		{measure: "SSH with the full screen", value: median(runs[mudScreen]), bound: 100, unit: " KiB"},
	})
}
