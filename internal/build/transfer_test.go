package build

import (
	"fmt"
	"strings"
	"testing"

	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
	"catacomb/internal/content/native/format"
)

func TestPullListsADraftsFiles(t *testing.T) {
	s := newFixture(t)
	if got, want := s.pull(""), "realm\ntown\n"; got != want {
		t.Errorf("got the files %q, want %q", got, want)
	}
	_, err := s.Pull(t.Context(), s.owner, "town", "wood")
	s.refuses(err, "Its files are: realm, town.")
}

func TestAPushCannotTakeBackAChangeThatItHasNotSeen(t *testing.T) {
	s := newFixture(t)
	stale := s.pull("town")
	s.mustChange(s.addBuilder("Bob", "all"), renameRoom("Green"))
	_, err := s.push("town", stale)
	s.refuses(err, "2. Bob: a change")
	_, err = s.push("town", "[room.start]\nname = 'Square'\n")
	s.refuses(err, "Another builder changed the room town/start")
	s.expectName("Green")

	s.mustPush("town", strings.Replace(s.pull("town"), "Green", "Square", 1))
	s.expectName("Square")
}

func TestFilesAreThoseOfTheStageThatIsAskedFor(t *testing.T) {
	s := newFixture(t)
	_, err := s.Files(t.Context(), s.owner, "town", Published)
	s.refuses(err, "No revision of town is published")
	s.publish(anAdmin)
	s.mustChange(s.owner, renameRoom("Green"))
	for stage, want := range map[Stage]string{Published: firstName, Latest: "Green"} {
		files, err := s.Files(t.Context(), s.owner, "town", stage)
		s.must(err)
		if len(files) != 2 || files[1].Name != "realm.toml" || !strings.Contains(string(files[0].Data), want) {
			t.Errorf("the %s files lack the room %q, or do not end with realm.toml: %s", stage, want, files)
		}
	}
}

const commented = `# The wood, by Ann.
# Mind the wolves.

# As the sign has it.
title = "The Wood" # not Forest

# Everyone starts here.
[room.edge]
name = "The edge"
description = "A # is no comment here."
# It loops.
exits.north = "edge" # for now
script = """
# This one is the script's.
x = 1
""" # and this is not
# dark = true

[item.nut]
name = "a nut"

[quest.nuts]
name = "Nuts"

# First.
[[quest.nuts.stage]]
fetch = "nut"

[[quest.nuts.stage]] # Second.
visit = "edge" # again
# The end.
`

func TestCommentsComeBackInAPull(t *testing.T) {
	s := newFixture(t)
	for area, file := range map[string]string{"wood": commented, "realm": "# Ours.\n\nstart = \"town/start\" # for now\n"} {
		s.mustPush(area, file)
		pulled := s.pull(area)
		if _, got, _ := strings.Cut(pulled, "\n"); got != file {
			t.Errorf("pushed:\n%s\npulled:\n%s", file, got)
		}
		if s.mustPush(area, pulled).Revision != 0 {
			t.Errorf("to push %s as it was pulled has changed it", area)
		}
	}
	_, err := s.push("wood", "# Only a comment.\n")
	s.refuses(err, "That file is empty")
}

func TestCommentsOutlastEditsAndOtherLayouts(t *testing.T) {
	s := newFixture(t)
	s.mustPush("wood", `[room] # c1
[room.Edge] # c2
name = "The edge"
dark = true # c3
items = [ # c4
  # c5
  "nut", # c6
  { item = "nut", count = 2 },
  # c7
]
[room.edge.exits.north] # c8
to = "edge" # c9
hidden = true # c10
[item]
nut = { name = "a nut" } # c11
[shop.stall]
# c12
`)
	_, err := s.Change(t.Context(), s.owner, "town", "unset dark", func(c *Change) error {
		edit.As[format.Room](c.Edit(native.ParseKey("room wood/edge"))).Dark = false
		return nil
	})
	s.must(err)
	exported, err := s.Files(t.Context(), s.owner, "town", Latest)
	s.must(err)
	for _, file := range []string{s.pull("wood"), string(exported[1].Data)} {
		for n := range 12 {
			if comment := fmt.Sprintf("# c%d\n", n+1); strings.Count(file, comment) != 1 {
				t.Errorf("%q is not once in:\n%s", comment, file)
			}
		}
		s.mustPush("wood", file)
		if strings.Count(s.pull("wood"), "#") != 13 {
			t.Errorf("a second push has left:\n%s", s.pull("wood"))
		}
	}
}

func TestAPushPastItsQuotaCompilesNoMoreThanTheQuota(t *testing.T) {
	s := newFixture(t)
	scripted := "[room.r%d]\nname = 'Room'\nscript = '''\ndef on_enter(hero):\n" + strings.Repeat("  a = [1, 2]\n", 100) + "'''\n"
	allocations := func(file, refusal string) float64 {
		return testing.AllocsPerRun(1, func() {
			_, err := s.push("wood", file)
			s.refuses(err, refusal)
		})
	}
	withScripts := allocations(repeat(501, scripted), "502 rooms")
	withProse := allocations(repeat(501, strings.Replace(scripted, "script", "description", 1)), "502 rooms")
	if withScripts > 2*withProse {
		t.Errorf("to refuse rooms took %.0f allocations with scripts, and %.0f without", withScripts, withProse)
	}
	_, err := s.push("wood", repeat(499, strings.ReplaceAll(scripted, "[1, 2]", "a+a+a+a+a+a+a")))
	s.refuses(err, "With the script of the room wood/r")
}
