package build

import (
	"fmt"
	"slices"
	"testing"

	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
	"catacomb/internal/content/native/format"
)

func undo(c *Change) error {
	_, err := c.Undo()
	return err
}

func redo(c *Change) error {
	_, err := c.Redo()
	return err
}

func TestUndoAndRedoGoOneChangeAtATime(t *testing.T) {
	s := newFixture(t)
	s.mustChange(s.owner, renameRoom("Green"))
	s.mustChange(s.owner, renameRoom("Square"))
	s.mustChange(s.owner, undo)
	s.expectName("Green")
	s.mustChange(s.owner, undo)
	s.expectName(firstName)
	_, err := s.change(s.owner, undo)
	s.refuses(err, "no change here that is left to undo")

	s.mustChange(s.owner, redo)
	s.expectName("Green")
	s.mustChange(s.owner, redo)
	s.expectName("Square")
	_, err = s.change(s.owner, redo)
	s.refuses(err, "You have undone nothing")
}

func TestUndoKeepsAnotherBuildersChange(t *testing.T) {
	s := newFixture(t)
	s.mustChange(s.owner, renameRoom("Green"))
	s.mustChange(s.addBuilder("Bob", "all"), func(c *Change) error {
		edit.As[format.Room](c.Edit(firstRoom)).Safe = true
		return nil
	})
	s.mustChange(s.owner, undo)
	s.expectName(firstName)
	if !s.savedRoom().Safe {
		t.Error("Ann's undo has taken back Bob's change")
	}
}

func TestUndoRefusesAKeyThatAnotherBuilderHasChanged(t *testing.T) {
	s := newFixture(t)
	s.mustChange(s.owner, renameRoom("Green"))
	s.mustChange(s.addBuilder("Bob", "all"), renameRoom("Square"))
	_, err := s.change(s.owner, undo)
	s.refuses(err, "has had its name changed")
	s.expectName("Square")
}

func TestRestoreCanBeUndone(t *testing.T) {
	s := newFixture(t)
	s.mustChange(s.owner, renameRoom("Green"))
	s.mustPush("wood", "[room.edge]\nname = 'The edge'\n")
	expectWood := func(want bool) {
		t.Helper()
		s.view(func(c *Change) {
			if got := c.Has(native.ParseKey("room wood/edge")); got != want {
				t.Errorf("the draft has the wood: %v, want %v", got, want)
			}
		})
	}
	s.mustChange(s.owner, func(c *Change) error { return c.Restore(1) })
	s.expectName(firstName)
	expectWood(false)
	s.mustChange(s.owner, undo)
	s.expectName("Green")
	expectWood(true)
	_, err := s.change(s.owner, func(c *Change) error { return c.Restore(99) })
	s.refuses(err, "The revisions run from 1 to 5")
}

func TestHistoryListsTheNewestRevisionFirst(t *testing.T) {
	s := newFixture(t)
	s.mustChange(s.addBuilder("Bob", "all"), renameRoom("Green"))
	var got []string
	s.view(func(c *Change) {
		revisions, err := c.History(c.Realm().Revision, 10)
		s.must(err)
		for _, r := range revisions {
			got = append(got, fmt.Sprintf("%d %s: %s", r.Number, r.Author, r.Summary))
		}
	})
	if want := []string{"2 Bob: a change", "1 Ann: build new town"}; !slices.Equal(got, want) {
		t.Errorf("got the history %q, want %q", got, want)
	}
}
