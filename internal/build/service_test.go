package build

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"catacomb/internal/content"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
	"catacomb/internal/content/native/rules"
	"catacomb/internal/content/shelf"
	"catacomb/internal/game"
	_ "catacomb/internal/games"
	"catacomb/internal/store"
	"catacomb/internal/store/storetest"
	"catacomb/internal/wire"
)

// A fixture is a service on which anyone may build, with the draft town. It acts as its own world, which only applies patches.
type fixture struct {
	testing.TB
	*Service
	owner Builder
}

var anAdmin = Builder{Name: "an admin", IsAdmin: true}

func newFixture(t testing.TB) *fixture {
	s := &fixture{TB: t, owner: Builder{ID: 1, Name: "Ann"}}
	db, err := store.Open(t.Context(), storetest.NewDir(t))
	s.must(err)
	t.Cleanup(func() { s.must(db.Close()) })
	shelf, _ := shelf.NewShelf(nil, "")
	s.Service = &Service{Store: db, Shelf: shelf, World: s, Log: slog.New(slog.DiscardHandler), AnyoneMayBuild: true, HostsZones: true}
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

func (s *fixture) pull(area string) string {
	file, err := s.Pull(s.Context(), s.owner, "town", area)
	s.must(err)
	return file
}

func (s *fixture) publish(who Builder) CheckResult {
	s.Helper()
	result, err := s.Publish(s.Context(), who, "town")
	s.must(err)
	return result
}

func TestEveryUnpublishedRealmCountsAgainstSomebody(t *testing.T) {
	s := newFixture(t)
	bob := Builder{ID: s.newHero("Bob"), Name: "Bob"}
	s.refuses(s.MayDeleteHero(t.Context(), s.owner), "Type build delete town first")
	_, err := s.SetMember(t.Context(), s.owner, "town", "Bob", true)
	s.must(err)
	s.must(s.MayDeleteHero(t.Context(), s.owner))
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
	whole, _ := edit.LinkPatch(parts, body, rules.Default())
	layout.Apply(whole)
	var removed []edit.Part
	for _, part := range changed {
		removed = append(removed, edit.Part{Key: part.Key})
	}
	removal, _ := edit.LinkPatch(removed, body, rules.Default())
	for b.Loop() {
		b.StopTimer()
		layout.Apply(removal)
		patch, _ := edit.LinkPatch(changed, body, rules.Default())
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
