//go:build unix

package e2e

import (
	"strings"
	"testing"
)

// loseSwordAndGetItBack plays on one server, and gives its admin commands to another, which may be the same.
func loseSwordAndGetItBack(t *testing.T, s, console *server) {
	printed := func(args string, wants ...string) string {
		t.Helper()
		r := console.admin(strings.Fields(args)...)
		for _, want := range wants {
			if !strings.Contains(r.stdout+r.stderr, want) {
				t.Fatalf("%s prints no %q:\n%s%s", args, want, r.stdout, r.stderr)
			}
		}
		return r.stdout
	}
	ann := s.tcp().login("Ann").savePassword("secret word")
	bob := s.tcp().login("Bob")
	bob.send("play hollow")
	bob.expect("The green")
	ann.send("play hollow", "remove sword", "junk short sword", "drop bread")
	bob.expect("Ann drops")
	bob.send("take bread")
	ann.expect("Bob takes")

	history := strings.Split(printed("character ann hollow --history", "junked", "dropped"), "\n")
	junkedAt := strings.Fields(history[2])[0]
	printed("rollback Ann hollow --to 1d", "the earliest time is")
	printed("rollback Nobody hollow --to "+junkedAt, "no lasting hero is called Nobody")
	printed("rollback Ann hollow --to "+junkedAt, "Returned", "sword", "someone else has had it since: Bob")
	ann.expect("An admin has put your character back", "sword again")
	printed("rollback Ann hollow --to "+junkedAt, "Nothing has changed")
	printed("character Ann hollow", "in the realm", "sword")

	ann.quit()
	printed("rollback Ann hollow --undo", "Removed", "sword")
	if shown := printed("character Ann hollow --json", `"coins"`); strings.Contains(shown, "sword") {
		t.Errorf("the undo has left %s", shown)
	}
}

func TestALostSwordComesBack(t *testing.T) {
	t.Parallel()
	s := startServer(t, "--worlds", hollowWorlds(t))
	loseSwordAndGetItBack(t, s, s)
}

func TestALostSwordComesBackInACluster(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	c.flags = []string{"--worlds", hollowWorlds(t)}
	first := c.node("all")
	second := c.node("all")
	first.awaitWorlds(2)
	second.awaitWorlds(2)
	loseSwordAndGetItBack(t, first, second)
}
