package combat

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/wording"
	"catacomb/internal/game"
	"catacomb/internal/text"
)

// IntentOf returns the skill that a monster will use next. If an edit has removed that skill, the monster strikes.
func IntentOf(z *game.Zone, m *game.Monster) *ruleset.Skill {
	rules := z.Catalog.Rules
	return cmp.Or(rules.Skills.Get(m.Intent), rules.Fights.Strike)
}

// damageAt returns the damage of one attack, with every roll a percent of the way from its least to its most.
func damageAt(z *game.Zone, attacker, victim game.Combatant, skill *ruleset.Skill, luck int) int {
	c := z.Context(attacker, victim)
	c.Skill = skill
	c.Luck = luck
	// Effects that count only in the first round are left out.
	c.Round = 1
	c.Power = fullPower
	if skill != nil {
		c.Power = powerOf(z, skill, c)
	}
	if c.Power == 0 {
		return 0
	}
	_, damage := formulasOf(z.Catalog.Rules.Fights, attacker)
	return max(0, z.Eval(damage, c))
}

// powerOf returns the power of a skill's first attack, or 0 if it makes none.
func powerOf(z *game.Zone, skill *ruleset.Skill, c ruleset.Context) int {
	first := func(outcomes []ruleset.Outcome) int {
		for i := range outcomes {
			if outcomes[i].Kind == ruleset.Attack {
				return z.Eval(outcomes[i].Amount, c)
			}
		}
		return 0
	}
	for _, step := range skill.Steps {
		c.Amount = step.Amount
		if power := first(step.Action.Outcomes); power != 0 {
			return power
		}
	}
	return first(skill.Outcomes)
}

// DamageRange returns the least and the most damage that the monster's intent would do to a hero as they are now.
func DamageRange(z *game.Zone, m *game.Monster, h *game.Hero) (least, most int) {
	skill := IntentOf(z, m)
	if m.Stats.Preventing(ruleset.Acting) != nil || skill.IsAimed() && m.Aim != h.ID {
		return 0, 0
	}
	least = damageAt(z, m, h, skill, 0)
	most = damageAt(z, m, h, skill, 100)
	return min(least, most), max(least, most)
}

// IsDangerous reports whether the monster's intent is one that a hero should stop to think about.
func IsDangerous(z *game.Zone, m *game.Monster) bool {
	return z.Catalog.Rules.Fights.ShowsIntents && IntentOf(z, m).IsDangerous && m.Stats.Preventing(ruleset.Acting) == nil
}

// DescribeMoves lists the monster's moves in order, as a phrase.
func DescribeMoves(z *game.Zone, m *game.Monster) string {
	rules := z.Catalog.Rules
	var habits []string
	for _, id := range m.Prototype().Moves {
		if skill := rules.Skills.Get(id); skill != nil {
			habits = append(habits, skill.Habit)
		}
	}
	described := strings.Join(habits, z.Words.Text("habits_separator"))
	if percent, isKnown := rules.ArmorPercent(m.Prototype().Armor); isKnown {
		described += z.Words.Text("habits_armor", "monster", m.Noun(), "percent", percent)
	}
	return described
}

// AppendEnemies appends the monsters that a hero is fighting, as that hero sees them.
func AppendEnemies(views []game.FighterView, z *game.Zone, h *game.Hero) []game.FighterView {
	if h.Noncombatant {
		return views
	}
	here := z.Monsters.In(h.Room)
	target := here.Target(h.Target)
	views = slices.Grow(views, len(here))
	for _, m := range here {
		view := m.View(m.Number)
		view.Name = text.Capitalize(z.Words.Bare(m.Name))
		view.Kind = m.Kind
		view.DefaultMonsterFields = m.DefaultFields()
		view.Ref = m.ID.Ref()
		view.Targeted = m == target
		if z.Catalog.Rules.Fights.ShowsIntents {
			view.Intent = m.Intent
			view.Dangerous = IsDangerous(z, m)
			if aimed := z.Hero(m.Aim); aimed != nil {
				view.Aim = aimed.Name
			}
		}
		view.Move = moveName(z, m)
		view.Plan = describePlan(z, m, h)
		views = append(views, view)
	}
	return views
}

func moveName(z *game.Zone, m *game.Monster) string {
	if effect := m.Stats.Preventing(ruleset.Acting); effect != nil {
		return effect.Name
	}
	if z.Catalog.Rules.Fights.ShowsIntents {
		return IntentOf(z, m).Name
	}
	return ""
}

// describePlan says what a monster will do and what effects it is under. An effect that costs it its turn takes the place of its intent.
func describePlan(z *game.Zone, m *game.Monster, reader *game.Hero) string {
	effects := z.ShownEffects(m)
	if m.Stats.Preventing(ruleset.Acting) != nil || !z.Catalog.Rules.Fights.ShowsIntents {
		return strings.Join(effects, "; ")
	}
	victim := cmp.Or(z.Hero(m.Aim), reader)
	whom := victim.Noun()
	if victim == reader {
		whom = wording.Name{Text: z.Words.Text("plan_you")}
	}
	skill := IntentOf(z, m)
	c := z.Context(m, victim)
	c.Skill = skill
	template := z.Render(skill.Plan, c)
	damage := ""
	if strings.Contains(template, "{damage}") {
		damage = FormatRange(DamageRange(z, m, victim))
	}
	var plan string
	if template == "" {
		plan = z.Words.Text("plan_skill", "skill", skill.Name)
	} else {
		z.Charge(len(template) / 16)
		plan = z.Words.Fill(template, "whom", whom, "damage", damage, "you", victim == reader)
	}
	if effects == nil {
		return plan
	}
	return plan + "; " + strings.Join(effects, "; ")
}

// FormatRange formats a range of amounts, such as "3-7".
func FormatRange(least, most int) string {
	if least == most {
		return strconv.Itoa(least)
	}
	return strconv.Itoa(least) + "-" + strconv.Itoa(most)
}

// EstimateDamage estimates the health that a hero would lose in beating a monster with plain attacks alone.
func EstimateDamage(z *game.Zone, h *game.Hero, m *game.Monster) (total int) {
	typical := func(attacker, victim game.Combatant, skill *ruleset.Skill) int {
		return max(1, (damageAt(z, attacker, victim, skill, 0)+damageAt(z, attacker, victim, skill, 100)+1)/2)
	}
	moves := m.Prototype().Moves
	for _, id := range moves {
		if skill := z.Catalog.Rules.Skills.Get(id); skill != nil {
			total += typical(m, h, skill)
		}
	}
	rounds := (m.Health - 1) / typical(h, m, nil)
	if z.Catalog.Rules.HasAutomaticFights() {
		// Such a fight is mostly misses, and the monster strikes back at least once unless the first blow kills it.
		hits := (m.Health-1)/typical(h, m, nil) + 1
		return total * (hits*hitSamples/max(1, hitRate(z, h, m)) - 1) * hitRate(z, m, h) / hitSamples / max(1, len(moves))
	}
	return total * rounds / max(1, len(moves))
}

const hitSamples = 20

// hitRate estimates how many of hitSamples attacks would land.
func hitRate(z *game.Zone, attacker, victim game.Combatant) (hits int) {
	hit, _ := formulasOf(z.Catalog.Rules.Fights, attacker)
	c := z.Context(attacker, victim)
	for i := range hitSamples {
		c.Luck = (100*i + hitSamples - 2) / (hitSamples - 1)
		if z.Holds(hit, c) {
			hits++
		}
	}
	return hits
}

// DamageEachRound estimates the damage that a hero's effects do to them at the end of each round.
func DamageEachRound(z *game.Zone, h *game.Hero) (total int) {
	c := z.Context(h, nil)
	for _, effect := range z.Catalog.Rules.Triggered[ruleset.OnRound] {
		c.Amount = h.Stats.Amount(effect)
		for _, o := range effect.Triggers[ruleset.OnRound] {
			if c.Amount != 0 && o.Kind == ruleset.Damage && o.On == "" {
				total += z.Eval(o.Amount, c)
			}
		}
	}
	return total
}
