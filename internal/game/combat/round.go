package combat

import (
	"slices"

	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
)

// A round is one exchange of blows. Each side acts once, unless it has already been beaten. The turns are in turns.go, the blows
// in blows.go, and all else that a skill or a trigger can do in outcomes.go.
type round struct {
	zone  *game.Zone
	fight *game.Fight
	// fought has the heroes who were in the fight when the round began.
	fought []*game.Hero
	// heroes has those who are still in the fight.
	heroes []*game.Hero
	// fled has the heroes who have fled, and have not yet been shown their new room.
	fled []*game.Hero
	// monsters has the monsters that were in the fight when the round began. A monster that has gone since then has no health.
	monsters game.Monsters
	// isPeaceful marks a round that is no part of a fight. It only serves to carry out outcomes.
	isPeaceful bool
	// isJoining is true while a hero's on_join outcomes run. Nobody may leave the fight then, since it is still being set up.
	isJoining bool
	// heldBeforeTurn has the effects that the fighter whose turn it is began that turn with.
	heldBeforeTurn []ruleset.Active
	// refusal is set by an outcome that refuses a move.
	refusal string
}

func (r *round) play() (goesOn bool) {
	for _, h := range r.fought {
		h.HadCompany = h.HadCompany || len(r.fought) > 1
	}
	if r.fight.MonstersFirst {
		r.monstersAct()
		r.heroesAct()
		petsAct(r)
	} else {
		r.heroesAct()
		petsAct(r)
		r.monstersAct()
	}
	if r.fight.Tactics {
		r.endRound()
	}
	if !r.conclude() {
		return false
	}
	if r.fight.Tactics {
		r.prepareNext()
	} else if next := r.zone.Monsters.Front(r.fight.Room); !slices.Contains(r.monsters, next) {
		for _, h := range r.heroes {
			RulesOf(r.zone).Confront(r.zone, h, next)
		}
	}
	return true
}

// endRound sets off each fighter's triggers for the end of a round, and counts down their effects.
func (r *round) endRound() {
	for _, m := range r.monsters {
		if m.Health > 0 {
			r.trigger(ruleset.OnRound, r.sceneOf(m, nil))
			r.countDown(m, ruleset.ForRound, 0)
		}
	}
	for _, pet := range game.FightingPets(r.heroes...) {
		if r.isStanding(pet) {
			r.trigger(ruleset.OnRound, r.sceneOf(pet, nil))
			r.countDown(pet, ruleset.ForRound, 0)
		}
	}
	for _, h := range r.heroes {
		if r.isStanding(h) {
			r.trigger(ruleset.OnRound, r.sceneOf(h, nil))
			r.countDown(h, ruleset.ForRound, 0)
		}
	}
}

// conclude ends the fight if either side is gone, and reports whether it goes on.
func (r *round) conclude() bool {
	z := r.zone
	goesOn := z.Monsters.Front(r.fight.Room) != nil && len(r.heroes) > 0
	if !goesOn {
		z.Fights.End(r.fight)
		for _, h := range r.heroes {
			r.recoverAfterFight(h)
		}
		RulesOf(z).FightOver(z, r.fight, r.fought, r.heroes)
	}
	for _, h := range r.fled {
		if z.Hero(h.ID) == h {
			Arrive(z, h)
		}
	}
	return goesOn
}

// recoverAfterFight sets off a victor's triggers, and clears what lasts only for a fight.
func (r *round) recoverAfterFight(h *game.Hero) {
	if r.fight.Tactics {
		r.trigger(ruleset.OnVictory, r.sceneOf(h, nil))
		h.EndFightEffects()
	}
	h.Order = game.Order{}
	if r.fight.Tactics {
		h.Target = 0
		h.Noncombatant = r.zone.Policy().OptionalFights
	}
}

// prepareNext clears the heroes' orders and chooses the monsters' intents for the next round.
func (r *round) prepareNext() {
	r.fight.Round++
	r.fight.IntentsShown = false
	for _, h := range r.heroes {
		if h.Order.Kind != game.Auto {
			h.Order = game.Order{}
		}
	}
	r.monsters = r.zone.Monsters.In(r.fight.Room)
	r.chooseIntents()
}

// addHero adds a hero to a fight with Tactics. The monsters keep their intents, but before the first round they choose
// their targets again, so that heroes who arrive together share the blows.
func (r *round) addHero(h *game.Hero, isNew bool) {
	r.fight.IntentsShown = false
	r.isJoining = true
	r.trigger(ruleset.OnJoin, r.sceneOf(h, nil))
	if isNew || r.fight.Round == 0 || slices.ContainsFunc(r.monsters, func(m *game.Monster) bool { return m.Intent == "" }) {
		r.chooseIntents()
	}
}

// monsterLeaves removes a monster that leaves the fight by its own move.
func (r *round) monsterLeaves(m *game.Monster, escapes bool) {
	RulesOf(r.zone).Lose(r.zone, m, escapes)
	r.removeMonster(m)
}

func (r *round) removeMonster(m *game.Monster) {
	m.Health = 0
	r.zone.Monsters = slices.DeleteFunc(r.zone.Monsters, func(other *game.Monster) bool { return other == m })
}

func (r *round) removeHero(h *game.Hero) {
	r.heroes = slices.DeleteFunc(slices.Clone(r.heroes), func(other *game.Hero) bool { return other == h })
	h.LeaveCombat()
	h.Noncombatant = r.zone.Policy().OptionalFights
}

// tell shows an action to the room. Either the actor or the target may be nil.
func (r *round) tell(actor, target game.Combatant, report game.ActionReport) {
	if r.fight.Brief {
		return
	}
	if actor != nil {
		report = report.By(actor)
	}
	if target != nil {
		report = report.On(target)
	}
	acting, _ := actor.(*game.Hero)
	targeted, _ := target.(*game.Hero)
	if r.fight.Tactics {
		r.zone.ShowAction(r.fight.Room, acting, targeted, report)
		return
	}
	showHit(&r.zone.StepRecorder, acting, targeted, Hit{
		Attacker: report.Who,
		Defender: report.Whom,
		Damage:   report.Amount,
		Left:     report.Left,
		InFull:   r.zone.Game().Wording.TellsHealthLeft,
	})
}

// isStanding reports whether a hero or a monster is still in the round.
func (r *round) isStanding(who game.Combatant) bool {
	if h, isHero := who.(*game.Hero); isHero {
		return slices.Contains(r.heroes, h)
	}
	if game.IsPet(who) {
		return isInRound(r, who.(*game.Monster))
	}
	return who.Body().Health > 0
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

func (r *round) livingMonsters() (count int) {
	for _, m := range r.monsters {
		if m.Health > 0 {
			count++
		}
	}
	return count
}
