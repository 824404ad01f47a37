//go:build unix

package e2e

import (
	"os"
	"syscall"
	"testing"
	"time"
)

func TestFloorsChestsAndFlagsMoveIntoPostgres(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	c.flags = marketFlags(t, 1)
	alone := startServer(t, c.flags...)
	tm := tradeOneTurn(t, alone)
	alone.signal(syscall.SIGTERM)
	run(t, mud(t, "migrate", "--data", alone.data, "--database", c.database), "").ok()

	readMarket(t, "pgx", c.database).requireConsistent(t, "after the migration", []*team{tm}, saveGuarantee{anyBefore: time.Now()})
	tm.inspect(c.node("all"), tm.latest().facts)
}

func TestFloorsChestsAndFlagsOutliveTheirNodeInACluster(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	c.flags = marketFlags(t, 1)
	first := c.node("world")
	gateway := c.node("gateway", withMetrics)
	gateway.awaitWorlds(1)
	tm := tradeOneTurn(t, gateway)
	c.node("world")
	gateway.awaitWorlds(2)
	gateway.awaitSaved()
	first.signal(os.Kill)

	readMarket(t, "pgx", c.database).requireConsistent(t, "after the node's death", []*team{tm}, saveGuarantee{anyBefore: time.Now()})
	for _, tr := range tm.traders {
		_, err := tr.ask("another has taken its place", "look")
		check(t, err)
	}
	tm.inspect(gateway, tm.latest().facts)
}
