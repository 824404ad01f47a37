package combat

import (
	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/wording"
	"catacomb/internal/event"
	"catacomb/internal/game"
)

// This file carries out a hero's order.

// carryOut carries out a hero's order. If a skill or an item has been lost since the order was given, the hero attacks instead.
func (r *round) carryOut(h *game.Hero, order game.Order) {
	if !obey(r, h, order) {
		attackTarget(r, h)
	}
}

func attackTarget(r *round, h *game.Hero) {
	if m := r.monsters.Target(h.Target); m != nil {
		r.plainAttack(h, m)
	}
}

// obey carries out an order to use a skill or an item, or to flee. It reports false for any other, and for one that cannot be obeyed.
func obey(r *round, h *game.Hero, order game.Order) bool {
	z := r.zone
	switch order.Kind {
	case game.UseSkill:
		skill := z.Catalog.Rules.Skills.Get(order.With)
		if skill == nil || SkillRefusal(z, h, skill) != "" {
			return false
		}
		r.pay(h, skill)
		if !r.isStanding(h) {
			return true
		}
		if !skill.IsQuiet {
			r.tell(h, nil, game.ActionReport{Act: skillDeed(z.Words, skill), With: skill.Name, Colour: event.Strong})
		}
		useSkillOn(r, r.heroScene(h, skill, order), order.OnThing, game.Thing{})
	case game.UseItem:
		item := z.Catalog.Item(order.With)
		thing, isUsable := h.Usable(order)
		if item.Skill == nil || !isUsable {
			return false
		}
		h.UseUp(thing)
		useItem(r, h, thing, order)
	case game.Flee:
		r.flee(h, false)
	default:
		return false
	}
	return true
}

// skillDeed names the phrase that tells of a skill's use. A verb such as cast can have its own.
func skillDeed(words *wording.Catalog, skill *ruleset.Skill) string {
	if skill.Verb != nil && words.Has(wording.DeedPrefix+"verb_"+skill.Verb.Name) {
		return "verb_" + skill.Verb.Name
	}
	return "skill"
}

// useItem carries out the use of a thing, whose charge has been dealt with.
func useItem(r *round, h *game.Hero, thing game.Thing, order game.Order) {
	item := h.Item(thing)
	deed := "use"
	// Rules with automatic fights follow the classic MUDs, whose players read that they eat, drink, quaff or recite.
	if own := "use_" + item.Sort; r.zone.Catalog.Rules.HasAutomaticFights() && r.zone.Words.Has(wording.DeedPrefix+own) {
		deed = own
	}
	r.tell(h, nil, game.ActionReport{Act: deed, Colour: event.Strong}.Using(item))
	s := r.heroScene(h, item.Skill, order)
	s.IsItem = true
	useSkillOn(r, s, order.OnThing, thing)
}

// useSkillOn uses a skill with a thing in focus. That is the one that it is aimed at, unless that is nil, or else the one in use.
func useSkillOn(r *round, s scene, aimedAt *game.Thing, inUse game.Thing) {
	before := r.zone.Focus
	r.zone.Focus.Thing = inUse
	if aimedAt != nil {
		r.zone.Focus.Thing = *aimedAt
		s.isOnItem = true
	}
	r.useSkill(s)
	r.zone.Focus = before
}

// refund gives a hero back part of what a skill that has failed cost them.
func refund(r *round, s scene) {
	if h, isHero := s.user.(*game.Hero); isHero && s.Skill.Refund > 0 {
		for _, cost := range s.Skill.Costs {
			r.adjust(h, cost.Value, r.zone.CostOf(h, s.Skill, cost)*s.Skill.Refund/100)
		}
	}
}
