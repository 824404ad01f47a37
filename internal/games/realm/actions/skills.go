package actions

import (
	"cmp"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/games/realm/state"
)

// Combatant returns the actor as the rules see it.
func (a Actor) Combatant() game.Combatant {
	if a.Hero != nil {
		return a.Hero
	}
	return a.Monster.Monster
}

// Cast does the rules' action with an id, such as a spell, to a target. It costs nothing and never fails a check. Its amount is the level.
// The caster is zero for a room or an item. A harmful action starts a fight between a monster and a hero, if they can have one.
// Cast can end a fight, so a caller in the middle of a round must postpone it.
func Cast(r *Realm, caster Actor, level int, id string, target Actor) error {
	action := r.Catalog.Rules.Actions.Get(id)
	caster = cmp.Or(caster, target)
	switch {
	case action == nil:
		return Refuse(r, "skill_not_learnt", "skill", id)
	case !r.IsPresent(target) || !r.IsPresent(caster):
		return Gone
	}
	if action.Harms && (caster.Hero == nil) != (target.Hero == nil) {
		_ = Attack(r, caster, target) // The action also works where no fight can start.
	}
	r.MarkStepChanged()
	combat.Perform(r.Zone, caster.Combatant(), target.Combatant(), action, max(1, level))
	return nil
}

// SetValue sets one of an actor's stored values, such as position, and reports whether the rules have it.
// It sets off none of the value's outcomes.
func SetValue(r *Realm, a Actor, id string, n int) bool {
	v := r.Catalog.Rules.Values.Get(id)
	if v == nil || !v.IsStored() {
		return false
	}
	r.Store(a.Combatant(), v, n)
	if a.Hero != nil {
		r.HeroChanged(a.Hero)
	}
	return true
}

// CanSee reports whether one actor has the light and the senses to see another.
func CanSee(r *Realm, onlooker, other Actor) bool {
	isLit := state.IsLitFor(r.State, onlooker.Combatant(), r.Room(other.Room()))
	return onlooker == other || isLit && r.Notices(onlooker.Combatant(), other.Combatant())
}

// Teacher returns a monster beside a hero that gives them lessons, or nil.
func Teacher(r *Realm, h *game.Hero) *state.Monster {
	monsters := r.Peek(h.Room).Monsters
	i := slices.IndexFunc(monsters, func(m *state.Monster) bool {
		return !m.IsFighting() && r.Holds(r.Catalog.Rules.Practice.Teacher, r.Context(h, m.Monster))
	})
	if i < 0 {
		return nil
	}
	return monsters[i]
}

// Practise has a hero take one lesson in a skill that they know.
func Practise(r *Realm, h *game.Hero, skill *ruleset.Skill) error {
	practice := r.Catalog.Rules.Practice
	c := r.Context(h, nil)
	c.Skill = skill
	room := r.Eval(practice.Most, c) - h.Stats.Proficiency(skill)
	lessons := h.Stats.Stored(practice.Costs)
	switch {
	case Teacher(r, h) == nil:
		return Refuse(r, "practice_no_teacher")
	case lessons < 1:
		return Refuse(r, "practice_none_left", "value", practice.Costs.Name)
	case room <= 0:
		return Refuse(r, "practice_mastered", "skill", skill.Name)
	}
	r.Store(h, practice.Costs, lessons-1)
	h.Stats.Teach(skill, min(max(1, r.Eval(practice.Gain, c)), room))
	state.Of(h).Lessons++
	r.HeroChanged(h)
	r.tellAct(Hero(h), "act_practice", "who", h.Noun(), "skill", skill.Name, "n", h.Stats.Proficiency(skill))
	return nil
}

// refundLessons makes a hero forget the skills of the calling that they are leaving, and gives back what their lessons cost.
func refundLessons(r *Realm, h *game.Hero) {
	c := state.Of(h)
	practice := r.Catalog.Rules.Practice
	if practice == nil || h.Stats.Calling() == nil {
		return
	}
	for _, grant := range h.Stats.Calling().Learns {
		h.Stats.Teach(grant.Skill, -h.Stats.Proficiency(grant.Skill))
	}
	r.Store(h, practice.Costs, h.Stats.Stored(practice.Costs)+c.Lessons)
	c.Lessons = 0
}

// PickLock has a hero unlock something without its key.
func PickLock(r *Realm, h *game.Hero, o Openable) error {
	name := nameOfOpenable(r, o)
	switch {
	case o.Current != content.Locked:
		return Refuse(r, "door_not_locked", "door", name)
	case o.Pickproof:
		return Refuse(r, "pick_resists", "door", name)
	case o.Exit != nil:
		SetDoor(r, r.Peek(h.Room), o.Exit, content.Closed)
	default:
		r.update(Hero(h), state.WithLidState(o.Container, content.Closed))
	}
	r.tellAct(Hero(h), "act_pick", "who", h.Noun(), "door", name)
	return nil
}

// Pilfer has a hero take a thing from a monster, unseen.
func Pilfer(r *Realm, h *game.Hero, m *state.Monster, thing game.Thing) error {
	if !r.hasRoomFor(Hero(h), thing) {
		return PackFull
	}
	if err := askToTake(r, Hero(h), thing); err != nil {
		return err
	}
	r.Note(h, r.Words.Text("pilfer_done", "item", r.nounOf(thing), "monster", m.Prototype().Noun()))
	r.stow(Hero(h), r.TakeFrom(m, thing.ID))
	return nil
}

// PilferCoins has a hero take up to some coins from a monster, unseen.
func PilferCoins(r *Realm, h *game.Hero, m *state.Monster, amount int) {
	// Stolen is negative once a trigger has spent some of the monster's coins.
	amount = max(0, min(amount, m.Gold, m.Gold+m.Stolen))
	m.Gold -= amount
	Pay(r, h, amount)
}
