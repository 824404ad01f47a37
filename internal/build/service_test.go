package build

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"catacomb/internal/content"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/shelf"
	"catacomb/internal/game"
	_ "catacomb/internal/games"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// A fixture is a service on which anyone may build, with the draft town. It acts as its own world, which only applies patches.
type fixture struct {
	testing.TB
	*Workshop
	owner Builder
}

var anAdmin = Builder{Name: "an admin", IsAdmin: true}

func newFixture(t testing.TB) *fixture {
	s := &fixture{TB: t, owner: Builder{ID: 1, Name: "Ann"}}
	db, err := store.Open(t.Context(), t.TempDir())
	s.must(err)
	t.Cleanup(func() { s.must(db.Close()) })
	shelf, _ := shelf.NewShelf(nil, "")
	s.Workshop = &Workshop{Store: db, Shelf: shelf, World: s, Log: slog.New(slog.DiscardHandler), ForAll: true, Hosts: true}
	s.owner.ID = s.newHero("Ann")
	_, err = s.Start(t.Context(), s.owner, "town", "")
	s.must(err)
	return s
}

func (s *fixture) newHero(name string) game.HeroID {
	hero := store.Hero{ID: game.HeroID(wire.NewID()), Name: name}
	s.must(s.Store.CreateHero(s.Context(), hero, "SHA256:"+name))
	return hero.ID
}

func (s *fixture) Send(context.Context, *wire.Link, wire.Request) error { return nil }

func (s *fixture) Ask(context.Context, wire.Query) (wire.Answer, error) {
	s.layout()
	return wire.Answer{}, nil
}

func (s *fixture) layout() *content.Layout {
	layout, _ := s.Shelf.Drafts.Latest(DraftOf("town").World)
	return layout
}

func (s *fixture) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *fixture) refuses(err error, words string) {
	s.Helper()
	if !errors.As(err, new(Refusal)) || !strings.Contains(err.Error(), words) {
		s.Errorf("got %v, want a refusal with %q", err, words)
	}
}

func (s *fixture) push(area, file string) (Outcome, error) {
	return s.Push(s.Context(), s.owner, "town", area, file)
}

func (s *fixture) mustPush(area, file string) Outcome {
	s.Helper()
	outcome, err := s.push(area, file)
	s.must(err)
	return outcome
}

// repeat formats each number from 1 to count, and joins the results.
func repeat(count int, format string) string {
	var all strings.Builder
	for i := range count {
		fmt.Fprintf(&all, format, i+1)
	}
	return all.String()
}

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestMemoryFollowsWhatADraftHasAndIsInUse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newFixture(t)
		replaceRooms := func(round int) {
			room := fmt.Sprintf("[room.r%d-%%d]\nname = 'Room'\ndescription = '%s'\n", round, strings.Repeat("x", 3000))
			s.mustPush("wood", repeat(300, room))
		}
		empty := liveHeap()
		replaceRooms(0)
		full := liveHeap()
		for round := range 6 {
			replaceRooms(round + 1)
		}
		if grown := liveHeap() - full; grown > 1<<20 {
			t.Errorf("rooms that have been replaced keep %d bytes", grown)
		}
		time.Sleep(idleTimeout + time.Second)
		if kept := liveHeap() - empty; kept > (full-empty)/2 || s.layout() != nil {
			t.Errorf("an idle draft keeps %d of its %d bytes", kept, full-empty)
		}
		s.must(s.Prepare(t.Context(), s.owner, "town"))
		if s.layout().Room("wood/r6-1") == nil {
			t.Error("the draft has come back without its rooms")
		}
	})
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

func (s *fixture) pull(area string) string {
	file, err := s.Pull(s.Context(), s.owner, "town", area)
	s.must(err)
	return file
}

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

func (s *fixture) publish(who Builder) CheckResult {
	s.Helper()
	verdict, err := s.Publish(s.Context(), who, "town")
	s.must(err)
	return verdict
}

func TestAWithdrawalHoldsAgainstAPublishThatIsUnderWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newFixture(t)
		s.publish(anAdmin)
		// Holding the lock stops the publish after it has read that its revision is published, and before it checks the draft.
		s.must(s.loading.acquire(t.Context()))
		verdicts := make(chan CheckResult)
		go func() { verdicts <- s.publish(s.owner) }()
		synctest.Wait()
		withdrawn := make(chan error)
		go func() { withdrawn <- s.Withdraw(t.Context(), anAdmin, "town") }()
		synctest.Wait()
		s.loading.release()
		s.must(<-withdrawn)
		if verdict := <-verdicts; !verdict.NeedsApproval || s.Shelf.Get("town") != nil {
			t.Error("the realm is on offer again, unapproved")
		}
	})
}

func TestOnlyAnAdminUndoesAnAdminsWithdrawal(t *testing.T) {
	s := newFixture(t)
	s.ForAll = false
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

func TestEveryUnpublishedRealmCountsAgainstSomebody(t *testing.T) {
	s := newFixture(t)
	bob := Builder{ID: s.newHero("Bob"), Name: "Bob"}
	s.refuses(s.MayLeaveForGood(t.Context(), s.owner), "Type build delete town first")
	_, err := s.SetMember(t.Context(), s.owner, "town", "Bob", true)
	s.must(err)
	s.must(s.MayLeaveForGood(t.Context(), s.owner))
	s.must(s.Store.DeleteHero(t.Context(), s.owner.ID))

	for _, name := range []string{"two", "three"} {
		_, err = s.Start(t.Context(), bob, name, "")
		s.must(err)
	}
	_, err = s.Start(t.Context(), bob, "four", "")
	s.refuses(err, "You own 3 realms")
	_, err = s.SetMember(t.Context(), bob, "town", "Bob", false)
	s.refuses(err, "would be left with no builder")
	s.must(s.Delete(t.Context(), bob, "town"))
}

// BenchmarkLargestPatch measures the zone's work for the largest change that is handed over as a patch, in a draft
// that fills builderQuota.
func BenchmarkLargestPatch(b *testing.B) {
	s := newFixture(b)
	var parts []edit.Part
	bodies := map[native.Key]string{native.TheRealm: "start = 'a1/x1'"}
	add := func(key, body string) edit.Part {
		part := edit.Part{Key: native.ParseKey(key), Body: body}
		bodies[part.Key] = body
		return part
	}
	formats := []struct {
		measure   int
		key, body string
	}{
		{areaCount, "area a%d", "title = 'Area %d'"},
		{roomCount, "room a1/x%d", "name = 'Room'\nnumber = %d\n" + repeat(maxExits, "exits.way%d = 'x1'\n")},
		{monsterCount, "monster a1/x%d", "name = 'monster %d'"},
		{shopCount, "shop a1/x%d", "keeper = 'x%d'\nbuys = true"},
		{questCount, "quest a1/x%d", "giver = 'x%d'\nstage = [{ visit = 'x1' }]"},
	}
	var changed []edit.Part
	for _, f := range formats {
		for n := 1; n <= builderQuota.most[f.measure]; n++ {
			parts = append(parts, add(fmt.Sprintf(f.key, n), fmt.Sprintf(f.body, n)))
		}
		for n := 1; n <= maxPatchParts/len(formats); n++ {
			changed = append(changed, add(fmt.Sprintf(f.key+"-new", n), fmt.Sprintf(f.body, n)))
		}
	}
	body := func(key native.Key) string { return bodies[key] }
	s.must(s.Prepare(b.Context(), s.owner, "town"))
	layout := s.layout()
	whole, _ := edit.LinkPatch(parts, body)
	layout.Apply(whole)
	var removed []edit.Part
	for _, part := range changed {
		removed = append(removed, edit.Part{Key: part.Key})
	}
	removal, _ := edit.LinkPatch(removed, body)
	for b.Loop() {
		b.StopTimer()
		layout.Apply(removal)
		patch, _ := edit.LinkPatch(changed, body)
		b.StartTimer()
		layout.Apply(patch)
	}
}

func TestLongListsOfEarlierQuestsCountAgainstTheQuota(t *testing.T) {
	quest := parseSaved(native.Key{Kind: native.QuestKind, Area: "a", Name: "last"}, "after = ["+strings.Repeat(`"first", `, 100)+"]\n")
	err := builderQuota.allows(size{}, size{}.plus(sizeOf(quest, ""), 21))
	if err == nil || !strings.Contains(err.Error(), "2100 entries in quests' after lists") {
		t.Errorf("21 quests that each follow 100 gave %v", err)
	}
}
