//go:build unix

package e2e

import (
	"regexp"
	"strings"
	"testing"
)

// startFight has Ann and Bob attack one monster, with Cy next door and Di a room further off.
func startFight(t *testing.T, pace string) (s *server, ann, bob, cy, di *client) {
	seed := findSeed(t, monsterTwoEast)
	s = startServer(t, "--seed", seed, "--pace", pace)
	ann = s.ssh("-i", newKey(t).private).login("Ann")
	bob = s.telnet().login("Bob")
	cy, di = s.ssh().login("Cy"), s.telnet().login("Di")
	s.bobJoinsFight(seed, bob, func() {
		for _, c := range []*client{ann, cy} {
			c.send("east")
			c.expect(c.name + " at 0,1")
		}
		ann.send("east")
		ann.expect("Ann at 0,2 with 96 health versus Monster")
	}, func() {
		for _, c := range []*client{ann, cy, di} {
			c.expect(reseedMessage)
		}
	})
	cy.expect("You hear Ann fighting to the east.")
	return s, ann, bob, cy, di
}

var monsterHealth = regexp.MustCompile(`versus Monster \d+ at 0,2 with (\d+) health`)

// bobJoinsFight brings Bob into the fight that begin starts at 0,2, in time for him to strike. A test cannot pause a
// fight. If Bob comes too late, the catacomb is reseeded, awaitReseed lets the other heroes catch up, and everyone tries
// again.
func (s *server) bobJoinsFight(seed string, bob *client, begin, awaitReseed func()) {
	s.t.Helper()
	const hardestBlow = 10
	for range 10 {
		bob.send("east")
		bob.expect("Bob at 0,1")
		begin()
		bob.expect("You hear Ann fighting to the east.")
		bob.send("east")
		bob.expect("Bob at 0,2 with 96 health")
		if left := monsterHealth.FindStringSubmatch(bob.expect("\n")); left != nil && parseNumber(left[1]) > hardestBlow {
			return
		}
		s.admin("reseed", "--seed", seed).ok()
		bob.expect(reseedMessage)
		awaitReseed()
	}
	s.t.Fatalf("Bob never joined the fight:\n%s", tail(bob.out.String()))
}

func TestAFightIsSharedAndHeardOnlyNextDoor(t *testing.T) {
	t.Parallel()
	_, ann, bob, cy, di := startFight(t, "500ms")
	ann.expect("Bob hits Monster")
	bob.expect("Ann hits Monster", "You hit for")
	for _, c := range []*client{ann, bob} {
		c.expect("has been defeated!", "You take 15 gold", wayQuestion)
	}
	cy.expectWithout("You hear Ann and Bob's fight end to the east.", " hits ")
	di.expectWithout(di.mark(), "You hear", " hits ", "defeated")
}

func TestAReseedLandsMidFight(t *testing.T) {
	t.Parallel()
	s, ann, bob, cy, di := startFight(t, "1h")
	contains(t, s.admin("reseed").ok(), "4 heroes were moved")
	for _, c := range []*client{ann, bob, cy, di} {
		c.expectWithout("The catacomb shifts around you!", "defeated")
		c.expect(c.name + " at 0,0 with 100 health")
		c.expectWithout(c.mark(), "You hit", "You get hit", "You hear")
	}
	lacks(t, di.out.String(), "You hear")
}

func TestTheSameSeedGivesTheSameCatacomb(t *testing.T) {
	t.Parallel()
	seed := findSeed(t, monsterTwoEast)
	walk := func(s *server) string {
		ann := s.tcp().login("Ann")
		ann.send("east", "east", "east", "south", "south", "west", "south", "map", "quit")
		return ann.expectClosed()
	}
	want := walk(startServer(t, "--pace", "0", "--seed", seed))
	contains(t, want, "Ann at 0,2 with 96 health versus")

	other := startServer(t, "--pace", "0", "--size", "5")
	other.admin("reseed", "--seed", seed, "--size", "7").ok()
	if got := walk(other); got != want {
		t.Errorf("after --seed:\n%s\nafter reseed --seed:\n%s", tail(want), tail(got))
	}
}

func TestPipedInputIsPlayedToItsEnd(t *testing.T) {
	t.Parallel()
	seed := findSeed(t, monsterTwoEast)
	const script = "Bob\neast\neast\nwest\nsay done"
	played := func(t *testing.T, out string) {
		t.Helper()
		_, after, _ := strings.Cut(out, "has been defeated!")
		contains(t, after, "Bob at 0,1", "You say: done")
		lacks(t, out, "\x1b")
	}
	t.Run("ssh", func(t *testing.T) {
		s := startServer(t, "--seed", seed, "--pace", "20ms")
		out := run(t, s.sshCommand("-T"), script).ok()
		played(t, out)
		lacks(t, out, "\r")
	})
	t.Run("nc", func(t *testing.T) {
		s := startServer(t, "--seed", seed, "--pace", "20ms")
		args := []string{loopback, s.port("telnet")}
		// OpenBSD's nc passes on the end of input only when told to.
		if help := run(t, externalCommand(t, "nc", "-h"), ""); strings.Contains(help.stdout+help.stderr, "Shutdown the network socket") {
			args = append([]string{"-N"}, args...)
		}
		played(t, run(t, externalCommand(t, "nc", args...), script).ok())
	})
	t.Run("mud play", func(t *testing.T) {
		out := run(t, mud(t, "play", "--seed", seed, "--pace", "20ms"), strings.Replace(script, "\n", "\n7\n", 1)).ok()
		contains(t, out, nameQuestion, "How wide of a catacomb")
		played(t, out)
	})
}

func TestSSHAdmitsClientsWithAndWithoutAKey(t *testing.T) {
	t.Parallel()
	s, k := startServer(t), newKey(t)
	for _, term := range []*terminal{s.terminal(80, 24, "-i", k.private).login("Ann"), s.terminal(80, 24).login("Bob")} {
		lacks(t, strings.ToLower(term.out.String()), "password:", "passphrase")
	}
	keys := map[string]string{}
	for _, hero := range s.who() {
		keys[hero.Name] = hero.Key
	}
	if len(keys) != 2 || keys["Ann"] != k.fingerprint || keys["Bob"] != "" {
		t.Errorf("want Ann with %s and Bob with no key, got %v", k.fingerprint, keys)
	}
}

func TestTheLineEditor(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	ann, bob := s.terminal(80, 40).login("Ann"), s.tcp().login("Bob")

	// A half-typed line survives incoming text.
	ann.write("say hel")
	ann.editing("say hel")
	bob.send("say boo")
	ann.shows("\nBob says: boo\n")
	ann.editing("say hel")
	occurs(t, ann.text(), "say hel", 1)
	ann.write("lo\r")
	bob.expect("Ann says: hello")
	ann.shows("You say: hello")

	// The Up key recalls the line, and Ctrl-C clears it.
	ann.write("\x1b[A")
	ann.editing("say hello")
	ann.write("\x03")
	ann.editing("")

	// Tab completes a command, then a name.
	ann.write("tel\t")
	ann.editing("tell")
	ann.write("B\t")
	ann.editing("tell Bob")
	ann.write("psst\r")
	bob.expectWithout("Ann tells you: psst", "hello")

	// Ctrl-D quits.
	ann.write("\x04")
	ann.shows("Farewell, Ann.")
	if status := ann.process.wait(); status != 0 {
		t.Errorf("ssh exited with status %d", status)
	}
}

func TestCtrlCForgetsWaitingMoves(t *testing.T) {
	t.Parallel()
	s := startServer(t, "--seed", findSeed(t, monsterTwoEast), "--pace", "1h")
	ann := s.terminal(80, 40).login("Ann")
	ann.write("east\reast\rwest\rwest\r")
	ann.shows("versus")
	ann.write("\x03")
	ann.shows("forget 2 waiting commands")
}
