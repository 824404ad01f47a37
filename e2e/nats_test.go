//go:build unix

package e2e

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	nats "github.com/nats-io/nats-server/v2/server"
	natsclient "github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"catacomb/internal/store/pgtest"
)

// daemonCommand prepares a program that Debian installs in /usr/sbin, which is not on an ordinary user's PATH.
func daemonCommand(t *testing.T, program string, args ...string) *exec.Cmd {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		program = "/usr/sbin/" + program
	}
	return externalCommand(t, program, args...)
}

func spareAddress(t *testing.T) string {
	port, err := pgtest.SparePort()
	check(t, err)
	return fmt.Sprint(loopback, ":", port)
}

// startReplicas runs three copies of the system's nats-server as a cluster, and returns them by server name.
func startReplicas(t *testing.T) (replicas map[string]*process, urls string) {
	replicas = make(map[string]*process)
	routes := []string{spareAddress(t), spareAddress(t), spareAddress(t)}
	for _, route := range routes {
		address := spareAddress(t)
		const template = "server_name: %q\nlisten: %q\njetstream { store_dir: %q }\n" +
			"cluster { name: test, listen: %q, routes: [\"nats://%s\"] }\n"
		config := writeConfig(t, fmt.Sprintf(template,
			"n"+address[len(loopback)+1:], address, t.TempDir(), route, strings.Join(routes, `", "nats://`)))
		replicas["n"+address[len(loopback)+1:]] = launch(t, daemonCommand(t, "nats-server", "-c", config))
		urls += ",nats://" + address
	}
	return replicas, urls[1:]
}

func TestPlayGoesOnWithOneOfThreeNATSReplicasDead(t *testing.T) {
	t.Parallel()
	replicas, urls := startReplicas(t)
	conn, err := natsclient.Connect(urls,
		natsclient.RetryOnFailedConnect(true), natsclient.ReconnectWait(50*time.Millisecond), natsclient.MaxReconnects(-1))
	check(t, err)
	defer conn.Close()
	js, err := jetstream.New(conn)
	check(t, err)
	for _, bucket := range []string{"catacomb-members", "catacomb-heroes"} {
		eventually(t, "NATS has made "+bucket, func() bool {
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			_, err := js.CreateKeyValue(ctx, jetstream.KeyValueConfig{Bucket: bucket, Replicas: 3})
			return err == nil
		})
	}
	var consumers, renewals atomic.Int64
	for subject, count := range map[string]*atomic.Int64{"$JS.API.CONSUMER.CREATE.>": &consumers, "$KV.catacomb-members.*": &renewals} {
		_, err := conn.Subscribe(subject, func(*natsclient.Msg) { count.Add(1) })
		check(t, err)
	}
	c := newCluster(t)
	c.flags = []string{"--nats", urls}
	world, gateway := c.node("world"), c.node("gateway")
	gateway.awaitWorlds(1)
	ann := gateway.tcp().login("Ann")

	members, err := js.Stream(t.Context(), "KV_catacomb-members")
	check(t, err)
	replicas[members.CachedInfo().Cluster.Replicas[0].Name].signal(os.Kill)
	killed, before := time.Now(), renewals.Load()
	eventually(t, "the leases have been renewed many times", func() bool { return renewals.Load() > before+18 })
	time.Sleep(time.Until(killed.Add(*outage)))
	gateway.tcp().login("Bob").send("say here")
	ann.expect("Bob says: here")
	t.Logf("%d pauses in %s", strings.Count(world.log.String(), "paused=true"), time.Since(killed).Round(time.Second))
	if consumers.Load() != 0 {
		t.Errorf("the nodes made %d consumers, which NATS may place on the dead server", consumers.Load())
	}
	lacks(t, world.log.String(), "has lost its zones")
}

var outage = flag.Duration("outage", 0, "how long at least to play on with a NATS replica dead")

// withAccount returns an option that puts the NATS user in an account with these settings.
func withAccount(t *testing.T, jetStream, permissions string) func(*nats.Options) {
	return func(o *nats.Options) {
		o.Username = ""
		o.Password = ""
		path := filepath.Join(t.TempDir(), "nats.conf")
		const template = "accounts { A { jetstream: %s, users: [{user: mud, password: %q, permissions: {%s}}] } }"
		check(t, os.WriteFile(path, fmt.Appendf(nil, template, jetStream, natsPassword, permissions), 0o600))
		check(t, o.ProcessConfigFile(path))
	}
}

func TestANATSThatWillNotDoIsRefusedWithItsOwnCause(t *testing.T) {
	t.Parallel()
	first := newCluster(t)
	// with returns a cluster that shares the first one's database, but has its own NATS server.
	with := func(t *testing.T, tweak func(*nats.Options)) *cluster {
		c := cluster{postgres: first.postgres, database: first.database, options: *first.options.Clone()}
		port, err := pgtest.SparePort()
		check(t, err)
		c.t, c.options.Port, c.options.StoreDir = t, port, t.TempDir()
		tweak(&c.options)
		c.startNATS()
		t.Cleanup(c.stopNATS)
		return &c
	}
	for cause, tweak := range map[string]func(*nats.Options){
		"start nats-server with -js":        func(o *nats.Options) { o.JetStream = false },
		"max_payload is 4096":               func(o *nats.Options) { o.MaxPayload = 4096 },
		"enable JetStream for this account": withAccount(t, "disabled", ""),
		"with max_bytes of 32 MiB":          withAccount(t, "{max_bytes_required: true, max_file: 2MB}", ""),
		"Permissions Violation":             withAccount(t, "enabled", `publish: {deny: "$KV.>"}`),
	} {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			r := with(t, tweak).runRefusedNode()
			// Log lines may come before the error.
			_, refusal, _ := strings.Cut(r.stderr, "mud: ")
			contains(t, refusal, cause)
			if !strings.Contains(cause, "-js") {
				lacks(t, r.stderr, "with -js")
			}
		})
	}
	t.Run("max_bytes is given where it is required", func(t *testing.T) {
		with(t, withAccount(t, "{max_bytes_required: true}", "")).node("all").tcp().login("Ann").quit()
	})
}
