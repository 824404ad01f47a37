package combat

import (
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
)

// A scene is one use of a skill, or one trigger: who is doing something, and to whom. It is passed by value, so whatever an outcome
// changes in it reaches only the outcomes that follow from that one.
type scene struct {
	ruleset.Context
	user game.Combatant
	// other is the other party of a trigger. The foe and the friend are those that a skill is aimed at. Each may be nil.
	other, foe, friend game.Combatant
	// An outcome that does not say whom it is on goes to the subject. If that is nil, it goes to the aim.
	subject game.Combatant
	aim     ruleset.Recipient
	// effect is the one whose trigger this is, or nil.
	effect *ruleset.Effect
	// with is the name of the action in progress, or of the item that an earlier outcome broke.
	with string
	// words is what a hero typed after the skill.
	words string
	// isOnItem is true if the skill is aimed at the thing in the zone's Focus.
	isOnItem bool
	// isOrdered marks a hero's ordinary attack, which happens however much work the step has done.
	isOrdered bool
}

// sceneOf returns a scene in which outcomes are on the user, unless they say otherwise. The other party may be nil.
func (r *round) sceneOf(user, other game.Combatant) scene {
	s := scene{Context: r.zone.Rolling(user, other), user: user, other: other, friend: user, aim: ruleset.OnSelf}
	s.Round = r.fight.Round
	s.Friends = max(0, len(r.heroes)-1)
	s.Foes = r.livingMonsters()
	if !isOnHeroesSide(user) {
		s.Friends = max(0, s.Foes-1)
		s.Foes = len(r.heroes)
	}
	if other != nil && !areAllies(user, other) {
		s.foe = other
	}
	return s
}

func areAllies(a, b game.Combatant) bool { return isOnHeroesSide(a) == isOnHeroesSide(b) }

// aimedAs returns the scene for a part of a skill that harms, helps, or does neither.
func (s scene) aimedAs(harms, helps bool) scene {
	switch {
	case harms && s.Skill.HitsAll:
		s.aim = ruleset.OnFoes
	case harms:
		s.aim = ruleset.OnFoe
	case helps:
		s.aim = ruleset.OnFriend
	}
	s.other = s.firstSubject()
	if s.other != nil {
		s.Target = s.other
	}
	return s
}

// firstSubject returns the one whom a skill is mainly aimed at, or nil.
func (s scene) firstSubject() game.Combatant {
	switch s.aim {
	case ruleset.OnFoe, ruleset.OnFoes:
		return s.foe
	case ruleset.OnFriend:
		return s.friend
	}
	return s.user
}

// killer returns the name to give as the cause of a hero's death.
func (s scene) killer(victim *game.Hero) string {
	switch {
	case s.user != victim:
		return s.user.Body().Name
	case s.effect != nil:
		return s.effect.Name
	}
	return ""
}

// contextOn returns the context for an outcome's formulas. Its target is the one whom the outcome is on. For an outcome on the user,
// the target stays the scene's own.
func (r *round) contextOn(s scene, subject game.Combatant) ruleset.Context {
	if subject == nil || subject == s.user {
		return s.Context
	}
	c := s.Context
	c.Target = subject
	c.Dice = r.zone.Rolling(s.user, subject).Dice
	return c
}

// appendRecipients appends those whom an outcome is on. Some may have fallen by the time that it reaches them.
func (r *round) appendRecipients(all []game.Combatant, s scene, on ruleset.Recipient) []game.Combatant {
	if on == "" && s.subject != nil {
		return append(all, s.subject)
	}
	if on == "" {
		on = s.aim
	}
	var one game.Combatant
	switch on {
	case ruleset.OnSelf:
		one = s.user
	case ruleset.OnTarget:
		one = s.other
	case ruleset.OnFriend:
		one = s.friend
	case ruleset.OnFoe:
		one = s.foe
		if one == nil {
			one = r.nextFoe(s.user)
		}
	case ruleset.OnNextFoe:
		one = r.nextFoe(s.user)
	case ruleset.OnHurtFriend:
		one = r.mostHurtFriend(s.user)
	case ruleset.OnFriends:
		return r.appendSide(all, isOnHeroesSide(s.user))
	case ruleset.OnFoes:
		return r.appendSide(all, !isOnHeroesSide(s.user))
	}
	if one == nil {
		return all
	}
	return append(all, one)
}

func (r *round) appendSide(all []game.Combatant, ofHeroes bool) []game.Combatant {
	if ofHeroes {
		for _, h := range r.heroes {
			all = append(all, h)
		}
		for _, pet := range game.FightingPets(r.heroes...) {
			all = append(all, pet)
		}
		return all
	}
	for _, m := range r.monsters {
		if m.Health > 0 {
			all = append(all, m)
		}
	}
	return all
}

func (r *round) nextFoe(user game.Combatant) game.Combatant {
	if game.IsPet(user) {
		user = user.(*game.Monster).Bond.Master
	}
	h, isHero := user.(*game.Hero)
	isAutomatic := r.zone.Catalog.Rules.HasAutomaticFights()
	if m, isMonster := user.(*game.Monster); isMonster && len(r.heroes) > 0 {
		if pet := rivalOf(r, m); pet != nil {
			return pet
		}
		if aimed := r.hero(m.Aim); aimed != nil && isAutomatic {
			return aimed
		}
		return r.heroes[0]
	}
	number := 0
	if isHero && isAutomatic {
		number = h.Target
	}
	if m := r.monsters.Target(number); isHero && m != nil {
		return m
	}
	return nil
}

func (r *round) mostHurtFriend(user game.Combatant) (worstOff game.Combatant) {
	wounds := func(who game.Combatant) int { return who.Body().MaxHealth - who.Body().Health }
	for _, friend := range r.appendSide(nil, isOnHeroesSide(user)) {
		if friend != user && (worstOff == nil || wounds(friend) > wounds(worstOff)) {
			worstOff = friend
		}
	}
	return worstOff
}
