package state

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/entity"
)

const (
	// MaxWares is how many lines the shops of one room offer.
	MaxWares = 400
	// maxResold is how many things that heroes have sold a keeper will offer for sale again.
	maxResold = 10
)

// A Ware is one line of a shop's list. Its ID changes when the shop is edited, so an old button buys nothing.
type Ware struct {
	game.Thing
	Keeper *Monster
	Price  int
	// IsOnlyOne is true for a single thing that the keeper has, and false for a ware that never runs out.
	IsOnlyOne bool
}

func (s *State) openShop(m *Monster) {
	shop := m.Prototype().ShopIn(m.Room)
	if shop != nil && shop != m.Shop {
		m.firstWareID = s.newIDs(len(shop.Sells))
		s.fitOneOffWares(m, shop)
	}
	m.Shop = shop
}

// fitOneOffWares brings a keeper's one-off stock into line with the shop, leaving out what has been sold. Those things count as placed.
func (s *State) fitOneOffWares(m *Monster, shop *content.Shop) {
	s.Charge(LookupWork * (len(shop.SellsOnce) + len(m.Resells)))
	lacking := TallyOf(shop.SellsOnce)
	for _, kind := range m.SoldOut {
		lacking[kind]--
	}
	kept := slices.DeleteFunc(slices.Clone(m.Resells), func(t game.Thing) bool { return t.Placed && !lacking.Spend(t.Kind) })
	var added []game.Thing
	for _, kind := range shop.SellsOnce {
		if lacking.Spend(kind) {
			thing := s.NewThing(kind)
			thing.Placed = true
			added = append(added, thing)
		}
	}
	m.Resells = append(added, kept...)
}

// IsTrading reports whether the monster keeps a shop here, and is free to serve.
func (m *Monster) IsTrading() bool { return m.Shop != nil && !m.IsFighting() }

// Keeper returns the first monster in the room who is trading, or nil.
func (room *Room) Keeper() *Monster {
	if i := slices.IndexFunc(room.Monsters, (*Monster).IsTrading); i >= 0 {
		return room.Monsters[i]
	}
	return nil
}

// IsOpen reports whether a shop trades at this hour.
func IsOpen(s *State, shop *content.Shop) bool {
	_, hour := s.Time()
	return s.Catalog.Rules.Clock == nil || shop.IsOpenAt(hour)
}

// percentFor returns a shop's number, or what its formula gives for a hero. A formula rolls no dice, so asking again changes no price.
func (s *State) percentFor(h *game.Hero, number int, source string) int {
	if source == "" {
		return number
	}
	c := s.Context(h, nil)
	c.Dice = nil
	c.Luck = 50
	return min(max(s.Eval(s.compile(source), c), 1), content.MaxShopPercent)
}

// pays returns the percentage of a price that a shop pays a hero now. With a formula, that is never more than it charges them.
func (s *State) pays(h *game.Hero, shop *content.Shop) int {
	if shop.PaysFormula == "" && shop.ChargesFormula == "" {
		return shop.Pays
	}
	return min(s.percentFor(h, shop.Pays, shop.PaysFormula), s.percentFor(h, shop.Charges, shop.ChargesFormula))
}

// Wares returns what is for sale to a hero in a room, up to a number of lines.
func (s *State) Wares(h *game.Hero, room *Room, most int) []Ware {
	return AppendWares(nil, s, h, room, most)
}

// AppendWares is like Wares, for a caller that has an empty list to fill.
func AppendWares(wares []Ware, s *State, h *game.Hero, room *Room, most int) []Ware {
	var charges int
	add := func(wares []Ware, keeper *Monster, thing game.Thing, isOnlyOne bool) []Ware {
		if item := s.Catalog.Items[thing.Kind]; item != nil && len(wares) < most {
			return append(wares, Ware{thing, keeper, max(1, item.Price*charges/100), isOnlyOne})
		}
		return wares
	}
	for _, m := range room.Monsters {
		if !m.IsTrading() || !IsOpen(s, m.Shop) || len(wares) == most {
			continue
		}
		charges = s.percentFor(h, m.Shop.Charges, m.Shop.ChargesFormula)
		for i, kind := range m.Shop.Sells {
			wares = add(wares, m, game.Thing{ID: m.firstWareID + entity.ID(i), Kind: kind}, false)
		}
		for _, thing := range m.Resells {
			wares = add(wares, m, thing, true)
		}
	}
	s.Charge(MatchWork * len(wares))
	return wares
}

func (m *Monster) isBuying() bool { return m.IsTrading() && m.Shop.Buys }

// HasBuyer reports whether any keeper in the room buys things.
func (room *Room) HasBuyer() bool { return slices.ContainsFunc(room.Monsters, (*Monster).isBuying) }

// A Bid is a keeper who buys things, with the percentage of a price that they pay one hero now.
type Bid struct {
	Keeper *Monster
	Pays   int
}

// Bids returns a Bid for each keeper in a room who buys things.
func (s *State) Bids(h *game.Hero, room *Room) (bids []Bid) {
	for _, m := range room.Monsters {
		if m.isBuying() && IsOpen(s, m.Shop) {
			bids = append(bids, s.BidOf(h, m))
		}
	}
	return bids
}

// BidOf returns a keeper's Bid to a hero.
func (s *State) BidOf(h *game.Hero, keeper *Monster) Bid { return Bid{keeper, s.pays(h, keeper.Shop)} }

// BestBid returns the first of the bids that pays most for an item. There must be at least one.
func BestBid(bids []Bid, item *content.Item) Bid {
	rate := func(b Bid) int {
		if !b.Keeper.DealsIn(item) {
			return 0
		}
		return b.Pays
	}
	return slices.MaxFunc(bids, func(a, b Bid) int { return rate(a) - rate(b) })
}

// DealsIn reports whether the monster's shop buys that sort of item.
func (m *Monster) DealsIn(item *content.Item) bool {
	return m.Shop.Sorts == nil || slices.Contains(m.Shop.Sorts, item.Sort)
}

// PriceFor returns what the keeper would pay for a thing, or 0 if they would not buy it.
func (b Bid) PriceFor(item *content.Item, thing game.Thing) int {
	if thing.Bound || len(Contents(thing)) > 0 || !b.Keeper.DealsIn(item) {
		return 0
	}
	uses := max(1, item.Charges)
	return item.Price * b.Pays / 100 * max(1, uses-thing.Spent) / uses
}

// Resell has a keeper offer again a thing that a hero has sold. It takes the place of the oldest, if there are too many.
func (s *State) Resell(keeper *Monster, thing game.Thing) {
	if slices.Contains(keeper.Shop.Sells, thing.Kind) {
		return
	}
	// The keeper's own stock comes first in the list, and never gives way.
	oldest := slices.IndexFunc(keeper.Resells, func(t game.Thing) bool { return !t.Placed })
	if oldest >= 0 && len(keeper.Resells)-oldest >= maxResold {
		keeper.Resells = Without(keeper.Resells, keeper.Resells[oldest].ID)
	}
	keeper.Resells = append(slices.Clip(keeper.Resells), thing)
	s.MarkChanged(keeper.SpawnPoint.Home)
}

// TakeWare returns the thing that a buyer gets, and takes it off the list if it was the only one.
func (s *State) TakeWare(ware Ware) game.Thing {
	if !ware.IsOnlyOne {
		return s.NewThing(ware.Kind)
	}
	ware.Keeper.Resells = Without(ware.Keeper.Resells, ware.ID)
	if ware.Placed {
		ware.Keeper.SoldOut = append(slices.Clip(ware.Keeper.SoldOut), ware.Kind)
	}
	s.MarkChanged(ware.Keeper.SpawnPoint.Home)
	return Unplaced(ware.Thing)
}
