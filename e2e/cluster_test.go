//go:build unix

package e2e

import (
	"crypto/ed25519"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"math/big"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	nats "github.com/nats-io/nats-server/v2/server"
	natsclient "github.com/nats-io/nats.go"

	"catacomb/internal/store/pgtest"
)

var fingerprintInWelcome = regexp.MustCompile(`SHA256:\S+`)

func TestPlayersOnTwoGatewaysShareOneWorld(t *testing.T) {
	t.Parallel()
	c, worlds := newCluster(t), t.TempDir()
	seed := findSeed(t, monsterTwoEast)
	c.flags = []string{"--seed", seed, "--pace", "700ms", "--worlds", worlds}
	c.node("world")
	second := c.node("world")
	left, right := c.node("gateway"), c.node("gateway")
	left.awaitWorlds(2)
	right.awaitWorlds(2)
	contains(t, right.welcome.String(), fingerprintInWelcome.FindString(left.welcome.String()))

	ann, bob := left.ssh("-i", newKey(t).private).login("Ann"), right.tcp().login("Bob")
	ann.expect("Bob arrives.")
	twin := right.tcp()
	twin.send("bob")
	twin.expect("That name is taken.")
	left.bobJoinsFight(seed, bob, func() { ann.send("east", "east") }, func() { ann.expect(reseedMessage) })
	ann.expect("Bob hits Monster", "has been defeated!")
	bob.expect("Ann hits Monster", "has been defeated!")

	// Ann's private zone is placed on the other world node.
	ann.send("play private 5", "yes", "who", "tell bob psst", "shout hello", "invite Bob")
	ann.expect("2 heroes are online", "Ann  in a private", "Bob  in the shared")
	bob.expect("Ann tells you: psst", "Ann shouts: hello", "Ann invites you")
	for _, node := range left.awaitWorlds(2) {
		if node.Players != 1 || node.Zones != 1 {
			t.Errorf("the load is uneven: %+v", node)
		}
	}
	second.admin("reseed", "--seed", "7").ok()
	bob.expect("The catacomb shifts around you!")
	bob.send("watch Ann")
	ann.expect("Bob is watching")
	ann.send("south")
	bob.expect("Ann | Ann at 1,0")
	bob.send("join Ann")
	bob.expect("Bob at 0,0")
	ann.expect(ann.mark())

	cave := "1\nMouth\nWet.\n-----\nIN 2\n\n2\nGullet\nWetter.\n-----\nOUT 1\n"
	check(t, os.WriteFile(filepath.Join(worlds, "CaveRooms.txt"), []byte(cave), 0o600))
	left.admin("reload").ok()
	eventually(t, "the other gateway has reloaded", func() bool {
		bob.send("play")
		return strings.Contains(bob.sync(), "play cave")
	})
	bob.send("play cave")
	bob.expect("Room 1: Mouth")

	ann.send("password", botPassword, botPassword)
	ann.expect("Password saved")
	again := right.tcp()
	again.send("Ann", botPassword)
	again.expect("already connected", "Ann at 1,0")
	contains(t, ann.expectClosed(), "logged in from somewhere else")

	left.admin("ban", "Bob").ok()
	contains(t, bob.expectClosed(), "banned")

	right.signal(syscall.SIGTERM)
	contains(t, again.expectClosed(), "Connect again to resume")
	back := left.tcp()
	back.send("Ann", botPassword)
	back.expect("Welcome back", "Ann at 1,0")
}

func TestPlayWaitsForPostgres(t *testing.T) {
	t.Parallel()
	c := newClusterWithOwnPostgres(t)
	node := c.node("all", "--pace", "0")
	ann := node.tcp().login("Ann")
	ann.send("play belfry")
	ann.expect("Room 1")
	c.postgres.Stop()
	ann.send("north")
	ann.expect("The world is paused")
	ann.send("south", "say waited")
	check(t, c.postgres.Resume())
	ann.expect("play goes on", "Room 1", "You say: waited")
}

func TestANodeThatWakesPlaysNoMoveTwice(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	world := c.node("world")
	gateway := c.node("gateway", withMetrics)
	ann := gateway.tcp().login("Ann")
	ann.send("play belfry")
	ann.expect("Room 1")
	gateway.awaitSaved()
	thaw := world.freeze()
	ann.send("north", "say done")
	ann.expect("The world is paused")
	// No other node has adopted the zone, so this node can still save it.
	thaw()
	walked := ann.expect("You say: done")
	contains(t, walked, "may have been lost", "Causeway")
	lacks(t, walked, "Gatehouse")
}

func TestPlayersAreToldWhenNobodyCanAdoptTheirZone(t *testing.T) {
	t.Parallel()
	c := newClusterWithOwnPostgres(t)
	world := c.node("world")
	gateway := c.node("gateway")
	ann := gateway.tcp().login("Ann")
	c.node("world")
	gateway.awaitWorlds(2)
	c.postgres.Stop()
	world.signal(os.Kill)
	ann.expect("The world is paused: this server")
	check(t, c.postgres.Resume())
	ann.expect("The world is back", "may have been lost")
}

func TestANodeIsRefusedWithTheCause(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	c.runRefusedNode("--nats", strings.Replace(c.natsURL(), natsPassword, natsPassword+"x", 1)).fails("NATS", "Authorization Violation")
	c.runRefusedNode("--nats", "nats://mud:"+natsPassword+"@[").fails("--nats is not a URL")
	wrongPassword := strings.Replace(c.database, pgtest.Password, pgtest.Password+"x", 1)
	c.runRefusedNode("--database", wrongPassword).fails("PostgreSQL", "authentication failed")

	c.node("world")
	other, err := c.postgres.NewDatabase()
	check(t, err)
	c.runRefusedNode("--database", other).fails("another database")

	conn, err := natsclient.Connect(c.natsURL())
	check(t, err)
	defer conn.Close()
	renewing := time.NewTicker(100 * time.Millisecond)
	defer renewing.Stop()
	renew := func() error {
		_, err := conn.Request("$KV.catacomb-members.1", []byte(`{"id":1,"role":"world","protocol":99,"version":"v9"}`), patience)
		return err
	}
	check(t, renew())
	go func() {
		for <-renewing.C; renew() == nil; <-renewing.C {
			continue
		}
	}()
	c.runRefusedNode().fails("incompatible version", "v9")
}

func TestNATSOverTLS(t *testing.T) {
	t.Parallel()
	public, private, err := ed25519.GenerateKey(nil)
	check(t, err)
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1), NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.ParseIP(loopback)},
		IsCA: true, BasicConstraintsValid: true,
	}
	certificate, err := x509.CreateCertificate(nil, template, template, public, private)
	check(t, err)
	authority := filepath.Join(t.TempDir(), "ca.pem")
	check(t, os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}), 0o600))
	c := newCluster(t, func(o *nats.Options) {
		o.TLSConfig = &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{certificate}, PrivateKey: private}}}
	})
	c.runRefusedNode().fails("NATS", "certificate")
	c.node("all", "--nats-ca", authority).tcp().login("Ann")
}

func TestADataDirectoryMovesIntoPostgres(t *testing.T) {
	t.Parallel()
	c, alone, k := newCluster(t), startFirstServer(t, "--pace", "0"), newKey(t)
	ann := alone.ssh("-i", k.private).login("Ann")
	ann.send("play arena easy", "next", "retire", "play belfry", "north")
	ann.expect("You bank 1 gold", "Causeway")
	migrate := func() result { return run(t, mud(t, "migrate", "--data", alone.data, "--database", c.database), "") }
	migrate().fails("another server is already running")
	alone.signal(syscall.SIGTERM)
	migrate().ok()
	migrate().fails("already been used")

	node := c.node("all")
	contains(t, node.welcome.String(), fingerprintInWelcome.FindString(alone.welcome.String()))
	ann = node.ssh("-i", k.private)
	ann.send("Ann", "score", "replay 1")
	ann.expect("Welcome back", "Causeway", "Banked gold: 1\n", "| Rounds survived: 1")
}
