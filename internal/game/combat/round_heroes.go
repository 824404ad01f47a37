package combat

import (
	"cmp"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
)

// blockDivisor divides the force of a blow at a hero who guards, or at a monster that braces.
const blockDivisor = 4

func (r *round) heroesAct() {
	for _, h := range r.heroes {
		if r.monsters.Target(0) != nil || h.Order.IsCommitted {
			r.carryOut(h, h.Order)
		}
	}
}

func (r *round) carryOut(h *game.Hero, order game.Order) {
	friend := cmp.Or(r.hero(order.Friend), h)
	switch order.Kind {
	case game.Guard:
		h.Breath -= h.GuardCost()
		h.Guarded = true
		if friend == h {
			r.tell(h, nil, game.ActionReport{Act: "guard", Who: h.Name})
		} else {
			r.tell(h, friend, game.ActionReport{Act: "shield", Who: h.Name, Whom: friend.Name})
		}
		if share := h.Trait(content.Riposte); share > 0 {
			r.attack(h, share, r.monsters.Target(h.Target))
		}
	case game.UseSkill:
		skill := r.zone.Catalog.Skills[order.With]
		h.Breath -= skill.Breath
		r.tell(h, nil, game.ActionReport{Act: "skill", Who: h.Name, With: skill.ID})
		r.apply(h, friend, skill.Effect)
	case game.UseItem:
		item := r.zone.Catalog.Item(order.With)
		effect := *item.Use
		effect.Heal += effect.Heal * h.Trait(content.Thrift) / 100
		h.UseUp(order, item)
		r.tell(h, nil, game.ActionReport{Act: "use", Who: h.Name, With: item.Name})
		r.apply(h, friend, effect)
	case game.Flee:
		r.flee(h, h.Trait(content.Slippery) > 0)
	default:
		r.attack(h, 100, r.monsters.Target(h.Target))
	}
}

// hero returns the hero with an ID if they are in the fight, or else nil.
func (r *round) hero(id game.HeroID) *game.Hero {
	for _, h := range r.heroes {
		if h.ID == id {
			return h
		}
	}
	return nil
}

// attack strikes each living target with a percent of the hero's usual force.
func (r *round) attack(h *game.Hero, percent int, targets ...*game.Monster) {
	doubled := h.DoubleNext
	h.DoubleNext = false
	for _, m := range targets {
		if m.Health == 0 {
			continue
		}
		force := h.Roll(&m.Dice) + h.Might*game.OnePoint
		force = force * percent / 100
		force = force * (100 + r.advantage(h, m)) / 100
		armor := m.Armor
		report := game.ActionReport{Act: "hit", Doubled: doubled}
		if doubled {
			force *= 2
		}
		if h.Trait(content.Pierce) > 0 {
			armor = 0
		} else if m.Intent == content.Brace && !m.Stunned {
			force /= blockDivisor
			report.Blocked = true
		}
		m.Burn += h.Trait(content.Venom)
		r.landBlow(h, m, damage(force, armor), report)
	}
}

// advantage returns the percent of extra force that a hero has against a monster in this round.
func (r *round) advantage(h *game.Hero, m *game.Monster) int {
	extra := h.Force() + m.Exposed
	if r.fight.Round == 0 {
		extra += h.Trait(content.Ambush)
	}
	if m.Intent == content.WindUp || m.Intent == content.Heavy {
		extra += h.Trait(content.Opportunist)
	}
	if 2*h.Health <= h.MaxHealth {
		extra += h.Trait(content.Desperate)
	}
	return extra
}

// landBlow deals a hero's damage to a monster, and then applies the Execute and Cleave traits.
func (r *round) landBlow(h *game.Hero, m *game.Monster, amount int, report game.ActionReport) {
	spare := amount - m.Health
	r.damageMonster(h, m, amount, report)
	if m.Health > 0 && m.Health <= h.Trait(content.Execute) {
		r.damageMonster(h, m, m.Health, game.ActionReport{Act: "execute"})
	}
	if next := r.monsters.Target(0); spare > 0 && next != nil && h.Trait(content.Cleave) > 0 {
		r.landBlow(h, next, spare, game.ActionReport{Act: "cleave"})
	}
}

// apply carries out the effect of a skill or an item.
func (r *round) apply(h, friend *game.Hero, e content.Effect) {
	if e.Helps() {
		r.help(friend, &e)
	}
	if targets := r.monsters; e.Harms() && targets.Target(0) != nil {
		if !e.All {
			targets = game.Monsters{targets.Target(h.Target)}
		}
		r.harm(h, targets, &e)
	}
	if e.Vanish {
		r.flee(h, true)
	}
}

func (r *round) harm(h *game.Hero, targets game.Monsters, e *content.Effect) {
	for _, m := range targets {
		// The stun comes before the blow, because a stun breaks a brace.
		m.Stunned = m.Stunned || e.Stun
	}
	if e.Blow > 0 {
		r.attack(h, e.Blow, targets...)
	}
	for _, m := range targets {
		if e.Damage > 0 && m.Health > 0 {
			r.damageMonster(h, m, e.Damage*(100+m.Exposed)/100, game.ActionReport{Act: "hit"})
		}
		m.Burn += e.Burn
		m.Exposed = max(m.Exposed, e.Expose)
		m.Weakened = max(m.Weakened, e.Weaken)
	}
}

func (r *round) help(friend *game.Hero, e *content.Effect) {
	tell := func(act string, amount int) {
		if amount > 0 {
			r.tell(friend, nil, game.ActionReport{Act: act, Who: friend.Name, Amount: amount, Left: friend.Health})
		}
	}
	friend.Vigour += e.Vigour
	friend.MaxHealth += e.Vigour
	tell("recover", friend.Heal(e.Heal+e.Vigour))
	if e.Cure {
		tell("cured", friend.Poison)
		friend.Poison = 0
	}
	friend.Ward += e.Ward
	friend.Might += e.Might
	tell("warded", e.Ward)
	tell("mighty", e.Might)
	breath := min(e.Breath, friend.MaxBreath()-friend.Breath)
	friend.Breath += breath
	tell("breathe", breath)
}

// flee takes a hero out of the room. Unless they flee cleanly, the strongest monster first strikes them with double force.
func (r *round) flee(h *game.Hero, cleanly bool) {
	way := RulesOf(r.zone).Retreat(r.zone, h)
	// The exit may have been shut since the order was given.
	if way == nil {
		return
	}
	var chaser *game.Monster
	for _, m := range r.monsters {
		if m.Health > 0 && !m.Stunned && (chaser == nil || m.Attack > chaser.Attack) {
			chaser = m
		}
	}
	if chaser != nil && !cleanly {
		amount := damage(2*forceOf(chaser, chaser.Roll(&chaser.Dice), content.Strike), h.Armor)
		if !r.damageHero(h, amount, chaser.Name, game.ActionReport{Act: "parting", Who: chaser.Name}) {
			return
		}
	}
	r.tell(h, nil, game.ActionReport{Act: "flee", Who: h.Name, With: cmp.Or(game.Departure(h, way.Verb).Direction, "headlong")})
	r.removeHero(h)
	r.zone.MoveHero(h, way.To)
	r.fled = append(r.fled, h)
}

// guardian returns the hero who takes the blows that are aimed at h, and reports whether that hero is guarding.
func (r *round) guardian(h *game.Hero) (*game.Hero, bool) {
	isShielding := func(other *game.Hero) bool { return other.Order.Kind == game.Guard && other.Order.Friend == h.ID }
	if i := slices.IndexFunc(r.heroes, isShielding); i >= 0 {
		return r.heroes[i], true
	}
	return h, h.Order.Kind == game.Guard
}
