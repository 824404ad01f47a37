package catacomb

import (
	"slices"
	"strconv"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/game/grid"
)

const (
	roomsPerMonster = 6
	roomsPerPile    = 5
	monsterHealth   = 25
	monsterGold     = 30
	moveCost        = 2
	graveLife       = game.Day
)

type rules struct {
	combat.Base
	Spawned int            `json:"spawned,omitempty"` // the last number given to a monster
	Piles   []content.Pile `json:"piles,omitempty"`
	Graves  []Grave        `json:"graves,omitempty"`
	Hauls   []haul         `json:"hauls,omitempty"`
}

// Start places the monsters and gold that the seed calls for.
func (c *rules) Start(z *game.Zone, fallen []game.Run) {
	rooms := roomsBeyondEntrance(z)
	for range len(z.Layout.Rooms) / roomsPerMonster {
		c.spawn(z, rooms)
	}
	for range len(z.Layout.Rooms) / roomsPerPile {
		i := z.Dice.Roll(0, len(rooms)-1)
		c.Piles = append(c.Piles, content.Pile{Room: rooms[i].ID, Amount: z.Dice.Roll(5, 25)})
		rooms = slices.Delete(rooms, i, i+1)
	}
	for _, run := range fallen {
		c.bury(run)
	}
}

// Piles returns where a catacomb's gold lies.
func Piles(z *game.Zone) []content.Pile { return z.Rules.(*rules).Piles }

func roomsBeyondEntrance(z *game.Zone) []*content.Room {
	rooms := make([]*content.Room, 0, len(z.Layout.Rooms)-1)
	for i := 1; i < len(z.Layout.Rooms); i++ {
		rooms = append(rooms, &z.Layout.Rooms[i])
	}
	return rooms
}

// spawn puts the next monster in one of the rooms.
func (c *rules) spawn(z *game.Zone, rooms []*content.Room) {
	c.Spawned++
	z.Monsters = append(z.Monsters, &game.Monster{
		Fighter: game.Fighter{
			Name:   "Monster " + strconv.Itoa(c.Spawned),
			Health: monsterHealth, MaxHealth: monsterHealth, Attack: 1 * game.OnePoint, Spread: 4,
		},
		Room: rooms[z.Dice.Roll(0, len(rooms)-1)].ID,
		Gold: monsterGold,
		Dice: z.Dice.Split(),
	})
}

func (c *rules) ClosedReason(z *game.Zone) string {
	if z.Spec.Kind == Daily {
		return "The daily is played alone. Type play daily for your own try."
	}
	return ""
}

func (c *rules) Enter(z *game.Zone, h *game.Hero) {
	if z.Spec.Kind == Shared {
		c.restock(z, h)
	}
	combat.Arrive(z, h)
}

// restock makes up the count of monsters for a newcomer, out of every hero's way.
func (c *rules) restock(z *game.Zone, newcomer *game.Hero) {
	missing := len(z.Layout.Rooms)/roomsPerMonster - len(z.Monsters)
	if missing <= 0 {
		return
	}
	rooms := slices.DeleteFunc(roomsBeyondEntrance(z), func(room *content.Room) bool {
		return slices.ContainsFunc(z.Heroes, func(h *game.Hero) bool {
			return h.Room == room.ID || room.WayTo(h.Room) != nil
		})
	})
	if len(rooms) == 0 {
		return
	}
	for range missing {
		c.spawn(z, rooms)
	}
	z.ShowZone(newcomer, game.Restocked{Monsters: missing})
}

func move(z *game.Zone, h *game.Hero, way string) {
	way = content.SpellOut(way)
	to, open := grid.Toward(z, h, way)
	if !open {
		z.Refuse(h, grid.NoWay)
		return
	}
	z.Changed()
	h.Moves++
	z.ShowOthers(h, game.Departure(h, way))
	h.Health = max(0, h.Health-moveCost)
	z.Put(h, to)
	if h.Health == 0 {
		z.Die(h, "")
		return
	}
	combat.Arrive(z, h)
}

func (c *rules) Explore(z *game.Zone, h *game.Hero) {
	z.FindGold(h, c.Piles)
	if z.Layout.Room(h.Room).Number < len(z.Layout.Rooms) {
		c.Base.Explore(z, h)
		return
	}
	escape := Escape{Hero: h.Name, Gold: h.Gold}
	z.Show(h, escape)
	z.ShowZone(h, escape)
	z.Finish(h, game.Escaped)
}

func (c *rules) ShowTurn(z *game.Zone, h *game.Hero) {
	z.ShowCompany(h)
	room := z.Layout.Room(h.Room)
	smelt := smell(z, room)
	if noted, seen := h.Seen[h.Room]; !seen || noted != smelt {
		z.Changed()
		h.Seen[h.Room] = smelt
	}
	c.showGraves(z, h)
	row, col := room.Position()
	z.Show(h, grid.Turn{Hero: h.Name, Row: row, Col: col, Health: h.Health, Smell: smelt})
	if foe := z.Monsters.Front(h.Room); foe != nil {
		c.Confront(z, h, foe)
	}
	z.Ask(h)
}

func (c *rules) Question(*game.Zone, *game.Hero) string {
	return grid.Question
}

// smell counts the living monsters in the rooms next to this one.
func smell(z *game.Zone, room *content.Room) (monsters int) {
	for _, m := range z.Monsters {
		for _, exit := range room.Exits {
			if exit.To == m.Room {
				monsters++
			}
		}
	}
	return monsters
}

// Reseed replaces the catacomb under its heroes' feet. Each one's run ends,
// with its gold banked, and a new one starts at the entrance.
func reseed(z *game.Zone, seed int64, size int) {
	c := z.Rules.(*rules)
	z.Changed()
	var leaving, staying []*game.Hero
	for _, h := range z.Heroes {
		if h.Leaving {
			leaving = append(leaving, h)
		} else {
			staying = append(staying, h)
		}
	}
	for _, h := range leaving {
		z.Finish(h, game.Reseeded)
	}
	z.ShowZone(nil, Shifted{OldSeed: z.Seed, OldSize: z.Spec.Size})
	for _, h := range staying {
		z.Record(h, game.Reseeded)
	}

	z.Spec.Size, z.Layout, z.Seed, z.Dice = size, grid.Layout(size), seed, game.Dice(seed)
	*c = rules{}
	z.Monsters = nil
	z.Fights = nil
	z.Timers = slices.DeleteFunc(z.Timers, func(t game.Timer) bool { return t.Kind != game.ReleaseTimer })
	c.Start(z, nil)
	for _, h := range staying {
		away := h.Away
		leader := h.Leader
		*h = *z.NewHero(h.ID, h.Name)
		h.Away = away
		h.Leader = leader
	}
	for _, h := range staying {
		c.ShowTurn(z, h)
	}
}
