package adventure

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
)

// respawnMonsters brings back the dead monster of each lair. A lair is a builder's definition of one monster in one
// room, and lairs are numbered from 1. A lair is blocked, and spawns nothing, while a hero is in its room.
func respawnMonsters(z *game.Zone) (spawned int, blocked []int) {
	alive := make([]bool, len(z.Layout.Lairs)+1)
	for _, m := range z.Monsters {
		alive[m.Lair] = true
	}
	for lair := 1; lair < len(alive); lair++ {
		switch {
		case alive[lair]:
			continue
		case len(z.HeroesIn(z.Layout.Lairs[lair-1].Room)) > 0:
			blocked = append(blocked, lair)
		default:
			spawn(z, lair)
			spawned++
		}
	}
	return spawned, blocked
}

func spawn(z *game.Zone, number int) {
	lair := z.Layout.Lairs[number-1]
	z.Monsters = append(z.Monsters, &game.Monster{
		Fighter: game.Fighter{
			Name: lair.Name, Health: lair.Health, MaxHealth: lair.Health,
			Attack: lair.MinDamage * game.OnePoint, Spread: lair.MaxDamage - lair.MinDamage,
		},
		Room: lair.Room, Gold: lair.Gold, Dice: z.Dice.Split(), Lair: number,
	})
}

// resetMonsters replaces the monsters after a reload. A monster that is in a fight stays as it is.
func (r *rules) resetMonsters(z *game.Zone) {
	z.Monsters = slices.DeleteFunc(z.Monsters, func(m *game.Monster) bool { return z.Fights.In(m.Room) == nil })
	reassignLairs(z)
	_, r.PendingLairs = respawnMonsters(z)
}

// reassignLairs gives each living monster a lair of the new layout that is in its room, if one is free, so that the
// lair does not spawn a second monster. A lair with the monster's own name is preferred.
func reassignLairs(z *game.Zone) {
	for _, m := range z.Monsters {
		m.Lair = 0
	}
	taken := make([]bool, len(z.Layout.Lairs))
	for _, anyName := range []bool{false, true} {
		for _, m := range z.Monsters {
			for i, lair := range z.Layout.Lairs {
				fits := lair.Room == m.Room && (anyName || lair.Name == m.Name)
				if fits && m.Lair == 0 && !taken[i] {
					m.Lair = i + 1
					taken[i] = true
				}
			}
		}
	}
}

// AfterChange spawns the monsters of the pending lairs whose rooms have become empty.
func (r *rules) AfterChange(z *game.Zone) {
	r.PendingLairs = slices.DeleteFunc(r.PendingLairs, func(lair int) bool {
		if len(z.HeroesIn(z.Layout.Lairs[lair-1].Room)) > 0 {
			return false
		}
		spawn(z, lair)
		return true
	})
}

// Confront shows the builder's description of a monster, if it has one, as the fight begins.
func (r *rules) Confront(z *game.Zone, h *game.Hero, m *game.Monster) {
	if m.Lair > 0 && z.Layout.Lairs[m.Lair-1].Description != "" {
		z.Show(h, game.Narration{Description: z.Layout.Lairs[m.Lair-1].Description})
	}
	showMatchup(z, h, m)
}

func showMatchup(z *game.Zone, h *game.Hero, m *game.Monster) {
	z.Show(h, combat.Matchup(h, m, roomTitle(z.Layout.Room(h.Room).Number, "")))
}

// showNearbyMonsters tells a hero which exits lead to a monster that nobody is fighting.
func showNearbyMonsters(z *game.Zone, h *game.Hero, room *content.Room) {
	var ways []string
	for _, way := range room.Directions() {
		exit := exitFor(h, room, way)
		if exit != nil && z.Monsters.Front(exit.To) != nil && z.Fights.In(exit.To) == nil {
			ways = append(ways, way)
		}
	}
	if len(ways) > 0 {
		z.Show(h, MonstersHeard{Directions: ways})
	}
}
