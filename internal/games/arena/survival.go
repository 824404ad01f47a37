package arena

import (
	"strconv"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
)

const lastRound = 100

var rabble = []string{"Goblin", "Ghoul", "Jackal", "Kobold", "Skeleton", "Bandit", "Imp", "Rat"}

// survivalRound sets the party against a new group, which fights as one monster.
func survivalRound(z *game.Zone) {
	t := termsOf(z)
	party := z.FightersIn(game.Floor)
	round := contestOf(z).Bouts
	dice := &contestOf(z).Dice
	contestOf(z).Enemies = dice.Roll(1, min(t.largest, round+2))

	// A hundredth of a point is a percent of one, so growth loses nothing.
	grown := 100 + t.growth*(round-1)
	sum := game.Fighter{Name: "Group " + strconv.Itoa(round)}
	members := make([]game.FighterView, contestOf(z).Enemies)
	for i := range members {
		member := game.Fighter{
			Name:   rabble[dice.Roll(0, len(rabble)-1)],
			Health: dice.Roll(10, 20), Attack: dice.Roll(5, 10) * grown, Armor: dice.Roll(1, 3) * grown,
		}
		member.MaxHealth = member.Health
		members[i] = member.View(0)
		sum.Health += member.Health * len(party)
		sum.Attack += member.Attack * len(party)
		sum.Armor += member.Armor
	}
	sum.MaxHealth = sum.Health
	z.Monsters = game.Monsters{{Fighter: sum, Room: game.Floor}}

	fight := &game.Fight{Room: game.Floor, Next: contestOf(z).Rotation, FoesFirst: t.foesFirst, Brief: allAuto(z)}
	z.Fights = append(z.Fights, fight)
	if !fight.Brief {
		z.ShowRoom(game.Floor, nil, Group{
			Round: round, Members: members, Total: sum.View(0), Party: len(party),
			FoesFirst: t.foesFirst, ByPerk: contestOf(z).Die > 1,
		})
	}
	combat.FightOn(z, fight)
}

func surviveRound(z *game.Zone, h *game.Hero) {
	t := termsOf(z)
	won := RoundWon{Hero: h.Name, Round: contestOf(z).Bouts, Enemies: contestOf(z).Enemies, Lost: own(h).Fresh - h.Health, ByPerk: contestOf(z).Die > 2}
	won.Healed = min(h.MaxHealth-h.Health, (h.MaxHealth*t.healing+50)/100)
	h.Health += won.Healed
	h.Gold += t.gold
	own(h).Rounds++
	won.Health = h.Health
	won.MaxHealth = h.MaxHealth
	won.Purse = h.Gold
	z.Show(h, won)
	for _, other := range z.Heroes {
		if other != h && !own(other).Auto {
			z.ShowAs(other, event.Bystander, won)
		}
	}
	switch {
	case own(h).Rounds == lastRound:
		conclude(z, h, game.Won)
	case h.Leaving:
		z.Leave(h)
	default:
		z.Ask(h)
	}
}
