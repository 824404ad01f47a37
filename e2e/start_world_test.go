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
