//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"syscall"
	"testing"
)

const (
	reseedMessage = "The catacomb shifts around you!"
	notAdmin      = "only an admin"
)

func TestAnAdminCanReseedFromAnywhere(t *testing.T) {
	t.Parallel()
	k := newKey(t)
	s := startServer(t, "--seed", "1", "--admin-keys", k.public)
	ann, bob := s.ssh("-i", k.private).login("Ann"), s.telnet().login("Bob")

	contains(t, s.admin("reseed", "--seed", "2", "--size", "5").ok(), "size 5, seed 2")
	ann.send("reseed --seed 3")
	ann.expect("Reseeded: size 5, seed 3")
	contains(t, run(t, s.sshCommand("-i", k.private, "reseed"), "").ok(), "Reseeded")

	for _, old := range []string{"seed 1, size 7", "seed 2, size 5", "seed 3, size 5"} {
		bob.expect(reseedMessage, old, "Bob at 0,0 with 100 health")
	}
}

func TestNobodyElseCanReseed(t *testing.T) {
	t.Parallel()
	s := startServer(t, "--admin-keys", newKey(t).public)
	ann := s.ssh("-i", newKey(t).private).login("Ann")
	for _, c := range []*client{ann, s.ssh().login("Bob"), s.telnet().login("Cy")} {
		c.send("reseed")
		c.expect(notAdmin)
	}
	run(t, s.sshCommand("reseed"), "").fails(notAdmin)
	run(t, s.sshCommand("-i", newKey(t).private, "reseed"), "").fails(notAdmin)
	ann.sync()
	lacks(t, ann.out.String(), reseedMessage)
}

func TestAKeyThatIsOfferedButNotProvenGivesNoRights(t *testing.T) {
	t.Parallel()
	locked := newLockedKey(t, "only Ann knows")
	s := startServer(t, "--admin-keys", locked.public)

	// With no terminal to ask for the passphrase on, ssh skips the key.
	stranger := s.ssh("-v", "-i", locked.private)
	stranger.expect("Server accepts key", "keyboard-interactive")
	stranger.login("Eve").send("reseed")
	stranger.expectWithout(notAdmin, reseedMessage)
	if heroes := s.who(); len(heroes) != 1 || heroes[0].Key != "" {
		t.Errorf("want one hero with no key, got %v", heroes)
	}
	run(t, s.sshCommand("-i", locked.private, "reseed"), "").fails(notAdmin)
}

func TestStatusAndWho(t *testing.T) {
	t.Parallel()
	s := startServer(t, "--seed", "42", "--size", "6")
	contains(t, s.admin("who").ok(), "Nobody is online.")
	contains(t, s.admin("who", "--json").ok(), "[]")
	s.ssh().login("Ann")
	s.telnet().login("Bob")

	contains(t, s.admin("status").ok(), "Players: 2", "size 6, seed 42, 2 heroes, 6 monsters")
	var status struct {
		Players   int
		Catacombs []struct{ Seed int64 } `json:"shared_catacombs"`
	}
	s.admin("status", "--json").decode(&status)
	if status.Players != 2 || len(status.Catacombs) != 1 || status.Catacombs[0].Seed != 42 {
		t.Errorf("want 2 players and seed 42, got %+v", status)
	}

	contains(t, s.admin("who").ok(), "Ann", "ssh", "Bob", "telnet")
	want := []onlineHero{{"Ann", "ssh", loopback, ""}, {"Bob", "telnet", loopback, ""}}
	if got := s.who(); !slices.Equal(got, want) {
		t.Errorf("want %v, got %v", want, got)
	}
}

func TestTheHostKeyIsKept(t *testing.T) {
	t.Parallel()
	s := startFirstServer(t)
	fingerprint := regexp.MustCompile(`SHA256:\S+`).FindString(s.welcome.String())
	s.ssh().login("Ann")
	for _, sig := range []os.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		s.signal(sig)
		s.restart()
		contains(t, s.welcome.String(), "host key "+fingerprint+"\n")
		// The ssh program would refuse to connect if the host key had changed.
		s.ssh().expect(nameQuestion)
		s.admin("status").ok()
	}
}

func TestABadStartIsExplainedInOneLine(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	file := filepath.Join(t.TempDir(), "file")
	check(t, os.WriteFile(file, nil, 0o600))

	type badStart struct{ args, wants []string }
	cases := map[string]badStart{
		"unknown flag":       {serveArgs(t.TempDir(), "--sise", "7"), []string{"--sise", "--help"}},
		"size out of range":  {serveArgs(t.TempDir(), "--size", "99"), []string{"--size", "5 to 10"}},
		"missing admin keys": {serveArgs(t.TempDir(), "--admin-keys", file+".pub"), []string{file + ".pub"}},
		"unusable data":      {serveArgs(filepath.Join(file, "data")), []string{file, "--data"}},
		"second server":      {serveArgs(s.data), []string{"already running", "--data"}},
		"admin, no server":   {[]string{"admin", "--data", t.TempDir(), "status"}, []string{"no server", "--data"}},
	}
	for name := range s.ports {
		cases[name+" port in use"] = badStart{serveArgs(t.TempDir(), "--"+name, s.address(name)), []string{"in use", "--" + name}}
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) { run(t, mud(t, c.args...), "").fails(c.wants...) })
	}
	// The first server must still work.
	s.admin("status").ok()
}

func TestASignalTellsThePlayersAndExitsCleanly(t *testing.T) {
	t.Parallel()
	for _, sig := range []os.Signal{syscall.SIGINT, syscall.SIGTERM} {
		t.Run(sig.String(), func(t *testing.T) {
			t.Parallel()
			s := startServer(t, "--seed", findSeed(t, monsterTwoEast), "--pace", "1h")
			fighter, nameless := s.ssh().login("Ann"), s.tcp()
			clients := []*client{fighter, nameless, s.telnet().login("Bob"), s.ssh("-tt").login("Cy")}
			fighter.send("east", "east")
			fighter.expect("versus")
			nameless.expect(nameQuestion)
			// A connection with no session must not delay the shutdown.
			s.dialSSH()

			if status := s.signal(sig); status != 0 {
				t.Errorf("the server exited with status %d", status)
			}
			for _, c := range clients {
				contains(t, c.expectClosed(), "The server is shutting down.")
			}
		})
	}
}
