package catacomb

import (
	"slices"
	"strconv"

	"catacomb/internal/content"
	"catacomb/internal/game"
)

const (
	roomsPerMonster = 6
	monsterHealth   = 25
	monsterGold     = 30
)

// fullMonsterCount returns how many monsters a catacomb holds before any is killed.
func fullMonsterCount(z *game.Zone) int { return len(z.Layout.Rooms) / roomsPerMonster }

// spawn adds a monster to one of the rooms, chosen at random.
func (r *rules) spawn(z *game.Zone, rooms []*content.Room) {
	r.Spawned++
	room := rooms[z.Dice.Roll(0, len(rooms)-1)]
	// Each monster has dice of its own, so its fight does not depend on the fights that came before it.
	dice := z.Dice.Split()
	z.Monsters = append(z.Monsters, &game.Monster{
		Fighter: game.Fighter{
			Name:      "Monster " + strconv.Itoa(r.Spawned),
			Health:    monsterHealth,
			MaxHealth: monsterHealth,
			// A blow does from 1 to 5 damage.
			Attack: 1 * game.OnePoint,
			Spread: 4,
		},
		Room: room.ID,
		Gold: monsterGold,
		Dice: dice,
	})
}

// respawn replaces the dead monsters when a new hero enters. No monster appears in a hero's room or next to it.
func (r *rules) respawn(z *game.Zone, newcomer *game.Hero) {
	missing := fullMonsterCount(z) - len(z.Monsters)
	if missing <= 0 {
		return
	}
	rooms := slices.DeleteFunc(roomsExceptEntrance(z), func(room *content.Room) bool { return isNearHero(z, room) })
	if len(rooms) == 0 {
		return
	}
	for range missing {
		r.spawn(z, rooms)
	}
	z.ShowZone(newcomer, game.Restocked{Monsters: missing})
}

// isNearHero reports whether any hero is in a room or one move away from it.
func isNearHero(z *game.Zone, room *content.Room) bool {
	for _, h := range z.Heroes {
		if h.Room == room.ID || room.DirectionTo(h.Room) != nil {
			return true
		}
	}
	return false
}

// monstersNextTo counts the monsters that are one move away from a room. Players know this number as the room's smell.
func monstersNextTo(z *game.Zone, room *content.Room) int {
	count := 0
	for _, m := range z.Monsters {
		for _, exit := range room.Exits {
			if exit.To == m.Room {
				count++
			}
		}
	}
	return count
}
