package build

import (
	"errors"
	"testing"

	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
	"catacomb/internal/content/native/format"
)

// firstRoom is the only room of a new draft, and firstName is its name.
var firstRoom = native.ParseKey("room town/start")

const firstName = "The first room"

// addBuilder registers a hero, and makes them a builder of some areas of town.
func (s *fixture) addBuilder(name string, areas ...string) Builder {
	s.Helper()
	builder := Builder{ID: s.newHero(name), Name: name}
	_, err := s.SetMember(s.Context(), s.owner, "town", name, true)
	s.must(err)
	_, err = s.SetAreas(s.Context(), s.owner, "town", Grant{Hero: name, Areas: areas})
	s.must(err)
	return builder
}

func (s *fixture) change(who Builder, apply func(*Change) error) (Outcome, error) {
	return s.Change(s.Context(), who, "town", "a change", apply)
}

func (s *fixture) mustChange(who Builder, apply func(*Change) error) Outcome {
	s.Helper()
	outcome, err := s.change(who, apply)
	s.must(err)
	return outcome
}

func (s *fixture) view(read func(*Change)) {
	s.Helper()
	s.must(s.View(s.Context(), s.owner, "town", func(c *Change) error {
		read(c)
		return nil
	}))
}

// savedRoom returns the first room as the draft has it.
func (s *fixture) savedRoom() (room *format.Room) {
	s.Helper()
	s.view(func(c *Change) { room = edit.As[format.Room](c.Read(firstRoom)) })
	return room
}

// expectName checks the name of the first room, both in the draft and in the layout of the draft's zone.
func (s *fixture) expectName(want string) {
	s.Helper()
	if got := string(s.savedRoom().Name); got != want {
		s.Errorf("the draft calls the room %q, want %q", got, want)
	}
	if got := s.layout().Room("town/start").Name; got != want {
		s.Errorf("the zone calls the room %q, want %q", got, want)
	}
}

func renameRoom(name string) func(*Change) error {
	return func(c *Change) error {
		edit.As[format.Room](c.Edit(firstRoom)).Name = format.Phrase(name)
		return nil
	}
}

func TestAChangeIsOneRevisionAndReachesTheZone(t *testing.T) {
	s := newFixture(t)
	if got := s.mustChange(s.owner, renameRoom("Green")).Revision; got != 2 {
		t.Errorf("the first change is revision %d, want 2", got)
	}
	s.expectName("Green")
	if got := s.mustChange(s.owner, renameRoom("Green")).Revision; got != 0 {
		t.Errorf("a change that makes no difference is revision %d, want none", got)
	}
}

func TestAChangeThatFailsSavesNothing(t *testing.T) {
	s := newFixture(t)
	errGaveUp := errors.New("gave up")
	_, err := s.change(s.owner, func(c *Change) error {
		s.must(renameRoom("Green")(c))
		return errGaveUp
	})
	if !errors.Is(err, errGaveUp) {
		t.Errorf("got %v, want the command's own error", err)
	}
	s.expectName(firstName)

	_, err = s.change(s.owner, func(c *Change) error {
		room := edit.As[format.Room](c.Edit(firstRoom))
		room.Name = "Green"
		room.Items = []format.Placement{{Item: format.Ref{ID: "nut"}}}
		return nil
	})
	s.refuses(err, "names the item town/nut, which does not exist")
	s.expectName(firstName)
}

func TestOnlyARealmsBuildersChangeIt(t *testing.T) {
	s := newFixture(t)
	stranger := Builder{ID: s.newHero("Eve"), Name: "Eve"}
	_, err := s.change(stranger, renameRoom("Eve's"))
	s.refuses(err, "You are not a builder")
	s.mustChange(s.addBuilder("Bob", "all"), renameRoom("Green"))
	s.expectName("Green")
}

func TestCreateNumbersAnIDThatIsTaken(t *testing.T) {
	s := newFixture(t)
	s.view(func(c *Change) {
		for _, want := range []string{"town/rat", "town/rat-2", "town/rat-3"} {
			if got := c.Create(native.MonsterKind, "town", "a rat").ID(); got != want {
				t.Errorf("got the id %q, want %q", got, want)
			}
		}
	})
}

func TestDestroyRemovesEveryReference(t *testing.T) {
	s := newFixture(t)
	s.mustPush("town", "[room.start]\nname = 'Green'\nitems = ['nut']\n[item.nut]\nname = 'a nut'\n")
	s.mustChange(s.owner, func(c *Change) error { return c.Destroy(native.ParseKey("item town/nut")) })
	if items := s.savedRoom().Items; len(items) != 0 {
		t.Errorf("the room still places %v", items)
	}
	_, err := s.change(s.owner, func(c *Change) error { return c.Destroy(firstRoom) })
	s.refuses(err, "Heroes start in town/start")
}
