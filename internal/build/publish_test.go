package build

import "testing"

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
