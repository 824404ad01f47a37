//go:build unix

package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func inventedWorld(t *testing.T, name string) string {
	dir := filepath.Join(t.TempDir(), name)
	check(t, os.CopyFS(dir, os.DirFS(filepath.Join("..", "internal", "content", "classic", "testdata", name))))
	return dir
}

func TestCheckSumsUpAClassicWorld(t *testing.T) {
	dir := inventedWorld(t, "saltings")
	check(t, os.WriteFile(filepath.Join(dir, "qst", "index"), []byte("1.qst\n2.qst\n3.qst\n4.qst\n5.qst\n6.qst\n$\n"), 0o600))
	const withProgram = "#3009\nimp~\nan imp~\n~\n~\n2 0 0 S\n1 20 9 1d4+9 1d2+0\n0 0\n8 8 0\n>in_file_prog a.prg~\n|\n$\n"
	check(t, os.WriteFile(filepath.Join(dir, "mob", "9.mob"), []byte(withProgram), 0o600))
	check(t, os.WriteFile(filepath.Join(dir, "mob", "index"), []byte("9.mob\n30.mob\n84.mob\n$\n"), 0o600))
	const program, sixth = "9.mob:10: monster 3009", `index:6: "6.qst" is listed`

	summary := run(t, mud(t, "check", dir), "").ok()
	contains(t, summary, "Saltings: 7 rooms, 11 exits, 8 objects, 5 monsters, 2 shops, 2 areas, 0 quests, 6 warnings",
		"... and 1 more", "Heroes start in room 3001. Of 1 trigger, 1 can run.", "1 mob programs", "mud check --all")
	if strings.Contains(summary, program) || strings.Contains(summary, sixth) {
		t.Errorf("the summary lists everything:\n%s", summary)
	}
	contains(t, run(t, mud(t, "check", dir, "--all"), "").ok(), program, sixth)

	contains(t, run(t, mud(t, "check", dir, "--json"), "").ok(),
		`{"rooms":7,"exits":11,"objects":8,"monsters":5,"shops":2,`, `"triggers":2,"start":3001,`, `"count":1}]`)
	contains(t, run(t, mud(t, "check", dir, "--json", "--all"), "").ok(), `9.mob","line":10,"detail":"monster 3009"}`)
}

func TestAnImportedWorldChecksAndPlaysTheSame(t *testing.T) {
	for name, end := range map[string]string{"saltings": "The Boiling House", "highmoor": "dark"} {
		from, to := inventedWorld(t, name), filepath.Join(t.TempDir(), name)
		contains(t, run(t, mud(t, "import", from, to), "").ok(), "Wrote them to "+to)

		var counts [2]struct{ Rooms, Exits, Objects, Monsters, Shops, Areas int }
		var played [2]string
		for i, dir := range []string{from, to} {
			check(t, json.Unmarshal([]byte(run(t, mud(t, "check", dir, "--json"), "").ok()), &counts[i]))
			played[i] = run(t, mud(t, "play", dir, "--seed", "1", "--pace", "0"), "1\nlook\nareas\ncredits\neast\nup\n").ok()
		}
		if counts[0] != counts[1] || played[0] != played[1] {
			t.Errorf("%s has %+v once imported, and plays as\n%s\nand then as\n%s", name, counts, played[0], played[1])
		}
		contains(t, played[0], end, "made up to test")
		run(t, mud(t, "import", from, to), "").fails("is not empty")
	}
}

func TestImportRefusesWhatIsNoClassicWorld(t *testing.T) {
	run(t, mud(t, "import", newRealm(t), filepath.Join(t.TempDir(), "again")), "").fails("is no classic world")
}
