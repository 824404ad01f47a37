package arena

import (
	"fmt"
	"math"
	"runtime/debug"
	"slices"
	"testing"

	"catacomb/internal/game"
	"catacomb/internal/game/gametest"
)

func TestMain(m *testing.M) {
	game.Register(Game)
	m.Run()
}

var directives = []gametest.Directive{
	gametest.On(`battle seed (\d+)`, func(s *gametest.Stage, a gametest.Args) { s.Open(battle, a.Num(1)) }),
	gametest.On(`survival (\w+) seed (\d+)`, func(s *gametest.Stage, a gametest.Args) { s.Open(survival(a[1]), a.Num(2)) }),
	gametest.On(`the die shows (\d)`, func(s *gametest.Stage, a gametest.Args) { matchOf(s.Zone).Die = a.Num(1) }),
	gametest.On(`(\d+) rounds have passed`, func(s *gametest.Stage, a gametest.Args) {
		matchOf(s.Zone).Bouts = a.Num(1)
		for _, h := range s.Zone.Heroes {
			dataOf(h).Rounds = a.Num(1)
		}
	}),
}

func TestTranscripts(t *testing.T) {
	gametest.Transcripts(t, func() []gametest.Directive { return directives })
}

var battle = game.Spec{Kind: Kind, Mode: Standard}

func survival(difficulty string) game.Spec {
	return game.Spec{Kind: Kind, Mode: Survival, Difficulty: difficulty}
}

// playArena has a party fight to the end, each member giving the order that
// choose returns, and returns their runs.
func playArena(z *game.Zone, party game.HeroID, choose func(*game.Zone) game.Input) (runs []game.Run) {
	for id := range party {
		z.Step(gametest.Epoch, game.Input{Kind: game.Enter, Hero: id + 1, Text: "Hero"})
	}
	for id := game.HeroID(0); len(z.Heroes) > 0; id = (id + 1) % party {
		order := choose(z)
		order.Hero = id + 1
		for _, run := range z.Step(gametest.Epoch, order).Ended {
			if run.Counts() {
				runs = append(runs, run.Run)
			}
		}
	}
	return runs
}

func onAuto(*game.Zone) game.Input { return game.Input{Kind: "auto"} }

func deadliestFirst(z *game.Zone) game.Input {
	m := slices.MaxFunc(z.Monsters, func(a, b *game.Monster) int { return a.Attack*b.Health - b.Attack*a.Health })
	return game.Input{Kind: "attack", Text: m.Name}
}

// TestArenaBalance prints the table in docs/playing/arena.md when run with -v.
func TestArenaBalance(t *testing.T) {
	if testing.Short() {
		t.Skip("this test plays many whole runs")
	}
	const seeds = 500
	survivals := int64(seeds)
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		// Runs of Survival are long, and the race detector makes them ten times slower.
		survivals = 100
	}
	within := func(what string, got, want float64) {
		if math.Abs(got-want) > 0.15*want {
			t.Errorf("%s is %v, want %v within 15%%", what, got, want)
		}
	}
	report := func(name string, design float64, measure func(party game.HeroID) float64) {
		one, two, four := measure(1), measure(2), measure(4)
		t.Logf("| %s | %v | %v | %v | %v |", name, design, one, two, four)
		within(name, one, design)
		within(name+" for two", two, one)
		within(name+" for four", four, one)
	}
	median := func(difficulty string, die int) func(game.HeroID) float64 {
		return func(party game.HeroID) float64 {
			var scores []int
			for seed := range survivals {
				z := gametest.NewZone(survival(difficulty), seed, 0)
				matchOf(z).Die = die
				for _, run := range playArena(z, party, onAuto) {
					scores = append(scores, run.Rounds)
				}
			}
			slices.Sort(scores)
			return float64(scores[len(scores)/2])
		}
	}
	winRate := func(choose func(*game.Zone) game.Input) func(game.HeroID) float64 {
		return func(party game.HeroID) float64 {
			wins := 0
			for seed := range int64(seeds) {
				runs := playArena(gametest.NewZone(battle, seed, 0), party, choose)
				if slices.ContainsFunc(runs, func(r game.Run) bool { return r.Outcome == game.Won }) {
					wins++
				}
			}
			return math.Round(100 * float64(wins) / seeds)
		}
	}
	for i, design := range []float64{100, 50, 13, 8} {
		report(difficulties[i]+" median", design, median(difficulties[i], 0))
	}
	for i, design := range []float64{8, 10, 14, 20, 22, 42} {
		report(fmt.Sprintf("bonus %d median", i+1), design, median("bonus", i+1))
	}
	report("battle won on auto, %", 57, winRate(onAuto))
	report("battle won deadliest first, %", 72, winRate(deadliestFirst))
}

// Any orders, at any time, leave a zone that ends, replays, and records each hero once.
func TestArenaSurvivesAnyOrders(t *testing.T) {
	for seed := range int64(300) {
		dice := game.Dice(seed)
		spec := gametest.Pick(&dice, battle, survival("hard"), survival("bonus"))
		pace := gametest.Pick(&dice, 0, gametest.Pace)
		s := gametest.NewStage(t, gametest.NewZone(spec, seed, pace))
		party, recorded := []string{"Ann", "Bob", "Cy"}, make(map[game.HeroID]int)
		count := func(result game.Result) {
			for _, run := range result.Ended {
				if run.Counts() {
					recorded[run.Hero]++
				}
			}
		}
		for _, name := range party {
			s.Send(name, game.Input{Kind: game.Enter, Text: name})
		}
		for steps := 0; len(s.Zone.Heroes) > 0; steps++ {
			if steps == 10_000 {
				t.Fatalf("seed %d never ends", seed)
			}
			if at := s.Zone.Timers.Next(); at != 0 && dice.Roll(0, 1) == 0 {
				s.Now = at
				count(s.Step(game.Input{Kind: game.Wake}))
				continue
			}
			departure := gametest.Pick(&dice, "retire", game.Leave, game.Away)
			kind := gametest.Pick(&dice,
				"next", "next", "next", "attack", "attack", "auto", game.Stop, game.Stop, game.Look, game.Back, game.Back, departure)
			name := gametest.Pick(&dice, party...)
			target := gametest.Pick(&dice, "1", "2", "3")
			until := gametest.Pick(&dice, 0, s.Now)
			count(s.Send(name, game.Input{Kind: kind, Text: target, Until: until}))
		}
		s.CheckReplay()
		for id, runs := range recorded {
			if runs != 1 {
				t.Fatalf("seed %d: hero %d has %d runs", seed, id, runs)
			}
		}
	}
}

func BenchmarkHardSurvival(b *testing.B) {
	for name, kind := range map[string]game.InputKind{"auto": "auto", "blow by blow": "next"} {
		b.Run(name, func(b *testing.B) {
			for seed := int64(0); b.Loop(); seed++ {
				z := gametest.NewZone(survival("hard"), seed, 0)
				playArena(z, 1, func(*game.Zone) game.Input { return game.Input{Kind: kind} })
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "runs/s")
		})
	}
}
