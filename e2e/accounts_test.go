//go:build unix

package e2e

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// treasureFlags start a catacomb in which a hero banks 46 gold by walking wayToGold and then wayOnToExit.
var (
	treasureFlags = []string{"--seed", "1", "--size", "5", "--pace", "0"}
	wayToGold     = []string{"e", "e", "e", "s", "s"}
	wayOnToExit   = []string{"s", "e", "s"}
)

func (c *client) bank46Gold() *client {
	c.t.Helper()
	c.send(slices.Concat(wayToGold, wayOnToExit)...)
	c.expect("You bank 46 gold")
	return c
}

func (c *client) savePassword(password string) *client {
	c.t.Helper()
	c.send("password", password, password)
	c.expect("Password saved")
	return c
}

// loginWithPassword logs in with a password, answering each question once it is asked.
func (c *client) loginWithPassword(name, password string) *client {
	c.t.Helper()
	c.name = name
	c.expect(nameQuestion)
	c.send(name)
	c.expect("Password for " + name)
	c.send(password)
	c.expect("Welcome back, " + name)
	return c
}

func (c *client) quit() {
	c.t.Helper()
	c.send("quit")
	contains(c.t, c.expectClosed(), "Farewell")
}

func TestAKeyIsAskedNothingAndASecondWindowMakesASecondHero(t *testing.T) {
	t.Parallel()
	s, k := startServer(t, treasureFlags...), newKey(t)
	ann := s.ssh("-tt", "-i", k.private).login("Ann")
	ann.send("east")
	ann.quit()
	s.restart()

	ann = s.ssh("-tt", "-i", k.private)
	ann.expectWithout("Ann at 0,1", nameQuestion)
	s.ssh("-tt", "-i", k.private).login("Bob")
	if heroes := s.who(); len(heroes) != 2 {
		t.Errorf("want two heroes online, got %v", heroes)
	}
	contains(t, run(t, s.sshCommand("-T", "-i", k.private), "\n").ok(), nameQuestion, "Welcome back, Bob")
}

func TestANamePasswordAndCommandsInOnePacketAllRun(t *testing.T) {
	t.Parallel()
	withKey := transport{"ssh-key", func(s *server) *client { return s.ssh("-tt", "-i", newKey(s.t).private) }}
	forEachTransport(t, append(slices.Clone(allTransports), withKey), func(t *testing.T, via transport) {
		s := startServer(t, treasureFlags...)
		s.tcp().login("Ann").savePassword("hunter22").quit()
		lines, wants := []string{"Ann", "hunter22"}, []string{"Welcome back"}
		for _, word := range strings.Fields("one two three four five six seven eight nine ten") {
			lines = append(lines, "say "+word)
			wants = append(wants, "You say: "+word)
		}
		ann := via.connect(s)
		ann.send(lines...)
		ann.expect(wants...)
		lacks(t, ann.out.String()+s.log.String(), "hunter22")
	})
}

func TestAnOfferedKeyThatIsNotProvenIsAStranger(t *testing.T) {
	t.Parallel()
	s, k := startServer(t), newKey(t)
	s.ssh("-i", k.private).login("Ann").quit()

	// With no terminal to ask for the passphrase on, ssh offers the key and then skips it.
	run(t, externalCommand(t, "ssh-keygen", "-p", "-a", "1", "-N", "only Ann knows", "-f", k.private), "").ok()
	stranger := s.ssh("-v", "-tt", "-i", k.private)
	stranger.expect("Server accepts key", "keyboard-interactive")
	stranger.expectWithout(nameQuestion, "Ann")
	stranger.send("Ann")
	stranger.expectWithout("That name is taken", "Welcome")
	run(t, s.sshCommand("-i", k.private, "score"), "").fails("no such lasting hero")
}

func TestEachLoginTakesTheHeroFromTheLast(t *testing.T) {
	t.Parallel()
	s := startServer(t, treasureFlags...)
	older := s.telnet().login("Ann").savePassword("hunter22")
	for i, via := range []transport{viaSSH, viaTelnet} {
		newer := via.connect(s).loginWithPassword("Ann", "hunter22")
		contains(t, newer.out.String(), "You were already connected")
		contains(t, older.expectClosed(), "logged in from somewhere else")
		newer.send("east")
		newer.expect([]string{"Ann at 0,1", "Ann at 0,2"}[i])
		older = newer
	}
	if got, want := s.who(), []onlineHero{{"Ann", "telnet", loopback, ""}}; !slices.Equal(got, want) {
		t.Errorf("want %v, got %v", want, got)
	}
	older.sync()
}

func TestTelnetEchoIsOffOnlyForPasswords(t *testing.T) {
	t.Parallel()
	const willEcho, wontEcho, doEcho, dontEcho = "\xff\xfb\x01", "\xff\xfc\x01", "\xff\xfd\x01", "\xff\xfe\x01"
	s := startServer(t)
	s.tcp().login("Ann").savePassword("hunter22").quit()

	c := stream(t, s.dial("telnet"))
	// This tells the server that the client speaks telnet but has no terminal type.
	c.write("\xff\xfc\x18")
	c.expectWithout(nameQuestion, willEcho)
	c.send("Ann")
	for _, attempt := range [][2]string{{"mistaken", "wrong password"}, {"hunter22", "Welcome back"}} {
		c.expectWithout(willEcho, wontEcho)
		c.write(doEcho + attempt[0] + "\r\n")
		c.expectWithout(wontEcho, willEcho, attempt[1])
		c.write(dontEcho)
		c.expect(attempt[1])
	}
	c.sync()
	occurs(t, c.out.String(), willEcho, 2)
	occurs(t, c.out.String(), wontEcho, 2)
	lacks(t, c.out.String(), "mistaken", "hunter22")
}

func TestAPasswordLoginCanLinkItsKey(t *testing.T) {
	t.Parallel()
	s, k := startServer(t), newKey(t)
	s.telnet().login("Ann").savePassword("hunter22").quit()
	ann := s.ssh("-i", k.private).loginWithPassword("Ann", "hunter22")
	ann.expect("Link this SSH key")
	ann.send("yes", "keys")
	ann.expect(k.fingerprint)
	ann.quit()
	s.ssh("-tt", "-i", k.private).expectWithout("Welcome back, Ann", nameQuestion, "Password")
}

func TestOnlyALastingHeroIsGrantedAndRevokingActsAtOnce(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	ann := s.tcp().login("Ann")
	s.admin("grant", "Ann").fails("no lasting hero", "password")
	ann.savePassword("hunter22")
	contains(t, s.admin("grant", "ann").ok(), "Ann is now an admin")
	ann.send("status")
	ann.expect("Storage: ok")
	s.admin("revoke", "Ann").ok()
	ann.send("reseed")
	ann.expectWithout(notAdmin, reseedMessage)
}

func TestAResetPasswordReplacesTheOldOne(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	s.tcp().login("Ann").savePassword("hunter22").quit()
	s.admin("reset-password", "Bob").fails("no lasting hero")
	fresh := regexp.MustCompile(`New password: (\S+)`).FindStringSubmatch(s.admin("reset-password", "Ann").ok())[1]
	ann := s.tcp()
	ann.send("Ann", "hunter22", fresh)
	ann.expect("wrong password", "Welcome back")
	lacks(t, s.log.String(), fresh)
}

func TestAnyoneCanReadTheRecordsOverSSH(t *testing.T) {
	t.Parallel()
	s, k := startServer(t, treasureFlags...), newKey(t)
	ask := func(args ...string) result { return run(t, s.sshCommand(args...), "") }
	contains(t, ask("top", "--json").ok(), `{"boards":[]}`)
	s.ssh("-i", k.private).login("Ann").bank46Gold()

	contains(t, ask("top", "5", "--json").ok(), `"party":false,"entries":[{"rank":1,"hero":"Ann","guest":false,"score":46,"run":1}]`)
	contains(t, ask("top").ok(), "this week", "Catacomb 5x5, solo", "46 gold")
	contains(t, ask("-i", k.private, "score", "--json").ok(), `"hero":"Ann","banked_gold":46,"runs":1`)
	contains(t, ask("history", "ann", "--json").ok(), `"run":1`, `"outcome":"escaped","gold":46`)
	ask("top", "11").fails("no board called 11", "daily")
	ask("history").fails("no such lasting hero")
}

func TestMudReplayPrintsARunWithOrWithoutTheServer(t *testing.T) {
	t.Parallel()
	s := startServer(t, treasureFlags...)
	replay := func(number string) result { return run(t, mud(t, "replay", "--data", s.data, number), "") }
	s.tcp().login("Ann").bank46Gold()
	live := replay("1").ok()
	contains(t, live, "As Ann saw it", "> e\nAnn at 0,1 with 98 health\n", "You find 16 gold.", "You have escaped the catacomb\n")

	s.signal(os.Kill)
	if stopped := replay("1").ok(); stopped != live {
		t.Errorf("with the server:\n%s\nand without:\n%s", live, stopped)
	}
	replay("2").fails("no run 2")
	run(t, mud(t, "replay", "--data", t.TempDir(), "1"), "").fails("no database", "--data")
}
