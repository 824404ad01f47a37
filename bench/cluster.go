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

// serve is the benchmark's own binary, run again as one of its servers.
func serve(what string, args []string) {
	if what == "floor" {
		serveFloor(args[0], args[1], args[2])
	}
	host, port, _ := net.SplitHostPort(args[0])
	server := must(nats.NewServer(&nats.Options{Host: host, Port: must(strconv.Atoi(port)), JetStream: true, StoreDir: args[1]}))
	server.Start()
	server.WaitForShutdown()
}

// startCluster runs NATS, two gateways and some world nodes, which are the target's first processes.
func (b *bench) startCluster(name string, postgres *pgtest.Server, worlds int) *target {
	address := freeAddress()
	database := must(postgres.NewDatabase())
	broker := b.launch(exec.Command(must(os.Executable()), "--serve", strings.Join([]string{"nats", address, b.newDataDir()}, ",")))
	broker.await("tcp", address)
	t := &target{dialect: mudDialect, name: name, aftermath: b.span(mudAftermath)}
	node := func(role string, flags ...string) {
		p := b.launchMud(b.newDataDir(), slices.Concat(b.halls(2*roomful), flags, []string{"--nats", address, "--database", database, "--role", role})...)
		for deadline := time.Now().Add(patience); !strings.Contains(string(must(os.ReadFile(p.log))), "Data: "); time.Sleep(10 * time.Millisecond) {
			if time.Now().After(deadline) {
				check(fmt.Errorf("a node did not start:\n%s", must(os.ReadFile(p.log))))
			}
		}
		t.processes = append(t.processes, p)
	}
	for range worlds {
		node("world")
	}
	gateways := []string{freeAddress(), freeAddress()}
	for _, gateway := range gateways {
		node("gateway", "--telnet", gateway, "--ssh", "off")
	}
	t.processes, t.addresses = append(t.processes, broker), listening(gateways, nil)
	return t.ready()
}

func (b *bench) cluster() {
	postgres := must(pgtest.Start())
	atExit(postgres.Close)
	const single, one, two = "one process", "one world node", "two world nodes"
	worlds := map[string]int{single: 1, one: 1, two: 2}
	targets := []*target{b.startHalls(single, 2*roomful), b.startCluster(one, postgres, 1), b.startCluster(two, postgres, 2)}
	defer closeAll(targets)
	players := b.players(1000)
	span := b.span(3 * time.Second)
	for _, t := range targets {
		b.progress("admitting %d players to %s", players, t.name)
		t.admit(players, telnet).spread()
	}
	heading(fmt.Sprintf("### A cluster with two gateways: %d telnet players, %d commands a second", players, pacedRate),
		"Command", "Servers", "Median µs", "µs of CPU a command, busiest world", "The same, with gateways and NATS")
	var goals []goal
	for _, s := range scripts {
		busiest := make(map[string][]float64)
		r := b.interleave("cluster "+s.name, targets, span, func(t *target) sample {
			before := make([]time.Duration, worlds[t.name])
			most := time.Duration(0)
			for i := range before {
				before[i] = t.processes[i].cpu()
			}
			measured := t.atRate(s.next, pacedRate, span)
			for i := range before {
				most = max(most, t.processes[i].cpu()-before[i])
			}
			busiest[t.name] = append(busiest[t.name], micros(most)/(pacedRate*span.Seconds()))
			return measured
		})
		for _, t := range targets {
			row(s.name, t.name, whole(r[t.name][p50]), whole(median(busiest[t.name])), whole(r[t.name][cpu]))
		}
		goals = append(goals,
			atMost(s.name+": median latency against one process", r[two][p50], r[single][p50], 4),
			atMost(s.name+": the whole CPU against one process", r[two][cpu], r[single][cpu], 3),
			atMost(s.name+": CPU of the busier of two world nodes against one", median(busiest[two]), median(busiest[one]), 0.65))
	}
	report(goals)
}
