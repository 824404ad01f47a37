package game

import (
	"cmp"
	"slices"

	"catacomb/internal/content"
)

// An Order is what a hero will do in the next round. With none, they attack their Target.
type Order struct {
	Do     OrderKind `json:"do"`
	With   string    `json:"with,omitempty"`   // the ID of a skill or an item
	Thing  EntityID  `json:"thing,omitempty"`  // In a realm, this says which item of that kind is meant.
	Friend HeroID    `json:"friend,omitempty"` // whom it is for, if not the hero
	// IsCommitted has the order carried out even if the last monster falls before the hero's turn.
	IsCommitted bool `json:"-"`
}

// OrderKind says what an Order is.
type OrderKind string

// The kinds of order.
const (
	Attack   OrderKind = "attack"
	Auto     OrderKind = "auto" // attacks, and is still in force afterwards
	Guard    OrderKind = "guard"
	UseSkill OrderKind = "skill"
	UseItem  OrderKind = "use"
	Flee     OrderKind = "flee"
)

// A guard or a brace lets through one part in so many.
const guardShare = 4

func (r *round) heroesAct() {
	for _, h := range r.heroes {
		if r.foes.Target(0) != nil || h.Order.IsCommitted {
			r.carryOut(h, h.Order)
		}
	}
}

func (r *round) carryOut(h *Hero, order Order) {
	friend := cmp.Or(r.hero(order.Friend), h)
	switch order.Do {
	case Guard:
		h.Breath, h.Guarded = h.Breath-h.GuardCost(), true
		if friend == h {
			r.tell(h, nil, Deed{Act: "guard", Who: h.Name})
		} else {
			r.tell(h, friend, Deed{Act: "shield", Who: h.Name, Whom: friend.Name})
		}
		if share := h.Trait(content.Riposte); share > 0 {
			r.attack(h, share, r.foes.Target(h.Target))
		}
	case UseSkill:
		skill := h.catalog.Skills[order.With]
		h.Breath -= skill.Breath
		r.tell(h, nil, Deed{Act: "skill", Who: h.Name, With: skill.ID})
		r.apply(h, friend, skill.Effect)
	case UseItem:
		item := h.catalog.Item(order.With)
		effect := *item.Use
		effect.Heal += effect.Heal * h.Trait(content.Thrift) / 100
		h.useUp(order, item)
		r.tell(h, nil, Deed{Act: "use", Who: h.Name, With: item.Name})
		r.apply(h, friend, effect)
	case Flee:
		r.flee(h, h.Trait(content.Slippery) > 0)
	default:
		r.attack(h, 100, r.foes.Target(h.Target))
	}
}

// hero returns the one in the fight with that ID, or nil.
func (r *round) hero(id HeroID) *Hero {
	for _, h := range r.heroes {
		if h.ID == id {
			return h
		}
	}
	return nil
}

// attack strikes each of the targets that is alive, with a share of a whole blow.
func (r *round) attack(h *Hero, percent int, targets ...*Monster) {
	doubled := h.Edge
	h.Edge = false
	for _, m := range targets {
		if m.Health == 0 {
			continue
		}
		force, armor := (h.roll(&m.Dice)+h.Might*Whole)*percent/100*(100+r.advantage(h, m))/100, m.Armor
		deed := Deed{Act: "hit", Doubled: doubled}
		if doubled {
			force *= 2
		}
		if h.Trait(content.Pierce) > 0 {
			armor = 0
		} else if m.Intent == content.Brace && !m.Stunned {
			force, deed.Blocked = force/guardShare, true
		}
		m.Burn += h.Trait(content.Venom)
		r.land(h, m, damage(force, armor), deed)
	}
}

// advantage is in percent.
func (r *round) advantage(h *Hero, m *Monster) int {
	extra := h.force + m.Exposed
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

func (r *round) land(h *Hero, m *Monster, amount int, deed Deed) {
	spare := amount - m.Health
	r.wound(h, m, amount, deed)
	if m.Health > 0 && m.Health <= h.Trait(content.Execute) {
		r.wound(h, m, m.Health, Deed{Act: "execute"})
	}
	if next := r.foes.Target(0); spare > 0 && next != nil && h.Trait(content.Cleave) > 0 {
		r.land(h, next, spare, Deed{Act: "cleave"})
	}
}

func (r *round) apply(h, friend *Hero, e content.Effect) {
	if e.Helps() {
		r.help(friend, &e)
	}
	if targets := r.foes; e.Harms() && targets.Target(0) != nil {
		if !e.All {
			targets = Monsters{targets.Target(h.Target)}
		}
		r.harm(h, targets, &e)
	}
	if e.Vanish {
		r.flee(h, true)
	}
}

func (r *round) harm(h *Hero, targets Monsters, e *content.Effect) {
	for _, m := range targets {
		m.Stunned = m.Stunned || e.Stun // first, since that breaks a brace
	}
	if e.Blow > 0 {
		r.attack(h, e.Blow, targets...)
	}
	for _, m := range targets {
		if e.Damage > 0 && m.Health > 0 {
			r.wound(h, m, e.Damage*(100+m.Exposed)/100, Deed{Act: "hit"})
		}
		m.Burn, m.Exposed, m.Weakened = m.Burn+e.Burn, max(m.Exposed, e.Expose), max(m.Weakened, e.Weaken)
	}
}

func (r *round) help(friend *Hero, e *content.Effect) {
	tell := func(act string, amount int) {
		if amount > 0 {
			r.tell(friend, nil, Deed{Act: act, Who: friend.Name, Amount: amount, Left: friend.Health})
		}
	}
	friend.Vigour, friend.MaxHealth = friend.Vigour+e.Vigour, friend.MaxHealth+e.Vigour
	tell("recover", friend.Heal(e.Heal+e.Vigour))
	if e.Cure {
		tell("cured", friend.Poison)
		friend.Poison = 0
	}
	friend.Ward, friend.Might = friend.Ward+e.Ward, friend.Might+e.Might
	tell("warded", e.Ward)
	tell("mighty", e.Might)
	breath := min(e.Breath, friend.maxBreath-friend.Breath)
	friend.Breath += breath
	tell("breathe", breath)
}

// flee costs a double strike from the monster that hits hardest.
func (r *round) flee(h *Hero, cleanly bool) {
	way := r.zone.Rules.Retreat(r.zone, h)
	if way == nil { // it has been shut since the order was given
		return
	}
	var chaser *Monster
	for _, m := range r.foes {
		if m.Health > 0 && !m.Stunned && (chaser == nil || m.Attack > chaser.Attack) {
			chaser = m
		}
	}
	if chaser != nil && !cleanly {
		amount := damage(2*chaser.force(chaser.roll(&chaser.Dice), content.Strike), h.Armor)
		if !r.hurt(h, amount, chaser.Name, Deed{Act: "parting", Who: chaser.Name}) {
			return
		}
	}
	r.tell(h, nil, Deed{Act: "flee", Who: h.Name, With: cmp.Or(Departure(h, way.Verb).Direction, "headlong")})
	r.withdraw(h)
	r.zone.Put(h, way.To)
	r.fled = append(r.fled, h)
}

// guardian returns whoever takes the blows meant for a hero, and whether they are guarding.
func (r *round) guardian(h *Hero) (*Hero, bool) {
	if i := slices.IndexFunc(r.heroes, func(g *Hero) bool { return g.Order.Do == Guard && g.Order.Friend == h.ID }); i >= 0 {
		return r.heroes[i], true
	}
	return h, h.Order.Do == Guard
}
