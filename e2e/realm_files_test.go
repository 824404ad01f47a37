//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"testing"
)

func newRealm(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "worlds", "millbrook")
	contains(t, run(t, mud(t, "new", "realm", dir), "").ok(), "mud check")
	return dir
}

func TestANewRealmChecksCleanly(t *testing.T) {
	dir := newRealm(t)
	for _, path := range []string{dir, filepath.Join(dir, "realm.toml"), filepath.Join(dir, "village.toml")} {
		contains(t, run(t, mud(t, "check", path, "--json"), "").ok(),
			`{"rooms":4,"exits":6,"objects":4,"monsters":3,"shops":1,"areas":1,"quests":1,"warnings":[]}`)
	}
	contains(t, run(t, mud(t, "map", dir), "").ok(), `subgraph "cluster_village"`,
		`"village/mill" -> "village/cellar" [label="down (trapdoor, locked)"]`)
	schema, err := os.ReadFile(filepath.Join(dir, "area.schema.json"))
	check(t, err)
	contains(t, string(schema), `"no_wander"`, `"windup"`)
}

func TestANewRealmOverwritesNothing(t *testing.T) {
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "Realm.toml"), []byte("mine"), 0o600))
	run(t, mud(t, "new", "realm", dir), "").fails("Realm.toml already exists")
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("the folder has %v", entries)
	}
}

func TestABrokenRealmIsExplainedByEveryCommand(t *testing.T) {
	dir := newRealm(t)
	server := startServer(t, "--worlds", filepath.Dir(dir))
	check(t, os.WriteFile(filepath.Join(dir, "wood.toml"), []byte("[room.glade]\nname = 4\nexits.w = 'village/gren'\n"), 0o600))
	problems := []string{`wood.toml:2: "name" must be text`, `wood.toml:3: there is no room "village/gren"; did you mean "village/green"?`}
	results := []result{server.admin("reload")}
	contains(t, results[0].stdout, "3 worlds are on offer.")
	lacks(t, results[0].stdout, "No world has changed")
	for _, command := range []string{"check", "map", "play"} {
		results = append(results, run(t, mud(t, command, dir), ""))
	}
	for _, r := range results {
		contains(t, r.stderr, problems...)
		if r.status != 1 {
			t.Errorf("status %d, with %s", r.status, r.stderr)
		}
	}
}

func TestTheBuiltInRealmIsFoundByItsName(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	in := func(input string, args ...string) string {
		cmd := mud(t, args...)
		cmd.Dir = dir
		return run(t, cmd, input).ok()
	}
	contains(t, in("", "check", "realm"), "Low Water: ", "7 areas", " 0 warnings")
	contains(t, in("talk tib\nhint\nhint\n", "play", "realm"), "New quest: A Dry Landing", "Type north, and then up.")
	contains(t, in("", "map", "realm"), "The fish market")

	in("", "new", "realm", "realm")
	lacks(t, in("", "check", "realm")+in("", "play", "realm"), "Low Water")
}
