package e2e

import (
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// builder logs in a registered hero, and makes that hero a builder.
func (s *server) builder(name string, k key) *client {
	s.t.Helper()
	c := s.ssh("-i", k.private).login(name)
	s.admin("builder", name).ok()
	return c
}

// sshWithKey runs the real ssh with a key and some input, and waits for it to exit.
func (s *server) sshWithKey(k key, input string, args ...string) result {
	s.t.Helper()
	return run(s.t, s.sshCommand(append([]string{"-i", k.private}, args...)...), input)
}

func TestAConfirmedEditSurvivesAKillAndIsInABackupAndAnExport(t *testing.T) {
	t.Parallel()
	s, k := startServer(t), newKey(t)
	ann := s.builder("Ann", k)
	ann.send("build new mill", "dig north The Loft", "publish", "describe Confirmed.")
	ann.expect("Published", "Set description")
	s.signal(syscall.SIGKILL)
	s.start()
	contains(t, s.sshWithKey(k, "", "pull", "mill/mill").ok(), "Confirmed.")
	contains(t, s.admin("drafts").ok(), "revision 3, and players have 2")

	files := filepath.Join(t.TempDir(), "mill")
	s.admin("export", "mill", files).ok()
	s.admin("export", "mill", files).fails("not empty")
	contains(t, run(t, mud(t, "check", files), "").ok(), "2 rooms, 2 exits")

	restored := t.TempDir()
	s.admin("backup", filepath.Join(restored, "catacomb.db")).ok()
	ann = startServer(t, "--data", restored, "--start", "mill").ssh("-i", k.private)
	ann.send("Ann", "build mill", "show loft", "undo")
	ann.expect("Confirmed.", "Undid revision 3")
}

func TestAPublishedScriptsErrorGoesToItsBuildersAndNotToPlayers(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	ann := s.builder("Ann", newKey(t))
	ann.send("build new mill", "edit script", "def do_pray(hero, words):", "  hero.tell(str(1 // len(words)))", ".", "publish")
	ann.expect("Published")
	bob := s.ssh().login("Bob")
	bob.send("play mill", "pray", "pray hard")
	ann.expect("In mill: room mill/start, line 2 of the script")
	ann.send("errors")
	ann.expect("line 2 of the script")
	bob.send("say done")
	if seen := bob.expect("done"); strings.Contains(seen, "line 2") {
		t.Errorf("a player was shown the error:\n%s", seen)
	}
}

func TestPullAndPush(t *testing.T) {
	t.Parallel()
	s, annKey, bobKey, cyKey := startServer(t), newKey(t), newKey(t), newKey(t)
	ann := s.builder("Ann", annKey)
	s.ssh("-i", bobKey.private).login("Bob")
	s.builder("Cy", cyKey)
	ann.send("build new mill", "builders add Bob", "builders give Bob all")
	ann.expect("Bob is now a builder", "Bob now has the whole realm")

	s.sshWithKey(cyKey, "", "pull", "mill/mill").fails("not a builder")
	s.sshWithKey(newKey(t), "title = 'x'", "push", "mill/mill").fails("no hero's")
	s.sshWithKey(annKey, "", "pull", "mill/../../x").fails("no area")
	s.sshWithKey(annKey, "title = 'x'", "push", "mill/../x").fails("cannot name an area")
	s.sshWithKey(annKey, "", "push", "mill/mill").fails("empty")
	contains(t, s.sshWithKey(annKey, "", "pull", "mill").ok(), "realm\nmill\n")

	file := s.sshWithKey(bobKey, "", "pull", "mill/mill.toml").ok()
	s.sshWithKey(bobKey, file+"exits.up = 'lfot'\n", "push", "mill/mill").fails("room mill/lfot, which does not exist")
	s.sshWithKey(bobKey, file+"drak = true\n", "push", "mill/mill").failsWithLines("mill.toml:7", `did you mean "dark"`)
	saved := "\ufeff" + strings.ReplaceAll(file+"description = 'By Bob.'\n", "\n", "\r\n")
	contains(t, s.sshWithKey(bobKey, saved, "push", "mill/mill").ok(), "revision 2")
	// Bob may overwrite his own change.
	s.sshWithKey(bobKey, file+"description = 'By Bob, again.'\n", "push", "mill/mill").ok()
	ann.send("look", "describe By Ann.")
	ann.expect("Bob has changed the draft: push mill", "By Bob, again.", "Set description")

	stale := file + "description = 'Stale.'\n"
	s.sshWithKey(bobKey, stale, "push", "mill/mill").failsWithLines("Ann: room mill/start: describe",
		`-description = "By Ann."`, `+description = "Stale."`)
	_, unmarked, _ := strings.Cut(stale, "\n")
	s.sshWithKey(bobKey, unmarked, "push", "mill/mill").failsWithLines("Another builder changed")
	s.sshWithKey(bobKey, "room.hut = { name = 'A hut', exits.out = 'mill/start' }", "push", "mill/wood").ok()
	ann.send("goto hut")
	ann.expect("A hut", "Exits: out")

	s.sshWithKey(annKey, "room.pier = { name = 'A pier' }", "push", "mill/lake").ok()
	ann.expect("Ann has changed the draft: push lake")
}

func TestBuildingInACluster(t *testing.T) {
	t.Parallel()
	c, alone, annKey, bobKey := newCluster(t), startServer(t), newKey(t), newKey(t)
	ann := alone.builder("Ann", annKey)
	alone.ssh("-i", bobKey.private).login("Bob")
	ann.send("build new mill", "describe Migrated.", "builders add Bob", "builders give Bob all", "publish")
	ann.expect("Published")
	alone.signal(syscall.SIGTERM)
	run(t, mud(t, "migrate", "--data", alone.data, "--database", c.database), "").ok()

	worlds := t.TempDir()
	run(t, mud(t, "new", "realm", filepath.Join(worlds, "fen")), "").ok()
	c.flags = []string{"--worlds", worlds}
	world, left, right := c.node("world"), c.node("gateway"), c.node("gateway")
	left.awaitWorlds(1)
	right.awaitWorlds(1)
	ann, bob, cy := left.ssh("-i", annKey.private), right.ssh("-i", bobKey.private), right.tcp().login("Cy")
	ann.send("Ann")
	ann.expect("Migrated.", "[room mill/start")
	bob.send("Bob", "build mill")
	bob.expect("[room mill/start")
	cy.send("play mill")
	cy.expect("Migrated.")

	// Neither builder waits for the other, so their revisions collide.
	ann.send("create item a", "create item b", "create item c", "dig north The Loft")
	bob.send("create item d", "create item e", "create item f", "set safe")
	ann.expect("[room mill/loft")
	bob.expect("Set safe")
	bob.send("north", "show items", "publish")
	bob.expect("The Loft", "Published revision 10")
	cy.send("north")
	cy.expect("The Loft")

	c.node("world")
	left.awaitWorlds(2)
	world.signal(syscall.SIGKILL)
	ann.expect("[room mill/")
	ann.send("describe On another node.", "look")
	ann.expect("Set description", "\n  On another node.")

	checkEveryNodeSeesAnAdoption(t, left, right, ann, bob, cy)
}

// checkEveryNodeSeesAnAdoption adopts the folder's realm fen while Cy plays it. Ann is on the left gateway, and the others on the right.
func checkEveryNodeSeesAnAdoption(t *testing.T, left, right *server, ann, bob, cy *client) {
	cy.send("play fen", "drop bread")
	cy.expect("You drop")
	left.admin("adopt", "fen", "--owner", "Nobody").fails("no lasting hero is called Nobody")
	left.admin("adopt", "moor", "--owner", "Ann").fails("You can adopt fen")
	left.admin("adopt", "belfry", "--owner", "Ann").fails("is an adventure")
	left.admin("adopt", "realm", "--owner", "Ann").fails("comes with the server")
	contains(t, left.admin("adopt", "fen", "--owner", "Ann").ok(), "Adopted fen")
	right.admin("adopt", "fen", "--owner", "Bob").fails("adopted already")
	contains(t, right.admin("reload").ok(), "The files of fen are not used")

	ann.send("build fen", "builders add Bob", "builders give Bob here")
	ann.expect("Bob now has the area")
	bob.send("build fen", "describe By Bob.", "publish")
	bob.expect("as revision 3")
	cy.send("look")
	cy.expect("By Bob.", "bread")
}
