package actions

import (
	"cmp"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
)

const (
	maxFighters = 12
	// ignoreLevelGap is how many levels a hero must be above an aggressive monster for it to leave them alone.
	ignoreLevelGap = 8
)

// Attack starts a fight between a hero and a monster, or brings them into the fight in their room. Either can be the attacker.
func Attack(r *Realm, a, target Actor) error {
	h := cmp.Or(a.Hero, target.Hero)
	m := cmp.Or(a.Monster, target.Monster)
	if err := CheckAttack(r, a, target); err != nil {
		return err
	}
	if a.Hero != nil {
		return JoinFight(r, h, m.Monster)
	}
	if m.IsFighting() && state.IsFighting(h) {
		return nil
	}
	room := r.Peek(h.Room)
	r.tellAttack(m, h)
	r.addMonsterToFight(room, m.Monster)
	r.addHeroToFight(h, room)
	return nil
}

// CheckAttack says why an Attack is not possible, if it is not.
func CheckAttack(r *Realm, a, target Actor) error {
	h := cmp.Or(a.Hero, target.Hero)
	m := cmp.Or(a.Monster, target.Monster)
	switch {
	case m == nil:
		return Refuse(r, "attack_hero")
	case h == nil:
		return Refuse(r, "attack_between_monsters")
	case m.IsGone() || h.Room != m.Room:
		return Gone
	case view.IsPeaceful(r.State, m.Prototype()):
		return Refuse(r, "attack_peaceful", "monster", m.Prototype().Noun())
	case r.Layout.Room(h.Room).Safe:
		return Refuse(r, "attack_in_safe_room")
	case a.Monster != nil && !state.IsFighting(h) && (r.Now < state.Of(h).TruceUntil || h.Away):
		return Refuse(r, "attack_in_truce", "hero", h.Noun())
	}
	if a.Hero != nil {
		return cmp.Or(CheckHands(r, h), r.checkRoomInFight(h))
	}
	return r.checkRoomInFight(h)
}

func (r *Realm) checkRoomInFight(h *game.Hero) error {
	if !state.IsFighting(h) && r.Fights.In(h.Room) != nil && len(r.FightersIn(h.Room)) >= maxFighters {
		return Refuse(r, "attack_fight_full", "n", maxFighters)
	}
	return nil
}

func (r *Realm) tellAttack(m *state.Monster, h *game.Hero) {
	r.Show(h, view.Threat{Words: r.Words.Text("monster_attacks_you", "monster", m.Noun())})
	r.ShowOthers(h, view.Ambient{Words: r.Words.Text("monster_attacks_hero", "monster", m.Noun(), "hero", h.Noun())})
}

// JoinFight has a hero attack a monster that can be fought, and brings in whoever would help either of them.
func JoinFight(r *Realm, h *game.Hero, m *game.Monster) error {
	if err := r.checkRoomInFight(h); err != nil {
		return err
	}
	if !state.IsFighting(h) {
		state.Of(h).RoundsFought = 0
	}
	room := r.Peek(h.Room)
	r.tellAct(Hero(h), "act_attack", "who", h.Noun(), "monster", m.Noun())
	r.addMonsterToFight(room, m)
	r.addHeroToFight(h, room)
	h.Target = m.Number
	rememberAttacker(r, room.MonsterFor(m), h)
	return nil
}

// rememberAttacker has a monster bear a hero a grudge. The monster is nil if it was called to the fight.
func rememberAttacker(r *Realm, m *state.Monster, h *game.Hero) {
	if m != nil && !r.Catalog.Rules.Monsters.Avenges.IsEmpty() && !slices.Contains(m.Attackers, h.ID) {
		m.Attackers = append(m.Attackers[max(0, len(m.Attackers)+1-maxFighters):], h.ID)
	}
}

// forgive has the monsters in a room forget that a hero has attacked them.
func forgive(room *state.Room, h *game.Hero) {
	for _, m := range room.Monsters {
		m.Attackers = slices.DeleteFunc(m.Attackers, func(id game.HeroID) bool { return id == h.ID })
	}
}

// addMonsterToFight brings a monster into the fight in its room, together with any monsters there that assist.
func (r *Realm) addMonsterToFight(room *state.Room, fighter *game.Monster) {
	if fighter.Number != 0 {
		return
	}
	join := func(fighter *game.Monster) {
		r.Charge(2*state.MonsterWork + len(r.Monsters))
		r.Monsters.Spawn(fighter, room.ID)
	}
	join(fighter)
	for _, m := range room.Monsters {
		kind := m.Prototype()
		if kind.Assists && !kind.Peaceful && !m.IsFighting() && r.Holds(r.Catalog.Rules.Monsters.Assists, r.Rolling(m.Monster, fighter)) {
			join(m.Monster)
			r.ShowRoom(room.ID, nil, view.Threat{Words: r.Words.Text("monster_joins_in", "monster", m.Noun())})
		}
	}
	if fight := r.Fights.In(room.ID); fight != nil {
		combat.Reinforce(r.Zone, fight)
	}
}

// addHeroToFight brings a hero into the fight in their room, together with the members of their group who are there.
func (r *Realm) addHeroToFight(h *game.Hero, room *state.Room) {
	Reveal(r, h)
	if r.Fights.In(room.ID) == nil {
		room.FightMark = state.FightMark{}
	}
	fighters := len(r.FightersIn(room.ID))
	for _, other := range append([]*game.Hero{h}, r.Near(room.ID)...) {
		isAbsentFriend := other != h && (other.Away || other.Stats.Preventing(ruleset.Handling) != nil)
		if state.IsFighting(other) || isAbsentFriend || !game.InSameGroup(h, other) || fighters >= maxFighters {
			continue
		}
		if other != h {
			r.ShowAll(other, view.NewAct(r.Words, "act_join_beside", "who", other.Noun(), "hero", h.Noun()))
		}
		other.Resting = false
		state.Of(other).Route = nil
		r.HeroChanged(other)
		combat.Engage(r.Zone, other)
		fighters++
	}
	r.chooseTiming(r.Fights.In(room.ID))
}

// chooseTiming makes a fight turn-based if its only hero wants that, and otherwise timed.
func (r *Realm) chooseTiming(fight *game.Fight) {
	fighters := r.FightersIn(fight.Room)
	fight.TurnBased = len(fighters) == 1 && fighters[0].WaitsForOrders
}

// StopWaitingFor makes a hero's fight go on without waiting for their orders.
func StopWaitingFor(r *Realm, h *game.Hero) {
	h.WaitsForOrders = false
	if fight := r.Fights.Of(h); fight != nil {
		fight.TurnBased = false
	}
}

// ambush has a room's aggressive monsters attack a hero, and reports whether any did.
func (r *Realm) ambush(h *game.Hero, room *state.Room) (isAttacked bool) {
	if r.Catalog.Rules.Fights == nil || room.Safe || h.Away || r.Now < state.Of(h).SparedUntil || state.IsSafe(r.State, h) {
		return false
	}
	for _, m := range room.Monsters {
		if !wouldAttack(r, m, h) || r.checkRoomInFight(h) != nil {
			continue
		}
		if !isAttacked || !m.IsFighting() {
			r.tellAttack(m, h)
		}
		r.addMonsterToFight(room, m.Monster)
		isAttacked = true
	}
	if isAttacked {
		r.addHeroToFight(h, room)
	}
	return isAttacked
}

func wouldAttack(r *Realm, m *state.Monster, h *game.Hero) bool {
	kind := m.Prototype()
	attacks := r.Catalog.Rules.Monsters.Attacks
	switch {
	case kind.Peaceful, !isMeantFor(r, m, h):
		return false
	case slices.Contains(m.Attackers, h.ID) && r.Eval(r.Catalog.Rules.Monsters.Avenges, r.Rolling(m.Monster, h)) != 0:
		return r.Notices(m.Monster, h)
	case attacks.IsEmpty():
		return kind.Aggressive && kind.Level+ignoreLevelGap > state.Level(h) && r.Notices(m.Monster, h)
	}
	return r.Holds(attacks, r.Rolling(m.Monster, h)) && r.Notices(m.Monster, h) && state.IsLitFor(r.State, m.Monster, r.Peek(m.Room))
}

// joinGroupsFight brings an arriving hero into a fight that their group is in, and reports whether it did.
func (r *Realm) joinGroupsFight(h *game.Hero, room *state.Room) bool {
	if r.Fights.In(room.ID) == nil || r.Now < state.Of(h).SparedUntil || r.checkRoomInFight(h) != nil {
		return false
	}
	if !slices.ContainsFunc(r.FightersIn(room.ID), func(other *game.Hero) bool { return game.InSameGroup(h, other) }) {
		return false
	}
	r.ShowAll(h, view.NewAct(r.Words, "act_join", "who", h.Noun()))
	r.addHeroToFight(h, room)
	return true
}

// WayToFlee returns the exit by which a hero would flee, or nil. It prefers the way that they came, and never leads to
// a deadly room.
func WayToFlee(r *Realm, h *game.Hero) (way *content.Exit) {
	room := r.Peek(h.Room)
	for i := range room.Exits {
		exit := &room.Exits[i]
		isSafe := room.DoorState(exit) == content.Open && !exit.Room().Deadly && exit.To != h.Room
		if isSafe && (exit.To == h.From || way == nil && !exit.Hidden) {
			way = exit
		}
	}
	return way
}
