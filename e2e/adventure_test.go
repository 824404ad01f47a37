//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	directionQuestion = "Which direction do you want to go? (N, S, E, W)"
	familiar          = "This looks familiar."
	adventureOver     = "The adventure is over."
	victory           = "You have won!"

	belfry  = "../internal/content/builtin"
	cottage = "../examples/cottage"
)

// turn sends a command, and returns the output up to the next question.
func (c *client) turn(command string) string {
	c.t.Helper()
	c.send(command)
	return c.expect(directionQuestion)
}

// play starts an adventure, and waits for its first turn.
func (c *client) play(world string) *client {
	c.t.Helper()
	c.turn("play " + world)
	return c
}

func readLines(t *testing.T, path string) []string {
	t.Helper()
	file, err := os.ReadFile(path)
	check(t, err)
	return strings.Split(strings.TrimRight(strings.ReplaceAll(string(file), "\r", ""), "\n"), "\n")
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	check(t, os.WriteFile(path, []byte(text), 0o600))
}

// playAlone pipes commands through mud play, and returns all that it printed.
func playAlone(t *testing.T, world string, commands ...string) string {
	t.Helper()
	return run(t, mud(t, "play", world, "--seed", "1", "--pace", "0"), strings.Join(commands, "\n")+"\n").ok()
}

func belfryWalkthrough(t *testing.T) []string {
	t.Helper()
	return readLines(t, belfry+"/testdata/walkthrough.txt")
}

func TestTheBuiltInWorldCanBeWon(t *testing.T) {
	t.Parallel()
	got := playAlone(t, "belfry", belfryWalkthrough(t)...)
	contains(t, got, "Abbot Wulfric has been defeated!", "The sea stops", victory, adventureOver)
	lacks(t, got, "You can't", "You don't")
}

func TestTheBuiltInWorldCanKill(t *testing.T) {
	t.Parallel()
	got := playAlone(t, "belfry", "east", "east")
	contains(t, got, "DEATH TO GO EAST", "smooth again afterwards", adventureOver)
	lacks(t, got, victory)
}

func TestTheBuiltInWorldRewardsADetour(t *testing.T) {
	t.Parallel()
	got := playAlone(t, "belfry", "n", "n", "n", "w", "row", "e", "n", "n", "n", "e", "n", "take oars",
		"s", "w", "s", "s", "s", "w", "row", "n", "n", "sea", "tide", "u", "s", "s", "w")
	contains(t, got, "You paddle with your hands", "nearly", "Odo's locker", "60 gold", "You pass the tree.", adventureOver)
	lacks(t, got, "You can't", victory)
}

func TestFriendsWinTheBuiltInWorldOnAnyServer(t *testing.T) {
	t.Parallel()
	s := startServer(t, "--pace", "1ms")
	friends := []*client{s.ssh().login("Ann").play("belfry"), s.telnet().login("Bob").play("belfry")}
	for _, c := range friends {
		c.send(belfryWalkthrough(t)...)
	}
	for _, c := range friends {
		c.expect(victory, adventureOver, "You are at Room 1: Sea wall")
	}
}

func TestTheExampleCanBeRestartedAndWon(t *testing.T) {
	t.Parallel()
	got := playAlone(t, cottage, "n", "n", "s", "e", "take key", "restart", "yes", "i", "e", "take key", "w", "n", "n", "w", "e", "e")
	contains(t, got, "You can't go this way.", "You are empty-handed.", "Whiskers has been defeated!", victory)
	occurs(t, got, "Taken: an iron key.", 2)
}

const (
	hall = "1\nHall\nA bare hall.\n-----\nNORTH 2\n\n"
	yard = "2\nYard\nA wet yard.\n-----\nSOUTH 1\nEAST 3\n\n"
	barn = "3\nBarn\nOld timber.\n-----\nWEST 2\n"
	farm = hall + yard + barn
	// Line 20 of this file repeats a room's ID.
	broken = farm + "\n2\nYard again\n-----\nSOUTH 1\n"
)

func TestReloadTakesEditsWithoutARestart(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path := filepath.Join(dir, "FarmRooms.txt")
	writeFile(t, path, farm)
	s := startServer(t, "--worlds", dir)
	ann, bob := s.ssh().login("Ann").play("farm"), s.telnet().login("Bob").play("farm")
	ann.turn("north")
	bob.turn("north")
	bob.turn("east")
	contains(t, s.admin("reload").ok(), "No world has changed.")

	writeFile(t, path, strings.Replace(farm, "wet", "dry", 1))
	contains(t, s.admin("reload").ok(), "Reloaded farm.")
	ann.expect("rebuilt around you", "Room 2: Yard", "A dry yard.", directionQuestion)
	bob.expect("rebuilt around you", "Room 3: Barn", directionQuestion)

	writeFile(t, path, broken)
	failed := s.admin("reload")
	if failed.status == 0 {
		t.Error("a broken edit reloads with status 0")
	}
	contains(t, failed.stderr, "FarmRooms.txt:20: ")
	contains(t, ann.turn("look"), "A dry yard.")

	writeFile(t, path, hall+strings.Replace(yard, "EAST 3\n", "", 1))
	contains(t, s.admin("reload").ok(), "Reloaded farm.")
	bob.expect("your room is gone", "Room 1: Hall")
	ann.expect("rebuilt around you", "Room 2: Yard", directionQuestion)
	contains(t, ann.turn("east"), "You can't go this way.")

	writeFile(t, filepath.Join(dir, "RanchRooms.txt"), farm)
	contains(t, s.admin("reload").ok(), "Reloaded ranch.")
	contains(t, ann.turn("play ranch"), "A bare hall.")
}

func TestABrokenWorldStopsNothingElse(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "BadRooms.txt"), broken)
	writeFile(t, filepath.Join(dir, "BinaryRooms.txt"), "\x00\x01\x02\x03")
	writeFile(t, filepath.Join(dir, "FarmRooms.txt"), farm)
	s := startServer(t, "--worlds", dir)
	eventually(t, "the log names both broken worlds", func() bool {
		return strings.Contains(s.log.String(), "BadRooms.txt:20: ") && strings.Contains(s.log.String(), "BinaryRooms.txt")
	})

	ann := s.ssh().login("Ann")
	ann.send("play")
	games := ann.sync()
	contains(t, games, "play belfry", "The Drowned Abbey", "play farm")
	lacks(t, games, "play bad", "play binary")
	contains(t, ann.play("farm").turn("n"), "A wet yard.")
}

func TestTheShippedWorldsCheckClean(t *testing.T) {
	t.Parallel()
	for path, rooms := range map[string]string{belfry: "53 rooms", cottage: "6 rooms"} {
		got := run(t, mud(t, "check", path), "")
		contains(t, got.ok(), rooms)
		lacks(t, got.stdout+got.stderr, ".txt:", ".toml:")
	}
}

func TestCheckSaysWhereEachProblemIs(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "FarmRooms.txt")
	writeFile(t, path, farm+"UP 9\nDOWN 1/SPADE\n\n4\nIsland\n-----\nFORCED 4\n")
	got := run(t, mud(t, "check", path), "")
	contains(t, got.stdout, "4 rooms", path+":19: ", path+":20: ", "SPADE", path+":22: ", "FORCED")

	writeFile(t, path, broken)
	for _, tool := range []string{"check", "map", "play"} {
		run(t, mud(t, tool, path), "").fails(path + ":20: ")
	}
}

func TestMapDrawsAWorldForGraphviz(t *testing.T) {
	t.Parallel()
	got := run(t, mud(t, "map", cottage), "").ok()
	contains(t, got, "digraph", "Garden gate", "Potting shed", "Porch", "Kitchen", "Pantry", "Parlour", "->", "KEY")
}
