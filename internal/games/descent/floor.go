package descent

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/grid"
)

// A roomState is what one room of the floor holds. Its contents and its dice are fixed when the floor is generated, so
// the route that a party takes never changes what it finds.
type roomState struct {
	// Feature is a shrine, a pedlar, or a trap that has not been triggered.
	Feature event.Mark `json:"feature,omitempty"`
	// Pack lists kinds of monster. They are spawned when a hero walks in, to suit the size of the party at that time.
	Pack []string `json:"pack,omitempty"`
	// Ghost is set if the pack is the ghost of a dead hero.
	Ghost *ghost `json:"ghost,omitempty"`
	// Every hero finds their own copy of Gold and Item.
	Gold int       `json:"gold,omitempty"`
	Item string    `json:"item,omitempty"`
	Dice game.Dice `json:"dice,omitempty"`

	// SpawnedFor is the size of the party for which the pack was spawned, or 0 if it has not been spawned.
	SpawnedFor int `json:"roused_for,omitempty"`
	// LastOffer is the highest number that an offer in this room has had.
	LastOffer int `json:"numbered,omitempty"`

	// Seen means that any hero has been in the room. A party shares one map.
	Seen bool `json:"seen,omitempty"`
	// Scented means that a hero with the Scent trait has been near enough to tell whether the room holds monsters.
	Scented bool `json:"scented,omitempty"`
	// Description chooses one of the depth's room descriptions.
	Description int `json:"prose,omitempty"`
}

// hasUnspawnedPack reports whether the room has monsters that no hero has walked in on yet.
func (s *roomState) hasUnspawnedPack() bool { return s.Pack != nil && s.SpawnedFor == 0 }

// roomStates has one entry for each of the layout's rooms, in the same order.
type roomStates []roomState

func (all roomStates) at(z *game.Zone, room content.RoomID) *roomState {
	return &all[z.Layout.Room(room).Number-1]
}

// generateFloor replaces the current floor with a new one.
func (r *rules) generateFloor(z *game.Zone, number int) {
	r.Floor = number
	f := r.floorPlan()
	dice := z.Dice.Split()
	z.Spec.Size = f.Size
	z.Layout = grid.Layout(f.Size)
	z.Monsters = nil
	r.Offers = nil
	r.Rooms = make(roomStates, f.Size*f.Size)
	r.fillRooms(f, &dice)
}

// fillRooms scatters what a floor holds over its empty rooms. Stored runs depend on the order of these rolls.
func (r *rules) fillRooms(f *floor, dice *game.Dice) {
	free := r.Rooms.fillable(f.Size)
	shuffle(dice, free)
	takeRoom := func() *roomState {
		s := free[0]
		free = free[1:]
		s.Dice = dice.Split()
		return s
	}
	packs := slices.Clone(f.Packs)
	shuffle(dice, packs)
	hasKeepers := f.Keepers != nil && r.HasKeepers
	for i := range f.Lairs {
		s := takeRoom()
		// The keepers take the place of the last lair, so that the floor has no more victories to give.
		if !hasKeepers || i < f.Lairs-1 {
			s.Pack = packs[i%len(packs)]
		}
		if i < f.Hoards {
			s.Item = randomItem(dice, f.depth.number, isNotRelic)
		}
	}
	for range f.Caches {
		s := takeRoom()
		s.Item = randomItem(dice, f.depth.number, isNotRelic)
	}
	for range f.Piles {
		s := takeRoom()
		s.Gold = dice.Roll(f.Gold[0], f.Gold[1])
	}
	for range f.Traps {
		s := takeRoom()
		s.Feature = event.TrapMark
		s.Gold = 2 * dice.Roll(f.Gold[0], f.Gold[1])
	}
	if f.Shrine {
		takeRoom().Feature = event.ShrineMark
	}
	if f.Pedlar {
		takeRoom().Feature = event.PedlarMark
	}
	if f.Boss != "" {
		prize := randomItem(dice, f.depth.number+1, isWeaponOrArmor)
		r.Rooms[len(r.Rooms)-1] = roomState{Pack: []string{f.Boss}, Item: prize, Dice: dice.Split()}
	}
	r.placeGhost(takeRoom(), dice)
	if hasKeepers {
		r.Rooms[len(r.Rooms)-1] = roomState{Pack: f.Keepers, Dice: dice.Split()}
	}
}

// fillable returns every room except the stairs, the entrance and the two rooms next to the entrance.
func (all roomStates) fillable(size int) (rooms []*roomState) {
	for i := range len(all) - 1 {
		movesFromEntrance := i/size + i%size
		if movesFromEntrance > 1 {
			rooms = append(rooms, &all[i])
		}
	}
	return rooms
}

func shuffle[T any](dice *game.Dice, list []T) {
	for i := len(list) - 1; i > 0; i-- {
		j := dice.Roll(0, i)
		list[i], list[j] = list[j], list[i]
	}
}

func isWeaponOrArmor(item *content.Item) bool {
	return item.Slot == content.Weapon || item.Slot == content.Body
}
func isNotRelic(item *content.Item) bool { return item.Slot != content.Relic }
func heals(item *content.Item) bool      { return item.Use["heal"] > 0 }
func isTool(item *content.Item) bool     { return item.Use != nil && item.Use["heal"] == 0 }

// randomItem returns the ID of an item that is found at a depth and that fits. A healing item is twice as likely as any
// other.
func randomItem(dice *game.Dice, depth int, fits func(*content.Item) bool) string {
	// The array keeps the pool off the heap.
	var buffer [32]*content.Item
	pool := buffer[:0]
	for _, item := range catalog.AllItems {
		isOfThisDepth := item.Depth == min(depth, len(plan.Depths))
		// An item that gives vigour or stuns stays useful, so it is also found below its own depth.
		staysUseful := (item.Use["vigour"] > 0 || item.Use["stun"] > 0) && item.Depth <= depth
		if (isOfThisDepth || staysUseful) && fits(item) {
			pool = append(pool, item)
			if heals(item) {
				pool = append(pool, item)
			}
		}
	}
	return pool[dice.Roll(0, len(pool)-1)].ID
}
