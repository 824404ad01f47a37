package game

import "strconv"

const lastRound = 100

var rabble = []string{"Goblin", "Ghoul", "Jackal", "Kobold", "Skeleton", "Bandit", "Imp", "Rat"}

// survivalRound sets the party against a new group, which fights as one monster.
func (z *Zone) survivalRound() {
	t, party := z.terms(), z.fighters(arenaFloor)
	round, dice := z.Arena.Bouts, &z.Arena.Dice
	z.Arena.Enemies = dice.roll(1, min(t.largest, round+2))

	// A hundredth of a point is a percent of one, so growth loses nothing.
	grown := 100 + t.growth*(round-1)
	sum := Fighter{Name: "Group " + strconv.Itoa(round)}
	members := make([]Stats, z.Arena.Enemies)
	for i := range members {
		member := Fighter{
			Name:   rabble[dice.roll(0, len(rabble)-1)],
			Health: dice.roll(10, 20), Attack: dice.roll(5, 10) * grown, Armor: dice.roll(1, 3) * grown,
		}
		member.MaxHealth = member.Health
		members[i] = member.stats(0)
		sum.Health += member.Health * len(party)
		sum.Attack += member.Attack * len(party)
		sum.Armor += member.Armor
	}
	sum.MaxHealth = sum.Health
	z.Monsters = []*Monster{{Fighter: sum, Room: arenaFloor}}

	fight := &Fight{Room: arenaFloor, Next: z.Arena.Rotation, FoesFirst: t.foesFirst, Brief: z.allAuto()}
	z.Fights = append(z.Fights, fight)
	if !fight.Brief {
		z.showRoom(arenaFloor, nil, Group{
			Round: round, Members: members, Total: sum.stats(0), Party: len(party),
			FoesFirst: t.foesFirst, ByPerk: z.Arena.Die > 1,
		})
	}
	z.paceFight(fight)
}

func (z *Zone) surviveRound(h *Hero) {
	t := z.terms()
	won := RoundWon{Hero: h.Name, Round: z.Arena.Bouts, Enemies: z.Arena.Enemies, Lost: h.Fresh - h.Health, ByPerk: z.Arena.Die > 2}
	won.Healed = min(h.MaxHealth-h.Health, (h.MaxHealth*t.healing+50)/100)
	h.Health += won.Healed
	h.Gold += t.gold
	h.Rounds++
	won.Health, won.MaxHealth, won.Purse = h.Health, h.MaxHealth, h.Gold
	z.show(h, won)
	for _, other := range z.Heroes {
		if other != h && !other.Auto {
			z.showAs(other, Bystander, won)
		}
	}
	switch {
	case h.Rounds == lastRound:
		z.conclude(h, Won)
	case h.Leaving:
		z.leave(h)
	default:
		z.ask(h)
	}
}
