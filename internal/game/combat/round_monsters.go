package combat

import (
	"cmp"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
)

// maxCalled is the number of monsters at which a call for help brings no more against one hero. Each further hero
// raises it by one.
const maxCalled = 3

func (r *round) monstersAct() {
	for _, m := range r.monsters {
		if m.Health == 0 || len(r.heroes) == 0 {
			continue
		}
		move := cmp.Or(m.Intent, content.Strike)
		if !m.Stunned {
			r.makeMove(m, move)
		} else {
			r.tell(nil, nil, game.ActionReport{Act: "stunned", Who: m.Name})
		}
		if m.Kind != "" {
			m.MoveCount++
			if m.Stunned && move == content.WindUp { // A stun also cancels the blow that was being wound up.
				m.MoveCount++
			}
			m.Intent = ""
			m.Stunned = false
		}
	}
}

func (r *round) makeMove(m *game.Monster, move content.Move) {
	report := game.ActionReport{Act: string(move), Who: m.Name}
	switch move {
	case content.Brace: // A brace has already had its effect, on the heroes' attacks.
	case content.WindUp:
		r.tell(nil, nil, report)
	case content.Heal:
		r.healAlly(m)
	case content.Rally:
		for _, friend := range r.monsters {
			friend.Fury += rallyAmount(m)
		}
		report.Amount = rallyAmount(m)
		r.tell(nil, nil, report)
	case content.Call:
		kind := r.zone.Catalog.Monsters[m.Prototype().Calls]
		if kind == nil { // An edit has removed that kind of monster during the fight.
			break
		}
		called := game.NewMonster(kind, m.PartyBonus, m.Dice.Split())
		called.Gold = 0 // Otherwise a boss that calls for help would be an endless source of gold.
		r.zone.Monsters.Spawn(called, m.Room)
		report.Whom = called.Name
		r.tell(nil, nil, report)
	case content.Steal:
		r.steal(m)
	case content.Run:
		report.Amount = m.Stolen
		report.With = r.zone.Catalog.Money
		if m.Stolen == 0 {
			report.Act = "bolt"
		}
		r.tell(nil, nil, report)
		r.monsterLeaves(m, move)
	case content.Burst, content.Sweep:
		if move == content.Burst {
			r.monsterLeaves(m, move)
		}
		for _, h := range r.heroes {
			if slices.Contains(r.heroes, h) { // A hero may already have fallen while guarding a friend.
				r.strike(m, h, move)
			}
		}
	default:
		r.strike(m, r.chooseVictim(m), move)
	}
}

// chooseVictim returns the hero whom a monster has announced as its target. If there is none, the heroes are taken in rotation.
func (r *round) chooseVictim(m *game.Monster) *game.Hero {
	if h := r.hero(m.Aim); h != nil {
		return h
	}
	i := r.fight.NextVictim % len(r.heroes)
	r.fight.NextVictim = i + 1
	return r.heroes[i]
}

func (r *round) strike(m *game.Monster, aimedAt *game.Hero, move content.Move) {
	h, guarded := r.guardian(aimedAt)
	force := forceOf(m, m.Roll(&m.Dice), move)
	if guarded {
		force /= blockDivisor
	}
	amount := damage(force, h.Armor)
	if !r.damageHero(h, amount, m.Name, game.ActionReport{Act: string(move), Who: m.Name, Blocked: guarded}) {
		return
	}
	isVulnerable := !guarded && h.Trait(content.Antidote) == 0
	switch {
	case move == content.Heavy && guarded:
		h.DoubleNext = true
		r.tell(h, nil, game.ActionReport{Act: "edge", Who: h.Name})
	case move == content.Poison && isVulnerable:
		h.Poison += poisonAmount(m)
		r.tell(nil, h, game.ActionReport{Act: "poisoned", Whom: h.Name, Amount: h.Poison})
	case move == content.Sap && isVulnerable && h.Breath > 0:
		h.Breath--
		r.tell(nil, h, game.ActionReport{Act: "winded", Whom: h.Name})
	case move == content.Drain:
		m.Heal(amount)
	}
	if thorns := h.Trait(content.Thorns); thorns > 0 && m.Health > 0 {
		r.damageMonster(h, m, thorns, game.ActionReport{Act: "thorns"})
	}
}

// healAlly has a monster heal the other monster that has lost the most health.
func (r *round) healAlly(m *game.Monster) {
	worstOff := m
	for _, friend := range r.monsters {
		isWorseOff := friend.MaxHealth-friend.Health > worstOff.MaxHealth-worstOff.Health
		if friend != m && friend.Health > 0 && (worstOff == m || isWorseOff) {
			worstOff = friend
		}
	}
	report := game.ActionReport{Act: "idle", Who: m.Name}
	if worstOff != m && worstOff.Health < worstOff.MaxHealth {
		report.Act = "heal"
		report.Whom = worstOff.Name
		report.Amount = worstOff.Heal(healAmount(m))
		report.Left = worstOff.Health
	}
	r.tell(nil, nil, report)
}

func (r *round) steal(m *game.Monster) {
	h, guarded := r.guardian(r.chooseVictim(m))
	report := game.ActionReport{Act: "foiled", Who: m.Name, Whom: h.Name}
	if !guarded && h.Gold > 0 {
		report.Act = "steal"
		report.Amount = min(h.Gold, 10+h.Gold/4, 20*m.MaxHealth)
		report.With = r.zone.Catalog.Money
		h.Gold -= report.Amount
		m.Stolen += report.Amount
	}
	r.tell(nil, h, report)
}

// chooseIntents gives an intent to each monster that has none, and a hero to aim it at.
func (r *round) chooseIntents() {
	for _, m := range r.monsters {
		if m.Intent == "" {
			m.Intent = r.nextMove(m)
		}
		m.Aim = 0
		if intents[m.Intent].aimed {
			m.Aim = r.chooseVictim(m).ID
		}
	}
}

// nextMove returns the monster's next move, or a strike if that move would be pointless.
func (r *round) nextMove(m *game.Monster) content.Move {
	switch move := moveAhead(m, 0); {
	case m.Prototype().Flees && !m.Cornered && 4*m.Health <= m.MaxHealth:
		return content.Run
	case move == content.Run && m.Cornered,
		move == content.Heal && len(r.monsters) == 1,
		move == content.Run && m.Stolen == 0,
		move == content.Call && len(r.monsters) >= maxCalled+len(r.heroes)-1:
		return content.Strike
	default:
		return move
	}
}
