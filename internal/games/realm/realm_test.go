package realm

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"catacomb/internal/content"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/nativetest"
	"catacomb/internal/game"
	"catacomb/internal/game/gametest"
	"catacomb/internal/games/realm/actions"
)

func init() { game.Register(Game) }

func load(t testing.TB, files fstest.MapFS) *content.Layout {
	t.Helper()
	world, err := native.LoadFS(files, "hollow")
	if err != nil {
		t.Fatal(err)
	}
	return world.Layout
}

// edited returns the Hollow with some text replaced in every file, in pairs of old and new.
func edited(t testing.TB, pairs ...string) *content.Layout {
	t.Helper()
	files := nativetest.Hollow()
	for _, file := range files {
		for i := 0; i < len(pairs); i += 2 {
			file.Data = bytes.ReplaceAll(file.Data, []byte(pairs[i]), []byte(pairs[i+1]))
		}
	}
	return load(t, files)
}

func open(layout *content.Layout, seed int64, pace game.Tick) *game.Zone {
	return game.New(game.ZoneConfig{Spec: game.Spec{Kind: Kind, World: layout.Name}, World: layout, Seed: seed, Pace: pace})
}

var setUps = []gametest.Directive{
	gametest.On(`hollow`, func(s *gametest.Stage, _ gametest.Args) { s.Zone = open(edited(s), 1, gametest.Pace) }),
	gametest.On(`hollow with no pace`, func(s *gametest.Stage, _ gametest.Args) { s.Zone = open(edited(s), 1, 0) }),
	gametest.On(`(aldea|faro|fen|gate|market|orchard)`, func(s *gametest.Stage, a gametest.Args) {
		world, err := native.Load("testdata/" + a[1])
		if err != nil {
			s.Fatal(err)
		}
		s.Zone = open(world.Layout, 1, gametest.Pace)
	}),
	gametest.On(`weir`, func(s *gametest.Stage, _ gametest.Args) { s.Zone = open(weir(s), 1, gametest.Pace) }),
	gametest.On(`weir with a pet shop`, func(s *gametest.Stage, _ gametest.Args) {
		layout := weir(s)
		layout.Start().PetShop = "30/3005"
		s.Zone = open(layout, 1, gametest.Pace)
	}),
	gametest.On(`(\w+) has (\w+) (-?\d+)`, func(s *gametest.Stage, a gametest.Args) {
		actions.SetValue(actions.In(s.Zone), actions.Hero(s.Hero(a[1])), a[2], a.Num(3))
	}),
	gametest.On(`(\w+) masters every skill`, func(s *gametest.Stage, a gametest.Args) { masterSkills(s.Hero(a[1])) }),
	gametest.On(`(\d+) hours? pass(?:es)?`, func(s *gametest.Stage, a gametest.Args) { actions.SkipHours(actions.In(s.Zone), nil, a.Num(1)) }),
	gametest.On(`the server (stops|crashes)`, func(s *gametest.Stage, a gametest.Args) { s.Reopen(s.Zone.Layout) }),
	gametest.On(`reload(.*)`, func(s *gametest.Stage, a gametest.Args) {
		pairs := strings.Fields(a[1])
		if strings.Contains(a[1], "|") { // A bar separates pieces of text that have spaces in them.
			pairs = strings.Split(strings.ReplaceAll(a[1][1:], `\n`, "\n"), "|")
		}
		s.Step(game.Input{Kind: game.Reload, Layout: edited(s, pairs...)})
	}),
	gametest.On(`(\w+) is patient`, func(s *gametest.Stage, a gametest.Args) { s.WaitsForOrders = s.ID(a[1]) }),
	gametest.On(`(\w+) gains (\d+) experience`, func(s *gametest.Stage, a gametest.Args) {
		actions.GainExperience(actions.In(s.Zone), s.Hero(a[1]), a.Num(2))
	}),
}

func TestTranscripts(t *testing.T) {
	gametest.Transcripts(t, func() []gametest.Directive { return append(rollbackSetUps(), setUps...) })
}

func TestNobodyLeavesNothingToDo(t *testing.T) {
	s := gametest.NewStage(t, open(edited(t), 1, gametest.Pace))
	for _, line := range []string{"Ann enters", "Ann> go southeast", "Ann> attack hare", "Ann drops", "wait for the fight"} {
		s.Do(line)
	}
	if len(s.Zone.Heroes) > 0 || s.Zone.Timers.Next() != 0 {
		t.Errorf("the heroes are %v, and the timers %v", s.Zone.Heroes, s.Zone.Timers)
	}
}

func TestOnlyRoomsNearHeroesHaveAnyState(t *testing.T) {
	s := gametest.NewStage(t, open(load(t, nativetest.Generate(2000, 1000)), 1, gametest.Pace))
	for _, line := range []string{"Ann enters", "Ann> east", "Ann> south", "wait 600"} {
		s.Do(line)
	}
	if n := len(actions.In(s.Zone).Rooms()); n > 16 {
		t.Errorf("%d rooms have been touched", n)
	}
}

// A hero with gear of their level should beat their equal at a cost, and lose to one far above them.
func TestLevelsMakeFairFights(t *testing.T) {
	for _, level := range []int{1, 5, 10, 20, 30} {
		lost := func(monsterLevel int) (percent int) {
			const fights = 20
			for seed := range fights {
				files := fstest.MapFS{"realm.toml": {Data: []byte(`start = "a/a"`)}, "a.toml": {Data: []byte(fmt.Sprintf(`
					room.a = { name = "A", monsters = "m", items = ["axe", "mail"] }
					monster.m = { name = "a monster", level = %d }
					item.axe = { name = "an axe", slot = "weapon", damage = [%d, %d] }
					item.mail = { name = "some mail", slot = "body", armor = %d }`, monsterLevel, 5+level/3, 9+2*level/3, 3*level))}}
				s := gametest.NewStage(t, open(load(t, files), int64(seed), 0), setUps...)
				s.Do("Ann enters")
				s.Do(fmt.Sprintf("Ann gains %d experience", s.Hero("Ann").ExperienceFor(level)))
				for _, line := range []string{"Ann> take all", "Ann> wear axe", "Ann> wear mail", "Ann> attack", "wait 1"} {
					s.Do(line)
				}
				if h := s.Hero("Ann"); h.Kills == 0 {
					percent += 100
				} else if level == h.Level+1 {
					percent += 100 - 100*h.Health/h.MaxHealth
				}
			}
			return percent / fights
		}
		if equal, far := lost(level), lost(3*level/2+10); equal < 3 || equal > 35 || far < 95 {
			t.Errorf("at level %d an equal costs %d%% of one's health, and one far above %d%%", level, equal, far)
		}
	}
}
