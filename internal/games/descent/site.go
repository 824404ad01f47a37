package descent

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/grid"
)

// A site is what one room of the floor holds. All of it, and the dice for all
// that follows from it, is settled with the floor, so no choice of way rerolls anything.
type site struct {
	Feature event.Mark `json:"feature,omitempty"` // a shrine, a pedlar, or a trap that is not yet sprung
	Pack    []string   `json:"pack,omitempty"`    // becomes monsters when a hero walks in, to suit the party as it then is
	Ghost   *ghost     `json:"ghost,omitempty"`   // whom the first of the pack is
	Gold    int        `json:"gold,omitempty"`    // every hero finds their own, as with the item
	Item    string     `json:"item,omitempty"`
	Dice    game.Dice  `json:"dice,omitempty"`

	RousedFor int `json:"roused_for,omitempty"` // the size of party that the pack has been made for
	Numbered  int `json:"numbered,omitempty"`   // the last number given to an offer here

	Seen    bool `json:"seen,omitempty"`    // by anyone: a party shares its map
	Scented bool `json:"scented,omitempty"` // by a nose that tells the very room
	Prose   int  `json:"prose,omitempty"`
}

// sleeps reports whether the site has monsters that nobody has yet walked in on.
func (s *site) sleeps() bool { return s.Pack != nil && s.RousedFor == 0 }

// sites are in the order of the layout's rooms.
type sites []site

func (all sites) at(z *game.Zone, room content.RoomID) *site {
	return &all[z.Layout.Room(room).Number-1]
}

// open lays out a floor, in place of the last.
func (d *rules) open(z *game.Zone, number int) {
	d.Floor = number
	f := d.plan()
	dice := z.Dice.Split()
	z.Spec.Size, z.Layout = f.Size, grid.Layout(f.Size)
	z.Monsters = nil
	d.Offers = nil
	d.Sites = make(sites, f.Size*f.Size)

	var free []*site // but for the stairs, the entrance and the two rooms beside that
	for i := range d.Sites[:len(d.Sites)-1] {
		if i/f.Size+i%f.Size > 1 {
			free = append(free, &d.Sites[i])
		}
	}
	shuffle(&dice, free)
	next := func() (s *site) {
		s = free[0]
		free = free[1:]
		s.Dice = dice.Split()
		return s
	}
	packs := slices.Clone(f.Packs)
	shuffle(&dice, packs)
	for i := range f.Lairs {
		s := next()
		s.Pack = packs[i%len(packs)]
		if i < f.Hoards {
			s.Item = draw(&dice, f.depth.number, anyFind)
		}
	}
	for range f.Caches {
		next().Item = draw(&dice, f.depth.number, anyFind)
	}
	for range f.Piles {
		next().Gold = dice.Roll(f.Gold[0], f.Gold[1])
	}
	for range f.Traps {
		s := next()
		s.Feature, s.Gold = event.TrapMark, 2*dice.Roll(f.Gold[0], f.Gold[1])
	}
	if f.Shrine {
		next().Feature = event.ShrineMark
	}
	if f.Pedlar {
		next().Feature = event.PedlarMark
	}
	if f.Boss != "" {
		d.Sites[len(d.Sites)-1] = site{Pack: []string{f.Boss}, Item: draw(&dice, f.depth.number+1, isArms), Dice: dice.Split()}
	}
	d.haunt(next(), &dice)
}

func shuffle[T any](dice *game.Dice, list []T) {
	for i := len(list) - 1; i > 0; i-- {
		j := dice.Roll(0, i)
		list[i], list[j] = list[j], list[i]
	}
}

func isArms(item *content.Item) bool  { return item.Slot == content.Weapon || item.Slot == content.Body }
func anyFind(item *content.Item) bool { return item.Slot != content.Relic }
func heals(item *content.Item) bool   { return item.Use != nil && item.Use.Heal > 0 }
func isTool(item *content.Item) bool  { return item.Use != nil && item.Use.Heal == 0 }

// draw picks one of the items of a depth. What heals is twice as likely as anything else.
func draw(dice *game.Dice, depth int, fits func(*content.Item) bool) string {
	var room [32]*content.Item
	pool := room[:0]
	for _, item := range catalog.AllItems {
		timeless := item.Use != nil && (item.Use.Vigour > 0 || item.Use.Stun) && item.Depth <= depth
		if (item.Depth == min(depth, len(plan.Depths)) || timeless) && fits(item) {
			pool = append(pool, item)
			if heals(item) {
				pool = append(pool, item)
			}
		}
	}
	return pool[dice.Roll(0, len(pool)-1)].ID
}
