package realm

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/gametest"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
)

// A veteran is a bot that plays a classic world by typed commands alone. It knows its way about the town and where the death
// traps are. Everything else it learns from what a player is shown. Its errands are in veteran_town_test.go.
type veteran struct {
	*gametest.Stage
	r *actions.Realm
	h *game.Hero
	// done has each of the feats that the veteran has been seen to do.
	done map[string]bool
	// tried counts the uses of each exit.
	tried map[*content.Exit]int
	// fearedAt has the level at which the veteran last had to run from each room.
	fearedAt map[content.RoomID]int
	// shunnedAt has the level at which the veteran last found each kind of monster not worth a fight.
	shunnedAt map[string]int
	// promise falls with each visit to an area, and less if the visit has paid.
	promise map[*content.Area]int
	// idle counts the steps since the last fight, and arrivedWith is the experience that the veteran brought to the present area.
	idle, arrivedWith int
	ground            *content.Area
	// shoppedAt is the level at the last visit to town, and shoppedOn is its time.
	shoppedAt int
	shoppedOn game.Tick
}

// feats has the words that show that the veteran has done each thing that a player must be able to do.
var feats = []struct {
	name  string
	shown *regexp.Regexp
}{
	{"practise", regexp.MustCompile(`You practi[sc]e `)},
	{"buy", regexp.MustCompile(`You buy `)},
	{"eat", regexp.MustCompile(`You eat `)},
	{"drink", regexp.MustCompile(`You drink `)},
	{"sleep", regexp.MustCompile(`You .*sleep\.`)},
	{"use a skill", regexp.MustCompile(`You (cast|kick|try to tread)|Your (magic missile|kick)`)},
}

func newVeteran(t *testing.T, layout *content.Layout, calling string, seed int64) *veteran {
	s := gametest.NewStage(t, open(layout, seed, 700))
	s.Do("Ann enters")
	v := &veteran{
		Stage: s, r: actions.In(s.Zone), h: s.Hero("Ann"), done: make(map[string]bool), tried: make(map[*content.Exit]int),
		fearedAt: make(map[content.RoomID]int), shunnedAt: make(map[string]int), promise: make(map[*content.Area]int),
	}
	v.do("calling " + calling)
	return v
}

func (v *veteran) missing() (names []string) {
	for _, feat := range feats {
		if !v.done[feat.name] {
			names = append(names, feat.name)
		}
	}
	return names
}

func (v *veteran) minutes() int { return int((v.Now - gametest.Epoch) / game.Minute) }

func (v *veteran) playUntil(lastMinute int, isDone func() bool) {
	for !isDone() && v.minutes() < lastMinute {
		v.act()
	}
}

func (v *veteran) record() string {
	return fmt.Sprintf("level %d after %d minutes, %d kills and %d deaths", state.Level(v.h), v.minutes(), v.h.Kills, state.Of(v.h).Deaths)
}

func (v *veteran) value(id string) int {
	return v.r.ValueOf(v.h, v.r.Catalog.Rules.Values.Get(id))
}

func (v *veteran) isUnder(effect string) bool {
	return v.h.Stats.Amount(v.r.Catalog.Rules.Effects.Get(effect)) != 0
}

// play carries out a line of the stage's script, and returns what the veteran reads.
func (v *veteran) play(line string) string {
	v.Do(line)
	read := v.Out.String()
	v.Out.Reset()
	if *showsLevelling && (read != "" || !strings.HasPrefix(line, "wait")) {
		fmt.Printf("[%d] %s\n%s", v.minutes(), line, read)
	}
	for _, feat := range feats {
		v.done[feat.name] = v.done[feat.name] || feat.shown.MatchString(read)
	}
	return read
}

// send types a line as a session does, which first offers it to any trigger that is watching.
func (v *veteran) send(line string) string {
	if len(v.Zone.Rules.InputState(v.Zone, v.h).Watched) > 0 {
		v.Send("Ann", game.Input{Kind: game.Attempt, Text: strings.TrimPrefix(line, "go ")})
		if state.Of(v.h).Intercepted {
			return v.play("wait 0")
		}
	}
	return v.play("Ann> " + line)
}

// do takes a moment to type a line, and sees out any fight that follows. It returns the answer to the line.
func (v *veteran) do(line string) string {
	v.play("wait 1")
	v.fight(false)
	answer := v.send(line)
	v.fight(false)
	return answer
}

func (v *veteran) fight(isChosen bool) {
	room := v.h.Room
	for state.IsFighting(v.h) {
		foes := v.Zone.Monsters.In(room)
		foeHealth := 0
		for _, m := range foes {
			foeHealth += m.Health
		}
		isLosing := 5*v.h.Health < 2*v.h.MaxHealth && 2*foeHealth > v.h.Health || 5*v.h.Health < v.h.MaxHealth
		if isLosing || (!isChosen || len(foes) > 1) && foeHealth > v.h.Health {
			v.fearedAt[room] = state.Level(v.h)
			v.send("flee")
		} else if line := v.bestMove(); line != "" {
			v.send(line)
		}
		v.play("wait 2")
	}
	if v.h.Room != room && isChosen {
		v.fearedAt[room] = state.Level(v.h)
	}
}

// These have the skills that are worth practising and using, the best first.
var (
	attacks    = []string{"lightning_bolt", "shocking_grasp", "burning_hands", "magic_missile", "cause_serious", "cause_light", "kick"}
	cures      = []string{"cure_critic", "cure_light"}
	favourites = slices.Concat(attacks, cures, []string{"armor", "bless", "backstab", "sneak"})
)

// ready returns the command for a skill that the veteran has practised and can pay for, or "".
func (v *veteran) ready(id string) string {
	skill := v.r.Catalog.Rules.Skills.Get(id)
	if skill == nil || !v.h.Knows(skill) || v.h.Stats.Proficiency(skill) == 0 || v.isUnder("lag") {
		return ""
	}
	if len(skill.Costs) > 0 && v.r.CostOf(v.h, skill, skill.Costs[0]) > v.value("mana") {
		return ""
	}
	return skill.Command()
}

func (v *veteran) firstReady(ids ...string) string {
	for _, id := range ids {
		if line := v.ready(id); line != "" {
			return line
		}
	}
	return ""
}

// blasts reports whether the veteran is ready to cast a spell that harms.
func (v *veteran) blasts() bool { return strings.HasPrefix(v.firstReady(attacks...), "cast") }

func (v *veteran) bestMove() string {
	if cure := v.firstReady(cures...); cure != "" && v.h.Health+10 <= v.h.MaxHealth && !v.blasts() {
		return cure
	}
	return v.firstReady(attacks...)
}

func (v *veteran) isTired() bool {
	return 5*v.h.Health < 4*v.h.MaxHealth || v.value("movement") < 12 || v.value("mana") < 60
}

func (v *veteran) recover() {
	for v.h.Health+10 <= v.h.MaxHealth && v.firstReady(cures...) != "" && v.value("position") > 6 {
		v.do(v.firstReady(cures...))
	}
	for tries := 0; tries < 40 && (v.isTired() || v.value("movement") < 40); tries++ {
		if !v.isUnder("asleep") {
			v.do("sleep")
		}
		for waited := 0; waited < 75 && !state.IsFighting(v.h); waited += 5 {
			v.play("wait 5")
		}
		v.fight(false)
	}
	v.do("stand")
}

var considered = regexp.MustCompile(`level (\d+)`)

// prey returns the first monster in sight that consider speaks well of, or nil.
func (v *veteran) prey(room *state.Room) *state.Monster {
	level := state.Level(v.h)
	if room.Safe || !state.IsLitFor(v.r.State, v.h, room) || v.isFeared(room.ID) {
		return nil
	}
	for _, m := range slices.Clone(state.NoticedMonsters(v.r.State, v.h, room)) {
		if v.shunnedAt[m.Kind] == level {
			continue
		}
		answer := v.send("consider " + m.ID.Ref())
		says := func(verdict string) bool {
			return strings.Contains(answer, v.r.Words.Text("consider_"+verdict, "monster", m.Prototype().Noun()))
		}
		theirs := 0
		if match := considered.FindStringSubmatch(answer); match != nil {
			theirs, _ = strconv.Atoi(match[1])
		}
		// The verdict is on plain blows, and a caster has better.
		canBlast := v.blasts() && theirs <= level && (says("risky") || level >= 5)
		if (says("trivial") || says("easy") || says("hard") || canBlast) && 2*theirs >= level-1 && theirs > 0 {
			return m
		}
		v.shunnedAt[m.Kind] = level
	}
	return nil
}

func (v *veteran) isFeared(room content.RoomID) bool {
	return v.fearedAt[room] != 0 && v.fearedAt[room]+1 >= state.Level(v.h)
}

func (v *veteran) kill(m *state.Monster) {
	for _, ward := range [][2]string{{"armor", "armored"}, {"bless", "bless"}} {
		if line := v.ready(ward[0]); line != "" && !v.isUnder(ward[1]) {
			v.send(line)
		}
	}
	kills := v.h.Kills
	if v.ready("backstab") != "" {
		v.send("backstab " + m.ID.Ref())
	}
	if !state.IsFighting(v.h) && v.h.Kills == kills {
		v.send("attack " + m.ID.Ref())
	}
	v.fight(true)
	if v.h.Kills == kills {
		v.shunnedAt[m.Kind] = state.Level(v.h)
		return
	}
	v.idle = 0
	v.do("take all corpse")
	v.sortPack()
}

func (v *veteran) act() {
	v.play("wait 1")
	v.fight(false)
	v.keepFed()
	room := v.r.Peek(v.h.Room)
	if v.isTired() || v.value("position") < 8 {
		v.recover()
	} else if v.needsTown() {
		v.visitTown()
	} else if m := v.prey(room); m != nil {
		v.kill(m)
	} else if room.Area != v.ground || len(room.Exits) == 0 || v.idle > 60 {
		v.moveOn()
	} else {
		v.explore(room)
	}
}

// moveOn travels to the most promising of the areas that are listed for the veteran's level.
func (v *veteran) moveOn() {
	if v.ground != nil {
		levelsWorth := state.NextLevelAt(v.h) - v.h.ExperienceFor(state.Level(v.h))
		v.promise[v.ground] -= 4 - min(3, max(0, 20*(v.h.Experience-v.arrivedWith)/levelsWorth))
	}
	level := state.Level(v.h)
	areas := slices.DeleteFunc(slices.Clone(v.r.Layout.Realm.Destinations()), func(a *content.Area) bool {
		suits := a.Levels[0] >= 1 && a.Levels[0] <= level+level/5 && a.Levels[1] <= max(level+6, 2*level+1) && a.Levels[1] >= level-2
		return !suits || a.Entrance == "" || a == v.ground || v.isFeared(a.Entrance)
	})
	v.idle = 0
	v.arrivedWith = v.h.Experience
	if len(areas) > 0 {
		v.ground = slices.MaxFunc(areas, func(a, b *content.Area) int { return v.promise[a] - v.promise[b] })
	}
	v.do("travel " + v.ground.ID)
}

func (v *veteran) explore(room *state.Room) {
	reluctance := func(exit *content.Exit) int {
		if v.isFeared(exit.To) || exit.Room().Deadly || exit.Room().Area != room.Area {
			return v.tried[exit] + 1000
		}
		return v.tried[exit]
	}
	exit := &room.Exits[0]
	for i := range room.Exits {
		if reluctance(&room.Exits[i]) < reluctance(exit) {
			exit = &room.Exits[i]
		}
	}
	v.idle++
	if reluctance(exit) >= 1000 {
		v.moveOn()
		return
	}
	v.tried[exit]++
	if line := v.ready("sneak"); line != "" && !v.done["use a skill"] {
		v.send(line)
	}
	v.step(exit)
	if v.h.Room == room.ID {
		v.idle += 10
	}
}

func (v *veteran) step(exit *content.Exit) {
	if v.r.Peek(v.h.Room).DoorState(exit) != content.Open {
		v.do("open " + exit.Verb)
	}
	v.do("go " + exit.Verb)
}
