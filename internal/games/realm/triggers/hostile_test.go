package triggers_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"catacomb/internal/content"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/encode"
	"catacomb/internal/content/native/format"
	"catacomb/internal/game"
	"catacomb/internal/game/entity"
	"catacomb/internal/game/gametest"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/script/dg"
	"catacomb/internal/text"
)

// hostileArea attaches triggers 1, 2 and 3 to everything. They are for monsters, items and rooms.
const hostileArea = `
room.1 = { name = "A", exits = { north = "2", east = { to = "3", door = "gate" } }, monsters = ["1", "2"], items = ["1", "2", "3"], triggers = "3" }
room.2 = { name = "B", exits = { south = "1", up = "4" }, monsters = [{ monster = "1", count = 25, carries = "2" }], triggers = "3" }
room.3 = { name = "C", exits = { west = { to = "1", door = "gate" } }, items = [{ item = "3", count = 9, inside = [{ item = "1", count = 20 }] }] }
room.4 = { name = "D", deadly = true }
monster.1 = { name = "a rat", wanders = true, triggers = "1" }
monster.2 = { name = "a cat", health = 200, assists = true, loot = "3", triggers = "1" }
item.1 = { name = "a key", timer = 1, triggers = "2" }
item.2 = { name = "a cap", slot = "body", triggers = "2" }
item.3 = { name = "a bag", holds = 50, triggers = "2" }
`

// hostileRealm returns a realm in which every event fires a script. It has one script for each sort of owner.
func hostileRealm(t testing.TB, rules string, scripts [3]string) *content.Layout {
	t.Helper()
	var area strings.Builder
	area.WriteString(hostileArea)
	for i, script := range scripts {
		owner := dg.Owner(i)
		events := `"` + strings.Join(owner.Events().Names(), `", "`) + `"`
		script = encode.Quote(format.CleanScript(strings.ToValidUTF8(script, "")))
		fmt.Fprintf(&area, "trigger.%d = { for = %q, on = [%s], number = 63, argument = '*', script = %s }\n", i+1, owner, events, script)
	}
	files := fstest.MapFS{"realm.toml": {Data: []byte("start = 'a/1'\nrules = '" + rules + "'")}, "a.toml": {Data: []byte(area.String())}}
	world, err := native.LoadFS(files, "hostile")
	if err != nil {
		t.Skipf("the script is refused: %v", err)
	}
	return world.Layout
}

var heroLines = strings.Split(`north,south,east,west,open gate,close gate,take all,drop all,wear cap,remove cap,put key in bag,take key from bag,`+
	`attack rat,attack cat,flee,say hello,give key to cat,give 1 coins to cat,give cap to Bob,look,recall,follow Ann,social bow cat`, ",")

// A trial plays a realm, and checks each step.
type trial struct {
	testing.TB
	zone   *game.Zone
	now    game.Tick
	faults []game.ScriptError
	// times has how long each step took. Only benchmarks read it.
	times []time.Duration
}

func (tr *trial) step(in game.Input) {
	tr.Helper()
	began := time.Now()
	result := tr.zone.Step(tr.now, in)
	tr.zone.Game().Persistence.TakeChanges(tr.zone)
	tr.times = append(tr.times, time.Since(began))
	tr.faults = append(tr.faults, result.ScriptErrors...)
	if result.Work > game.MaxWork || result.Output > game.MaxOutput {
		tr.Fatalf("%+v took %d units of work, and showed %d bytes", in, result.Work, result.Output)
	}
}

func (tr *trial) wait(span game.Tick) {
	end := tr.now + span
	for at := tr.zone.Timers.Next(); at != 0 && at <= end; at = tr.zone.Timers.Next() {
		tr.now = max(tr.now, at)
		tr.step(game.Input{Kind: game.Wake})
	}
	tr.now = end
}

func (tr *trial) types(id game.HeroID, line string) {
	tr.step(game.Input{Kind: game.Attempt, Hero: id, Text: line})
	word, rest := text.CutWord(line)
	if verb := actions.VerbNamed(actions.In(tr.zone), word); verb != nil {
		tr.step(game.Input{Kind: verb.InputKind(), Hero: id, Text: rest})
	} else {
		tr.step(game.Input{Kind: game.InputKind(word), Hero: id, Text: rest})
	}
}

// checkThings fails if a thing is in two places, or if a monster is not where it thinks that it is.
func (tr *trial) checkThings() {
	seen := make(map[entity.ID]bool)
	var note func(things ...game.Thing)
	note = func(things ...game.Thing) {
		for _, t := range things {
			if seen[t.ID] {
				tr.Fatalf("%+v is in two places", t)
			}
			seen[t.ID] = true
			note(state.Contents(t)...)
		}
	}
	for _, h := range tr.zone.Heroes {
		note(state.Held(h)...)
	}
	for _, room := range actions.In(tr.zone).Rooms() {
		for _, f := range room.Floor {
			note(f.Thing)
		}
		for _, m := range room.Monsters {
			note(m.Carries...)
			if m.Room != room.ID || m.IsGone() {
				tr.Fatalf("%s has a monster that is in %s, or is gone", room.ID, m.Room)
			}
		}
	}
}

func playHostile(t testing.TB, layout *content.Layout, seed int64, commands int) *trial {
	tr := &trial{TB: t, zone: open(layout, seed), now: gametest.Epoch}
	dice := game.Dice(seed)
	for range commands {
		id := game.HeroID(dice.Roll(1, 2))
		switch {
		case tr.zone.Hero(id) == nil:
			tr.step(game.Input{Kind: game.Enter, Hero: id, Text: []string{"Ann", "Bob"}[id-1]})
		case dice.Roll(1, 30) == 1:
			tr.step(game.Input{Kind: game.Leave, Hero: id})
		default:
			tr.types(id, gametest.Pick(&dice, heroLines...))
		}
		tr.wait(game.Tick(dice.Roll(0, 1000)))
		tr.checkThings()
	}
	return tr
}

// In these lines, WHO stands for any of the subjects, and N for a small number.
var (
	subjects = strings.Fields(`%actor% %self% %object% %victim% %random.char% %lastloaded% %self.room% %self.room.contents% %x% %x.next_in_list%
		%x.next_in_room% %x.contents% %actor.inventory% %actor.eq(body)% %actor.fighting% %self.carried_by% all rat cat key bag Ann self N`)
	hostileLines = strings.Split(`%load% mob N,%load% mob N N,%load% obj N,%load% obj N WHO,%load% obj N WHO body,%purge% WHO,%purge%,
		%teleport% WHO N,%teleport% WHO WHO,%damage% WHO 500,%damage% WHO N,%damage% WHO -N,%transform% N,%transform% -N,%move% WHO N,
		%force% WHO look,%force% WHO north,%force% WHO south,%force% WHO up,%force% WHO kill WHO,%force% WHO drop all,%force% WHO get all,
		%force% WHO flee,%force% WHO recall,%force% WHO say hi,%force% WHO give WHO WHO,%force% WHO wear all,%force% WHO %purge% WHO,
		%at% N %purge%,%at% N kill WHO,%at% N north,%at% WHO %load% mob N,%at% N %force% all look,%at% N drop all,%at% N mgoto N,
		%door% N north purge,%door% N north room N,%door% N east flags abc,%door% N down room N,%door% N west name x{,
		%echo% WHO |WHO %x%%x%,%send% WHO hi,%echoaround% WHO hi,%zoneecho% N hi,%asound% hi,%recho% 0 99999999 hi,say hello,emote hi,
		kill WHO,assist WHO,flee,north,south,mgoto N,mfollow WHO,mhunt WHO,mremember WHO,get all,drop all,give WHO WHO,give N coins WHO,
		put WHO WHO,junk WHO,wear WHO,open gate,close gate,sleep,stand,hug WHO,otimer N,attach N %x.id%,detach N %x.id%,detach all %self.id%,
		dg_cast 'fireball' WHO,dg_cast 'word of recall' WHO,dg_cast 'earthquake',dg_affect WHO sleep on N,dg_affect WHO str N N,
		set x WHO,set x WHO,set x %x%%x%%x%%x%,global x,remote x %actor.id%,remote x %x.id%,nop %x.hitp(-999)% %x.gold(N)% %x.exp(999)%,
		nop %x.has_item(a)% %findobj.3(a)% %x.pos(sleeping)% %x.follower%,wait 0,wait N s,return 0,while 1,done`, ",")
)

func hostileScript(dice *game.Dice) string {
	var script strings.Builder
	for range dice.Roll(1, 12) {
		for _, word := range strings.Fields(gametest.Pick(dice, hostileLines...)) {
			word = strings.Replace(word, "WHO", gametest.Pick(dice, subjects...), 1)
			script.WriteString(strings.Replace(word, "N", fmt.Sprint(dice.Roll(1, 4)), 1) + " ")
		}
		script.WriteString("\n")
	}
	return script.String()
}

func generatedHostileRealm(t testing.TB, seed int64) *content.Layout {
	dice := game.Dice(seed)
	rules := gametest.Pick(&dice, "catacomb", "diku")
	scripts := [3]string{hostileScript(&dice), hostileScript(&dice), hostileScript(&dice)}
	if _, isTest := t.(*testing.T); isTest {
		t.Logf("under the rules %s: %q", rules, scripts)
	}
	return hostileRealm(t, rules, scripts)
}

var hostileRealms = flag.Int64("hostile", 6, "how many realms with hostile triggers are generated and played")

func TestHostileTriggersBreakNothing(t *testing.T) {
	for seed := range *hostileRealms {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { playHostile(t, generatedHostileRealm(t, seed), seed, 30) })
	}
}

// worstStep plays the same steps three times, and returns the milliseconds of the slowest. Each step counts at its quickest, which
// leaves out the time for which the machine ran something else.
func worstStep(play func() *trial) float64 {
	quickest := play().times
	for range 2 {
		for i, took := range play().times {
			quickest[i] = min(quickest[i], took)
		}
	}
	return float64(slices.Max(quickest).Microseconds()) / 1000
}

func BenchmarkHostileWorstStep(b *testing.B) {
	worst := 0.0
	for seed := int64(0); b.Loop(); seed++ {
		layout := generatedHostileRealm(b, seed)
		worst = max(worst, worstStep(func() *trial { return playHostile(b, layout, seed, 30) }))
	}
	b.ReportMetric(worst, "worst-ms")
}

func FuzzTriggers(f *testing.F) {
	dice := game.Dice(1)
	for seed := range int64(3) {
		f.Add(hostileScript(&dice), seed)
	}
	f.Fuzz(func(t *testing.T, script string, seed int64) {
		playHostile(t, hostileRealm(t, "diku", [3]string{script, script, script}), seed, 10)
	})
}
