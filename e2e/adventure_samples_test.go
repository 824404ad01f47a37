//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// samplePath returns a path in the folder of published sample worlds. The worlds state no licence, so they are kept
// outside the repository. If they are missing, the test is skipped, or fails when CI is set.
func samplePath(t *testing.T, path string) string {
	t.Helper()
	dir := filepath.Join("..", "..", "shared", "sample-worlds")
	if _, err := os.Stat(dir); err != nil {
		if os.Getenv("CI") != "" {
			t.Fatalf("the sample worlds are missing, and CI is set: %v", err)
		}
		t.Skipf("the sample worlds are missing: %v", err)
	}
	return filepath.Join(dir, path)
}

// A step is one row of a trace. It has a command, and the hero's state after that command.
type step struct {
	command, room, name, result string
	inventory                   []string
}

func readTrace(t *testing.T, path string) (trace []step) {
	t.Helper()
	for _, row := range readLines(t, path)[1:] {
		f := strings.Split(row, "\t")
		if len(f) != 6 {
			t.Fatalf("%s: want 6 fields in %q", path, row)
		}
		trace = append(trace, step{f[0], f[1], f[2], f[3], strings.Fields(f[5])})
	}
	return trace
}

// heading matches the line that names the step's room. A trace does not give
// the numbers of named rooms.
func (s step) heading() *regexp.Regexp {
	number := `\d+`
	if _, err := strconv.Atoi(s.room); err == nil {
		number = s.room
	}
	return regexp.MustCompile(`You are at Room ` + number + `: ` + regexp.QuoteMeta(s.name) + `\r?\n(.*)`)
}

var (
	carried      = regexp.MustCompile(`(?m)^  .*\((\w+)\)\r?$`)
	surroundings = regexp.MustCompile(`^(Exits:|Also here:|There is .* here\. \(|Which direction)`)
)

// playStep plays one step, and checks its result, the room and the inventory.
func (c *client) playStep(s step) {
	t := c.t
	t.Helper()
	switch s.result {
	case "end":
		c.send(s.command)
		c.expectWithout(adventureOver, directionQuestion)
		return
	case "help":
		c.send(s.command)
		contains(t, c.sync(), "take", "inventory")
	case "long", "short", "look":
		got := c.turn(s.command)
		match := s.heading().FindStringSubmatch(got)
		short := s.result == "short"
		if match == nil || strings.Contains(got, familiar) != short || surroundings.MatchString(match[1]) != short {
			t.Errorf("got:\n%s", tail(got))
		}
	case "taken":
		contains(t, c.turn(s.command), "Taken: ")
	case "dropped":
		contains(t, c.turn(s.command), "Dropped: ")
	case "inventory":
		c.checkInventory(s.command, s.inventory)
	default:
		t.Errorf("unknown result %q", s.result)
	}
	if got := c.turn("look"); !s.heading().MatchString(got) {
		t.Errorf("look gives:\n%s", tail(got))
	}
	c.checkInventory("inventory", s.inventory)
	if t.Failed() {
		t.Fatalf("%s left the trace at %+v", c.name, s)
	}
}

func (c *client) checkInventory(command string, want []string) {
	c.t.Helper()
	answer := c.turn(command)
	var got []string
	for _, match := range carried.FindAllStringSubmatch(answer, -1) {
		got = append(got, match[1])
	}
	slices.Sort(got)
	if !slices.Equal(got, want) || len(want) == 0 && !strings.Contains(answer, "empty-handed") {
		c.t.Errorf("want to carry %v, got:\n%s", want, tail(answer))
	}
}

func TestEverySampleScriptFollowsItsTrace(t *testing.T) {
	t.Parallel()
	paths, err := filepath.Glob(samplePath(t, "*/*.tsv"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no traces: %v", err)
	}
	for _, path := range paths {
		dir := filepath.Dir(path)
		stem := strings.TrimSuffix(strings.TrimSuffix(path, ".tsv"), ".expected")
		t.Run(filepath.Base(dir)+"/"+filepath.Base(stem), func(t *testing.T) {
			t.Parallel()
			trace, script := readTrace(t, path), readLines(t, stem+".txt")
			if strings.HasSuffix(stem, "Test") {
				// The first line is the world's name.
				script = script[1:]
			}
			c := pipe(t, mud(t, "play", dir))
			c.expect(directionQuestion)
			for i, s := range trace {
				if !strings.EqualFold(strings.TrimSpace(script[i]), s.command) {
					t.Fatalf("the script has %q where its trace has %q", script[i], s.command)
				}
				c.playStep(s)
			}

			// The script must visit the same rooms when it is piped in all at once.
			rest := run(t, mud(t, "play", dir), strings.Join(script, "\n")+"\n").ok()
			for _, s := range trace {
				switch s.result {
				case "end":
					contains(t, rest, adventureOver)
				case "long", "short":
					at := s.heading().FindStringIndex(rest)
					if at == nil {
						t.Fatalf("the piped script left the trace at %+v", s)
					}
					rest = rest[at[1]:]
				}
			}
		})
	}
}

func TestTwoHeroesFinishCrowthersCaveAtOnce(t *testing.T) {
	t.Parallel()
	trace := readTrace(t, samplePath(t, "crowther/walkthrough.tsv"))
	dir := t.TempDir()
	check(t, os.CopyFS(filepath.Join(dir, "crowther"), os.DirFS(samplePath(t, "crowther"))))
	s := startServer(t, "--worlds", dir, "--rate", "0")
	ann, bob := s.ssh().login("Ann").play("crowther"), s.tcp().login("Bob").play("crowther")

	// The heroes take turns, so both of them take each treasure at the same point in the game.
	for _, step := range trace {
		ann.playStep(step)
		bob.playStep(step)
	}
	contains(t, ann.out.String(), "Bob arrives")
	contains(t, bob.out.String(), "Also here: Ann.", "Ann's adventure has come to an end.")
	for _, c := range []*client{ann, bob} {
		c.expectWithout(directionQuestion, familiar)
		c.checkInventory("inventory", nil)
	}
}
