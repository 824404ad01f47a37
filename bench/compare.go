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
	mudScreen   = "mud, SSH with the full screen"
	floorSSH    = "floor, SSH"
)

var serverNames = []string{tinyMUX, mudTelnet, floorTelnet, mudScreen, floorSSH}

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
	via := map[string]transport{mudTelnet: telnet, mudScreen: screenSSH}[name]
	return b.startHalls(name, capacity, flags...), via
}

var scripts = []struct {
	name string
	next script
}{
	{"look", lookScript},
	{"say", sayScript},
	{"move", (*target).move},
}

// closedLoop measures how many commands a second each server can answer.
func (b *bench) closedLoop() {
	players := b.players(100)
	span := b.span(2 * time.Second)
	results := make(map[string]map[string]sample)
	for _, s := range scripts {
		// Each run starts a new server. Otherwise mud would soon fill its replays, and stop paying for recording them.
		results[s.name] = b.interleave("closed "+s.name, unstarted(b.selectServers(serverNames...)), span, func(which *target) sample {
			t, via := b.start(which.name, players, 2*playersPerRoom, unlimited...)
			defer t.close()
			t.addBots(players, via).spread()
			go b.saveProfile(t, "closed "+s.name, "profile?seconds=1")
			return t.runClosedLoop(s.next, span)
		})
	}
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
	looks := results["look"]
	goals := []goal{atLeast("look: commands a second against TinyMUX", looks[mudTelnet][rate], looks[tinyMUX][rate], 1.25)}
	for _, s := range scripts {
		r := results[s.name]
		goals = append(goals, atMost(s.name+": CPU against the floor, telnet", r[mudTelnet][cpu], r[floorTelnet][cpu], 1.35))
	}
	report(goals)
}

// memory measures how much a server's resident set grows for each idle player.
func (b *bench) memory() {
	runs := make(map[string][]float64)
	// Memory varies far less than time does.
	for i := range (b.Runs + 1) / 2 {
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
