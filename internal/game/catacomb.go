package game

import (
	"slices"
	"strconv"
)

const (
	roomsPerMonster = 6
	roomsPerPile    = 5
	monsterHealth   = 25
	monsterGold     = 30
)

// stockCatacomb places the monsters and gold that the seed calls for.
func (z *Zone) stockCatacomb() {
	rooms := z.roomsBeyondEntrance()
	for range len(z.layout.Rooms) / roomsPerMonster {
		z.spawn(rooms)
	}
	for range len(z.layout.Rooms) / roomsPerPile {
		i := z.Dice.roll(0, len(rooms)-1)
		z.Piles = append(z.Piles, Pile{Room: rooms[i].ID, Amount: z.Dice.roll(5, 25)})
		rooms = slices.Delete(rooms, i, i+1)
	}
}

func (z *Zone) roomsBeyondEntrance() []*Room {
	rooms := make([]*Room, 0, len(z.layout.Rooms)-1)
	for i := 1; i < len(z.layout.Rooms); i++ {
		rooms = append(rooms, &z.layout.Rooms[i])
	}
	return rooms
}

// spawn puts the next monster in one of the rooms.
func (z *Zone) spawn(rooms []*Room) {
	z.Spawned++
	z.Monsters = append(z.Monsters, &Monster{
		Fighter: Fighter{
			Name:   "Monster " + strconv.Itoa(z.Spawned),
			Health: monsterHealth, MaxHealth: monsterHealth, Attack: 1 * whole, Spread: 4,
		},
		Room: rooms[z.Dice.roll(0, len(rooms)-1)].ID,
		Gold: monsterGold,
		Dice: z.Dice.split(),
	})
}

// restockCatacomb makes up the count of monsters for a newcomer, out of every hero's way.
func (z *Zone) restockCatacomb(newcomer *Hero) {
	missing := len(z.layout.Rooms)/roomsPerMonster - len(z.Monsters)
	if missing <= 0 {
		return
	}
	rooms := slices.DeleteFunc(z.roomsBeyondEntrance(), func(room *Room) bool {
		return slices.ContainsFunc(z.Heroes, func(h *Hero) bool {
			return h.Room == room.ID || room.wayTo(h.Room) != nil
		})
	})
	if len(rooms) == 0 {
		return
	}
	for range missing {
		z.spawn(rooms)
	}
	z.showZone(newcomer, Restocked{Monsters: missing})
}

// smell counts the living monsters in the rooms next to this one.
func (z *Zone) smell(room *Room) (monsters int) {
	for _, m := range z.Monsters {
		for _, exit := range room.Exits {
			if exit.To == m.Room {
				monsters++
			}
		}
	}
	return monsters
}

func (z *Zone) showTurn(h *Hero) {
	room := z.layout.Room(h.Room)
	smell := z.smell(room)
	if noted, seen := h.Seen[h.Room]; !seen || noted != smell {
		z.changed()
		h.Seen[h.Room] = smell
	}
	z.showGraves(h)
	z.show(h, Turn{Hero: h.Name, Row: room.row, Col: room.col, Health: h.Health, Smell: smell})
}

// reseed replaces the catacomb under its heroes' feet. Each one's run ends,
// with its gold banked, and a new one starts at the entrance.
func (z *Zone) reseed(seed int64, size int) {
	z.changed()
	shift := Shifted{OldSeed: z.Seed, OldSize: z.Spec.Size}
	for _, h := range z.Heroes {
		z.record(h, Reseeded)
	}
	z.Spec.Size, z.Seed, z.Dice = size, seed, Dice(seed)
	z.Monsters, z.Spawned, z.Piles, z.Fights, z.Graves = nil, 0, nil, nil, nil
	z.Timers = slices.DeleteFunc(z.Timers, func(t Timer) bool { return t.Kind != releaseTimer })
	z.Heroes = slices.DeleteFunc(z.Heroes, func(h *Hero) bool { return h.Leaving })
	z.index()
	z.stockCatacomb()

	for _, h := range z.Heroes {
		away := h.Away
		*h = *z.newHero(h.ID, h.Name)
		h.Away = away
	}
	z.showZone(nil, shift)
	for _, h := range z.Heroes {
		z.look(h)
	}
}

// Position returns the row and column of a room in a catacomb.
func (z *Zone) Position(id RoomID) (row, col int) {
	room := z.layout.Room(id)
	return room.row, room.col
}
