//go:build linux

package main

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	nats "github.com/nats-io/nats-server/v2/server"

	"catacomb/internal/store/pgtest"
)

// serve runs the floor or NATS. The benchmark starts its own binary again with --serve to give each a process.
func serve(what string, args []string) {
	if what == "floor" {
		serveFloor(args[0], args[1], args[2])
	}
	host, port, _ := net.SplitHostPort(args[0])
	server := must(nats.NewServer(&nats.Options{Host: host, Port: must(strconv.Atoi(port)), JetStream: true, StoreDir: args[1]}))
	server.Start()
	server.WaitForShutdown()
}

// startCluster runs NATS, two gateways and some world nodes. The world nodes come first in the target's processes.
func (b *bench) startCluster(name string, postgres *pgtest.Server, worlds int) *target {
	address := freeAddress()
	database := must(postgres.NewDatabase())
	broker := b.launch(exec.Command(must(os.Executable()), "--serve", strings.Join([]string{"nats", address, b.newDataDir()}, ",")))
	broker.await("tcp", address)
	t := &target{dialect: mudDialect, name: name, settleTime: b.span(mudSettleTime)}
	node := func(role string, flags ...string) {
		clusterFlags := []string{"--nats", address, "--database", database, "--role", role}
		p := b.launchMud(b.newDataDir(), slices.Concat(b.halls(2*playersPerRoom), flags, clusterFlags)...)
		awaitNode(p)
		t.processes = append(t.processes, p)
	}
	for range worlds {
		node("world")
	}
	gateways := []string{freeAddress(), freeAddress()}
	for _, gateway := range gateways {
		node("gateway", "--telnet", gateway, "--ssh", "off")
	}
	t.processes = append(t.processes, broker)
	t.addresses = addressesByTransport(gateways, nil)
	return t.prepareCommands()
}

// awaitNode returns once a node's log says that it has started.
func awaitNode(p *process) {
	deadline := time.Now().Add(replyTimeout)
	for !strings.Contains(string(must(os.ReadFile(p.log))), "Data: ") {
		if time.Now().After(deadline) {
			check(fmt.Errorf("a node did not start:\n%s", must(os.ReadFile(p.log))))
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// cluster compares one process with clusters of one and two world nodes.
func (b *bench) cluster() {
	postgres := must(pgtest.Start())
	atExit(postgres.Close)
	const perSecond = 1000
	const single, one, two = "one process", "one world node", "two world nodes"
	worlds := map[string]int{single: 1, one: 1, two: 2}
	targets := []*target{b.startHalls(single, 2*playersPerRoom), b.startCluster(one, postgres, 1), b.startCluster(two, postgres, 2)}
	defer closeAll(targets)
	players := b.players(1000)
	span := b.span(3 * time.Second)
	for _, t := range targets {
		b.progress("admitting %d players to %s", players, t.name)
		t.addBots(players, telnet).spread()
	}
	busiest := make(map[string][]float64)
	r := b.interleave("cluster", targets, span, func(t *target) sample {
		before := make([]time.Duration, worlds[t.name])
		most := time.Duration(0)
		for i := range before {
			before[i] = t.processes[i].cpu()
		}
		measured := t.runAtRate((*target).move, perSecond, span)
		for i := range before {
			most = max(most, t.processes[i].cpu()-before[i])
		}
		busiest[t.name] = append(busiest[t.name], micros(most)/(perSecond*span.Seconds()))
		return measured
	})
	heading(fmt.Sprintf("### A cluster with two gateways: %d telnet players, %d moves a second", players, perSecond),
		"Servers", "Median µs", "µs of CPU a command, busiest world", "The same, with gateways and NATS")
	for _, t := range targets {
		row(t.name, noDecimals(r[t.name][p50]), noDecimals(median(busiest[t.name])), noDecimals(r[t.name][cpu]))
	}
	report([]goal{
		atMost("median latency against one process", r[two][p50], r[single][p50], 4),
		atMost("CPU of the busier of two world nodes against one", median(busiest[two]), median(busiest[one]), 0.65),
	})
}
