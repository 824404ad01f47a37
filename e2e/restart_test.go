//go:build unix

package e2e

import (
	"crypto/tls"
	"errors"
	"flag"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"catacomb/internal/store/storetest"
)

var restarts = flag.Int("restarts", 3, "how many times in a row the restart test restarts the server")

const restartingLine = "The server is restarting."

func hasExited(pid int) bool {
	// A process that its new parent has not yet collected is a zombie, and can still be signalled.
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) || err == nil && strings.Contains(string(stat), ") Z ")
}

// chatter has a hero say numbered lines, each as soon as the last is echoed, until stop is called. That returns their number.
func chatter(c *client) (stop func() int) {
	stopped := make(chan struct{})
	count := make(chan int)
	go func() {
		for n := 1; ; n++ {
			// A failure here shows as a missing line.
			_, _ = fmt.Fprintf(c.in, "say line %d.\n", n)
			isEchoed := c.out.await(func(text string, _ bool) bool { return strings.Contains(text, fmt.Sprintf("say: line %d.", n)) })
			select {
			case <-stopped:
			default:
				if isEchoed && n < 5000 {
					continue
				}
			}
			count <- n
			return
		}
	}()
	return func() int {
		close(stopped)
		return <-count
	}
}

// expectEveryLine requires that a hero heard each line of a chatter once, and in order.
func (c *client) expectEveryLine(count int) {
	c.t.Helper()
	heard := regexp.MustCompile(`says: line (\d+)\.\r?\n`).FindAllStringSubmatch(c.expect(fmt.Sprintf("says: line %d.", count))+"\n", -1)
	for i, match := range heard {
		if parseNumber(match[1]) != i+1 {
			c.t.Fatalf("%s heard line %s in place of line %d", c.name, match[1], i+1)
		}
	}
	if len(heard) < count-1 {
		c.t.Fatalf("%s heard %d of %d lines", c.name, len(heard), count)
	}
}

func TestEveryKindOfClientPlaysOnThroughRestarts(t *testing.T) {
	t.Parallel()
	certFile, keyFile := filepath.Join(t.TempDir(), "cert"), filepath.Join(t.TempDir(), "key")
	trusted := writeCertificate(t, certFile, keyFile, 1)
	s := startServer(t, "--telnet-tls", loopback+":0", "--tls-cert", certFile, "--tls-key", keyFile, "--rate", "0")
	s.ports["tls"] = regexp.MustCompile(`-connect \S+:(\d+)`).FindStringSubmatch(s.welcome.String())[1]

	screen := s.terminal(80, 24).login("Ann")
	screen.write("say half a\x1b[D\x1b[D")
	screen.editing("say half a")
	compressed, inflated := s.compressedTelnet()
	compressed.name = "Bob"
	compressed.send("Bob")
	compressed.expect(wayQuestion)
	secure := stream(t, tls.Client(s.dial("tls"), &tls.Config{RootCAs: trusted, ServerName: loopback}))
	page := s.pageSocket("")
	listeners := []*client{compressed, secure.login("Cy"), page.login("Di"), s.ssh().login("Eve")}
	secure.write("say the other ha")
	talker := s.tcp().login("Fay")
	stopTalking := chatter(talker)

	var servers []int
	for range *restarts {
		servers = append(servers, s.restartLive())
	}
	lines := stopTalking()
	for _, c := range listeners {
		c.expectEveryLine(lines)
		withoutGMCP := regexp.MustCompile(`Catacomb\.Event \{.*?\}\x{FFFD}`).ReplaceAllString(c.out.String(), "")
		occurs(t, withoutGMCP, restartingLine, *restarts)
		occurs(t, withoutGMCP, c.name+" at 0,0", 1)
	}
	for _, pid := range servers[:len(servers)-1] {
		eventually(t, "a server with no players of its own has exited", func() bool { return hasExited(pid) })
	}

	screen.editing("say half a")
	screen.write(" of\r")
	secure.send("lf")
	talker.expect("Ann says: half of a")
	compressed.expect("Cy says: the other half")
	compressed.quit()
	if err := <-inflated.ended; !errors.Is(err, io.EOF) {
		t.Errorf("the compressed stream did not end with its checksum: %v", err)
	}
	// A reloaded page comes back by the token that the last server gave it.
	check(t, page.conn.CloseNow())
	s.pageSocket(page.token()).expect("Welcome back, Di")

	// The newcomer's connection keeps its server alive as a relay, and no longer.
	newcomer := s.tcp().login("Gus")
	s.restartLive()
	newcomer.sync()
	newcomer.quit()
	check(t, newcomer.in.Close())
	for _, hero := range s.who() {
		if hero.Name == "Di" {
			s.admin("kick", "Di").ok()
		}
	}
	eventually(t, "the relay has ended with its last player", func() bool { return hasExited(servers[len(servers)-1]) })
	lacks(t, s.log.String(), "level=ERROR")
}

// startFightInGroup leaves Ann in a fight with a wounded rat, which waits for her orders, and Bob following her from another room.
func startFightInGroup(ann, bob *client) (wounds string) {
	ann.send("settings wait on", "play hollow")
	ann.expect("The green")
	bob.send("play hollow", "north", "south", "follow Ann")
	bob.expect("You now follow Ann")
	bob.send("north")
	bob.expect("The forge")
	ann.send("east", "kill rat")
	ann.expect("The barn")
	ann.sync()
	return ann.describeFight()
}

func (c *client) describeFight() string {
	c.send("look")
	text := c.sync()
	return text[strings.Index(text, "1."):strings.LastIndex(text, "You say")]
}

func expectSameFightAndGroup(ann, bob *client, wounds string) {
	t := ann.t
	t.Helper()
	lacks(t, ann.sync()+bob.sync(), "The barn", "The forge", "arrives", "Welcome", "follow")
	if now := ann.describeFight(); now != wounds {
		t.Errorf("the fight was:\n%s\nand is now:\n%s", wounds, now)
	}
	bob.send("group")
	bob.expect("Ann's group", "Bob")
	ann.send("auto")
	ann.expect("You gain 9 coins")
}

// toughRatWorlds is hollowWorlds with rats that outlast a first blow.
func toughRatWorlds(t *testing.T) string {
	worlds := hollowWorlds(t)
	file := filepath.Join(worlds, "hollow", "village.toml")
	text, err := os.ReadFile(file)
	check(t, err)
	writeFile(t, file, strings.Replace(string(text), "coins = 9\n", "coins = 9\nhealth = 25\n", 1))
	return worlds
}

func TestAFightAGroupAndAQuestionGoOnThroughARestart(t *testing.T) {
	t.Parallel()
	s := startServer(t, "--worlds", toughRatWorlds(t))
	ann, bob := s.ssh("-i", newKey(t).private).login("Ann"), s.tcp().login("Bob")
	wounds := startFightInGroup(ann, bob)
	guest := s.telnet().login("Cy")
	guest.send("password", screenPassword)
	guest.expect("The same password again:")
	stranger := s.tcp()
	stranger.expect(nameQuestion)

	s.restartLive()
	expectSameFightAndGroup(ann, bob, wounds)
	guest.expectWithout("The same password again:", "New password")
	guest.send(screenPassword)
	guest.expect("Password saved")
	guest.quit()
	stranger.send("Cy")
	stranger.expect(restartingLine, nameQuestion, "Password for Cy:")

	s.restartLive()
	stranger.send(screenPassword)
	stranger.expect("Welcome back, Cy")
	lacks(t, s.log.String()+guest.out.String(), screenPassword)
}

func TestARestartThatWouldFailChangesNothing(t *testing.T) {
	t.Parallel()
	dir, worlds := t.TempDir(), hollowWorlds(t)
	config := filepath.Join(dir, "mud.toml")
	writeFile(t, config, "")
	flags := []string{"--config", config, "--worlds", worlds}
	s := &server{t: t, data: storetest.NewDir(t), program: filepath.Join(dir, "mud"), flags: flags}
	link := func(target string) {
		_ = os.Remove(s.program) // It is missing the first time.
		check(t, os.Symlink(target, s.program))
	}
	link(binary)
	s.start()
	ann := s.tcp().login("Ann")

	writeFile(t, config, "\nsizes = 8")
	s.admin("restart").fails("plays on", "mud.toml:2", `unknown key "sizes"`)
	writeFile(t, config, "metrics = '"+takenAddress(t, loopback+":0")+"'")
	s.admin("restart").fails("already in use", "--metrics")
	writeFile(t, config, "name = 'The Second Coming'")

	broken := filepath.Join(worlds, "hollow", "broken.toml")
	writeFile(t, broken, "[room.attic]\nexits.up = 'nowhere'")
	s.admin("restart").failsWithLines("a world does not load", "broken.toml")
	check(t, os.Remove(broken))

	link(config)
	s.admin("restart").fails("permission denied")
	link(binary)
	lacks(t, ann.sync(), restartingLine)

	s.restartLive()
	s.tcp().expect("The Second Coming")
	ann.expect(restartingLine)
	check(t, s.cmd.Process.Signal(syscall.SIGHUP))
	contains(t, ann.expectClosed(), "shutting down")
	check(t, ann.in.Close())
	if status := s.wait(); status != 0 {
		t.Errorf("the first process exited with status %d", status)
	}
}

// takenAddress listens on an address until the test ends, and returns it with its port.
func takenAddress(t *testing.T, address string) string {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		t.Skipf("this system cannot listen on %s: %v", address, err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	return listener.Addr().String()
}

func TestTheOldServerPlaysOnIfTheNewOneFailsLate(t *testing.T) {
	t.Parallel()
	config := filepath.Join(t.TempDir(), "mud.toml")
	writeFile(t, config, "metrics = '"+loopback+":0'")
	s := startServer(t, "--config", config)
	port := regexp.MustCompile(`Metrics: http://\S+:(\d+)/`).FindStringSubmatch(s.welcome.String())[1]
	ann := s.tcp().login("Ann")
	ann.send("play private 5")
	ann.expect("Ann at 0,0")

	// The new server takes this address for the old one's, and finds out only after the handover that it is another program's.
	writeFile(t, config, "metrics = '"+takenAddress(t, "127.0.0.2:"+port)+"'")
	failure := s.admin("restart")
	contains(t, failure.stderr, "failed to start", "The old server starts again")
	ann.expect(restartingLine)
	lacks(t, ann.sync(), "Ann at 0,0")

	writeFile(t, config, "")
	last := s.restartLive()
	ann.sync()
	check(t, syscall.Kill(last, syscall.SIGKILL))
	ann.expectClosed()
	check(t, ann.in.Close())
	if status := s.wait(); status != 1 {
		t.Errorf("after its server was killed, the first process exited with status %d", status)
	}
}

func TestAClustersNodesRestartAroundAFight(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	c.flags = []string{"--worlds", toughRatWorlds(t), "--rate", "0"}
	world, gateway, other := c.node("world"), c.node("gateway"), c.node("gateway")
	gateway.awaitWorlds(1)
	other.awaitWorlds(1)
	ann, bob := gateway.ssh("-i", newKey(t).private).login("Ann"), gateway.tcp().login("Bob")
	wounds := startFightInGroup(ann, bob)
	listener := gateway.tcp().login("Cy")
	stopTalking := chatter(other.tcp().login("Di"))

	gateway.restartLive()
	listener.sync()
	listener.readOffset = 0
	listener.expectEveryLine(stopTalking())
	world.restartLive()
	expectSameFightAndGroup(ann, bob, wounds)
	for _, node := range []*server{world, gateway} {
		lacks(t, node.log.String(), "level=ERROR")
	}
}

func TestAnEditThatSpansARestartStillMeetsAnotherBuildersChange(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	ann, bob := s.builder("Ann", newKey(t)), s.ssh("-i", newKey(t).private).login("Bob")
	ann.send("build new mill", "builders add Bob", "builders give Bob all", "edit here description", "By Ann.")
	ann.expect("Editing description", "2:")
	bob.send("build mill", "describe By Bob.")
	bob.expect("Set description")

	s.restartLive()
	ann.send(".")
	ann.expect("Not saved", "By Bob.", "By Ann.")
}

func TestTheFilesOfAnAdoptedWorldDoNotStopARestart(t *testing.T) {
	t.Parallel()
	worlds := hollowWorlds(t)
	s := startServer(t, "--worlds", worlds)
	ann := s.ssh("-i", newKey(t).private).login("Ann")
	s.admin("adopt", "hollow", "--owner", "Ann").ok()
	writeFile(t, filepath.Join(worlds, "hollow", "broken.toml"), "[room.attic]")

	s.restartLive()
	ann.send("play hollow")
	ann.expect("The green")
	lacks(t, s.log.String(), "level=ERROR")
}
