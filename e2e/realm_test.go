//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"catacomb/internal/content/native/nativetest"
)

// hollowWorlds returns a folder for --worlds that contains the test realm called hollow.
func hollowWorlds(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	check(t, os.CopyFS(filepath.Join(dir, "hollow"), nativetest.Hollow()))
	return dir
}

func TestAServerOpensInARealm(t *testing.T) {
	t.Parallel()
	worlds := hollowWorlds(t)
	misspelt := serveArgs(t.TempDir(), "--worlds", worlds, "--start", "holow")
	run(t, mud(t, misspelt...), "").fails("no world called holow", "hollow, belfry and realm")
	s, key := startServer(t, "--worlds", worlds, "--start", "Hollow", "--pace", "0"), newKey(t).private
	ann := s.ssh("-i", key)
	ann.send("Ann", "east", "kill rat", "get tail", "drop bread")
	ann.expect("Welcome to Hob Hollow", "You gain 9 coins", "You drop")
	s.restart()
	ann = s.ssh("-i", key)
	ann.send("", "inventory")
	ann.expect("The barn", "funeral bread", "9 coins", "Rat tail")
}

func TestOneNodeHoldsARealmAndAnotherAdoptsIt(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	c.flags = []string{"--pace", "0", "--worlds", hollowWorlds(t)}
	first, gateway := c.node("world"), c.node("gateway")
	gateway.awaitWorlds(1)
	ann := gateway.tcp().login("Ann")
	ann.send("play hollow", "get key", "east", "kill rat", "west", "drop bread")
	ann.expect("You gain 9 coins", "You drop")

	// Bob's run goes to the idle node, and waits there.
	second := c.node("world")
	gateway.awaitWorlds(2)
	bob := gateway.ssh("-i", newKey(t).private).login("Bob")
	bob.send("play descent", "east", "play hollow")
	bob.expect("Bob at 0,1", "is held", "funeral bread", "Also here: Ann.")
	bob.send("play descent", "play hollow")
	bob.expect("Bob at 0,1", "Also here: Ann.")

	first.signal(syscall.SIGTERM)
	for _, hero := range []*client{ann, bob} {
		hero.send("look")
		hero.expect("The green", "funeral bread")
	}
	ann.send("give key to Bob")
	bob.expect("Ann gives the iron key to you.")

	c.node("world")
	gateway.awaitWorlds(2)
	second.signal(os.Kill)
	lacks(t, ann.expect("The green", "funeral bread"), "an iron key here")
	ann.send("inventory")
	ann.expect("9 coins", "holds 0 of")
	bob.expect("The green")
	bob.send("inventory", "play descent")
	bob.expect("Iron key", "Bob at 0,1")
}
