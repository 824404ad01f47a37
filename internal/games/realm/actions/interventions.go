package actions

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/wording"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/game/entity"
	"catacomb/internal/games/realm/history"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
	"catacomb/internal/script/dg"
)

// This file has the changes that are made from outside, with no actor and no words. Whoever makes one tells of it in their own way.
// None may be made in the middle of a round or a reset.

// Transfer puts an actor in another room, and takes them out of any fight. It reports whether they are now there.
func Transfer(r *Realm, a Actor, to content.RoomID) bool {
	room := r.Room(to)
	if a.Room() == to {
		return true
	}
	if m := a.Monster; m != nil {
		Withdraw(r, m)
		if m.IsGone() || len(room.Monsters) >= content.MaxMonsters {
			return false
		}
		Redraw(r, m.Room)
		r.MoveMonster(m, room)
		r.MarkChanged(m.SpawnPoint.Home)
		Redraw(r, to)
		return true
	}
	h := a.Hero
	combat.Disengage(r.Zone, h)
	if h.Leaving {
		r.Leave(h)
		return false
	}
	c := state.Of(h)
	c.Route = nil
	Redraw(r, h.Room)
	r.PlaceHero(h, to)
	r.HeroChanged(h)
	Redraw(r, to)
	c.See(room.Room)
	r.Occupancy.Move(h, room.Area.ID, r.Now)
	NoteGoal(r, h, content.Visit, string(to))
	r.Scripts.queueEach(r.scriptedIn(room), content.OnEnter, h, nil)
	return true
}

// Redraw has the panels of the heroes in a room drawn again, unless they are a crowd.
func Redraw(r *Realm, room content.RoomID) {
	if heroes := r.Near(room); len(heroes) <= game.CrowdSize {
		r.Charge(len(heroes))
		for _, h := range heroes {
			r.HeroChanged(h)
		}
	}
}

// Withdraw takes a monster out of its fight, if it is in one, and leaves it in the room.
func Withdraw(r *Realm, m *state.Monster) {
	if !m.IsFighting() {
		return
	}
	fighter := m.Monster
	m.Monster = new(*fighter)
	m.Name = r.Words.The(fighter.Prototype().Name)
	m.Number = 0
	m.Intent = ""
	combat.Remove(r.Zone, fighter)
}

// Purge takes a monster out of the realm, with all that it carries.
func Purge(r *Realm, m *state.Monster) {
	Withdraw(r, m)
	if !m.IsGone() {
		r.RemoveMonster(m)
		Redraw(r, m.Room)
	}
}

// Transform turns a monster into another kind. It keeps its identity, its things and its place in any fight.
func Transform(r *Realm, m *state.Monster, kind *content.MonsterKind, keepsHealth bool) {
	r.Charge(state.MonsterWork)
	old := *m.Monster
	*m.Monster = *game.NewMonster(kind, 0, old.Dice)
	m.ID = old.ID
	m.Room = old.Room
	m.Number = old.Number
	m.Gold = old.Gold
	m.Stolen = old.Stolen
	m.Thefts = old.Thefts
	if keepsHealth {
		m.Health = old.Health
		m.MaxHealth = old.MaxHealth
	}
	if fight := r.Fights.In(m.Room); fight != nil && m.IsFighting() {
		combat.Reinforce(r.Zone, fight)
	}
	r.MarkChanged(m.SpawnPoint.Home)
	Redraw(r, m.Room)
}

// Injure takes health from an actor, or gives it if the amount is negative. Unlike Hurt, it can kill anyone.
func Injure(r *Realm, a Actor, amount int) {
	body := a.Combatant().Body()
	switch {
	case amount < 0:
		Heal(r, a, -amount)
	case amount >= body.Health+deathMargin:
		Slay(r, a)
	default:
		body.Health = max(1, body.Health-amount)
	}
	if a.Hero != nil {
		r.HeroChanged(a.Hero)
	}
}

// deathMargin is how far below 0 an injury must take someone to kill them. The traps of classic worlds count on this, when they
// take exactly all of a hero's health to stun them.
const deathMargin = 11

// Hand gives an actor a thing that is nowhere else, and reports whether they had room for it.
func Hand(r *Realm, a Actor, thing game.Thing) bool {
	isFull := a.Hero == nil && !r.hasRoomFor(a, thing) || a.Hero != nil && len(a.Hero.Pack) >= r.PackLimit()
	if !isFull {
		r.stow(a, thing)
	}
	return !isFull
}

// Equip has a hero wear a thing that is nowhere else, and reports whether its slot was free.
func Equip(r *Realm, h *game.Hero, thing game.Thing) bool {
	slot := h.Item(thing).Slot
	isFree := len(h.WornIn(slot)) < h.SlotCapacity(slot)
	if isFree {
		markIfStaffMade(r, h, thing)
		h.Wear(thing)
		r.HeroChanged(h)
	}
	return isFree
}

// Rewrite replaces a thing with a changed one of the same identity. It is on the floor of the room, unless a holder is given.
func Rewrite(r *Realm, holder Actor, room *state.Room, changed game.Thing) {
	replaceIn := func(things []game.Thing, tally state.Tally) []game.Thing {
		i := slices.IndexFunc(things, func(t game.Thing) bool { return t.ID == changed.ID })
		if i < 0 {
			return things
		}
		if tally != nil {
			tally.Add(things[i], -1)
			tally.Add(changed, 1)
		}
		r.Charge(len(things))
		things = slices.Clone(things)
		things[i] = changed
		return things
	}
	switch h, m := holder.Hero, holder.Monster; {
	case h != nil:
		h.Pack = replaceIn(h.Pack, nil)
		h.Worn = replaceIn(h.Worn, nil)
		h.Recalculate(r.Zone)
		r.HeroChanged(h)
	case m != nil:
		m.Carries = replaceIn(m.Carries, m.CountedIn())
		r.MarkChanged(m.SpawnPoint.Home)
	default:
		f := room.OnFloor(changed.ID)
		f.Thing = replaceIn([]game.Thing{f.Thing}, r.Placed)[0]
		room.ScriptedKinds = nil
		r.MarkChanged(room)
	}
}

// Seize takes a thing from the floor of a room, or from a holder if one is given, and returns it.
func Seize(r *Realm, holder Actor, room *state.Room, id entity.ID) game.Thing {
	if holder != (Actor{}) {
		return r.release(holder, id)
	}
	r.ScheduleRestock(room)
	Redraw(r, room.ID)
	return r.RemoveFromFloor(room, id)
}

// Spill gives a hero what was in a container of theirs that has been destroyed, even if their pack is full.
func Spill(r *Realm, h *game.Hero, container game.Thing) {
	r.addToPack(h, state.Contents(container)...)
}

// JoinIn has a monster join the fight in its room, against the heroes.
func JoinIn(r *Realm, m *state.Monster) {
	if r.Fights.In(m.Room) != nil && !m.IsFighting() && !m.Prototype().Peaceful {
		r.ShowRoom(m.Room, nil, view.Threat{Words: r.Words.Text("monster_joins_in", "monster", m.Noun())})
		r.addMonsterToFight(r.Peek(m.Room), m.Monster)
	}
}

// Bribe has a hero give coins to a monster, if one of its triggers wants that many.
func Bribe(r *Realm, h *game.Hero, m *state.Monster, amount int) error {
	if amount < 1 || amount > h.Gold {
		return Refuse(r, "give_too_much", "n", h.Gold)
	}
	if !TellTriggers(r, Happening{Event: dg.Bribe, Room: h.Room, Actor: Hero(h), Target: Monster(m), Amount: amount}) {
		return Refuse(r, "give_no_use", "monster", m.Prototype().Noun(), "item", wording.Name{Text: r.Words.Money(amount), Plural: amount > 1})
	}
	bribe := history.Cause{How: history.Gave, With: m.Name, IsEarned: true}
	r.History.Explain(r.State, h, bribe, func() { h.Gold -= amount })
	m.Stolen += amount
	r.HeroChanged(h)
	r.MarkChanged(m.SpawnPoint.Home)
	r.ShowAction(h.Room, h, nil, game.ActionReport{Act: "give", Who: h.Name, Whom: m.Name, With: r.Words.Money(amount)})
	return nil
}
