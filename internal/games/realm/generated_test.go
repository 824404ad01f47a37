package realm

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"catacomb/internal/content"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/gametest"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/text"
)

// A generator writes a realm that a builder's quota allows, in which counts, lengths and names are often extreme.
type generator struct {
	dice                           game.Dice
	file                           strings.Builder
	rooms, monsters, items, quests int
	nameStyle                      int
	proseLeft                      int // This many more bytes can go to long prose.
	prerequisitesLeft              int
	// hasRules gives the realm rules and a script of its own. Every other realm has them.
	hasRules bool
}

// These are the limits of a draft that bear on one room.
const (
	maxExits  = 20
	maxInRoom = 150
	maxLoot   = 10
)

var defaultMoves = strings.Fields("strike windup heavy sweep brace poison drain sap steal run heal rally call burst")

func generate(t testing.TB, seed int) *content.Layout {
	g := &generator{dice: game.Dice(seed), proseLeft: 3 << 20, prerequisitesLeft: 2000, hasRules: seed%2 == 1}
	g.rooms = g.count(2, 25)
	g.monsters = g.count(1, 30)
	g.items = g.count(3, 150)
	g.quests = g.count(1, 100)
	g.nameStyle = g.dice.Roll(0, 3)
	g.write("reset = %d\nentrance = 'r1'\n", g.pick(0, 1, 180))
	for i := range g.rooms {
		g.room(i)
	}
	for i := range g.monsters {
		g.monster(i)
	}
	for i := range g.items {
		g.item(i)
	}
	for i := range g.quests {
		g.quest(i)
	}
	files := oneArea(g.file.String())
	if g.hasRules {
		files["realm.toml"].Data = append(files["realm.toml"].Data, g.realmScript()...)
		files["rules/own.toml"] = &fstest.MapFile{Data: g.rules()}
	}
	return load(t, files)
}

func (g *generator) write(format string, args ...any) { fmt.Fprintf(&g.file, format, args...) }
func (g *generator) pick(from ...int) int             { return gametest.Pick(&g.dice, from...) }
func (g *generator) oneIn(n int) bool                 { return g.dice.Roll(1, n) == 1 }

// count returns a random number in a range. It favours the two ends of the range.
func (g *generator) count(least, most int) int { return g.pick(least, most, g.dice.Roll(least, most)) }

func (g *generator) ref(prefix string, among int) string {
	return fmt.Sprintf("'%s%d'", prefix, g.dice.Roll(0, among-1))
}

func (g *generator) list(length int, entry func() string) string {
	entries := make([]string, length)
	for i := range entries {
		entries[i] = entry()
	}
	return "[" + strings.Join(entries, ", ") + "]"
}

func (g *generator) name(i int) string {
	switch g.nameStyle {
	case 0:
		return "a thing"
	case 1:
		return fmt.Sprint(strings.Repeat("aa ab ", 32), i)
	case 2:
		return fmt.Sprint(strings.Repeat("é", 90), " ", i)
	}
	return gametest.Pick(&g.dice, "all", "#7", "2.rat", "a ship in a bottle", "a letter to Ann", "3", "x [a/i0]", "north", "a bag from home")
}

func (g *generator) prose() string {
	size := g.pick(20, 20, worldfile.MaxProse-10)
	if size > g.proseLeft {
		size = 20
	}
	g.proseLeft -= size
	if g.hasRules && g.oneIn(2) {
		return strings.Repeat("{if v0}a{end} ", min(size/14, g.pick(3, 130))) + fmt.Sprint(g.dice.Roll(0, 999))
	}
	return fmt.Sprint(strings.Repeat("aa ", size/3), g.dice.Roll(0, 999))
}

func (g *generator) details(key string) {
	if g.oneIn(4) {
		for i := range g.count(1, worldfile.MaxEntries-1) {
			g.write("%s.'%sw%d' = 'aa'\n", key, strings.Repeat("aa ab ", g.pick(0, 30)), i)
		}
		g.write("%s.long = '%s'\n", key, g.prose())
	}
}

// script writes a script in which each of the given handlers tries to use up all the budget that it can.
func (g *generator) script(handlers ...string) {
	if !g.oneIn(3) {
		return
	}
	room, item, monster := g.ref("r", g.rooms), g.ref("i", g.items), g.ref("m", g.monsters)
	g.write("script = \"\"\"\n")
	for _, handler := range handlers {
		if !g.oneIn(2) {
			continue
		}
		effect := gametest.Pick(&g.dice,
			"h.move("+room+")", "h.give("+item+")", "h.take("+item+")", "h.hurt(40)", "h.tell('a' * 500)", "h.set_flag('f')",
			"room.spawn("+monster+")", "room.place("+item+")", "room.take("+item+")", "after(1, str(i))", "room.set_flag(str(i), 'a' * 99)",
			"[m.attack(h) for m in room.monsters[:1]]", "[m.move("+room+") for m in room.monsters[:1]]", "[m.remove() for m in room.monsters[:2]]",
			"find_room('r%d' % roll(0, 1)).has("+item+")", "pass")
		if g.hasRules && g.oneIn(2) {
			effect = gametest.Pick(&g.dice, "h.change('v0', -99)", "h.set_value('v1', 99)", "h.add_effect('e0')", "h.give_experience(99999)",
				"h.kill()", "h.do('s0')", "h.do('take all')", "h.do('look')", "h.do('recall')", "h.teach('s1')", "realm.echo('a' * 500)",
				"realm.add_entry(str(i), 'a' * 999)", "[m.kill() for m in room.monsters[:2]]", "[m.use('s0') for m in room.monsters[:2]]",
				"[m.add_effect('e0') for m in room.monsters[:2]]", "[m.take("+item+") for m in room.monsters[:2]]")
		}
		g.write("def %s:\n  for h in room.heroes[:%d]:\n    for i in range(%d): %s\n", handler, g.pick(1, 3), g.pick(1, 1, 3, 9, 500), effect)
	}
	g.write("\"\"\"\n")
}

func (g *generator) room(i int) {
	g.write("[room.r%d]\nname = '%s'\ndescription = '%s'\ndark = %t\n", i, g.name(i), g.prose(), g.oneIn(8))
	g.write("deadly = %t\n", i > 1 && g.oneIn(10))
	for j := range g.count(1, maxExits) {
		way := fmt.Sprint("way", j)
		if j < len(content.Directions) {
			way = content.Directions[j].Name
		}
		door := ""
		if g.oneIn(6) {
			door = fmt.Sprintf(", door = '%s'", g.name(j))
		}
		g.write("exits.%s = { to = %s%s }\n", way, g.ref("r", g.rooms), door)
	}
	monsters := g.count(0, content.MaxMonsters)
	g.write("monsters = %s\n", g.list(monsters, func() string { return g.ref("m", g.monsters) }))
	things := g.count(0, content.MaxThings-1)
	inside := g.list(min(content.MaxThings, maxInRoom-monsters-things-1), func() string { return fmt.Sprintf("'i%d'", g.dice.Roll(1, g.items-1)) })
	loose := g.list(things, func() string { return g.ref("i", g.items) })
	g.write("items = [{ item = 'i0', inside = %s }, %s\n", inside, loose[1:])
	g.details("details")
	g.script("on_enter(hero)", "on_leave(hero, way)", "on_say(hero, words)", "on_take(hero, item)", "on_drop(hero, item)",
		"on_round(hero, number)", "on_fall(hero)", "on_reset()", "on_timer(hero, name)", "do_poke(hero, words)")
}

func (g *generator) monster(i int) {
	g.write("[monster.m%d]\nname = '%s'\nkeywords = '%s'\nline = '%s'\ngreeting = '%s'\n", i, g.name(i), g.name(i), g.prose(), g.prose())
	g.write("health = %d\ndamage = %d\nexperience = %d\n", g.pick(1, 1, 30, 1_000_000), g.pick(1, 1, 100_000), g.pick(1, 1_000_000_000))
	g.write("boss = %t\naggressive = %t\nwanders = %t\nassists = %t\nflees = %t\n", g.oneIn(4), g.oneIn(12), g.oneIn(2), g.oneIn(2), g.oneIn(4))
	moves := g.list(g.count(1, worldfile.MaxEntries-1), func() string { return "'" + gametest.Pick(&g.dice, defaultMoves...) + "'" })
	moves = gametest.Pick(&g.dice, moves[:len(moves)-1]+", 'call']", "['brace']", "['strike']")
	if g.hasRules && g.oneIn(2) {
		moves = "['s0', 's1']"
	}
	g.write("moves = %s\n", moves)
	g.write("calls = %s\nloot = %s\n", g.ref("m", g.monsters), g.list(g.count(0, maxLoot), func() string { return g.ref("i", g.items) }))
	if g.oneIn(3) {
		g.write("buys = true\nsells = %s\n", g.list(g.count(1, worldfile.MaxEntries), func() string { return g.ref("i", g.items) }))
	}
	g.details("topics")
	g.script("on_enter(hero)", "on_say(hero, words)", "on_give(hero, item)", "on_round(hero, number)", "on_death(hero)", "on_reset()", "on_timer(hero, name)")
}

func (g *generator) item(i int) {
	g.write("[item.i%d]\nname = '%s'\nkeywords = '%s'\nline = '%s'\nprice = %d\n", i, g.name(i), g.name(i+1), g.prose(), g.pick(0, 1, 1_000_000_000))
	if i == 0 {
		g.write("holds = 100\n")
	} else {
		g.write("%s\n", gametest.Pick(&g.dice, "", "light = true", "use.heal = 5", "use = { all = true, damage = 100000 }", "coins = 9",
			g.relic(),
			"leads_to = "+g.ref("r", g.rooms)))
	}
	g.details("details")
	g.script("on_take(hero, item)", "on_drop(hero, item)", "on_give(hero, item)", "on_use(hero, item)", "on_say(hero, words)", "on_timer(hero, name)")
}

func (g *generator) quest(i int) {
	g.write("[quest.q%d]\ngiver = %s\nlead = '%s'\noffer = '%s'\n", i, g.ref("m", min(2, g.monsters)), g.prose(), g.prose())
	g.write("reward = { experience = %d, items = %s }\n", g.pick(0, 1_000_000_000),
		g.list(g.count(0, worldfile.MaxEntries), func() string { return g.ref("i", g.items) }))
	if i > 0 && g.oneIn(5) {
		count := min(g.prerequisitesLeft, g.count(1, worldfile.MaxEntries))
		g.prerequisitesLeft -= count
		g.write("after = %s\n", g.list(count, func() string { return g.ref("q", i) }))
	}
	room := g.ref("r", 2)
	for range g.pick(1, 2, 3, 3, worldfile.MaxEntries) {
		goal := gametest.Pick(&g.dice, "visit = "+room, "visit = "+room, "flag = 'f'", "slay = "+g.ref("m", g.monsters), "talk = 'm0'",
			fmt.Sprintf("deliver = %s\ncount = %d\nto = 'm0'", g.ref("i", g.items), g.count(1, 1000)))
		g.write("[[quest.q%d.stage]]\n%s\ndone = '%s'\n", i, goal, g.prose())
	}
}

// A rehearsal has three heroes play a generated realm at random. The same seed always makes the same steps.
type rehearsal struct {
	zone *game.Zone
	dice game.Dice
	now  game.Tick
	// play carries out each step, so that a test can check it or time it.
	play func(z *game.Zone, now game.Tick, in game.Input)
}

func rehearse(layout *content.Layout, seed int, play func(*game.Zone, game.Tick, game.Input)) *rehearsal {
	r := &rehearsal{dice: game.Dice(seed), now: gametest.Epoch, play: play}
	r.zone = open(layout, int64(seed), gametest.Pick(&r.dice, 0, gametest.Pace))
	for range 400 {
		id := game.HeroID(r.dice.Roll(1, len(heroNames)))
		switch h, n := r.zone.Hero(id), r.dice.Roll(1, 100); {
		case h == nil:
			r.step(game.Input{Kind: game.Enter, Hero: id, Text: heroNames[id-1]})
		case n == 1:
			r.step(game.Input{Kind: game.Reload, Layout: layout})
		case n <= 12:
			r.wait(3 * game.Second)
		case n <= 16: // Many quests get under way only by much talking.
			for range 20 {
				r.step(game.Input{Kind: "talk", Hero: id, Text: gametest.Pick(&r.dice, "[a/m0]", "[a/m1]")})
			}
		default:
			word, rest := text.CutWord(r.line(h))
			in := game.Input{Kind: game.InputKind(word), Hero: id, Text: rest}
			if skill := game.InputKind(game.SkillPrefix + word); r.zone.Verb(skill) != nil {
				in.Kind = skill
			}
			r.step(in)
		}
	}
	return r
}

func (r *rehearsal) step(in game.Input) {
	r.play(r.zone, r.now, in)
}

func (r *rehearsal) wait(span game.Tick) {
	end := r.now + span
	for at := r.zone.Timers.Next(); at != 0 && at <= end; at = r.zone.Timers.Next() {
		r.now = max(r.now, at)
		r.step(game.Input{Kind: game.Wake})
	}
	r.now = end
}

func (r *rehearsal) line(h *game.Hero) string {
	noun := gametest.Pick(&r.dice, "", "all", "aa", "aa ab a b c d e f g", "zzzz", "thing", "all.aa", "99.aa", "30 aa", "éé", "#7", "[a/i0]", "Ann")
	status := r.zone.Status(h)
	choices := append(status.Choices(), event.Choice{Line: "recall"})
	switch n := r.dice.Roll(1, 10); {
	case n <= 3:
		verbs := slices.DeleteFunc(slices.Clone(r.zone.Verbs()), func(v game.Verb) bool { return v.Role != game.Player })
		return gametest.Pick(&r.dice, verbs...).Name + " " + noun
	case n <= 5:
		return gametest.Pick(&r.dice, "take all", "drop all", "take all from [a/i0]", "put all in [a/i0]", "give all to Bob", "sell all",
			"wear all", "say aa", "custom poke", "follow Ann", "walk aa", "scan", "quests", "flee", "s0", "s1", "score")
	case n <= 7 && len(status.Exits) > 0:
		return "go " + gametest.Pick(&r.dice, status.Exits...).Direction
	}
	return gametest.Pick(&r.dice, choices...).Line
}

var drafts = flag.Int("drafts", 8, "how many realms are generated and played")

func TestNoGeneratedRealmTakesAStepOverItsBudget(t *testing.T) {
	var steps, overBudget atomic.Int64
	t.Cleanup(func() {
		t.Logf("%d steps, of which %d reached a budget", steps.Load(), overBudget.Load())
		if overBudget.Load() == 0 {
			t.Error("no realm was extreme enough to reach a budget")
		}
	})
	for seed := range *drafts {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			r := rehearse(generate(t, seed), seed, func(z *game.Zone, now game.Tick, in game.Input) {
				result := z.Step(now, in)
				Game.Persistence.TakeChanges(z)
				steps.Add(1)
				if result.Work >= game.WorkBudget || result.Output >= game.OutputBudget {
					overBudget.Add(1)
				}
				checkBudget(t, in, result)
			})
			checkZone(t, r.zone)
			for _, h := range slices.Clone(r.zone.Heroes) {
				if limit := actions.In(r.zone).PackLimit(); len(h.Pack) > limit {
					t.Errorf("a pack holds %d things, and its limit is %d", len(h.Pack), limit)
				}
				r.step(game.Input{Kind: game.Away, Hero: h.ID, Until: r.now})
			}
			for rounds := 0; len(r.zone.Heroes) > 0; rounds++ {
				if rounds > actions.MaxRoundsInARow+10 {
					t.Fatal("a hero who has left is still held in a fight")
				}
				r.wait(pacesPerRound * gametest.Pace)
			}
		})
	}
}

func checkBudget(t *testing.T, in game.Input, result game.Result) {
	t.Helper()
	if result.Work > game.MaxWork {
		t.Errorf("%s %q did %d work, and the most is %d", in.Kind, in.Text, result.Work, game.MaxWork)
	}
	shown := make(map[game.HeroID]int)
	for _, sighting := range result.Events {
		size, estimate := len(sighting.Event.Text(sighting.View)), event.SizeOf(sighting.Event)
		if size > 2*estimate+4*event.LineSize {
			t.Fatalf("a %T of %d bytes counts for %d", sighting.Event, size, estimate)
		}
		for _, id := range sighting.Audience {
			shown[id] += estimate
		}
	}
	for _, bytes := range shown {
		if bytes > game.MaxOutput {
			t.Errorf("%s %q showed a hero %d bytes, and the most is %d", in.Kind, in.Text, bytes, game.MaxOutput)
		}
	}
}

// BenchmarkGeneratedWorstStep reports the longest step in any generated realm, with its save and every hero's status.
// Each step's time is its least over three identical plays, so that a visit from the collector or the kernel does not stand for it.
func BenchmarkGeneratedWorstStep(b *testing.B) {
	var worst time.Duration
	var cause string
	for b.Loop() {
		for seed := range *drafts {
			layout := generate(b, seed)
			var times []time.Duration
			var causes []string
			for play := range 3 {
				i := 0
				rehearse(layout, seed, func(z *game.Zone, now game.Tick, in game.Input) {
					began := time.Now()
					result := z.Step(now, in)
					Game.Persistence.TakeChanges(z)
					for _, h := range z.Heroes {
						z.InputState(h)
						z.Status(h)
					}
					took := time.Since(began)
					if play == 0 {
						times = append(times, took)
						causes = append(causes, fmt.Sprintf("seed %d, %s %q, with %d work", seed, in.Kind, in.Text, result.Work))
					}
					times[i] = min(times[i], took)
					i++
				})
			}
			if longest := slices.Max(times); longest > worst {
				worst = longest
				cause = causes[slices.Index(times, longest)]
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(worst.Microseconds())/1000, "worst-ms")
	b.Log("the worst is", cause)
}
