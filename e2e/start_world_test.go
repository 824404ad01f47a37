package e2e

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAReloadKeepsTheStartWorldWhoseFolderHasGone(t *testing.T) {
	t.Parallel()
	worlds := t.TempDir()
	for _, name := range []string{"home", "spare"} {
		check(t, os.CopyFS(filepath.Join(worlds, name), os.DirFS("../examples/cottage")))
	}
	s := startServer(t, "--worlds", worlds, "--start", "home")
	check(t, os.RemoveAll(filepath.Join(worlds, "spare")))
	contains(t, s.admin("reload").ok(), "Removed spare.")
	check(t, os.RemoveAll(filepath.Join(worlds, "home")))
	for range 2 {
		reload := s.admin("reload")
		if reload.status == 0 {
			t.Error("the reload succeeds")
		}
		contains(t, reload.stderr, `the --start world "home" has gone`)
	}
	ann := s.tcp()
	ann.send("Ann")
	ann.expect("You are at Room 1")
}

func TestAHostChoosesTheBuiltInGames(t *testing.T) {
	t.Parallel()
	run(t, mud(t, serveArgs(t.TempDir(), "--games", "arena,decsent")...), "").fails(`"decsent"`, "descent, belfry and realm")
	run(t, mud(t, serveArgs(t.TempDir(), "--games", "none", "--start", "realm")...), "").fails("realm is not among --games")

	s := startServer(t, "--games", "Arena, belfry", "--worlds", hollowWorlds(t))
	ann := s.tcp()
	ann.send("Ann")
	offered := ann.expect("You rest at the camp")
	contains(t, offered, "play arena", "play belfry", "play hollow")
	lacks(t, offered, "play catacomb", "play private", "daily", "play descent", "play realm")
	ann.send("again", "play realm", "play descent", "help")
	ann.expect("There is no game to play again", "no game called realm", "no game called descent")
	lacks(t, ann.sync(), "descent")
	ann.send("play hollow")
	ann.expect("The green")
}
