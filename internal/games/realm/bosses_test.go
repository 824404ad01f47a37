package realm

import (
	"fmt"
	"slices"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/gametest"
	"catacomb/internal/games/realm/state"
)

const boutsPerCalling = 10

// A tally counts the bouts against one boss that each kind of bot has won.
type tally struct {
	bouts, attacker, reader, level int
}

// bout has copies of a band's heroes fight the boss whom they stand before, and reports whether they win with nobody dead.
func (all *band) bout(seed int, onlyAttacks bool) bool {
	zone := open(all.Zone.Layout, int64(seed), gametest.Pace)
	copies := &band{Stage: gametest.NewStage(all.T, zone)}
	for _, b := range all.bots {
		copies.CopyCharacter(all.Stage, b.Name)
		copies.Do(b.Name + " enters")
		copies.bots = append(copies.bots, &bot{Stage: copies.Stage, Hero: copies.Hero(b.Name), onlyAttacks: onlyAttacks})
	}
	for _, b := range copies.bots {
		b.enter("attack")
	}
	if !copies.fight() {
		all.Fatalf("there was no fight:\n%s", &copies.Out)
	}
	for _, b := range copies.bots {
		if b.deaths > 0 {
			return false
		}
	}
	return true
}

// tryBosses makes a band fight each boss that it meets many times over, in both styles, before it goes on.
func (all *band) tryBosses(tallies map[string]*tally, bouts int) {
	all.beforeFight = func(kind *content.MonsterKind) {
		if !kind.Boss {
			return
		}
		if tallies[kind.Name] == nil {
			tallies[kind.Name] = &tally{level: state.Level(all.bots[0].Hero)}
		}
		count := tallies[kind.Name]
		for range bouts {
			count.bouts++
			if all.bout(count.bouts, true) {
				count.attacker++
			}
			if all.bout(count.bouts, false) {
				count.reader++
			}
		}
	}
}

func checkTallies(t *testing.T, tallies map[string]*tally, bosses int) {
	t.Helper()
	if len(tallies) != bosses {
		t.Errorf("%d bosses were met, not %d", len(tallies), bosses)
	}
	for boss, count := range tallies {
		report := fmt.Sprintf("%s at level %d: of %d bouts, attacking wins %d and reading %d", boss, count.level, count.bouts, count.attacker, count.reader)
		if 5*count.attacker > count.bouts || 10*count.reader < 9*count.bouts {
			t.Error(report)
		} else {
			t.Log(report)
		}
	}
}

func TestEachBossMustBeRead(t *testing.T) {
	tallies := make(map[string]*tally)
	for _, calling := range everyCalling {
		alone := bandOf(lowWater(t, 1), calling)
		alone.tryBosses(tallies, boutsPerCalling)
		alone.playThrough(true)
	}
	checkTallies(t, tallies, 5)
}

func TestABossWarningWaitsForAnOrder(t *testing.T) {
	b := newBot(lowWater(t, 1), "Ann", "warden")
	b.standAt("downs/king")
	b.enter("kill king")
	fight := b.Zone.Fights[0]
	b.Do("wait 7")
	if fight.Round != 1 {
		t.Fatalf("%d rounds have been played, though the King gave a warning after the first", fight.Round)
	}
	b.enter("attack")
	if fight.NextRoundAt != b.Now+b.Zone.Pace {
		t.Errorf("after an order, the round is %d seconds off", (fight.NextRoundAt-b.Now)/game.Second)
	}
}

func TestTheBossesOfPartiesMustBeRead(t *testing.T) {
	tallies := make(map[string]*tally)
	three := bandOf(lowWater(t, 1), everyCalling...)
	three.playThrough(true)
	three.tryBosses(tallies, 2*boutsPerCalling)
	for _, step := range []string{
		"walk diving bell", "shop", "walk old quay", "west", "west", "down", "beat ninefathom",
		"walk diving bell", "shop", "recall", "walk cairn", "south", "south", "south", "down", "beat anchor",
	} {
		three.take(step)
	}
	checkTallies(t, tallies, 2)
}

func TestAWoundedFighterHasAButtonForFood(t *testing.T) {
	b := newBot(lowWater(t, 1), "Ann", "warden")
	b.standAt("downs/king")
	b.enter("kill king")
	isFood := func(c event.Choice) bool { return c.Label == "Use funeral bread" }
	for _, health := range []int{100, 50} {
		b.Health = health
		if isOffered := slices.ContainsFunc(b.Zone.Status(b.Hero).Targets, isFood); isOffered != (health == 50) {
			t.Errorf("at %d health, the button is offered: %v", health, isOffered)
		}
	}
}
