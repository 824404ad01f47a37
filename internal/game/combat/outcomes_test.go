package combat_test

import (
	"slices"
	"strings"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/game/gametest/yard"
)

// Under these rules Ann has 100 health and 10 mana, and hits for 10. The dummy has 1000 health, and hits for 5.
const commonRules = `
heroes.unarmed = [10, 10]
value.health.regain = 0
value.mana.max = 10
fights.intents = true
`

type trial struct {
	*yard.Yard
	seconds int
}

func try(t *testing.T, source string) *trial {
	t.Helper()
	return &trial{Yard: yard.New(t, "en", commonRules+source, &content.Catalog{
		Monsters: map[string]*content.MonsterKind{
			"dummy": {Name: "a dummy", Health: 1000, Damage: [2]int{5, 5}, Moves: []string{"strike"}},
		},
		Items: map[string]*content.Item{"shell": {Name: "a shell"}, "tonic": {Name: "a tonic", Use: map[string]int{"mana": 5}}},
	})}
}

// pass lets time go by in ticks of three seconds, as a realm does.
func (tr *trial) pass(seconds int) {
	for range seconds / 3 {
		tr.seconds += 3
		tr.Now += 3 * game.Second
		combat.Tick(tr.Zone, tr.Ann, combat.Time{Seconds: 3, Total: tr.seconds})
	}
}

func (tr *trial) value(id string) int {
	return tr.Zone.ValueOf(tr.Ann, tr.Zone.Catalog.Rules.Values.Get(id))
}

func (tr *trial) want(what string, got, want int) {
	tr.Helper()
	if got != want {
		tr.Errorf("%s is %d, want %d", what, got, want)
	}
}

func TestASkillIsPaidForInFullOrNotAtAll(t *testing.T) {
	tr := try(t, `
money = "scrip"
skill.fire = { for = "everyone", costs = { mana = 4, coins = 3 }, uses = ["shell"], outcomes = ["Bang."] }`)
	tr.Expect("Ann> fire", "3 scrip")
	tr.Ann.Gold = 10
	tr.Expect("Ann> fire", "shell")
	tr.want("mana after two refusals", tr.value("mana"), 10)
	tr.Ann.Pack = slices.Repeat([]game.Thing{{Kind: "shell"}}, 3)
	tr.Expect("Ann> fire", "Bang.")
	tr.Expect("Ann> fire", "Bang.")
	tr.Expect("Ann> fire", "4 mana")
	tr.want("mana", tr.value("mana"), 2)
	tr.want("money", tr.Ann.Gold, 4)
	tr.want("shells", len(tr.Ann.Pack), 1)
}

func TestACostNeverTakesTheLastOfHealth(t *testing.T) {
	tr := try(t, `skill.bleed = { for = "everyone", costs.health = 50, outcomes = ["Ouch."] }`)
	tr.Expect("Ann> bleed", "Ouch.")
	tr.Expect("Ann> bleed", "50 health")
	tr.want("health", tr.Ann.Health, 50)
}

func TestAFailedCheckStillCosts(t *testing.T) {
	tr := try(t, `skill.hack = { for = "everyone", costs.mana = 4, check = "mana > 3", outcomes = ["In."], fails = ["Locked out."] }`)
	tr.Expect("Ann> hack", "In.")
	tr.Expect("Ann> hack", "Locked out.")
	tr.want("mana", tr.value("mana"), 2)
}

func TestACooldownCountsSeconds(t *testing.T) {
	tr := try(t, `skill.scan = { for = "everyone", cooldown = 9, outcomes = ["Beep."] }`)
	tr.Expect("Ann> scan", "Beep.")
	tr.pass(6)
	tr.Expect("Ann> scan", "3 seconds")
	tr.pass(3)
	tr.Expect("Ann> scan", "Beep.")
}

func TestATimedEffectTicksAndOutlastsAFight(t *testing.T) {
	tr := try(t, `
value.speed.start = 1
skill.inject = { for = "everyone", does.stim = 3 }
[effect.stim]
seconds = 12
every = 6
changes.speed = "2 * amount"
on_tick = [{ change = "mana", amount = -1 }]
on_end = [{ damage = 7 }]`)
	tr.Do("Ann> inject")
	tr.Fight("dummy").Health = 1
	tr.Do("Ann> attack")
	tr.pass(9)
	tr.want("speed under the effect", tr.value("speed"), 7)
	tr.want("mana after one tick", tr.value("mana"), 9)
	tr.pass(30)
	tr.want("speed afterwards", tr.value("speed"), 1)
	tr.want("mana after both ticks", tr.value("mana"), 8)
	tr.want("health", tr.Ann.Health, 93)
}

func TestEachWayOfStacking(t *testing.T) {
	for stacks, want := range map[string][2]int{"replace": {2, 9}, "add": {7, 9}, "most": {5, 9}, "extend": {5, 15}} {
		tr := try(t, `
effect.glow = { seconds = 9, stacks = "`+stacks+`" }
skill.big = { for = "everyone", does.glow = 5 }
skill.small = { for = "everyone", does.glow = 2 }`)
		tr.Do("Ann> big")
		tr.pass(3)
		tr.Do("Ann> small")
		if got := tr.Ann.Stats.Effects(); !slices.Equal(got, []ruleset.Active{{ID: "glow", Amount: want[0], Seconds: want[1]}}) {
			t.Errorf("%s gives %+v, want the amount and seconds %v", stacks, got, want)
		}
	}
}

func TestAValueThatRunsOutSetsOffItsOutcomesOnce(t *testing.T) {
	tr := try(t, `value.oxygen = { max = 4, regain = -2, when_empty = [{ damage = 30 }] }`)
	tr.pass(3)
	tr.want("health with oxygen left", tr.Ann.Health, 100)
	tr.pass(12)
	tr.want("health", tr.Ann.Health, 70)
}

func TestAHeroWhoDiesOfACostDoesNotUseTheSkill(t *testing.T) {
	tr := try(t, `
value.mana.when_empty = [{ does = "die" }]
skill.nova = { for = "everyone", costs.mana = 10, target = "foe", outcomes = [{ damage = 500 }] }`)
	dummy := tr.Fight("dummy")
	tr.Do("Ann> nova")
	tr.want("the heroes left", len(tr.Zone.Heroes), 0)
	tr.want("the dummy's health", dummy.Health, 1000)
}

func TestEachSideRollsToHit(t *testing.T) {
	tr := try(t, `
fights.hit = "roll(1, 4) > 1"
fights.monster_hit = "roll(1, 4) > 3"`)
	dummy := tr.Fight("dummy")
	misses := 0
	for range 40 {
		misses += strings.Count(tr.Reads("Ann> attack"), "You miss")
	}
	tr.want("the dummy's health", dummy.Health, 1000-10*(40-misses))
	if blows := (100 - tr.Ann.Health) / 5; misses < 4 || misses > 17 || blows < 4 || blows > 17 {
		t.Errorf("Ann missed %d times and was hit %d times, and each should be near 10", misses, blows)
	}
}

func TestASavingThrowReadsItsTarget(t *testing.T) {
	tr := try(t, `
value.will.start = 0
[skill.blast]
for = "everyone"
target = "foe"
outcomes = [{ if = "roll(1, 20) > target.will", damage = 40, otherwise = [{ damage = 20 }] }]`)
	dummy := tr.Fight("dummy")
	tr.Do("Ann> blast")
	tr.want("health after a failed save", dummy.Health, 960)
	tr.Zone.Store(dummy, tr.Zone.Catalog.Rules.Values.Get("will"), 20)
	tr.Do("Ann> blast")
	tr.want("health after a save", dummy.Health, 940)
}

func TestAKillingBlowIsNoMiss(t *testing.T) {
	tr := try(t, `
skill.lunge = { for = "everyone", target = "foe", outcomes = [{ attack = 100, otherwise = [{ on = "self", damage = 9 }] }] }`)
	tr.Fight("dummy").Health = 1
	tr.Do("Ann> lunge")
	tr.want("health", tr.Ann.Health, 100)
}

func TestLagCostsTheUserTheirNextTurns(t *testing.T) {
	for duration, lost := range map[string]int{`lasts = "turn"`: 1, "rounds = 3": 2} {
		tr := try(t, `
effect.lag = { `+duration+`, prevents = ["acting"] }
skill.kick = { for = "everyone", target = "foe", outcomes = [{ damage = 100 }, { on = "self", effect = "lag" }] }`)
		dummy := tr.Fight("dummy")
		tr.Do("Ann> kick")
		for range 4 {
			tr.Do("Ann> attack")
		}
		tr.want("with "+duration+", the dummy's health", dummy.Health, 900-10*(4-lost))
	}
}

func TestAHeroWhoCannotActUsesNothingOutsideAFight(t *testing.T) {
	tr := try(t, `
effect.sleep = { seconds = 6, prevents = ["acting"] }
skill.nap = { for = "everyone", costs.mana = 5, does.sleep = 1 }`)
	tr.Ann.Pack = []game.Thing{{Kind: "tonic"}}
	tr.Do("Ann> nap")
	tr.Expect("Ann> nap", "sleep")
	tr.Expect("Ann> use tonic", "sleep")
	tr.want("mana while asleep", tr.value("mana"), 5)
	tr.pass(6)
	tr.Do("Ann> use tonic")
	tr.want("mana", tr.value("mana"), 10)
}

func TestAHeroWhoCannotActProtectsNobody(t *testing.T) {
	tr := try(t, `
effect.daze = { prevents = ["acting"] }
heroes.on_join = [{ if = "mana == 0", effect = "daze" }]
skill.cover = { for = "everyone", target = "friend", protects = true }`)
	tr.Do("Bob enters")
	tr.Zone.Store(tr.Hero("Bob"), tr.Zone.Catalog.Rules.Values.Get("mana"), 0)
	dummy := tr.Fight("dummy")
	combat.Engage(tr.Zone, tr.Hero("Bob"))
	dummy.Aim = tr.Ann.ID
	tr.Do("Bob> cover Ann")
	tr.Do("Ann> attack")
	tr.want("Ann's health", tr.Ann.Health, 95)
}
