package game

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"testing"
)

// forCatacombs runs a check on seeds 1 to seeds of every size.
func forCatacombs(t *testing.T, seeds int64, check func(t *testing.T, spec Spec, seed int64)) {
	for size := MinSize; size <= MaxSize; size++ {
		for seed := int64(1); seed <= seeds; seed++ {
			t.Run(fmt.Sprintf("size %d seed %d", size, seed), func(t *testing.T) {
				check(t, Spec{Kind: Shared, Size: size}, seed)
			})
		}
	}
}

func pick[T any](dice *Dice, from ...T) T { return from[dice.roll(0, len(from)-1)] }

// wander has Ann walk at random until her run ends, and passes on every result.
func wander(s *stage, seed int64, each func(Result)) {
	dice := Dice(^seed)
	each(s.send("Ann", Input{Kind: Enter, Text: "Ann"}))
	for len(s.zone.Heroes) > 0 {
		if at := s.zone.NextWake(); at != 0 {
			s.now = at
			each(s.step(Input{Kind: Wake}))
			continue
		}
		each(s.send("Ann", Input{Kind: Go, Text: pick(&dice, "n", "w", "s", "e", "south", "east", "potato")}))
	}
}

// distance counts the moves between two rooms without using their exits.
func distance(z *Zone, a, b RoomID) int {
	aRow, aCol := z.Position(a)
	bRow, bCol := z.Position(b)
	return max(aRow-bRow, bRow-aRow) + max(aCol-bCol, bCol-aCol)
}

func TestStocking(t *testing.T) {
	forCatacombs(t, 50, func(t *testing.T, spec Spec, seed int64) {
		z, rooms := newZone(spec, seed, 0), spec.Size*spec.Size
		if len(z.Monsters) != rooms/6 || len(z.Piles) != rooms/5 {
			t.Errorf("%d monsters and %d piles in %d rooms", len(z.Monsters), len(z.Piles), rooms)
		}
		for i, m := range z.Monsters {
			if m.Name != "Monster "+strconv.Itoa(i+1) || m.Health != 25 || m.Room == "0,0" {
				t.Errorf("monster %d is %+v", i+1, m)
			}
		}
		taken := map[RoomID]bool{"0,0": true}
		for _, pile := range z.Piles {
			if taken[pile.Room] || pile.Amount < 5 || pile.Amount > 25 {
				t.Errorf("bad pile %+v among %v", pile, z.Piles)
			}
			taken[pile.Room] = true
		}
	})
}

func TestSmellCountsAdjacentLivingMonsters(t *testing.T) {
	forCatacombs(t, 20, func(t *testing.T, spec Spec, seed int64) {
		s := newStage(t, newZone(spec, seed, 0))
		living := make(map[string]RoomID)
		for _, m := range s.zone.Monsters {
			living[m.Name] = m.Room
		}
		wander(s, seed, func(result Result) {
			for _, seen := range result.Sightings {
				switch e := seen.Event.(type) {
				case Defeated:
					delete(living, e.Monster)
				case Turn:
					want := 0
					for _, room := range living {
						if distance(s.zone, room, gridID(e.Row, e.Col)) == 1 {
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
	forCatacombs(t, 20, func(t *testing.T, spec Spec, seed int64) {
		s := newStage(t, newZone(spec, seed, testPace))
		wounds, gold, dealt := 0, 0, make(map[string]int)
		wander(s, seed, func(result Result) {
			for _, seen := range result.Sightings {
				switch e := seen.Event.(type) {
				case Hit:
					most := 10
					if e.Defender == "Ann" {
						most, wounds = 5, wounds+e.Damage
					} else if dealt[e.Defender] += e.Damage; e.Left != max(0, 25-dealt[e.Defender]) {
						t.Fatalf("%+v after %d damage in all", e, dealt[e.Defender])
					}
					if e.Damage < 1 || e.Damage > most {
						t.Fatalf("%+v, want 1-%d", e, most)
					}
				case Defeated:
					gold += 30
				case FoundGold:
					gold += e.Amount
				}
			}
			for _, h := range s.zone.Heroes {
				if h.Health != 100-2*h.Moves-wounds || h.Gold != gold {
					t.Fatalf("%+v after %d in wounds and %d gold", h, wounds, gold)
				}
			}
			for _, run := range result.Ended {
				want := run
				want.Health = max(0, 100-2*run.Moves-wounds)
				want.Outcome, want.Gold, want.Lost = Escaped, gold, 0
				if want.Health == 0 {
					want.Outcome, want.Gold, want.Lost = Died, 0, gold
				}
				if run != want {
					t.Fatalf("got %+v, want %+v", run, want)
				}
			}
		})
	})
}

func TestPaceDoesNotChangeARun(t *testing.T) {
	forCatacombs(t, 10, func(t *testing.T, spec Spec, seed int64) {
		play := func(pace Tick) string {
			s := newStage(t, newZone(spec, seed, pace))
			wander(s, seed, func(Result) {})
			return s.out.String()
		}
		want := play(0)
		for _, pace := range []Tick{0, 1, 700, 60_000} {
			sameText(t, fmt.Sprint("at pace ", pace), play(pace), want)
		}
	})
}

func TestAFightDoesNotDependOnEarlierOnes(t *testing.T) {
	forCatacombs(t, 5, func(t *testing.T, spec Spec, seed int64) {
		blows := func(order ...int) (last []Hit) {
			s := newStage(t, newZone(spec, seed, 0))
			monsters := slices.Clone(s.zone.Monsters)
			s.do("Ann enters")
			for _, i := range order {
				monsters[i].Room = "0,1"
				s.zone.Monsters = []*Monster{monsters[i]}
				s.hero("Ann").Room, s.hero("Ann").Health = "0,0", 100
				last = nil
				for _, seen := range s.send("Ann", Input{Kind: Go, Text: "east"}).Sightings {
					if hit, ok := seen.Event.(Hit); ok {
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

// A map is fully accounted for by the turns its reader has been shown.
func TestMapShowsNothingUnseen(t *testing.T) {
	forCatacombs(t, 10, func(t *testing.T, spec Spec, seed int64) {
		s := newStage(t, newZone(spec, seed, testPace))
		known := make([]Cell, spec.Size*spec.Size)
		known[len(known)-1].Exit = true
		wander(s, seed, func(result Result) {
			for _, seen := range result.Sightings {
				if e, ok := seen.Event.(Turn); ok {
					known[e.Row*spec.Size+e.Col] = Cell{Seen: true, Smell: uint8(e.Smell)}
				}
			}
			if len(result.Ended) > 0 {
				return
			}
			want := Chart{Rows: spec.Size, Cols: spec.Size, Cells: slices.Clone(known)}
			row, col := s.zone.Position(s.hero("Ann").Room)
			want.Cells[row*spec.Size+col].Here = true
			shown := s.zone.Step(s.now, Input{Kind: Map, Hero: s.id("Ann")})
			if got := shown.Sightings[0].Event; shown.Changed || !reflect.DeepEqual(got, want) {
				t.Fatalf("changed: %t\n got %+v\nwant %+v", shown.Changed, got, want)
			}
		})
	})
}

func TestRestockingKeepsAwayFromHeroes(t *testing.T) {
	forCatacombs(t, 20, func(t *testing.T, spec Spec, seed int64) {
		s, dice := newStage(t, newZone(spec, seed, 0)), Dice(^seed)
		z := s.zone
		for _, name := range []string{"Ann", "Bob", "Cy"} {
			s.do(name + " enters")
			s.hero(name).Room = pick(&dice, z.layout.Rooms...).ID
		}
		count := len(z.Monsters)
		z.Monsters = nil
		s.do("Di enters")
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
	forCatacombs(t, 12, func(t *testing.T, spec Spec, seed int64) {
		spec = []Spec{spec, spec, spec, {Kind: Private, Size: spec.Size}, {Kind: Camp}}[seed%5]
		dice := Dice(^seed)
		s := newStage(t, newZone(spec, seed, pick(&dice, 0, testPace, testPace)))
		defer func() {
			if t.Failed() {
				t.Log(s.out.String())
			}
		}()
		for range 600 {
			line := randomLine(&dice, spec.Kind)
			s.out.WriteString(line + "\n")
			actions.find(s, line)()
			checkZone(t, s.zone)
			if dice.roll(1, 100) == 1 {
				s.restore()
			}
		}
		s.checkReplay()
	})
}

func randomLine(dice *Dice, kind Kind) string {
	name := pick(dice, "Ann", "Bob", "Cy", "Di")
	switch n := dice.roll(1, 100); {
	case n == 1 && kind == Shared:
		return fmt.Sprintf("reseed %d size %d", dice.roll(0, 999), dice.roll(MinSize, MaxSize))
	case n <= 20:
		return pick(dice, "wait", "wait 3")
	case n <= 30:
		return name + " enters"
	case n <= 40:
		return name + pick(dice, " drops", " is away", " is away for 2 paces", " is away for 20 paces", " returns", "> leave")
	case n <= 50:
		return name + "> " + pick(dice, "look", "map", "say hi", "emote waves", "invite Bob", "potato", "up")
	}
	return name + "> " + pick(dice, "n", "w", "s", "e", "south", "east")
}

// checkZone holds between any two steps.
func checkZone(t *testing.T, z *Zone) {
	t.Helper()
	if len(z.byID) != len(z.Heroes) {
		t.Fatalf("%d heroes, but %d indexed", len(z.Heroes), len(z.byID))
	}
	for _, h := range z.Heroes {
		standing, ok := z.Standing(h.ID)
		if !ok || h.Health < 1 || h.Health > h.MaxHealth ||
			standing.Busy != (z.frontMonster(h.Room) != nil) || h.Leaving && !standing.Busy {
			t.Fatalf("%+v stands as %+v", h, standing)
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
		case timer.Kind == roundTimer && z.fightIn(timer.Room) != nil && len(z.heroesIn(timer.Room)) > 0:
			rounds++
		case timer.Kind == roundTimer, timer.Kind == releaseTimer && z.byID[timer.Hero] == nil:
			t.Fatalf("%+v has outlived its subject", timer)
		}
	}
	if rounds != len(z.Fights) {
		t.Fatalf("%d fights, but %d rounds to come", len(z.Fights), rounds)
	}
}
