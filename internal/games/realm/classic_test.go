package realm

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/content/classic"
	"catacomb/internal/game/gametest"
)

// published loads a world that is kept outside the repository. CI must have it.
func published(t *testing.T, name string) (*content.Layout, string) {
	t.Helper()
	path := filepath.Join("..", "..", "..", "..", "shared", "classic-worlds", name)
	if _, err := os.Stat(path); err != nil && os.Getenv("CI") == "" {
		t.Skipf("the published worlds are missing: %v", err)
	}
	world, err := classic.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return world.Layout, path
}

func TestAHeroWalksAsOnTheRealServers(t *testing.T) {
	for _, name := range []string{"circle", "rom"} {
		layout, path := published(t, name)
		walk, err := os.ReadFile(path + "-walk.tsv")
		if err != nil {
			t.Fatal(err)
		}
		s := gametest.NewStage(t, open(layout, 1, 700))
		s.Do("Ann enters")
		for line := range strings.Lines(string(walk)) {
			way, want, _ := strings.Cut(strings.TrimSpace(line), "\t")
			s.Out.Reset()
			s.Do("Ann> go " + way)
			if !strings.HasPrefix(s.Out.String(), "  Ann | "+want+"\n") {
				t.Fatalf("%s: %s should lead to %s:\n%s", name, way, want, &s.Out)
			}
		}
	}
}
