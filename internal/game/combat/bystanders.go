package combat

import (
	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
)

// This file applies the rules to monsters and things that take no part in a fight. None of it may be called in the middle of a round.

func peacefulRound(z *game.Zone, room content.RoomID, heroes ...*game.Hero) round {
	return round{zone: z, fight: &game.Fight{Room: room, Melee: true, Tactics: true}, heroes: heroes, isPeaceful: true}
}

// Meet sets off a monster's on_meet for a hero. Neither may be in a fight.
func Meet(z *game.Zone, m *game.Monster, h *game.Hero) {
	r := peacefulRound(z, h.Room, h)
	r.trigger(ruleset.OnMeet, r.sceneOf(m, h))
}

// PassSeconds runs down the effects of a monster that is in no fight.
func PassSeconds(z *game.Zone, m *game.Monster, seconds int) {
	if len(m.Stats.Effects()) > 0 {
		r := peacefulRound(z, m.Room)
		if m.Bond != nil {
			r.heroes = []*game.Hero{m.Bond.Master}
		}
		r.countDown(m, "", seconds)
	}
}

// UseInPlace has a hero use a thing that they do not hold, and that never runs out.
func UseInPlace(z *game.Zone, h *game.Hero, thing game.Thing) {
	outside(z, h, func(r *round) { useItem(r, h, thing, game.Order{}) })
}

// Perform has a user do an action to a subject, with no cost and no check. The two may be the same.
func Perform(z *game.Zone, user, subject game.Combatant, action *ruleset.Action, amount int) {
	perform := func(r *round) {
		s := r.sceneOf(user, subject)
		s.subject = subject
		s.friend = subject
		s.Amount = amount
		s.IsItem = user == subject
		s.with = action.Name
		r.run(action.Outcomes, s)
	}
	switch subject := subject.(type) {
	case *game.Hero:
		outside(z, subject, perform)
	case *game.Monster:
		if fighters := z.FightersIn(subject.Room); subject.Number != 0 && len(fighters) > 0 {
			outside(z, fighters[0], perform)
		} else {
			perform(new(peacefulRound(z, subject.Room)))
		}
	}
}
