//go:build unix

package e2e

import (
	"flag"
	"fmt"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"

	"catacomb/internal/store/pgtest"
)

var zoneCount = flag.Int("zones", 20, "how many zones the test of a distant PostgreSQL hands over")

// With -zones and -v, this also times a large handover.
func TestZonesAreHandedOverWithPostgresFarAway(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	proxy, err := pgtest.NewProxy(c.database, 3*time.Millisecond)
	check(t, err)
	t.Cleanup(proxy.Close)
	c.database = proxy.URL
	c.flags = []string{"--max-per-ip", "0", "--pace", "0", withMetrics}
	old, gateway := c.node("world"), c.node("gateway")
	gateway.awaitWorlds(1)

	heroes := make([]*client, *zoneCount)
	// ask has some heroes type a line at once, and waits for all their answers.
	ask := func(some []*client, line, answer string) {
		for _, hero := range some {
			hero.send(line)
		}
		for _, hero := range some {
			hero.expect(answer)
		}
	}
	for n, group := range slices.Collect(slices.Chunk(heroes, 100)) {
		for i := range group {
			group[i] = gateway.tcp()
			group[i].send(fmt.Sprintf("Hero%dx%d", n, i))
		}
		ask(group, "play arena survival newbie", "Ready for round 1")
	}
	successor := c.node("world")
	gateway.awaitWorlds(2)
	zones := old.metric("mud_zones")
	if int(zones) < len(heroes) || successor.metric("mud_zones") != 0 || gateway.metric("mud_zones") != 0 {
		t.Fatalf("the nodes report %v, %v and %v zones", zones, successor.metric("mud_zones"), gateway.metric("mud_zones"))
	}
	gateway.awaitSaved()

	worstLag := gateway.watchLag()
	began := time.Now()
	for group := range slices.Chunk(heroes, 100) {
		ask(group, "next", "Ready for round 2")
		// This limits the load to a thousand rounds a second.
		time.Sleep(time.Until(began.Add(100 * time.Millisecond)))
		began = time.Now()
	}
	gateway.awaitSaved()
	t.Logf("%v zones: the worst lag in play was %.2f s", zones, worstLag())

	worstLag = gateway.watchLag()
	began = time.Now()
	if status := old.signal(syscall.SIGTERM); status != 0 {
		t.Errorf("the world node exited with status %d", status)
	}
	t.Logf("the node had saved and gone %s after SIGTERM", time.Since(began).Round(time.Millisecond))
	ask(heroes, "say back", "You say: back")
	t.Logf("every hero had been answered after %s; the worst lag was %.2f s", time.Since(began).Round(time.Millisecond), worstLag())
	for group := range slices.Chunk(heroes, 100) {
		ask(group, "next", "Ready for round 3")
	}
	successor.awaitMetric("mud_zones", zones)
}

// watchLag starts to sample the journal's lag. The returned function stops the sampling and returns the worst lag.
func (s *server) watchLag() func() float64 {
	worst, stop, stopped := 0.0, make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for {
			select {
			case <-time.After(50 * time.Millisecond):
				worst = max(worst, s.metric("mud_journal_lag_seconds"))
			case <-stop:
				return
			}
		}
	}()
	finish := sync.OnceValue(func() float64 {
		close(stop)
		<-stopped
		return worst
	})
	s.t.Cleanup(func() { finish() })
	return finish
}
