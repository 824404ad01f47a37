package classic

import (
	"os"
	"path/filepath"
	"testing"
)

// published returns the path of a world that is kept outside the repository. CI must have it.
func published(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join("..", "..", "..", "..", "shared", "classic-worlds", name)
	if _, err := os.Stat(path); err != nil && os.Getenv("CI") == "" {
		t.Skipf("the published worlds are missing: %v", err)
	}
	return path
}

func mustLoad(t testing.TB, path string) *World {
	t.Helper()
	world, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return world
}
