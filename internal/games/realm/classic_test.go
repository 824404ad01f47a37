package realm

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/content/classic"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/game/gametest"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/verbs"
)

// published loads a world that is kept outside the repository. CI must have it.
func published(t *testing.T, name string) (*content.Layout, string) {
	t.Helper()
	path := filepath.Join("..", "..", "..", "..", "shared", "classic-worlds", name)
	if _, err := os.Stat(path); err != nil && os.Getenv("CI") == "" {
		t.Skipf("the published worlds are missing: %v", err)
	}
	world, err := classic.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return world.Layout, path
}

// A newcomer knows only what a player is shown. They try every exit in turn, fight what
// consider says they should beat, wear what falls, flee from what goes badly, and sleep. They never practise or shop.
type newcomer struct {
	*gametest.Stage
	h      *game.Hero
	tried  map[*content.Exit]int
	visits map[*content.Area]int
	// feared has the rooms that the newcomer has fled from.
	feared map[content.RoomID]bool
	deaths int
	// idle counts the newcomer's actions since they last found anything to fight.
	idle int
}

func (n *newcomer) do(line string) {
	n.Now += 2 * game.Second // A player needs time to read and to type.
	n.Do("wait 0")
	n.Do("Ann> " + line)
	for room := n.h.Room; state.IsFighting(n.h); n.Do("wait 3") {
		if 3*n.h.Health < n.h.MaxHealth || strings.HasPrefix(line, "go") && n.isOutmatched() {
			n.feared[room] = n.feared[room] || strings.HasPrefix(line, "go")
			n.Do("Ann> flee")
		}
	}
	n.deaths += strings.Count(n.Out.String(), "You have been killed")
	n.Out.Reset()
}

func (n *newcomer) isOutmatched() bool {
	damage := 0
	for _, m := range n.Zone.Monsters.In(n.h.Room) {
		damage += combat.EstimateDamage(n.Zone, n.h, m)
	}
	return 2*damage > n.h.Health
}

// recover sleeps for a tick. The newcomer is fed by hand, since finding the baker is beyond them.
func (n *newcomer) recover() {
	for _, need := range []string{"hunger", "thirst"} {
		actions.SetValue(actions.In(n.Zone), actions.Hero(n.h), need, 24)
	}
	n.Do("Ann> sit")
	n.do("sleep")
	n.Do("wait 75")
	n.WaitForFights()
	n.do("stand")
}

func (n *newcomer) act() {
	r := actions.In(n.Zone)
	rm := r.Room(n.h.Room)
	prey := slices.IndexFunc(rm.Monsters, func(d *state.Monster) bool {
		kind := d.Prototype()
		return !kind.Peaceful && r.Notices(n.h, d.Monster) && 100*combat.EstimateDamage(n.Zone, n.h, d.Monster)/n.h.MaxHealth <= 55 && actions.ExperienceShare(actions.In(n.Zone), d.Monster, n.h, 1) > 0
	})
	n.idle++
	switch {
	case 5*n.h.Health < 4*n.h.MaxHealth || n.h.Stats.Stored(r.Catalog.Rules.Values.Get("movement")) < 10:
		n.recover()
	case prey >= 0 && !n.feared[rm.ID] && !rm.Safe && r.IsLit(rm) && verbs.MonsterNamed(r, rm, content.WithoutArticle(rm.Monsters[prey].Prototype().Name), isHostile) == rm.Monsters[prey]:
		n.do("attack " + content.WithoutArticle(rm.Monsters[prey].Prototype().Name))
		n.idle = 0
		n.do("take all corpse")
		n.do("wear all")
	case !suitsNewcomers(rm.Area) || len(rm.Exits) == 0 || n.idle > 60:
		areas := slices.DeleteFunc(slices.Clone(r.Layout.Realm.Destinations()), func(a *content.Area) bool { return !suitsNewcomers(a) || a.Entrance == "" })
		next := slices.MinFunc(areas, func(a, b *content.Area) int { return n.visits[a] - n.visits[b] })
		n.visits[next] = n.visits[next] + 1
		n.idle = 0
		n.do("travel " + next.ID)
	default:
		exit := &rm.Exits[0]
		for i := range rm.Exits {
			if n.reluctance(&rm.Exits[i]) < n.reluctance(exit) {
				exit = &rm.Exits[i]
			}
		}
		n.tried[exit]++
		if rm.DoorState(exit) != content.Open {
			n.do("open " + exit.Verb)
		}
		n.do("go " + exit.Verb)
	}
}

func (n *newcomer) reluctance(exit *content.Exit) int {
	if n.feared[exit.To] {
		return n.tried[exit] + 1000
	}
	return n.tried[exit]
}

func suitsNewcomers(a *content.Area) bool { return a.Levels[0] == 1 && a.Levels[1] <= 7 }

func TestANewcomerReachesLevelFiveAndFearsTheDragon(t *testing.T) {
	for _, name := range []string{"circle", "rom", "merc", "tbamud"} {
		layout, _ := published(t, name)
		for seed := range int64(3) {
			s := gametest.NewStage(t, open(layout, seed, 700))
			s.Do("Ann enters")
			n := &newcomer{Stage: s, h: s.Hero("Ann"), tried: make(map[*content.Exit]int), visits: make(map[*content.Area]int)}
			n.feared = make(map[content.RoomID]bool)
			// Circle has no zone for newcomers, and the few monsters that one can beat there are worth very little.
			isDone := func() bool { return state.Level(n.h) >= 5 || name == "circle" && n.h.Kills >= 15 }
			for acts := 0; !isDone() && acts < 3000; acts++ {
				n.act()
			}
			minutes := (s.Now - gametest.Epoch) / game.Minute
			t.Logf("%s, seed %d: level %d after %d minutes, %d kills and %d deaths", name, seed, state.Level(n.h), minutes, n.h.Kills, n.deaths)
			isTooHard := minutes > 120 || n.deaths > 1
			if name == "circle" {
				isTooHard = minutes > 200 || n.deaths > 3
			}
			if !isDone() || isTooHard {
				t.Error("that is too hard")
			}
			dragons := 0
			for _, kind := range layout.Realm.Catalog.Monsters {
				if strings.HasSuffix(strings.ToLower(kind.Name), " dragon") && kind.Level >= 20 {
					dragons++
					if combat.EstimateDamage(n.Zone, n.h, game.NewMonster(kind, 0, 0)) < n.h.MaxHealth {
						t.Errorf("%s (%s) is nothing to fear", kind.Name, kind.ID)
					}
				}
			}
			if dragons == 0 {
				t.Errorf("%s has no dragon", name)
			}
		}
	}
}

func TestAHeroWalksAsOnTheRealServers(t *testing.T) {
	for _, name := range []string{"circle", "rom"} {
		layout, path := published(t, name)
		walk, err := os.ReadFile(path + "-walk.tsv")
		if err != nil {
			t.Fatal(err)
		}
		s := gametest.NewStage(t, open(layout, 1, 700))
		s.Do("Ann enters")
		for line := range strings.Lines(string(walk)) {
			way, want, _ := strings.Cut(strings.TrimSpace(line), "\t")
			s.Out.Reset()
			s.Do("Ann> go " + way)
			if !strings.HasPrefix(s.Out.String(), "  Ann | "+want+"\n") {
				t.Fatalf("%s: %s should lead to %s:\n%s", name, way, want, &s.Out)
			}
		}
	}
}
