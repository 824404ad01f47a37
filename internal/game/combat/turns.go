package combat

import (
	"cmp"
	"slices"

	"catacomb/internal/content/ruleset"
	"catacomb/internal/event"
	"catacomb/internal/game"
)

// fullPower is the power of an ordinary attack, as a percent.
const fullPower = 100

func (r *round) heroesAct() {
	for _, h := range r.heroes {
		r.heldBeforeTurn = h.Stats.Effects()
		h.HasActed = false
		switch {
		case !r.isStanding(h), r.monsters.Target(0) == nil && !h.Order.IsCommitted:
		case h.Stats.Preventing(ruleset.Acting) != nil:
			r.tell(h, nil, game.ActionReport{Act: "stunned"})
		case r.fight.Tactics && r.zone.Catalog.Rules.HasAutomaticFights():
			h.HasActed = obey(r, h, h.Order)
			if r.isStanding(h) {
				attackTarget(r, h)
			}
		default:
			r.carryOut(h, h.Order)
		}
		r.countDown(h, ruleset.ForTurn, 0)
	}
}

// heroScene returns the scene in which a hero uses a skill or an item.
func (r *round) heroScene(h *game.Hero, skill *ruleset.Skill, order game.Order) scene {
	s := r.sceneOf(h, nil)
	s.Skill = skill
	s.friend = cmp.Or(r.hero(order.Friend), h)
	if order.Other != nil {
		s.friend = order.Other
	}
	s.words = order.Words
	if m := r.monsters.Target(h.Target); m != nil {
		s.foe = m
	}
	return s
}

func (r *round) pay(h *game.Hero, skill *ruleset.Skill) {
	z := r.zone
	s := r.sceneOf(h, nil)
	s.Skill = skill
	for _, cost := range skill.Costs {
		r.change(s, h, cost.Value, -z.CostOf(h, skill, cost))
	}
	for _, kind := range skill.Uses {
		if i, _ := h.Spendable(kind); i >= 0 {
			h.UseUp(h.Pack[i])
		}
	}
	if seconds := z.Eval(skill.Cooldown, s.Context); seconds > 0 {
		h.Stats.StartCooldown(skill, int64(z.Now), int64(z.Now+game.Tick(seconds)*game.Second))
	}
}

// useSkill makes a skill's check, and then does its steps and outcomes, or else its failure.
func (r *round) useSkill(s scene) {
	skill := s.Skill
	whole := s.aimedAs(skill.Harms, skill.Helps)
	if !r.zone.Holds(skill.Check, r.contextOn(whole, whole.firstSubject())) {
		if skill.Fails == nil {
			r.tell(s.user, nil, game.ActionReport{Act: "fail", With: skill.Name})
		}
		refund(r, s)
		r.run(skill.Fails, whole)
		return
	}
	for _, step := range skill.Steps {
		one := s.aimedAs(step.Action.Harms, step.Action.Helps)
		one.Amount = step.Amount
		one.with = step.Action.Name
		if !skill.Scale.IsEmpty() {
			one.Amount = ruleset.Clamp(step.Amount * r.zone.Eval(skill.Scale, s.Context))
		}
		if s.isOnItem {
			one.subject = s.user
			r.run(step.Action.OnItem, one)
		} else {
			r.run(step.Action.Outcomes, one)
		}
	}
	r.run(skill.Outcomes, whole)
}

// flee takes a hero out of the room. Unless they flee cleanly, the strongest monster first strikes a parting blow.
func (r *round) flee(h *game.Hero, cleanly bool) (hasFled bool) {
	// The exit may have been shut since the order was given.
	way := RulesOf(r.zone).Retreat(r.zone, h)
	if way == nil || r.isPeaceful || r.isJoining || !r.isStanding(h) || h.Health == 0 {
		return false
	}
	if !cleanly && !findsWayOut(r, h) {
		r.tell(h, nil, game.ActionReport{Act: "flee_fails", Colour: event.Alert})
		return false
	}
	var chaser *game.Monster
	for _, m := range r.monsters {
		if m.Health > 0 && m.Stats.Preventing(ruleset.Acting) == nil && (chaser == nil || m.Attack > chaser.Attack) {
			chaser = m
		}
	}
	if chaser != nil && !cleanly {
		s := r.sceneOf(chaser, h)
		amount := r.zone.Eval(r.zone.Catalog.Rules.Fights.Parting, s.Context)
		if amount > 0 && !r.damage(s, h, amount, game.ActionReport{Act: "parting"}) {
			return false
		}
	}
	if foe := r.monsters.Target(h.Target); foe != nil {
		r.trigger(ruleset.OnFlee, r.sceneOf(h, foe))
	}
	if !r.isStanding(h) {
		return false
	}
	direction := r.zone.Words.CommandWord(game.Departure(h, way.Verb).Direction)
	r.tell(h, nil, game.ActionReport{Act: "flee", With: cmp.Or(direction, r.zone.Words.Text("headlong")), Colour: event.Alert})
	r.removeHero(h)
	r.zone.MoveHero(h, way.To)
	r.fled = append(r.fled, h)
	return true
}

func findsWayOut(r *round, h *game.Hero) bool {
	c := r.zone.Rolling(h, nil)
	c.Amount = len(r.zone.Layout.Room(h.Room).Exits)
	return r.zone.Holds(r.zone.Catalog.Rules.Fights.Flees, c)
}

func (r *round) monstersAct() {
	for _, m := range r.monsters {
		switch {
		case m.Health == 0 || len(r.heroes) == 0:
		case m.Kind == "":
			r.plainAttack(m, r.chooseVictim(m))
		default:
			r.takeTurn(m)
		}
	}
}

func (r *round) takeTurn(m *game.Monster) {
	skill := IntentOf(r.zone, m)
	r.heldBeforeTurn = m.Stats.Effects()
	if m.Stats.Preventing(ruleset.Acting) == nil {
		s := r.sceneOf(m, nil)
		s.Skill = skill
		s.friend = m
		if skill.IsAimed() {
			s.foe = r.chooseVictim(m)
			if pet := rivalOf(r, m); pet != nil {
				s.foe = pet
			}
		}
		r.useSkill(s)
	} else {
		r.tell(m, nil, game.ActionReport{Act: "stunned"})
		if skill.Prepares {
			m.MoveCount++
		}
	}
	m.MoveCount++
	m.Intent = ""
	if !r.zone.Catalog.Rules.HasAutomaticFights() {
		m.Rival = nil // Its next intent is announced against a hero, and must come true unless something turns it again.
	}
	r.countDown(m, ruleset.ForTurn, 0)
}

// chooseVictim returns the hero whom a monster has announced as its target. If there is none, the heroes are taken in rotation.
func (r *round) chooseVictim(m *game.Monster) *game.Hero {
	if h := r.hero(m.Aim); h != nil {
		return h
	}
	i := r.fight.NextVictim % len(r.heroes)
	r.fight.NextVictim = i + 1
	return r.heroes[i]
}

// protector returns the hero who takes the blows that are aimed at h. That is h, unless a friend's order protects them.
func (r *round) protector(h *game.Hero) *game.Hero {
	i := slices.IndexFunc(r.heroes, func(other *game.Hero) bool {
		if other.Order.Kind != game.UseSkill || other.Order.Friend != h.ID || other == h {
			return false
		}
		skill := r.zone.Catalog.Rules.Skills.Get(other.Order.With)
		return skill != nil && skill.Protects && other.Stats.Preventing(ruleset.Acting) == nil
	})
	if i < 0 {
		return h
	}
	return r.heroes[i]
}

// chooseIntents gives an intent to each monster that has none, and a hero to aim it at.
func (r *round) chooseIntents() {
	for _, m := range r.monsters {
		if m.Intent == "" {
			m.Intent = r.nextMove(m).ID
		}
		if r.zone.Catalog.Rules.HasAutomaticFights() {
			m.Aim = r.chooseVictim(m).ID
			continue
		}
		m.Aim = 0
		if IntentOf(r.zone, m).IsAimed() {
			m.Aim = r.chooseVictim(m).ID
		}
	}
}

// nextMove returns the monster's next move, or a strike if what that move needs does not hold.
func (r *round) nextMove(m *game.Monster) *ruleset.Skill {
	rules := r.zone.Catalog.Rules
	if m.Prototype().Flees && !m.Cornered && 4*m.Health <= m.MaxHealth {
		return rules.Fights.Run
	}
	skill := rules.Skills.Get(m.MoveAhead(0))
	if skill == nil || !skill.Needs.IsEmpty() && !r.zone.Holds(skill.Needs, r.sceneOf(m, nil).Context) {
		return rules.Fights.Strike
	}
	return skill
}
