//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
)

const pondRealm = `
title = "The Pond"
start = "pond/bank"
board.eels.title = "Eels caught"
script = '''
def do_fish(hero, words):
    hero.add_score("eels", 7)
    hero.give_title("the Angler")
    hero.announce("has caught " + words)
'''
`

func pondWorlds(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	files := fstest.MapFS{"realm.toml": {Data: []byte(pondRealm)}, "pond.toml": {Data: []byte(`room.bank.name = "The bank"`)}}
	check(t, os.CopyFS(filepath.Join(dir, "pond"), files))
	return dir
}

func TestDeedsAreRemembered(t *testing.T) {
	t.Parallel()
	s := startServer(t, "--worlds", pondWorlds(t))
	ann := s.tcp().login("Ann").savePassword("secret word")
	bob := s.tcp().login("Bob")
	s.admin("block", "boot")
	ann.send("play pond", "fish a boot.", "fish a [Server] eel.")
	bob.expectWithout("[News] Ann has caught a [Story] eel.", "boot")
	bob.send("who", "news")
	bob.expect("Ann the Angler", "in The Pond, level 1", "News: Ann has caught")
	s.admin("mute", "Ann")
	ann.send("fish a pike.", "top eels")
	ann.expectWithout("21", "[News] Ann has caught a pike")

	s.killAll()
	s.start()
	s.admin("rename", "Ann", "Anna")
	cy := s.tcp().login("Cy")
	cy.send("finger Anna", "play pond", "top eels")
	cy.expect("In The Pond: Anna the Angler, level 1.", "Eels caught", "Anna", "21")
	s.admin("unrank", "Anna")
	cy.send("top eels")
	cy.expect("Nobody is on this board yet.")
	s.admin("rerank", "Anna")
	s.admin("rename", "Anna", "Annie")
	cy.send("top", "top server")
	cy.expect("Eels caught", "Annie", "Levels", "Escape a catacomb")
	s.admin("erase", "Annie", "--yes")
	cy.send("top eels")
	cy.expect("Nobody is on this board yet.")
}

func TestDeedsReachAWholeCluster(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	c.flags = []string{"--worlds", pondWorlds(t)}
	first := c.node("all")
	second := c.node("all")
	first.awaitWorlds(2)
	second.awaitWorlds(2)
	ann := first.tcp().login("Ann")
	bob := second.tcp().login("Bob")
	ann.send("play pond", "fish an eel.")
	bob.expect("[News] Ann has caught an eel.")
	bob.send("finger Ann", "play pond", "top eels")
	bob.expect("In The Pond: Ann the Angler, level 1.", "Eels caught", "Ann", "7")
}
