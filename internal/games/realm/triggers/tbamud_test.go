package triggers_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/content/classic"
	"catacomb/internal/game"
	"catacomb/internal/game/gametest"
	"catacomb/internal/games/realm/actions"
)

var tbaPath = filepath.Join("..", "..", "..", "..", "..", "shared", "classic-worlds", "tbamud")

var loadTBA = sync.OnceValues(func() (*classic.World, error) { return classic.Load(tbaPath) })

// tbaMUD returns a world that is kept outside the repository. CI must have it.
func tbaMUD(t testing.TB) *classic.World {
	t.Helper()
	if _, err := os.Stat(tbaPath); err != nil && os.Getenv("CI") == "" {
		t.Skipf("the published worlds are missing: %v", err)
	}
	world, err := loadTBA()
	if err != nil {
		t.Fatal(err)
	}
	return world
}

func TestNearlyAllOfTbaMUDsTriggersRunWhole(t *testing.T) {
	world := tbaMUD(t)
	whole := 0
	for _, trigger := range world.Layout.Realm.Triggers {
		if trigger.Lacks == nil {
			whole++
		}
	}
	t.Logf("%d of %d", whole, world.Triggers)
	if 100*whole < 95*world.Triggers {
		t.Error("that is under 95%")
	}
}

// roam puts a hero in each area that has rooms. Every ten seconds each takes an exit, and every minute each is put in another room of
// their own area, so that they meet most of its triggers.
func roam(t testing.TB, layout *content.Layout, seconds int) *trial {
	tr := &trial{TB: t, zone: open(layout, 1), now: gametest.Epoch}
	r := actions.In(tr.zone)
	areas := layout.Realm.Destinations()
	dice := game.Dice(1)
	for second := range seconds {
		for i := second % 10; i < len(areas); i += 10 {
			id := game.HeroID(i + 1)
			if second < 10 {
				tr.step(game.Input{Kind: game.Enter, Hero: id, Text: fmt.Sprint("Hero", i)})
			}
			h := tr.zone.Hero(id)
			if second%60 < 10 || r.Peek(h.Room).Area != areas[i] {
				actions.Transfer(r, actions.Hero(h), gametest.Pick(&dice, layout.Realm.RoomsOf(areas[i].ID)...).ID)
			} else if ways := r.Peek(h.Room).Directions(); ways != nil {
				tr.types(id, "go "+gametest.Pick(&dice, ways...))
			}
		}
		tr.wait(game.Second)
	}
	tr.checkThings()
	return tr
}

var roamSeconds = flag.Int("roam", 60, "how many seconds a hero spends in each of tbaMUD's zones")

func TestAHeroInEveryZoneMeetsNoFault(t *testing.T) {
	for _, fault := range roam(t, tbaMUD(t).Layout, *roamSeconds).faults {
		t.Error(fault)
	}
}

func BenchmarkAnHourInEveryZone(b *testing.B) {
	layout := tbaMUD(b).Layout
	for b.Loop() {
		b.ReportMetric(worstStep(func() *trial { return roam(b, layout, 3600) }), "worst-ms")
	}
}
