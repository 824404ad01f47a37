//go:build unix

package e2e

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	nats "github.com/nats-io/nats-server/v2/server"

	"catacomb/internal/store/pgtest"
)

// A cluster is a real NATS server and a real PostgreSQL database, which the nodes of one test share.
type cluster struct {
	t        *testing.T
	postgres *pgtest.Server
	database string
	options  nats.Options
	nats     *nats.Server
	// flags are given to every node.
	flags []string
}

const natsPassword = "nats-secret-word"

// sharedPostgres is started by the first test that needs it, because a new database costs far less than a new server.
var (
	sharedPostgres      *pgtest.Server
	startSharedPostgres = sync.OnceValue(func() (err error) {
		sharedPostgres, err = pgtest.Start()
		return err
	})
)

func closeSharedPostgres() {
	if sharedPostgres != nil {
		sharedPostgres.Close()
	}
}

// checkPostgres skips the test if PostgreSQL is missing, or fails it when CI is set.
func checkPostgres(t *testing.T, err error) {
	t.Helper()
	if errors.Is(err, pgtest.ErrMissing) && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	check(t, err)
}

// newCluster makes a cluster whose database is in the shared PostgreSQL, which the test must not stop.
func newCluster(t *testing.T, tweaks ...func(*nats.Options)) *cluster {
	t.Helper()
	checkPostgres(t, startSharedPostgres())
	return newClusterOn(t, sharedPostgres, tweaks...)
}

// newClusterWithOwnPostgres is for a test that stops PostgreSQL.
func newClusterWithOwnPostgres(t *testing.T) *cluster {
	t.Helper()
	postgres, err := pgtest.Start()
	checkPostgres(t, err)
	t.Cleanup(postgres.Close)
	return newClusterOn(t, postgres)
}

func newClusterOn(t *testing.T, postgres *pgtest.Server, tweaks ...func(*nats.Options)) *cluster {
	t.Helper()
	port, err := pgtest.SparePort()
	check(t, err)
	c := &cluster{t: t, postgres: postgres, options: nats.Options{
		Host: loopback, Port: port, JetStream: true, StoreDir: t.TempDir(), NoSigs: true, Username: "mud", Password: natsPassword,
	}}
	for _, tweak := range tweaks {
		tweak(&c.options)
	}
	c.database, err = postgres.NewDatabase()
	check(t, err)
	c.startNATS()
	t.Cleanup(c.stopNATS)
	return c
}

func (c *cluster) startNATS() {
	c.t.Helper()
	var err error
	c.nats, err = nats.NewServer(c.options.Clone())
	check(c.t, err)
	c.nats.Start()
	if !c.nats.ReadyForConnections(patience) {
		c.t.Fatal("NATS did not start")
	}
}

func (c *cluster) stopNATS() {
	c.nats.Shutdown()
	c.nats.WaitForShutdown()
}

func (c *cluster) natsURL() string {
	return "nats://mud:" + natsPassword + "@" + loopback + ":" + strconv.Itoa(c.options.Port)
}

func (c *cluster) nodeFlags(flags ...string) []string {
	return slices.Concat([]string{"--nats", c.natsURL(), "--database", c.database}, c.flags, flags)
}

func (c *cluster) node(role string, flags ...string) *server {
	c.t.Helper()
	s := startFirstServer(c.t, c.nodeFlags(append(flags, "--role", role)...)...)
	c.t.Cleanup(func() { lacks(c.t, s.log.String()+s.welcome.String(), natsPassword, pgtest.Password) })
	return s
}

// runRefusedNode runs a node that is expected to fail at startup.
func (c *cluster) runRefusedNode(flags ...string) result {
	c.t.Helper()
	r := run(c.t, mud(c.t, serveArgs(filepath.Join(c.t.TempDir(), "data"), c.nodeFlags(flags...)...)...), "")
	lacks(c.t, r.stderr, natsPassword, pgtest.Password)
	return r
}

type worldNode struct{ ID, Players, Zones int }

// awaitWorlds waits until a gateway sees exactly n world nodes, and returns them.
func (s *server) awaitWorlds(n int) []worldNode {
	s.t.Helper()
	var status struct {
		Nodes []worldNode `json:"world_nodes"`
	}
	eventually(s.t, "the gateway sees "+strconv.Itoa(n)+" world nodes", func() bool {
		r := s.admin("status", "--json")
		if r.status != 0 && strings.Contains(r.stderr, "paused") {
			return false
		}
		r.decode(&status)
		return len(status.Nodes) == n
	})
	return status.Nodes
}

// awaitSaved waits until every move so far is in the database, since a crash may lose the moves that are not. The server
// must have been started with the withMetrics flag.
func (s *server) awaitSaved() {
	s.t.Helper()
	played := time.Now()
	eventually(s.t, "the play so far is saved", func() bool {
		age := time.Since(played)
		return s.metric("mud_journal_lag_seconds") < age.Truncate(time.Millisecond).Seconds()
	})
}
