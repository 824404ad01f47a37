package combat

import (
	"cmp"
	"slices"

	"catacomb/internal/content/ruleset"
	"catacomb/internal/event"
	"catacomb/internal/game"
)

// ordinaryAttack is the outcome of the order to attack.
var ordinaryAttack = []ruleset.Outcome{{Kind: ruleset.Attack, Amount: ruleset.Constant(fullPower)}}

// plainAttack is a hero's ordinary attack, and also a monster's in a game that has no Catalog.
func (r *round) plainAttack(attacker, victim game.Combatant) {
	if r.fight.Tactics {
		s := r.sceneOf(attacker, victim)
		s.subject = victim
		s.isOrdered = true
		r.run(ordinaryAttack, s)
		return
	}
	m, isMonster := attacker.(*game.Monster)
	if !isMonster {
		m = victim.(*game.Monster)
	}
	amount := plainDamage(attacker.Body().Roll(&m.Dice), victim.Body().Armor)
	r.damage(scene{user: attacker}, victim, amount, game.ActionReport{})
}

// attack tests whether an attack at some power lands, and lands it. It returns the damage, and whether the victim was struck
// and is still standing.
func (r *round) attack(s scene, victim game.Combatant, power int, report game.ActionReport) (amount int, isStruck bool) {
	z := r.zone
	fights := z.Catalog.Rules.Fights
	if fights == nil || r.isPeaceful || victim == s.user {
		return 0, false
	}
	hit, damage := formulasOf(fights, s.user)
	s.Power = power
	if !z.Holds(hit, s.Context) {
		r.tell(s.user, victim, game.ActionReport{Act: "miss"})
		return 0, false
	}
	report.Blocked = z.Eval(fights.Blocked, s.Context) != 0
	report.Doubled = z.Eval(fights.Doubled, s.Context) != 0
	amount = max(0, z.Eval(damage, s.Context))
	return amount, r.landBlow(s, victim, amount, report)
}

func formulasOf(fights *ruleset.Fights, attacker game.Combatant) (hit, damage ruleset.Formula) {
	if _, isMonster := attacker.(*game.Monster); isMonster {
		return fights.MonsterHit, fights.MonsterDamage
	}
	return fights.Hit, fights.Damage
}

// landBlow deals damage and sets off the attacker's on_hit. It reports whether the victim is still standing.
func (r *round) landBlow(s scene, victim game.Combatant, amount int, report game.ActionReport) bool {
	overkill := amount - victim.Body().Health
	r.damage(s, victim, amount, report)
	hit := r.sceneOf(s.user, victim)
	hit.Power = s.Power
	hit.Overkill = max(0, overkill)
	r.trigger(ruleset.OnHit, hit)
	return r.isStanding(victim)
}

// damage takes health from a hero or a monster, and reports whether they are still standing.
func (r *round) damage(s scene, victim game.Combatant, amount int, report game.ActionReport) bool {
	body := victim.Body()
	if body.Health == 0 {
		return false
	}
	report.Warded = r.absorb(victim, amount)
	report.Amount = amount - report.Warded
	s.Overkill = max(0, report.Amount-body.Health)
	body.Health = max(r.leastHealth(victim), body.Health-report.Amount)
	report.Left = body.Health
	switch victim := victim.(type) {
	case *game.Monster:
		report.Act = cmp.Or(report.Act, "hit")
		report.Colour = cmp.Or(report.Colour, event.Gain)
		r.markChanged(victim)
		if victim.Bond != nil || game.IsPet(s.user) {
			r.tell(s.user, victim, report)
		} else {
			r.tell(r.creditFor(s), victim, report)
		}
	case *game.Hero:
		report.Colour = cmp.Or(report.Colour, event.Harm)
		if s.user == victim {
			report.Act = cmp.Or(report.Act, "hurt")
			r.tell(nil, victim, report)
		} else {
			report.Act = cmp.Or(report.Act, "strike")
			r.tell(s.user, victim, report)
		}
	}
	return r.survives(s, victim)
}

// leastHealth is 1 for someone who must not leave their fight just now, and otherwise 0.
func (r *round) leastHealth(who game.Combatant) int {
	h, isHero := who.(*game.Hero)
	isInAnotherFight := isHero && r.isPeaceful && r.zone.Fights.Of(h) != nil
	if r.isJoining || isInAnotherFight || !isHero && (len(r.heroes) == 0 || r.isPeaceful) {
		return 1
	}
	return 0
}

// absorb takes as much damage as it can from the effects that absorb it, and returns how much that is.
func (r *round) absorb(victim game.Combatant, amount int) (absorbed int) {
	_, isChanged := victim.RuleStats().Update(func(e *ruleset.Effect, active ruleset.Active) ruleset.Active {
		if e.Absorbs {
			taken := min(max(active.Amount, 0), amount-absorbed)
			absorbed += taken
			active.Amount -= taken
		}
		return active
	})
	if isChanged {
		r.zone.Retotal(victim)
	}
	return absorbed
}

// creditFor returns the hero who gets the credit for harm to a monster. If no hero did it, the heroes take turns.
func (r *round) creditFor(s scene) game.Combatant {
	if game.IsPet(s.user) {
		return s.user.(*game.Monster).Bond.Master
	}
	if _, isHero := s.user.(*game.Hero); isHero || len(r.heroes) == 0 {
		return s.user
	}
	return r.heroes[r.fight.Round%len(r.heroes)]
}

// survives deals with someone who may have lost the last of their health, and reports whether they are still standing.
func (r *round) survives(s scene, victim game.Combatant) bool {
	if victim.Body().Health > 0 {
		return true
	}
	if m, isMonster := victim.(*game.Monster); isMonster {
		r.defeat(r.creditFor(s), m)
		return false
	}
	h := victim.(*game.Hero)
	if r.fight.Tactics {
		dying := r.sceneOf(h, s.user)
		dying.Overkill = s.Overkill
		r.trigger(ruleset.OnDying, dying)
	}
	if h.Health == 0 {
		r.fall(h, s.killer(h))
	}
	return r.isStanding(h)
}

func (r *round) fall(h *game.Hero, killer string) {
	if !r.isStanding(h) {
		return
	}
	h.Health = 0
	r.fight.NextVictim = slices.Index(r.heroes, h)
	r.removeHero(h)
	RulesOf(r.zone).Fall(r.zone, h, killer)
}

func (r *round) defeat(killer game.Combatant, m *game.Monster) {
	if m.Bond != nil {
		slayPet(r, m)
		return
	}
	z := r.zone
	r.removeMonster(m)
	if !r.fight.Brief {
		z.ShowRoom(m.Room, nil, Defeated{Monster: m.Name, name: m.Noun(), words: z.Words})
	}
	if r.fight.Tactics {
		r.trigger(ruleset.OnKill, r.sceneOf(killer, m))
	}
	RulesOf(z).Reward(z, m, r.heroes)
}
