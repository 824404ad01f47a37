package combat

import (
	"cmp"
	"slices"

	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
)

// This file has the ways in which a game applies its rules outside the turns of a round. Each works whether or not the hero is in a
// fight. None may be called in the middle of a round, unless it says so.

// outside runs something in a round of its own, and then settles the hero's fight if anyone has left it.
func outside(z *game.Zone, h *game.Hero, act func(*round)) {
	r := roundFor(z, h)
	act(&r)
	settle(&r)
}

func settle(r *round) {
	z := r.zone
	if r.isPeaceful {
		return
	}
	isChanged := len(r.heroes) != len(r.fought) || !slices.Equal(z.Monsters.In(r.fight.Room), r.monsters)
	if isChanged && r.conclude() {
		Reinforce(z, r.fight)
	}
}

// HasTrigger reports whether a hero has any outcomes for a trigger.
func HasTrigger(z *game.Zone, h *game.Hero, trigger ruleset.Trigger) bool {
	rules := z.Catalog.Rules
	calling := h.Stats.Calling()
	return rules.Heroes.Triggers[trigger] != nil || rules.Triggered[trigger] != nil || calling != nil && calling.Triggers[trigger] != nil
}

// Trigger sets off one of a hero's triggers, and returns the words of any refusal. It may be called in the middle of a round,
// because its outcomes reach no monster, and take no hero out of a fight.
func Trigger(z *game.Zone, h *game.Hero, trigger ruleset.Trigger) (refusal string) {
	if !HasTrigger(z, h, trigger) {
		return ""
	}
	r := peacefulRound(z, h.Room, h)
	r.trigger(trigger, r.sceneOf(h, nil))
	return r.refusal
}

// Apply carries out outcomes for a hero. They are on the subject, who is the hero or a monster in the hero's fight.
func Apply(z *game.Zone, h *game.Hero, subject game.Combatant, outcomes ...ruleset.Outcome) {
	outside(z, h, func(r *round) {
		s := r.sceneOf(h, subject)
		s.subject = subject
		r.run(outcomes, s)
	})
}

// ApplyAlone carries out an outcome on one hero or monster. It may be called in the middle of a round, because it leaves a
// monster, or a hero who is in a fight, their last point of health.
func ApplyAlone(z *game.Zone, subject game.Combatant, outcome ruleset.Outcome) {
	r := round{zone: z, fight: &game.Fight{Melee: true, Tactics: true}, isPeaceful: true}
	if h, isHero := subject.(*game.Hero); isHero {
		r.fight.Room = h.Room
		r.heroes = []*game.Hero{h}
	}
	r.run([]ruleset.Outcome{outcome}, r.sceneOf(subject, nil))
}

// A Time is some seconds that pass for a hero.
type Time struct {
	// Total is the hero's own count of seconds, which includes these Seconds. It says which of the slower ticks are due.
	Seconds, Total int
	// IsHarmless stops values from falling and effects from ticking.
	IsHarmless bool
	// KeepsEffects stops the hero's effects from running down.
	KeepsEffects bool
}

// ticks returns how often something with a period is due in the time.
func (t Time) ticks(period int) int { return t.Total/period - (t.Total-t.Seconds)/period }

// Tick lets time pass for a hero: their values regain, and their effects tick and run down.
func Tick(z *game.Zone, h *game.Hero, t Time) {
	rules := z.Catalog.Rules
	// Most ticks change nothing, so the changes are worked out before any round is made for them.
	var changes [ruleset.MaxValues]int
	hasWork := len(h.Stats.Effects()) > 0 || rules.Triggered[ruleset.OnTick] != nil
	for i, v := range rules.Values.All {
		if v.Regain.IsEmpty() || t.ticks(v.RegainSeconds) == 0 {
			continue
		}
		by := t.ticks(v.RegainSeconds) * z.Eval(v.Regain, z.Rolling(h, nil))
		canRise := by > 0 && stored(h, v) < z.MaxOf(h, v)
		canFall := by < 0 && !t.IsHarmless && stored(h, v) > z.Eval(v.Min, z.Context(h, nil))
		if canRise || canFall {
			changes[i] = by
			hasWork = true
		}
	}
	if !hasWork {
		return
	}
	r := roundFor(z, h)
	for i, v := range rules.Values.All {
		if changes[i] != 0 && r.isStanding(h) && !r.isOverLimit() {
			r.change(r.sceneOf(h, nil), h, v, changes[i])
		}
	}
	for _, e := range rules.Triggered[ruleset.OnTick] {
		for n := t.ticks(e.TickSeconds); n > 0 && !t.IsHarmless && h.Stats.Amount(e) != 0; n-- {
			s := r.sceneOf(h, nil)
			s.effect = e
			s.Amount = h.Stats.Amount(e)
			r.run(e.Triggers[ruleset.OnTick], s)
		}
	}
	if !t.KeepsEffects {
		r.countDown(h, "", t.Seconds)
	}
	if z.Fights.Of(h) == nil && z.EndEffects(h, hindersForRounds) != 0 {
		z.HeroChanged(h)
	}
	for _, m := range r.monsters {
		// A monster's seconds pass with the first hero who fights it.
		if m.Health > 0 && len(r.heroes) > 0 && r.heroes[0] == h {
			r.countDown(m, "", t.Seconds)
		}
	}
	settle(&r)
}

// hindersForRounds reports whether an effect prevents something until a round or a turn ends. Outside a fight, none ever would.
func hindersForRounds(e *ruleset.Effect) bool {
	waitsForRound := !e.Rounds.IsEmpty() || e.Lasts == ruleset.ForRound || e.Lasts == ruleset.ForTurn
	return e.Prevents != nil && e.Seconds.IsEmpty() && waitsForRound
}

// SkillRefusal says why a hero cannot use a skill just now, whatever it is aimed at. It returns "" if they can.
func SkillRefusal(z *game.Zone, h *game.Hero, skill *ruleset.Skill) string {
	words := z.Words
	if !h.Knows(skill) && z.Catalog.Rules.Practice != nil {
		return words.Text("skill_not_learnt", "skill", skill.Name)
	}
	if !h.Knows(skill) {
		return words.Text("skill_unknown", "skill", skill.Name, "skills", words.And(h.SkillNames()))
	}
	if refusal := z.Hindrance(h, ruleset.UsingSkills, skill.Name); refusal != "" {
		return refusal
	}
	if wait := game.Tick(h.Stats.ReadyAt(skill)) - z.Now; wait > 0 {
		return words.Text("skill_cooling", "skill", skill.Name, "n", int((wait+game.Second-1)/game.Second))
	}
	c := z.Context(h, nil)
	c.Skill = skill
	if !z.Holds(skill.Needs, c) {
		return cmp.Or(z.Render(skill.Refusal, c), words.Text("skill_not_now", "skill", skill.Name))
	}
	for _, cost := range skill.Costs {
		if refusal := costRefusal(z, h, skill, cost); refusal != "" {
			return refusal
		}
	}
	for _, kind := range skill.Uses {
		needed := 0
		for _, other := range skill.Uses {
			if other == kind {
				needed++
			}
		}
		z.Charge(len(h.Pack) / 4)
		if _, uses := h.Spendable(kind); uses < needed {
			return words.Text("skill_lacks_item", "doing", skill.Doing, "item", z.Catalog.Item(kind).Noun(), "n", needed)
		}
	}
	return ""
}

func costRefusal(z *game.Zone, h *game.Hero, skill *ruleset.Skill, cost ruleset.Amount) string {
	amount := z.CostOf(h, skill, cost)
	has := stored(h, cost.Value)
	least := 0
	if cost.Value != nil && cost.Value.ID == ruleset.HealthID {
		least = 1
	} else if cost.Value != nil {
		least = z.Eval(cost.Value.Min, z.Context(h, nil))
	}
	if amount == 0 || has-amount >= least {
		return ""
	}
	refusal := z.Words.Text("skill_costs", "doing", skill.Doing, "cost", z.Catalog.Rules.DescribeAmount(cost.Value, amount), "n", has)
	if cost.Value != nil && cost.Value.Hint != "" {
		refusal += " " + cost.Value.Hint
	}
	return refusal
}
