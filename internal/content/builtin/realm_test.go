package builtin

import (
	"os"
	"path/filepath"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/starter"
	"catacomb/internal/content/shelf"
)

func lowWater(t testing.TB) *content.Layout {
	t.Helper()
	world, err := shelf.LoadBuiltIn(Worlds, Realm)
	if err != nil {
		t.Fatal(err)
	}
	for _, warning := range world.Warnings {
		t.Error(warning)
	}
	return world.Layout
}

func TestTheRealmIsWhole(t *testing.T) {
	layout := lowWater(t)
	realm, items, foes, bosses := layout.Realm, 0, 0, 0
	for _, kind := range realm.Catalog.Monsters {
		if kind.Boss {
			bosses++
		}
		if !kind.Peaceful {
			foes++
		}
	}
	for _, area := range native.SourceOf(layout).Areas {
		items += len(area.Items)
	}
	for what, count := range map[string][2]int{
		"rooms": {len(layout.Rooms), 200}, "areas": {len(realm.Areas), 6}, "monsters to fight": {foes, 45}, "bosses": {bosses, 3},
		"items": {items, 70}, "shops": {len(realm.Shops), 4}, "quests": {len(realm.Quests), 12},
	} {
		if count[0] < count[1] {
			t.Errorf("it has %d %s, and should have %d", count[0], what, count[1])
		}
	}
	written := make(map[string]bool)
	for _, room := range layout.Rooms {
		if room.Description == "" || written[room.Description] || len(room.Details) == 0 {
			t.Errorf("%s needs a description of its own, and something to look at", room.ID)
		}
		written[room.Description] = true
	}
	for _, q := range realm.Quests {
		for i, s := range q.Stages {
			if q.Lead == "" || s.Task == "" || len(s.Hints) == 0 {
				t.Errorf("%s needs a lead, and its stage %d a task and a hint", q.ID, i+1)
			}
		}
	}
}

func TestAnOperatorsWorldTakesTheRealmsName(t *testing.T) {
	worlds, ours := t.TempDir(), lowWater(t).Digest
	dir := filepath.Join(worlds, Realm)
	offered, problems := shelf.NewShelf(Worlds, worlds)
	isOurs := func() bool { return offered.Get(Realm) != nil && offered.Get(Realm).Digest == ours }
	if !isOurs() || problems != nil {
		t.Fatalf("the realm is not on offer: %v", problems)
	}
	if err := starter.Write(dir); err != nil {
		t.Fatal(err)
	}
	if _, problems := offered.Reload(); isOurs() || offered.Get(Realm) == nil || problems != nil {
		t.Errorf("theirs is not on offer: %v", problems)
	}
	if err := os.WriteFile(filepath.Join(dir, native.RealmFileName), []byte("start ="), 0o600); err != nil {
		t.Fatal(err)
	}
	if restarted, problems := shelf.NewShelf(Worlds, worlds); restarted.Get(Realm) != nil || problems == nil {
		t.Error("ours stands in for a broken one, and would take its characters")
	}
	if err := os.RemoveAll(dir); err != nil {
		t.Fatal(err)
	}
	offered.Reload()
	if !isOurs() {
		t.Error("ours does not come back")
	}
}

func TestTheRealmHasTheLastClaimToAShortName(t *testing.T) {
	worlds := t.TempDir()
	if err := starter.Write(filepath.Join(worlds, "ruins")); err != nil {
		t.Fatal(err)
	}
	offered, _ := shelf.NewShelf(Worlds, worlds)
	if all := offered.All(); len(all) != 3 || all[2].Name != Realm {
		t.Error("play r would no longer find ruins")
	}
}

func BenchmarkLoadTheRealm(b *testing.B) {
	for b.Loop() {
		lowWater(b)
	}
}
