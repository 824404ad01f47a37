package combat

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
)

// A round is one exchange of blows. Each side acts once, unless it has already been beaten. What heroes can do is in
// round_heroes.go, and what monsters can do is in round_monsters.go.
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
}

func (r *round) play() (goesOn bool) {
	for _, h := range r.fought {
		h.HadCompany = h.HadCompany || len(r.fought) > 1
	}
	if r.fight.MonstersFirst {
		r.monstersAct()
		r.heroesAct()
	} else {
		r.heroesAct()
		r.monstersAct()
	}
	r.applyBurnsAndPoison()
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

// applyBurnsAndPoison applies the damage from burns, and then from poison if any monster is still alive.
func (r *round) applyBurnsAndPoison() {
	for _, m := range r.monsters {
		if m.Burn > 0 && m.Health > 0 && len(r.heroes) > 0 {
			r.damageMonster(r.heroes[r.fight.Round%len(r.heroes)], m, m.Burn, game.ActionReport{Act: "burn"})
		}
	}
	for _, h := range r.heroes {
		if h.Poison > 0 && r.monsters.Target(0) != nil {
			r.damageHero(h, h.Poison, "poison", game.ActionReport{Act: "poisoning"})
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

// recoverAfterFight gives a victor their breath back, and clears what lasts only for a fight.
func (r *round) recoverAfterFight(h *game.Hero) {
	healed := h.Heal(h.Breath * h.Trait(content.Composure))
	if healed > 0 {
		r.tell(h, nil, game.ActionReport{Act: "composure", Who: h.Name, Amount: healed, Left: h.Health})
	}
	h.Breath = h.MaxBreath()
	h.HeroEffects = game.HeroEffects{}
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
	h.Guarded = r.fight.Round > 0
	r.fight.IntentsShown = false
	if r.fight.Round == 0 {
		h.Ward = h.Trait(content.Warded)
	}
	if isNew || r.fight.Round == 0 || slices.ContainsFunc(r.monsters, func(m *game.Monster) bool { return m.Intent == "" }) {
		r.chooseIntents()
	}
}

// damageMonster takes health from a monster, and gives a hero the credit.
func (r *round) damageMonster(h *game.Hero, m *game.Monster, amount int, report game.ActionReport) {
	m.Health = max(0, m.Health-amount)
	report.Who = h.Name
	report.Whom = m.Name
	report.Amount = amount
	report.Left = m.Health
	r.tell(h, nil, report)
	if m.Health == 0 {
		r.defeat(h, m)
	}
}

func (r *round) defeat(killer *game.Hero, m *game.Monster) {
	z := r.zone
	r.removeMonster(m)
	if !r.fight.Brief {
		z.ShowRoom(m.Room, nil, Defeated{Monster: m.Name})
	}
	killer.Breath = min(killer.MaxBreath(), killer.Breath+1+killer.Trait(content.SecondWind))
	healed := killer.Heal(killer.Trait(content.Feast))
	if healed > 0 {
		r.tell(killer, nil, game.ActionReport{Act: "feast", Who: killer.Name, Amount: healed, Left: killer.Health})
	}
	RulesOf(z).Reward(z, m, r.heroes)
}

// monsterLeaves removes a monster that leaves the fight by its own move.
func (r *round) monsterLeaves(m *game.Monster, move content.Move) {
	RulesOf(r.zone).Lose(r.zone, m, move)
	r.removeMonster(m)
}

func (r *round) removeMonster(m *game.Monster) {
	m.Health = 0
	r.zone.Monsters = slices.DeleteFunc(r.zone.Monsters, func(other *game.Monster) bool { return other == m })
}

// damageHero takes health from a hero, and reports whether they are still standing.
func (r *round) damageHero(h *game.Hero, amount int, killer string, report game.ActionReport) bool {
	report.Warded = min(h.Ward, amount)
	h.Ward -= report.Warded
	amount -= report.Warded
	h.Health = max(0, h.Health-amount)
	report.Whom = h.Name
	report.Amount = amount
	report.Left = h.Health
	r.tell(nil, h, report)
	if h.Health > 0 || r.reprieve(h) {
		return true
	}
	r.fight.NextVictim = slices.Index(r.heroes, h)
	r.removeHero(h)
	RulesOf(r.zone).Fall(r.zone, h, killer)
	return false
}

// reprieve saves a dying hero by destroying a worn item that has the Reprieve trait. It reports whether there was one.
func (r *round) reprieve(h *game.Hero) bool {
	for _, t := range h.Worn {
		if item := h.Item(t); item.Traits[content.Reprieve] > 0 {
			h.TakeOff(t)
			h.Heal(int(item.Traits[content.Reprieve]))
			r.tell(h, nil, game.ActionReport{Act: "reprieve", Who: h.Name, With: item.Name, Left: h.Health})
			return true
		}
	}
	return false
}

func (r *round) removeHero(h *game.Hero) {
	r.heroes = slices.DeleteFunc(slices.Clone(r.heroes), func(other *game.Hero) bool { return other == h })
	h.LeaveCombat()
	h.Noncombatant = r.zone.Policy().OptionalFights
}

// tell shows an action to the room. The actor and the target are nil unless they are heroes.
func (r *round) tell(actor, target *game.Hero, report game.ActionReport) {
	switch {
	case r.fight.Brief:
	case r.fight.Tactics:
		r.zone.ShowAction(r.fight.Room, actor, target, report)
	default:
		showHit(&r.zone.StepRecorder, actor, target, Hit{
			Attacker: report.Who,
			Defender: report.Whom,
			Damage:   report.Amount,
			Left:     report.Left,
			InFull:   r.zone.Game().Wording.TellsHealthLeft,
		})
	}
}
