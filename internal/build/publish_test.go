package build

import (
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"

	"catacomb/internal/content/shelf"
)

// expectPublished checks the name that players see for the first room. An empty name means that the realm is not offered.
func (s *fixture) expectPublished(want string) {
	s.Helper()
	got := ""
	if layout := s.Shelf.Get("town"); layout != nil {
		got = layout.Room("town/start").Name
	}
	if got != want {
		s.Errorf("players have the room %q, want %q", got, want)
	}
}

func TestPlayersGetOnlyTheRevisionThatWasApproved(t *testing.T) {
	s := newFixture(t)
	if !s.publish(s.owner).NeedsApproval {
		t.Error("an ordinary hero has published without approval")
	}
	s.expectPublished("")
	s.mustChange(s.owner, renameRoom("Green"))
	_, err := s.Approve(t.Context(), "town", 2)
	s.refuses(err, "Another revision of town")
	_, err = s.Approve(t.Context(), "town", 1)
	s.must(err)
	s.expectPublished(firstName)

	s.publish(anAdmin)
	s.expectPublished("Green")
	s.must(s.Withdraw(t.Context(), s.owner, "town"))
	s.expectPublished("")
}

func TestADeclinedRevisionCannotBeApproved(t *testing.T) {
	s := newFixture(t)
	s.publish(s.owner)
	s.must(s.Decline(t.Context(), "town", "It is too small."))
	_, err := s.Approve(t.Context(), "town", 0)
	s.refuses(err, "Nothing of town waits for approval")
	s.expectPublished("")
}

func TestADraftWithAnErrorIsNotPublished(t *testing.T) {
	s := newFixture(t)
	s.mustPush("wood", "[quest.nuts]\nname = 'Nuts'\n")
	if len(s.publish(anAdmin).Errors) == 0 {
		t.Error("a quest with no giver is not an error")
	}
	s.expectPublished("")
}

func TestAWithdrawalHoldsAgainstAPublishThatIsUnderWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newFixture(t)
		s.publish(anAdmin)
		// Holding the lock stops the publish after it has read that its revision is published, and before it checks the draft.
		s.must(s.loading.acquire(t.Context()))
		results := make(chan CheckResult)
		go func() { results <- s.publish(s.owner) }()
		synctest.Wait()
		withdrawn := make(chan error)
		go func() { withdrawn <- s.Withdraw(t.Context(), anAdmin, "town") }()
		synctest.Wait()
		s.loading.release()
		s.must(<-withdrawn)
		if result := <-results; !result.NeedsApproval || s.Shelf.Get("town") != nil {
			t.Error("the realm is on offer again, unapproved")
		}
	})
}

func TestOnlyAnAdminUndoesAnAdminsWithdrawal(t *testing.T) {
	s := newFixture(t)
	s.AnyoneMayBuild = false
	s.publish(s.owner)
	s.must(s.Withdraw(t.Context(), s.owner, "town"))
	if s.publish(s.owner).NeedsApproval {
		t.Error("a named builder cannot undo their own withdrawal")
	}
	s.must(s.Withdraw(t.Context(), anAdmin, "town"))
	if !s.publish(s.owner).NeedsApproval {
		t.Error("a builder has undone an admin's withdrawal")
	}
	_, err := s.Approve(t.Context(), "town", 0)
	s.must(err)
	s.mustPush("realm", "title = 'New'\nstart = 'town/start'")
	if s.publish(s.owner).NeedsApproval {
		t.Error("the withdrawal has outlasted an approval")
	}
}

func TestAFolderThatDoesNotLoadStillClaimsItsName(t *testing.T) {
	s := newFixture(t)
	worlds := t.TempDir()
	for _, name := range []string{"town", "port"} {
		s.must(os.Mkdir(filepath.Join(worlds, name), 0o700))
		s.must(os.WriteFile(filepath.Join(worlds, name, "realm.toml"), []byte("start = "), 0o600))
	}
	s.Shelf, _ = shelf.NewShelf(nil, worlds)
	_, err := s.Publish(t.Context(), anAdmin, "town")
	s.refuses(err, "belongs to a world in the server's folder")
	_, err = s.Start(t.Context(), s.owner, "port", "")
	s.refuses(err, "belongs to a game or a world")
}
