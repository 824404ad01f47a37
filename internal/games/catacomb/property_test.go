package catacomb

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/game/gametest"
	"catacomb/internal/game/grid"
)

// forCatacombs runs a check on seeds 1 to seeds of every size.
func forCatacombs(t *testing.T, seeds int64, check func(t *testing.T, spec game.Spec, seed int64)) {
	for size := grid.MinSize; size <= grid.MaxSize; size++ {
		for seed := int64(1); seed <= seeds; seed++ {
			t.Run(fmt.Sprintf("size %d seed %d", size, seed), func(t *testing.T) {
				check(t, game.Spec{Kind: Shared, Size: size}, seed)
			})
		}
	}
}

// wander has Ann walk at random until her run ends, and passes on every result.
func wander(s *gametest.Stage, seed int64, each func(game.Result)) {
	dice := game.Dice(^seed)
	each(s.Send("Ann", game.Input{Kind: game.Enter, Text: "Ann"}))
	for len(s.Zone.Heroes) > 0 {
		if at := s.Zone.Timers.Next(); at != 0 {
			s.Now = at
			each(s.Step(game.Input{Kind: game.Wake}))
			continue
		}
		each(s.Send("Ann", game.Input{Kind: game.Go, Text: gametest.Pick(&dice, "n", "w", "s", "e", "south", "east", "potato")}))
	}
}

// distance counts the moves between two rooms without using their exits.
func distance(z *game.Zone, a, b content.RoomID) int {
	aRow, aCol := z.Layout.Room(a).Position()
	bRow, bCol := z.Layout.Room(b).Position()
	return max(aRow-bRow, bRow-aRow) + max(aCol-bCol, bCol-aCol)
}

func TestStocking(t *testing.T) {
	forCatacombs(t, 50, func(t *testing.T, spec game.Spec, seed int64) {
		z, rooms := gametest.NewZone(spec, seed, 0), spec.Size*spec.Size
		if len(z.Monsters) != rooms/6 || len(Piles(z)) != rooms/5 {
			t.Errorf("%d monsters and %d piles in %d rooms", len(z.Monsters), len(Piles(z)), rooms)
		}
		for i, m := range z.Monsters {
			if m.Name != "Monster "+strconv.Itoa(i+1) || m.Health != 25 || m.Room == "0,0" {
				t.Errorf("monster %d is %+v", i+1, m)
			}
		}
		taken := map[content.RoomID]bool{"0,0": true}
		for _, pile := range Piles(z) {
			if taken[pile.Room] || pile.Amount < 5 || pile.Amount > 25 {
				t.Errorf("bad pile %+v among %v", pile, Piles(z))
			}
			taken[pile.Room] = true
		}
	})
}

func TestSmellCountsAdjacentLivingMonsters(t *testing.T) {
	forCatacombs(t, 20, func(t *testing.T, spec game.Spec, seed int64) {
		s := gametest.NewStage(t, gametest.NewZone(spec, seed, 0))
		living := make(map[string]content.RoomID)
		for _, m := range s.Zone.Monsters {
			living[m.Name] = m.Room
		}
		wander(s, seed, func(result game.Result) {
			for _, seen := range result.Events {
				switch e := seen.Event.(type) {
				case combat.Defeated:
					delete(living, e.Monster)
				case grid.Turn:
					want := 0
					for _, room := range living {
						if distance(s.Zone, room, content.GridID(e.Row, e.Col)) == 1 {
							want++
						}
					}
					if e.Smell != want {
						t.Fatalf("%+v, want a smell of %d from %v", e, want, living)
					}
				}
			}
		})
	})
}

func TestHealthAndGoldAddUp(t *testing.T) {
	forCatacombs(t, 20, func(t *testing.T, spec game.Spec, seed int64) {
		s := gametest.NewStage(t, gametest.NewZone(spec, seed, gametest.Pace))
		wounds, gold, dealt := 0, 0, make(map[string]int)
		wander(s, seed, func(result game.Result) {
			for _, seen := range result.Events {
				switch e := seen.Event.(type) {
				case combat.Hit:
					most := 10
					if e.Defender == "Ann" {
						most = 5
						wounds += e.Damage
					} else {
						dealt[e.Defender] += e.Damage
						if e.Left != max(0, 25-dealt[e.Defender]) {
							t.Fatalf("%+v after %d damage in all", e, dealt[e.Defender])
						}
					}
					if e.Damage < 1 || e.Damage > most {
						t.Fatalf("%+v, want 1-%d", e, most)
					}
				case combat.Defeated:
					gold += 30
				case game.FoundGold:
					gold += e.Amount
				}
			}
			for _, h := range s.Zone.Heroes {
				if h.Health != 100-2*h.Moves-wounds || h.Gold != gold {
					t.Fatalf("%+v after %d in wounds and %d gold", h, wounds, gold)
				}
			}
			for _, run := range result.Ended {
				want := run
				want.Health = max(0, 100-2*run.Moves-wounds)
				want.Outcome = game.Escaped
				want.Gold = gold
				want.Lost = 0
				if want.Health == 0 {
					want.Outcome = game.Died
					want.Gold = 0
					want.Lost = gold
				}
				if run != want {
					t.Fatalf("got %+v, want %+v", run, want)
				}
			}
		})
	})
}

func TestPaceDoesNotChangeARun(t *testing.T) {
	forCatacombs(t, 10, func(t *testing.T, spec game.Spec, seed int64) {
		play := func(pace game.Tick) string {
			s := gametest.NewStage(t, gametest.NewZone(spec, seed, pace))
			wander(s, seed, func(game.Result) {})
			return s.Out.String()
		}
		want := play(0)
		for _, pace := range []game.Tick{0, 1, 700, 60_000} {
			gametest.SameText(t, fmt.Sprint("at pace ", pace), play(pace), want)
		}
	})
}

func TestAFightDoesNotDependOnEarlierOnes(t *testing.T) {
	forCatacombs(t, 5, func(t *testing.T, spec game.Spec, seed int64) {
		blows := func(order ...int) (last []combat.Hit) {
			s := gametest.NewStage(t, gametest.NewZone(spec, seed, 0))
			monsters := slices.Clone(s.Zone.Monsters)
			s.Do("Ann enters")
			for _, i := range order {
				monsters[i].Room = "0,1"
				s.Zone.Monsters = []*game.Monster{monsters[i]}
				s.Hero("Ann").Room = "0,0"
				s.Hero("Ann").Health = 100
				last = nil
				for _, seen := range s.Send("Ann", game.Input{Kind: game.Go, Text: "east"}).Events {
					if hit, ok := seen.Event.(combat.Hit); ok {
						last = append(last, hit)
					}
				}
			}
			return last
		}
		if alone, later := blows(0), blows(2, 1, 0); len(alone) == 0 || !slices.Equal(alone, later) {
			t.Errorf("fought first: %v\nfought last: %v", alone, later)
		}
	})
}

// A map must show only what its hero has been told in earlier turns.
func TestMapShowsNothingUnseen(t *testing.T) {
	forCatacombs(t, 10, func(t *testing.T, spec game.Spec, seed int64) {
		s := gametest.NewStage(t, gametest.NewZone(spec, seed, gametest.Pace))
		known := make([]event.Cell, spec.Size*spec.Size)
		known[len(known)-1].Exit = true
		wander(s, seed, func(result game.Result) {
			for _, seen := range result.Events {
				if e, ok := seen.Event.(grid.Turn); ok {
					known[e.Row*spec.Size+e.Col] = event.Cell{Seen: true, Smell: uint8(e.Smell)}
				}
			}
			if len(result.Ended) > 0 {
				return
			}
			want := event.Map{Rows: spec.Size, Cols: spec.Size, Cells: slices.Clone(known)}
			row, col := s.Zone.Layout.Room(s.Hero("Ann").Room).Position()
			want.Cells[row*spec.Size+col].Here = true
			shown := s.Zone.Step(s.Now, game.Input{Kind: "map", Hero: s.ID("Ann")})
			if got := shown.Events[0].Event; shown.Changed || !reflect.DeepEqual(got, grid.Map{Map: want}) {
				t.Fatalf("changed: %t\n got %+v\nwant %+v", shown.Changed, got, want)
			}
		})
	})
}

func TestRestockingKeepsAwayFromHeroes(t *testing.T) {
	forCatacombs(t, 20, func(t *testing.T, spec game.Spec, seed int64) {
		s, dice := gametest.NewStage(t, gametest.NewZone(spec, seed, 0)), game.Dice(^seed)
		z := s.Zone
		for _, name := range []string{"Ann", "Bob", "Cy"} {
			s.Do(name + " enters")
			s.Hero(name).Room = gametest.Pick(&dice, z.Layout.Rooms...).ID
		}
		count := len(z.Monsters)
		z.Monsters = nil
		s.Do("Di enters")
		if len(z.Monsters) != count {
			t.Fatalf("%d monsters, want %d", len(z.Monsters), count)
		}
		for i, m := range z.Monsters {
			if want := "Monster " + strconv.Itoa(count+i+1); m.Name != want {
				t.Errorf("%s, want %s", m.Name, want)
			}
			for _, h := range z.Heroes {
				if distance(z, m.Room, h.Room) < 2 {
					t.Errorf("%s at %s, with %s at %s", m.Name, m.Room, h.Name, h.Room)
				}
			}
		}
	})
}

func TestRandomInputs(t *testing.T) {
	forCatacombs(t, 5, func(t *testing.T, spec game.Spec, seed int64) {
		spec = []game.Spec{spec, spec, spec, {Kind: Private, Size: spec.Size}, {Kind: Daily, Size: spec.Size}}[seed%5]
		dice := game.Dice(^seed)
		s := gametest.NewStage(t, gametest.NewZone(spec, seed, gametest.Pick(&dice, 0, gametest.Pace, gametest.Pace)))
		defer func() {
			if t.Failed() {
				t.Log(s.Out.String())
			}
		}()
		for range 600 {
			line := randomLine(&dice, spec.Kind)
			s.Out.WriteString(line + "\n")
			s.Do(line)
			checkZone(t, s.Zone)
			if dice.Roll(1, 100) == 1 {
				s.Restore()
			}
		}
		s.CheckReplay()
	})
}

func randomLine(dice *game.Dice, kind game.Kind) string {
	name := gametest.Pick(dice, "Ann", "Bob", "Cy", "Di")
	switch n := dice.Roll(1, 100); {
	case n == 1 && kind == Shared:
		return fmt.Sprintf("reseed %d size %d", dice.Roll(0, 999), dice.Roll(grid.MinSize, grid.MaxSize))
	case n <= 20:
		return gametest.Pick(dice, "wait", "wait 3")
	case n <= 30:
		return name + " enters"
	case n <= 40:
		return name + gametest.Pick(dice, " drops", " is away", " is away for 2 paces", " is away for 20 paces", " returns", "> leave")
	case n <= 50:
		return name + "> " + gametest.Pick(dice, "look", "map", "say hi", "emote waves", "invite Bob", "potato", "up")
	}
	return name + "> " + gametest.Pick(dice, "n", "w", "s", "e", "south", "east")
}

// checkZone checks the invariants that must hold between any two steps.
func checkZone(t *testing.T, z *game.Zone) {
	t.Helper()
	for _, h := range z.Heroes {
		state := z.InputState(h)
		if z.Hero(h.ID) != h || h.Health < 1 || h.Health > h.MaxHealth ||
			state.Busy != (z.Monsters.Front(h.Room) != nil) || h.Leaving && !state.Busy {
			t.Fatalf("%+v stands as %+v", h, state)
		}
	}
	for _, m := range z.Monsters {
		if m.Health < 1 || m.Room == "0,0" {
			t.Fatalf("bad monster %+v", m)
		}
	}
	rounds := 0
	for _, timer := range z.Timers {
		switch {
		case timer.Kind == game.RoundTimer && z.Fights.In(timer.Room) != nil && len(z.HeroesIn(timer.Room)) > 0:
			rounds++
		case timer.Kind == game.RoundTimer, timer.Kind == game.ReleaseTimer && z.Hero(timer.Hero) == nil:
			t.Fatalf("%+v has outlived its subject", timer)
		}
	}
	if rounds != len(z.Fights) {
		t.Fatalf("%d fights, but %d rounds to come", len(z.Fights), rounds)
	}
}
