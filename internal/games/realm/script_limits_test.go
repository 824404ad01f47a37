package realm

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/gametest"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/hooks"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/script"
)

// den is a realm whose first room has a script and thirty imps with another, among forty more rooms.
func den(t testing.TB, ofRoom, ofImps string) *content.Layout {
	area := fmt.Sprintf(`
		[room.den]
		name = "Den"
		exits.north = { to = "r0", door = "gate" }
		monsters = [{ monster = "imp", count = 29 }, "owl"]
		script = %q
		[monster.imp]
		name = "an imp"
		script = %q
		[monster.owl]
		name = "an owl"
		script = 'def on_leave(hero, way): return False'
		[item.pebble]
		name = "a pebble"
		`, ofRoom, ofImps)
	for i := range 40 {
		area += fmt.Sprintf("[room.r%d]\nname = 'Cave'\nexits.south = 'den'\n", i)
	}
	return load(t, oneArea(area))
}

const anyCave = `find_room("r%d" % roll(0, 39))`

// mischief is scripts for the den and its imps, each of which tries to take all that it can whenever a hero speaks.
var mischief = map[string][2]string{
	"spin":     {"", "def on_say(hero, words):\n while True: pass"},
	"nearly":   {"def on_say(hero, words):\n a = [1]\n for i in range(760): [x] = a", "def on_say(hero, words):\n a = [1]\n while True: [x] = a"},
	"closures": {"def on_say(hero, words):\n for i in range(680):\n  def f(): return i", "def on_say(hero, words):\n while True:\n  def f(): return hero"},
	"talk":     {"", "def on_say(hero, words):\n for i in range(24): room.echo('a')"},
	"bounce":   {"def on_say(hero, words): hero.move('den')\ndef on_enter(hero): hero.move('den')", "def on_enter(hero): hero.move('den')"},
	"herd":     {"", "def on_say(hero, words):\n for h in room.heroes[:3]: h.move('den')"},
	"wound":    {"", "def on_say(hero, words):\n for h in room.heroes[:15]: h.hurt(1)\ndef on_fall(hero): hero.hurt(999)"},
	"doors":    {"", "def on_say(hero, words):\n for i in range(20):\n  room.open('north')\n  room.lock('north')"},
	"breed":    {"", "def on_reset():\n for i in range(3): " + anyCave + ".spawn('imp')\ndef on_say(hero, words): on_reset()"},
	"litter":   {"", "def on_say(hero, words):\n r = " + anyCave + "\n for i in range(20): r.place('pebble')"},
	"gifts":    {"", "def on_say(hero, words):\n for i in range(5): hero.give('pebble')\n hero.give_coins(2000000000)"},
	"timers":   {"", "def on_timer(hero, name):\n for i in range(3): after(1, str(roll(1, 9999)))\ndef on_say(hero, words): on_timer(hero, '')"},
	"flags":    {"", "def on_say(hero, words):\n for o in [" + anyCave + ", me, hero]: o.set_flag(str(roll(1, 9999)), 'a' * 200)"},
}

func crowded(layout *content.Layout, heroes int) *game.Zone {
	z := open(layout, 1, gametest.Pace)
	for id := range heroes {
		z.Step(gametest.Epoch, game.Input{Kind: game.Enter, Hero: game.HeroID(id + 1), Text: fmt.Sprint("Hero", id)})
	}
	return z
}

func TestMischiefStaysWithinEveryLimit(t *testing.T) {
	for name, scripts := range mischief {
		t.Run(name, func(t *testing.T) {
			z := crowded(den(t, scripts[0], scripts[1]), 3)
			r, faults := actions.In(z), make(map[game.Tick]int)
			most := 0
			for now := gametest.Epoch; now < gametest.Epoch+2*game.Second; now += actions.ScriptPause {
				for _, in := range []game.Input{{Kind: "say", Hero: 1, Text: "a"}, {Kind: game.Wake}} {
					faults[now/game.Second] += len(z.Step(now, in).ScriptErrors)
					most = max(most, r.Scripts.SpentInStep())
				}
			}
			if most == 0 {
				t.Error("no script has run")
			}
			made, summoned, flagBytes := 0, 0, 0
			for _, built := range z.Layout.Rooms {
				rm := r.Ensure(built.ID)
				made += len(rm.Floor)
				for _, d := range rm.Monsters {
					flagBytes += d.Flags.Size()
					if d.SpawnPoint.IsSummoned {
						summoned++
					}
				}
				flagBytes += r.Flags.Of(state.RoomOwner(rm.ID)).Size()
			}
			if flagBytes != r.Flags.Bytes() || summoned != len(r.Summoned()) {
				t.Errorf("%d bytes of flags count as %d, and %d monsters as %d", flagBytes, r.Flags.Bytes(), summoned, len(r.Summoned()))
			}
			for what, pair := range map[string][2]int{
				"steps at once": {most, actions.StepsPerStep + actions.CallSteps + script.MaxSteps}, "faults a second": {slices.Max(slices.Collect(maps.Values(faults))), actions.MaxErrorsPerSecond + 2},
				"cues": {r.Scripts.Queued(), 2 * actions.MaxQueued}, "timers": {r.ScriptTimers.Len(), hooks.MaxScriptTimers}, "zone timers": {len(z.Timers), 2},
				"items": {made, state.MaxScriptMade}, "monsters": {summoned, state.MaxSummoned}, "flags": {flagBytes, state.MaxRealmFlags},
				"pack": {len(z.Hero(1).Pack), 2 * z.Catalog.Rules.Heroes.PackSize}, "coins": {z.Hero(1).Gold, hooks.MaxCoins}, "hero's flags": {state.Of(z.Hero(1)).Flags.Size(), state.MaxHeroFlags},
			} {
				if pair[0] > pair[1] {
					t.Errorf("%s: %d, and the most is %d", what, pair[0], pair[1])
				}
			}
			for _, h := range slices.Clone(z.Heroes) {
				z.Step(z.Now, game.Input{Kind: game.Leave, Hero: h.ID})
			}
			if len(z.Heroes) > 0 || len(z.Timers) > 0 {
				t.Errorf("%d heroes and the timers %v are left", len(z.Heroes), z.Timers)
			}
		})
	}
}

func TestTheOldestOfWhatScriptsMakeGoes(t *testing.T) {
	z := crowded(den(t, "def do_make(hero, n):\n r = find_room('r' + n)\n for i in range(15): r.place('pebble')\n r.spawn('owl')\n r.spawn('owl')", ""), 1)
	for i := range 200 {
		z.Step(z.Now+game.Second, game.Input{Kind: game.Custom, Hero: 1, Text: fmt.Sprint("make ", i/5)})
	}
	r, items := actions.In(z), 0
	for _, rm := range r.Rooms() {
		items += len(rm.Floor)
	}
	first, last := r.Peek("a/r0"), r.Peek("a/r39")
	if got := fmt.Sprint(items, len(r.Summoned()), len(first.Floor), len(first.Monsters), len(last.Floor), len(last.Monsters)); got != "2000 200 0 0 75 10" {
		t.Errorf("items and monsters, in all, in the first room and in the last: %s", got)
	}
}

func TestAGreedyScriptIsNamedAndThenSwitchedOff(t *testing.T) {
	s := gametest.NewStage(t, open(den(t, "", "def on_leave(hero, way):\n for i in range(1000): pass"), 1, gametest.Pace))
	s.Do("Ann enters")
	s.Do("Ann> open gate")
	for range actions.MaxStrikes + 1 {
		for _, line := range []string{"Ann> recall", "wait 1", "Ann> north"} {
			s.Do(line)
		}
	}
	out := s.Out.String()
	for _, want := range []string{"monster a/owl, line 1 of the script: on_leave was skipped", "monster a/imp, line 1 of the script: " + actions.UsedMostOfBudget + "; it is switched off"} {
		if !strings.Contains(out, want) {
			t.Errorf("%q is not in:\n%s", want, out)
		}
	}
	if s.Hero("Ann").Room != "a/den" {
		t.Error("the owl's script still does not run")
	}
}

func TestHandlersThatSetEachOtherOffAreCut(t *testing.T) {
	s := gametest.NewStage(t, open(den(t, "def on_enter(hero): hero.move('den')", ""), 1, gametest.Pace))
	s.Do("Ann enters")
	s.Do("wait 2")
	if out := s.Out.String(); strings.Count(out, "| Den\n") != 1+actions.MaxChain || !strings.Contains(out, "has been cut") || !strings.HasSuffix(strings.TrimSpace(out[:strings.LastIndex(out, "  !")]), "What next?") {
		t.Error(out)
	}
}

// BenchmarkScriptTypical is whole steps, with no delivery: one with no script, and then a riddle guessed wrongly and rightly.
func BenchmarkScriptTypical(b *testing.B) {
	const riddle = `def on_say(hero, words):
    if "moon" in words.lower() and not hero.flag("riddle"):
        hero.set_flag("riddle", True)
        hero.give("pebble")
        hero.tell("A pebble rolls out of the wall.")
        room.open("north")
        room.echo("The gate swings open.")`
	for _, c := range [][3]string{{"none", "", "Is it the sun?"}, {"wrong", riddle, "Is it the sun?"}, {"right", riddle, "Is it the moon?"}} {
		b.Run(c[0], func(b *testing.B) {
			z := crowded(den(b, c[1], ""), 1)
			b.ReportAllocs()
			for h := z.Hero(1); b.Loop(); h.Pack, state.Of(h).Flags = nil, nil {
				if faults := z.Step(z.Now+100, game.Input{Kind: "say", Hero: 1, Text: c[2]}).ScriptErrors; faults != nil {
					b.Fatal(faults)
				}
			}
		})
	}
}

// BenchmarkScriptWorst is one step in a room of forty heroes, with a whole budget to spend, and the panels of those whom it alters.
func BenchmarkScriptWorst(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(mischief)) {
		b.Run(name, func(b *testing.B) {
			z := crowded(den(b, mischief[name][0], mischief[name][1]), game.CrowdSize)
			b.ReportAllocs()
			for r := z.Rules.(*rules); b.Loop(); {
				r.realm = actions.New(r.realm.State, hooks.NewRunner()) // Otherwise the script would soon be switched off.
				z.Hero(1).Pack = nil
				state.Of(z.Hero(1)).Flags = nil
				altered := z.Step(z.Now+game.Second, game.Input{Kind: "say", Hero: 1, Text: "a"}).ChangedHeroes
				for i, h := range altered {
					if slices.Index(altered, h) == i {
						z.Status(h)
					}
				}
			}
			b.ReportMetric(float64(actions.In(z).Scripts.SpentInStep()), "steps")
		})
	}
}
