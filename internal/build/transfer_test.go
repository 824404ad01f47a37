package build

import (
	"strings"
	"testing"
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
	s.mustChange(s.addBuilder("Bob"), renameRoom("Green"))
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
