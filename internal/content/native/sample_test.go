package native

import (
	"os"
	"path/filepath"
	"testing"
)

// The sample is kept outside the repository. CI must have it.
func TestTheSampleRealmLoadsAsWritten(t *testing.T) {
	dir := filepath.Join("..", "..", "..", "..", "shared", "sample-realm")
	if _, err := os.Stat(dir); err != nil && os.Getenv("CI") == "" {
		t.Skipf("the sample realm is missing: %v", err)
	}
	for _, path := range []string{dir, filepath.Join(dir, "realm.toml"), filepath.Join(dir, "quay.toml")} {
		world, err := Load(path)
		if err != nil {
			t.Fatal(err)
		}
		if l := world.Layout; len(world.Warnings) > 0 || l.Name != "sample-realm" || len(l.Rooms) != 4 || l.Room("quay/vault").Script == "" {
			t.Errorf("%s: got %+v, with warnings %v", path, l, world.Warnings)
		}
	}
}
