package realm

import (
	"fmt"
	"strings"

	builtin "catacomb/internal/content/native/rules"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game/gametest"
)

// A rulesGenerator writes rules whose formulas are costly, and whose outcomes set each other off without end.
type rulesGenerator struct {
	*generator
	values, effects, skills int
	// outcomesLeft keeps the rules within the compiler's limit.
	outcomesLeft int
	// upkeepLeft keeps them within its limit on operations. The formula f1 takes upkeepOfF1 at most.
	upkeepLeft, upkeepOfF1 int
}

var triggerKeys = strings.Fields("on_join on_hit on_attack on_struck on_kill on_round on_victory on_dying on_death on_level on_move")

func (g *generator) relic() string {
	if g.hasRules && g.oneIn(2) {
		return "slot = 'relic'\ntraits = { e0 = 1, e1 = 1000, v0 = 5 }"
	}
	return "slot = 'relic'\ntraits = { cleave = 1, thorns = 1000, quick_hands = 1 }"
}

func (g *generator) realmScript() string {
	g.file.Reset()
	g.write("\n")
	g.script("on_login(hero)", "on_level(hero)", "on_kill(hero, monster)", "on_enter(hero)", "on_fall(hero)", "do_poke(hero, words)")
	return g.file.String()
}

func (g *generator) rules() []byte {
	g.file.Reset()
	r := &rulesGenerator{generator: g, outcomesLeft: 4000, upkeepLeft: builtin.MaxUpkeep - 3000}
	r.values = g.count(2, ruleset.MaxValues-10)
	r.effects = g.count(2, 100)
	r.skills = g.count(2, 90)
	terms := g.pick(1, 30)
	copies := g.pick(1, 4)
	r.upkeepOfF1 = 3*terms*copies + 30
	r.write("[formula]\nf0 = '%s'\n", strings.Repeat("v0 + ", terms)+"level")
	r.write("f1 = '%s'\n", strings.Repeat("f0 + ", copies)+`has("a/i0")`)
	r.write("[clock]\nhour = 3\n[advancement]\nmax_level = %d\nnext = %d\nkill = %s\n", g.pick(2, 200), g.pick(1, 1000), r.formula())
	r.write("[fights]\nhit = %s\ndamage = %s\nmonster_damage = %s\n", r.formula(), r.formula(), r.formula())
	r.write("[heroes]\ndeath_cost = %s\n", r.formula())
	r.triggers(3)
	for i := range r.values {
		r.write("[value.v%d]\nstart = 5\nshow = '%s'\nprompt = true\n", i, gametest.Pick(&g.dice, "gauge", "fact"))
		r.write("max = %s\nregain = %s\n", r.maximum(i), r.upkept(r.formula()))
		r.write("when_empty = %s\nwhen_full = %s\n", r.outcomes(0), r.outcomes(0))
	}
	for i := range r.effects {
		r.write("[effect.e%d]\nshown = '%s'\nseconds = %d\nstacks = 'add'\n", i, g.name(i), g.pick(1, 3, 1000))
		r.write("changes = { v0 = %s, max_v1 = %s }\n", r.steadyFormula(), r.steadyFormula())
		r.write("on_tick = %s\non_end = %s\n", r.outcomes(0), r.outcomes(0))
		r.triggers(8)
	}
	r.write("[action.again]\noutcomes = %s\n", r.outcomes(0))
	for i := range r.skills {
		r.write("[skill.s%d]\nfor = 'everyone'\ntarget = '%s'\n", i, gametest.Pick(&g.dice, "self", "foe", "foes", "friend"))
		r.write("costs = { v0 = %s }\ncheck = %s\n", r.steadyFormula(), r.formula())
		r.write("outcomes = %s\nfails = %s\n", r.outcomes(0), r.outcomes(0))
		g.script("on_skill(user, target, words)")
	}
	return []byte(g.file.String())
}

// maximum avoids the named formulas for the value that they read, which would be a cycle.
func (r *rulesGenerator) maximum(i int) string {
	if i == 0 {
		return "10"
	}
	return r.upkept(gametest.Pick(&r.dice, "10", "'10 + f1'"))
}

// upkept returns a formula if the rules can still afford to keep it up, and otherwise a number.
func (r *rulesGenerator) upkept(formula string) string {
	if strings.HasPrefix(formula, "'") {
		r.upkeepLeft -= r.upkeepOfF1
	}
	if r.upkeepLeft < 0 {
		return "1"
	}
	return formula
}

func (r *rulesGenerator) steadyFormula() string {
	return r.upkept(gametest.Pick(&r.dice, "0", "1", "'f1 % 2'"))
}

func (r *rulesGenerator) formula() string {
	return gametest.Pick(&r.dice, "1", "1", "-99", "99", "1000000000", "'f1'", "'-f1'", "'dice(9999, 9999)'", "'1 // 0'", "'roll(-9, 9)'")
}

func (r *rulesGenerator) triggers(odds int) {
	for _, trigger := range triggerKeys {
		if r.oneIn(odds) {
			r.write("%s = %s\n", trigger, r.outcomes(0))
		}
	}
}

func (r *rulesGenerator) outcomes(depth int) string {
	count := min(r.pick(0, 1, 2, 20), r.outcomesLeft)
	r.outcomesLeft -= count
	return r.list(count, func() string {
		item := fmt.Sprintf("'a/i%d'", r.dice.Roll(0, r.items-1))
		room := fmt.Sprintf("'a/r%d'", r.dice.Roll(0, r.rooms-1))
		amount := ", amount = " + r.formula()
		outcome := gametest.Pick(&r.dice,
			"change = "+r.ref("v", r.values)+amount, "set = "+r.ref("v", 2)+amount, "change = 'health'"+amount, "change = 'coins'"+amount,
			"effect = "+r.ref("e", r.effects), "effect = "+r.ref("e", r.effects), "end = "+r.ref("e", r.effects), "action = 'again'",
			"attack = 100", "hit = "+r.formula(), "damage = "+r.formula(), "experience = "+r.formula(), "teach = "+r.ref("s", r.skills),
			"give = "+item+amount, "take = "+item+amount, "move = "+room, "flag = 'f'",
			"does = "+gametest.Pick(&r.dice, "'die'", "'flee'", "'vanish'", "'escape'", "'summon'", "'break'"),
			"tell = '"+strings.Repeat("a{show f0} ", r.pick(1, 5))+"'")
		if r.oneIn(3) {
			outcome += ", on = " + gametest.Pick(&r.dice, "'self'", "'friends'", "'foes'", "'target'", "'hurt_friend'")
		}
		if depth < 2 && r.oneIn(8) {
			outcome += ", then = " + r.outcomes(depth+1)
		}
		return "{ " + outcome + " }"
	})
}
