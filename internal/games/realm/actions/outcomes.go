package actions

import (
	"cmp"

	"catacomb/internal/content"
	"catacomb/internal/content/formula"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
)

// CarryOut carries out those outcomes of the rules that need more than a fight, and returns how much it did. It can be called in
// the middle of a round, so a move or a script only joins a queue.
func CarryOut(r *Realm, o *ruleset.Outcome, on combat.Outcome) (done int) {
	if o.Kind == ruleset.RunScript {
		return r.queueSkillScript(o.Skill, on)
	}
	switch user := r.actorFor(on.User); {
	case o.Value != nil && o.Value.OfItem, o.Kind == ruleset.Refill:
		return changeFocus(r, user, o, on.Amount)
	case o.Value != nil:
		return r.ChangeRoomValue(r.RoomOf(on.Subject), o.Value, o.Kind, on.Amount)
	case o.Kind == ruleset.Provoke:
		return formula.Bool(provoke(r, user, r.actorFor(on.Subject)))
	case o.Kind == ruleset.Tame, o.Kind == ruleset.Double, o.Kind == ruleset.Raise:
		return formula.Bool(makePet(r, o.Kind, user.Hero, r.actorFor(on.Subject), on.Amount))
	case o.Kind == ruleset.Devour:
		return formula.Bool(user.Monster != nil && devour(r, user.Monster))
	case o.Kind == ruleset.Scavenge:
		return formula.Bool(user.Monster != nil && scavenge(r, user.Monster, on.Amount))
	}
	h, isHero := on.Subject.(*game.Hero)
	if !isHero {
		return 0
	}
	switch o.Kind {
	case ruleset.Give:
		return r.giveNew(h, o.Word, on.Amount)
	case ruleset.Take:
		things := state.HeldOfKind(h, o.Word)
		r.Charge(len(h.Pack) / 4)
		for ; done < min(on.Amount, len(things)) && (done == 0 || !r.OverBudget()); done++ {
			Confiscate(r, h, things[done])
		}
	case ruleset.SetFlag:
		return r.setHeroFlag(h, o.Word, on.Amount)
	case ruleset.Experience:
		return AwardExperience(r, h, on.Amount)
	case ruleset.Recall:
		r.send(h, r.Layout.Start().ID)
		done = 1
	case ruleset.Teleport:
		if to := randomRoom(r); to != nil {
			r.send(h, to.ID)
			done = 1
		}
	case ruleset.Move:
		if r.Layout.Room(content.RoomID(o.Word)) != nil {
			r.send(h, content.RoomID(o.Word))
			done = 1
		}
	}
	return done
}

// provoke has a monster attack a hero once the current action is over, and reports whether the two are such a pair.
func provoke(r *Realm, a, b Actor) bool {
	h := cmp.Or(a.Hero, b.Hero)
	m := cmp.Or(a.Monster, b.Monster)
	// An attack that has become impossible by then does not happen.
	return h != nil && m != nil && r.PostponeFor(h, func() { _ = Attack(r, Monster(m), Hero(h)) })
}

// randomRoom returns a room that does not kill, in an area that heroes can travel to if there is any such. It may find none.
func randomRoom(r *Realm) *content.Room {
	const tries = 20
	for range tries {
		room := &r.Layout.Rooms[r.Dice.Roll(0, len(r.Layout.Rooms)-1)]
		if !room.Deadly && (room.Area.Entrance != "" || !r.Layout.Realm.AllowsTravel()) {
			return room
		}
	}
	return nil
}

// changeFocus changes a value of the thing in focus, or refills it, and returns the change. A fixed thing never changes, since no
// reset would put it right.
func changeFocus(r *Realm, a Actor, o *ruleset.Outcome, amount int) (change int) {
	if a.Hero == nil {
		return 0
	}
	thing, isInReach := r.findInReach(a, r.Focus.Thing.ID)
	item := r.Catalog.Item(thing.Kind)
	switch {
	case !isInReach || item.Fixed:
	case o.Kind == ruleset.Refill && IsVessel(item):
		change = thing.Spent
		thing.Spent = 0
	case o.Kind != ruleset.Refill:
		before := thing.Value(item, o.Value.ID)
		if o.Kind == ruleset.ChangeValue {
			amount = ruleset.Clamp(before + amount)
		}
		change = amount - before
		thing = thing.WithValue(o.Value.ID, amount)
	}
	if change != 0 {
		r.update(a, thing)
		r.Focus.Thing = thing
		a.Hero.Recalculate(r.Zone)
	}
	return change
}

// AwardExperience is like GainExperience, and also tells the hero of a gain. It returns 0 if the rules have no advancement.
func AwardExperience(r *Realm, h *game.Hero, amount int) (awarded int) {
	if r.Catalog.Rules.Advancement == nil {
		return 0
	}
	if amount > 0 {
		r.Show(h, view.NewGains(r.State, 0, amount))
	}
	GainExperience(r, h, amount)
	return amount
}

// giveNew makes up to a number of things for a hero, as far as their pack can take them, and returns how many it made.
func (r *Realm) giveNew(h *game.Hero, kind string, count int) (made int) {
	item := r.Catalog.Items[kind]
	switch {
	case item == nil || count <= 0:
		return 0
	case item.Coins > 0:
		Pay(r, h, ruleset.Clamp(item.Coins*count))
		return count
	}
	for ; made < count && len(h.Pack) < r.PackLimit() && (made == 0 || !r.OverBudget()); made++ {
		Receive(r, h, r.NewThing(kind))
	}
	return made
}

// setHeroFlag sets a flag to a number, or removes it if the number is 0. It returns 0 if the hero has no room for the flag.
func (r *Realm) setHeroFlag(h *game.Hero, name string, number int) (done int) {
	c := state.Of(h)
	var value any
	if number != 0 {
		value = number
	}
	r.Charge(2 * len(c.Flags))
	flags := c.Flags.With(name, value)
	if flags.Size() > max(state.MaxHeroFlags, c.Flags.Size()) {
		return 0
	}
	c.Flags = flags
	r.HeroChanged(h)
	if number != 0 {
		NoteGoal(r, h, content.Flag, name)
	}
	return 1
}

// queueSkillScript has a skill's on_skill called, with the hero who used it or at whom a monster aimed it.
func (r *Realm) queueSkillScript(skill *ruleset.Skill, on combat.Outcome) (queued int) {
	h, isHero := on.User.(*game.Hero)
	if !isHero {
		h, isHero = on.Subject.(*game.Hero)
	}
	if !isHero {
		return 0
	}
	if skill.Program.Function(content.OnSkill) == nil {
		return 0
	}
	use := SkillUse{User: r.actorFor(on.User), Target: r.actorFor(on.Subject), Words: on.Words}
	if r.Scripts.Queue(Call{Owner: state.SkillOwner(skill.ID), Handler: content.OnSkill, Room: h.Room, Hero: h.ID, Detail: use}) {
		return 1
	}
	return 0
}

// MayTry asks a skill's script whether a hero may use it, if nothing else stops them. A hero who may not has been told.
func MayTry(r *Realm, h *game.Hero, skill *ruleset.Skill, words string) bool {
	if skill.Program.Function(content.OnTry) == nil || combat.SkillRefusal(r.Zone, h, skill) != "" {
		return true
	}
	owners := []state.Owner{state.SkillOwner(skill.ID)}
	return !r.Scripts.consult(Hero(h), owners, Call{Handler: content.OnTry, Detail: words}).Refused
}

// A SkillUse is the Detail of a call of on_skill. An actor is zero if it is a monster that was called to a fight.
type SkillUse struct {
	User, Target Actor
	Words        string
}

func (r *Realm) actorFor(who game.Combatant) Actor {
	switch who := who.(type) {
	case *game.Hero:
		return Hero(who)
	case *game.Monster:
		return Monster(r.Ensure(who.Room).MonsterFor(who))
	}
	return Actor{}
}
