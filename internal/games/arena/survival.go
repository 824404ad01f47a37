package arena

import (
	"strconv"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
)

const lastRound = 100

var survivalEnemyNames = []string{"Goblin", "Ghoul", "Jackal", "Kobold", "Skeleton", "Bandit", "Imp", "Rat"}

// startSurvivalRound sets the party against a new group, which fights as one monster.
func startSurvivalRound(z *game.Zone) {
	s := settingsOf(z)
	party := z.FightersIn(game.OnlyRoom)
	m := matchOf(z)
	round := m.Bouts
	m.Enemies = m.Dice.Roll(1, min(s.maxGroup, round+2))

	strength := 100 + s.growthPercent*(round-1)
	sum := game.Fighter{Name: "Group " + strconv.Itoa(round)}
	members := make([]game.FighterView, m.Enemies)
	for i := range members {
		member := rollEnemy(&m.Dice, strength)
		members[i] = member.View(0)
		sum.Health += member.Health * len(party)
		sum.Attack += member.Attack * len(party)
		sum.Armor += member.Armor
	}
	sum.MaxHealth = sum.Health
	z.Monsters = game.Monsters{{Fighter: sum, Room: game.OnlyRoom}}

	fight := &game.Fight{Room: game.OnlyRoom, NextVictim: m.Rotation, MonstersFirst: s.enemiesFirst, Brief: allAuto(z)}
	z.Fights = append(z.Fights, fight)
	if !fight.Brief {
		z.ShowRoom(game.OnlyRoom, nil, Group{
			Round: round, Members: members, Total: sum.View(0), Party: len(party),
			FoesFirst: s.enemiesFirst, ByPerk: m.Die > 1,
		})
	}
	combat.ScheduleRound(z, fight)
}

// rollEnemy makes one member of a group. Strength is in percent. Attack and armor are kept in hundredths of a point,
// so multiplying whole points by a percentage gives the right unit with no rounding.
func rollEnemy(dice *game.Dice, strength int) game.Fighter {
	name := survivalEnemyNames[dice.Roll(0, len(survivalEnemyNames)-1)]
	health := dice.Roll(10, 20)
	attack := dice.Roll(5, 10) * strength
	armor := dice.Roll(1, 3) * strength
	return game.Fighter{Name: name, Health: health, MaxHealth: health, Attack: attack, Armor: armor}
}

// rewardSurvivor heals and pays a hero who has won a round. It then ends their run, or asks about the next round.
func rewardSurvivor(z *game.Zone, h *game.Hero) {
	s := settingsOf(z)
	m := matchOf(z)
	won := RoundWon{
		Hero:    h.Name,
		Round:   m.Bouts,
		Enemies: m.Enemies,
		Lost:    dataOf(h).StartHealth - h.Health,
		ByPerk:  m.Die > 2,
	}
	won.Healed = min(h.MaxHealth-h.Health, (h.MaxHealth*s.healPercent+50)/100)
	h.Health += won.Healed
	h.Gold += s.goldPerRound
	dataOf(h).Rounds++
	won.Health = h.Health
	won.MaxHealth = h.MaxHealth
	won.Purse = h.Gold
	z.Show(h, won)
	for _, other := range z.Heroes {
		if other != h && !dataOf(other).Auto {
			z.ShowAs(other, event.Bystander, won)
		}
	}
	switch {
	case dataOf(h).Rounds == lastRound:
		endRun(z, h, game.Won)
	case h.Leaving:
		z.Leave(h)
	default:
		z.Ask(h)
	}
}
