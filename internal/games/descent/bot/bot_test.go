package bot

import (
	"testing"
	"time"

	"catacomb/internal/game"
	"catacomb/internal/games/descent"
	"catacomb/internal/text"
)

func TestMain(m *testing.M) {
	game.Register(descent.Game)
	m.Run()
}

func tally(t *testing.T, style Style, seeds int, callings ...string) Tally {
	t.Helper()
	runs, err := Trial{Style: style, Callings: callings}.Tally(seeds)
	if err != nil {
		t.Fatal(err)
	}
	return runs
}

// These few seeds catch a change that upsets the game. Checking the real targets takes the 500 seeds of the balance
// command.
func TestBalance(t *testing.T) {
	if testing.Short() {
		t.Skip("this test plays many whole runs")
	}
	for _, want := range []struct {
		name     string
		style    Style
		seeds    int
		conquers [2]float64
		median   [2]int
	}{
		{"blind", Blind, 20, [2]float64{0, 1}, [2]int{2, 4}},
		{"reflex", Reflex, 20, [2]float64{1, 15}, [2]int{5, 7}},
		{"planner", Planner, 20, [2]float64{30, 75}, [2]int{8, 9}},
	} {
		var runs Tally
		for _, calling := range catalog.CallingsByID() {
			runs = append(runs, tally(t, want.style, want.seeds, calling.ID)...)
		}
		conquers, median := runs.Conquests(), runs.MedianFloor()
		if conquers < want.conquers[0] || conquers > want.conquers[1] || median < want.median[0] || median > want.median[1] {
			t.Errorf("the %s bot conquers %.0f%% and reaches floor %d, want %v and %v", want.name, conquers, median, want.conquers, want.median)
		}
	}
}

func TestKnowingWhenToEscapePays(t *testing.T) {
	banked := func(below int) float64 {
		style := Reflex
		style.EscapesBelow = below
		return tally(t, style, 30, "warden").Banked()
	}
	if hurt, atOnce, never := banked(50), banked(101), banked(0); hurt < 1.5*max(atOnce, never) {
		t.Errorf("escaping when hurt banks %.0f, at once %.0f, and never %.0f", hurt, atOnce, never)
	}
}

func TestAPartyGetsDeep(t *testing.T) {
	if runs := tally(t, Planner, 1, "warden", "lamplighter", "mourner", "warden"); len(runs) != 4 || runs.MedianFloor() < 7 {
		t.Errorf("%+v", runs)
	}
}

// BenchmarkStep replays a planner's runs. An op is one line, with the status that each hero's panel is then sent.
func BenchmarkStep(b *testing.B) {
	for name, callings := range map[string][]string{"alone": {"warden"}, "four": {"warden", "lamplighter", "mourner", "warden"}} {
		b.Run(name, func(b *testing.B) {
			const seeds = 5
			trial, scripts := Trial{Style: Planner, Callings: callings}, make([][]game.Input, seeds)
			for seed := range scripts {
				trial.Watch = func(hero game.HeroID, line string) {
					verb, rest := text.CutWord(line)
					scripts[seed] = append(scripts[seed], game.Input{Kind: game.InputKind(verb), Hero: hero, Text: rest})
				}
				if _, err := trial.Play(int64(seed)); err != nil {
					b.Fatal(err)
				}
			}
			var z *game.Zone
			var script []game.Input
			var stepping time.Duration
			b.ReportAllocs()
			for run := 0; b.Loop(); script = script[1:] {
				if len(script) == 0 {
					z, _ = trial.open(int64(run % seeds))
					script = scripts[run%seeds]
					run++
				}
				began := time.Now()
				z.Step(0, script[0])
				stepping += time.Since(began)
				for _, h := range z.Heroes {
					z.Status(h)
				}
			}
			b.ReportMetric(float64(stepping)/float64(b.N), "rules-ns/op")
		})
	}
}
