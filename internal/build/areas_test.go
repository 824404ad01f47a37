package build

import (
	"slices"
	"strings"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/shelf"
	"catacomb/internal/content/worldfile"
)

// newSharedFixture publishes town with two more areas. Bob has the wood, and Cy has the lake.
func newSharedFixture(t *testing.T) (s *fixture, bob, cy Builder) {
	s = newFixture(t)
	s.mustPush("wood", "room.hut.name = 'Hut'")
	s.mustPush("lake", "room.pier.name = 'Pier'")
	s.publish(anAdmin)
	return s, s.addBuilder("Bob", "wood"), s.addBuilder("Cy", "lake")
}

func setRoomName(id, name string) func(*Change) error {
	return func(c *Change) error {
		edit.As[format.Room](c.Edit(native.ParseKey("room " + id))).Name = format.Phrase(name)
		return nil
	}
}

func (s *fixture) expectPlayersHave(hut, pier string) {
	s.Helper()
	for id, want := range map[content.RoomID]string{"wood/hut": hut, "lake/pier": pier} {
		if got := s.Shelf.Get("town").Room(id).Name; got != want {
			s.Errorf("players have %s as %q, want %q", id, got, want)
		}
	}
}

func (s *fixture) expectProgress(want string) {
	s.Helper()
	s.view(func(c *Change) {
		if got := Progress(c.Realm()); got != want {
			s.Errorf("the progress is %q, want %q", got, want)
		}
	})
}

func TestABuilderPushesOnlyTheirOwnAreas(t *testing.T) {
	s, bob, _ := newSharedFixture(t)
	for area, refusal := range map[string]string{"lake": "is not yours", "realm": "belong to its owner", "moor": "Only the owner can add"} {
		file := "room.a.name = 'A'"
		if area == "realm" {
			file = "start = 'wood/hut'"
		}
		_, err := s.Push(t.Context(), bob, "town", area, file)
		s.refuses(err, refusal)
	}
	_, err := s.Push(t.Context(), bob, "town", "wood", s.pull("wood")+"dark = true\n")
	s.must(err)
}

func TestEachPublishOfAnAreaIsItsOwnVersion(t *testing.T) {
	s, bob, cy := newSharedFixture(t)
	s.AnyoneMayBuild = false
	s.mustChange(bob, setRoomName("wood/hut", "Lodge"))
	s.mustChange(cy, setRoomName("lake/pier", "Jetty"))
	s.mustChange(s.owner, renameRoom("Green"))
	s.publish(bob)
	s.expectPlayersHave("Lodge", "Pier")
	s.publish(cy)
	s.expectPlayersHave("Lodge", "Jetty")
	s.expectPublished(firstName)
	s.expectProgress("revision 8, and players have some areas of 8")
	s.publish(s.owner)
	s.expectPublished("Green")
	s.expectProgress("revision 9, published")

	// Another node reads the revisions that changed nothing.
	worlds, _ := shelf.NewShelf(nil, "")
	other := &Service{Store: s.Store, Shelf: worlds, World: s, Log: s.Service.Log}
	s.must(other.View(t.Context(), bob, "town", func(c *Change) error {
		r, err := c.Revision(7)
		if r.Author != "Bob" || r.Summary != "publish wood" {
			t.Errorf("revision 7 is %+v", r)
		}
		return err
	}))
}

func TestSubmittedAreasWaitTogether(t *testing.T) {
	s, bob, cy := newSharedFixture(t)
	s.mustChange(bob, setRoomName("wood/hut", "Lodge"))
	s.mustChange(cy, setRoomName("lake/pier", "Jetty"))
	s.mustChange(s.owner, renameRoom("Green"))
	first := s.publish(bob)
	second := s.publish(cy)
	if !first.NeedsApproval || !second.NeedsApproval {
		t.Error("an area was published without approval")
	}
	_, err := s.Publish(t.Context(), anAdmin, "town", "town")
	s.refuses(err, "must first approve or decline")
	_, err = s.Approve(t.Context(), "town", first.Revision)
	s.refuses(err, "Another revision")
	s.expectPlayersHave("Hut", "Pier")
	_, err = s.Approve(t.Context(), "town", second.Revision)
	s.must(err)
	s.expectPlayersHave("Lodge", "Jetty")

	// The draft's latest revision is the published one, but has more in it.
	if !s.publish(s.owner).NeedsApproval {
		t.Error("the whole draft has passed on the approval of two areas")
	}
	s.expectPublished(firstName)
}

func TestAnAreaDoesNotReopenAWithdrawnRealm(t *testing.T) {
	s, bob, _ := newSharedFixture(t)
	s.AnyoneMayBuild = false
	s.must(s.Withdraw(t.Context(), s.owner, "town"))
	_, err := s.Publish(t.Context(), bob, "town")
	s.refuses(err, "owner must first publish all of it")
	s.expectPublished("")
}

func TestABuilderPublishesTheRemovalOfTheirArea(t *testing.T) {
	s, _, _ := newSharedFixture(t)
	s.AnyoneMayBuild = false
	di := s.addBuilder("Di", "wood", "lake")
	s.mustChange(di, func(c *Change) error { return c.Destroy(areaKey("wood")) })
	s.publish(di)
	if s.Shelf.Get("town").Room("wood/hut") != nil {
		t.Error("players still have the wood")
	}
	s.mustChange(di, setRoomName("lake/pier", "Jetty"))
	s.publish(di)
}

func TestANewWarningComesBeforeMoreThanAThousandOldOnes(t *testing.T) {
	s := newFixture(t)
	s.must(s.Store.Drafts().SetBuilder(t.Context(), s.owner.ID, true))
	const old = worldfile.MaxProblems + 10
	s.mustPush("attic", repeat(old, "item.i%d.name = 'a thing'\n"))
	s.publish(anAdmin)
	_, err := s.Start(t.Context(), s.owner, "copy", "town")
	s.must(err)
	for _, name := range []string{"town", "copy"} {
		for _, area := range []string{"barn", "yard"} {
			_, err = s.Push(t.Context(), s.owner, name, area, "item.rake.name = 'a rake'")
			s.must(err)
		}
		result, err := s.Check(t.Context(), s.owner, name)
		s.must(err)
		isYard := func(warning string) bool { return strings.HasPrefix(warning, "In the item yard/rake") }
		if len(result.Warnings) != 2 || slices.IndexFunc(result.Warnings, isYard) != 0 || len(result.OldWarnings["attic"]) != old {
			t.Errorf("%s has %d old warnings, and the new ones %.200q", name, len(result.OldWarnings["attic"]), result.Warnings)
		}
	}
}
