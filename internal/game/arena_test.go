package game

import (
	"fmt"
	"math"
	"slices"
	"testing"
)

var battle = Spec{Kind: Arena, Mode: Standard}

func survival(difficulty string) Spec {
	return Spec{Kind: Arena, Mode: Survival, Difficulty: difficulty}
}

// playArena has a party fight to the end, each member giving the order that
// choose returns, and returns their runs.
func playArena(z *Zone, party HeroID, choose func(*Zone) Input) (runs []Run) {
	for id := range party {
		z.Step(testEpoch, Input{Kind: Enter, Hero: id + 1, Text: "Hero"})
	}
	for id := HeroID(0); len(z.Heroes) > 0; id = (id + 1) % party {
		order := choose(z)
		order.Hero = id + 1
		for _, run := range z.Step(testEpoch, order).Ended {
			if run.Counts() {
				runs = append(runs, run)
			}
		}
	}
	return runs
}

func onAuto(*Zone) Input { return Input{Kind: Auto} }

func deadliestFirst(z *Zone) Input {
	m := slices.MaxFunc(z.Monsters, func(a, b *Monster) int { return a.Attack*b.Health - b.Attack*a.Health })
	return Input{Kind: Attack, Text: m.Name}
}

// TestArenaBalance prints the table in docs/arena.md when run with -v.
func TestArenaBalance(t *testing.T) {
	const seeds = 500
	within := func(what string, got, want float64) {
		if math.Abs(got-want) > 0.15*want {
			t.Errorf("%s is %v, want %v within 15%%", what, got, want)
		}
	}
	report := func(name string, design float64, measure func(party HeroID) float64) {
		one, two, four := measure(1), measure(2), measure(4)
		t.Logf("| %s | %v | %v | %v | %v |", name, design, one, two, four)
		within(name, one, design)
		within(name+" for two", two, one)
		within(name+" for four", four, one)
	}
	median := func(difficulty string, die int) func(HeroID) float64 {
		return func(party HeroID) float64 {
			var scores []int
			for seed := range int64(seeds) {
				z := newZone(survival(difficulty), seed, 0)
				z.Arena.Die = die
				for _, run := range playArena(z, party, onAuto) {
					scores = append(scores, run.Rounds)
				}
			}
			slices.Sort(scores)
			return float64(scores[len(scores)/2])
		}
	}
	winRate := func(choose func(*Zone) Input) func(HeroID) float64 {
		return func(party HeroID) float64 {
			wins := 0
			for seed := range int64(seeds) {
				runs := playArena(newZone(battle, seed, 0), party, choose)
				if slices.ContainsFunc(runs, func(r Run) bool { return r.Outcome == Won }) {
					wins++
				}
			}
			return math.Round(100 * float64(wins) / seeds)
		}
	}
	for i, design := range []float64{100, 50, 13, 8} {
		report(Difficulties[i]+" median", design, median(Difficulties[i], 0))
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
		dice := Dice(seed)
		s := newStage(t, newZone(pick(&dice, battle, survival("hard"), survival("bonus")), seed, pick(&dice, 0, testPace)))
		party, recorded := []string{"Ann", "Bob", "Cy"}, make(map[HeroID]int)
		count := func(result Result) {
			for _, run := range result.Ended {
				if run.Counts() {
					recorded[run.Hero]++
				}
			}
		}
		for _, name := range party {
			s.send(name, Input{Kind: Enter, Text: name})
		}
		for steps := 0; len(s.zone.Heroes) > 0; steps++ {
			if steps == 10_000 {
				t.Fatalf("seed %d never ends", seed)
			}
			if at := s.zone.NextWake(); at != 0 && dice.roll(0, 1) == 0 {
				s.now = at
				count(s.step(Input{Kind: Wake}))
				continue
			}
			kind := pick(&dice, Next, Next, Next, Attack, Attack, Auto, Stop, Stop, Look, Back, Back, pick(&dice, Retire, Leave, Away))
			count(s.send(pick(&dice, party...), Input{Kind: kind, Text: pick(&dice, "1", "2", "3"), Until: pick(&dice, 0, s.now)}))
		}
		s.checkReplay()
		for id, runs := range recorded {
			if runs != 1 {
				t.Fatalf("seed %d: hero %d has %d runs", seed, id, runs)
			}
		}
	}
}

func BenchmarkHardSurvival(b *testing.B) {
	for name, kind := range map[string]InputKind{"auto": Auto, "blow by blow": Next} {
		b.Run(name, func(b *testing.B) {
			for seed := int64(0); b.Loop(); seed++ {
				playArena(newZone(survival("hard"), seed, 0), 1, func(*Zone) Input { return Input{Kind: kind} })
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "runs/s")
		})
	}
}
