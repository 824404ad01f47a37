package adventure

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
)

// stockLairs brings back each of the builder's monsters that is dead, and lists
// those that a hero in the room has kept away.
func stockLairs(z *game.Zone) (returned int, keptAway []int) {
	alive := make([]bool, len(z.Layout.Lairs)+1)
	for _, m := range z.Monsters {
		alive[m.Lair] = true
	}
	for lair := 1; lair < len(alive); lair++ {
		switch {
		case alive[lair]:
		case len(z.HeroesIn(z.Layout.Lairs[lair-1].Room)) > 0:
			keptAway = append(keptAway, lair)
		default:
			stock(z, lair)
			returned++
		}
	}
	return returned, keptAway
}

func stock(z *game.Zone, number int) {
	lair := z.Layout.Lairs[number-1]
	z.Monsters = append(z.Monsters, &game.Monster{
		Fighter: game.Fighter{
			Name: lair.Name, Health: lair.Health, MaxHealth: lair.Health,
			Attack: lair.MinDamage * game.OnePoint, Spread: lair.MaxDamage - lair.MinDamage,
		},
		Room: lair.Room, Gold: lair.Gold, Dice: z.Dice.Split(), Lair: number,
	})
}

// refitLairs starts every monster anew, but for those in a fight. Each of them
// stands for a lair in its room, if one is left: by choice, one of its own name.
func (a *rules) refitLairs(z *game.Zone) {
	z.Monsters = slices.DeleteFunc(z.Monsters, func(m *game.Monster) bool { return z.Fights.In(m.Room) == nil })
	for _, m := range z.Monsters {
		m.Lair = 0
	}
	taken := make([]bool, len(z.Layout.Lairs))
	for _, anyName := range []bool{false, true} {
		for _, m := range z.Monsters {
			for i, lair := range z.Layout.Lairs {
				if m.Lair == 0 && !taken[i] && lair.Room == m.Room && (anyName || lair.Name == m.Name) {
					m.Lair = i + 1
					taken[i] = true
				}
			}
		}
	}
	_, a.Owed = stockLairs(z)
}

// AfterChange stocks the lairs that are owed, once their rooms are empty.
func (a *rules) AfterChange(z *game.Zone) {
	a.Owed = slices.DeleteFunc(a.Owed, func(lair int) bool {
		if len(z.HeroesIn(z.Layout.Lairs[lair-1].Room)) > 0 {
			return false
		}
		stock(z, lair)
		return true
	})
}

func (a *rules) Confront(z *game.Zone, h *game.Hero, m *game.Monster) {
	if m.Lair > 0 && z.Layout.Lairs[m.Lair-1].Description != "" {
		z.Show(h, game.Narration{Description: z.Layout.Lairs[m.Lair-1].Description})
	}
	showMatchup(z, h, m)
}

func showMatchup(z *game.Zone, h *game.Hero, m *game.Monster) {
	z.Show(h, combat.Matchup(h, m, roomTitle(z.Layout.Room(h.Room).Number, "")))
}

func hearLurkers(z *game.Zone, h *game.Hero, room *content.Room) {
	var ways []string
	for _, way := range room.Ways() {
		if exit := exitFor(h, room, way); exit != nil && z.Monsters.Front(exit.To) != nil && z.Fights.In(exit.To) == nil {
			ways = append(ways, way)
		}
	}
	if len(ways) > 0 {
		z.Show(h, Lurking{Directions: ways})
	}
}
