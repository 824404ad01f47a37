package convert

import (
	"fmt"
	"slices"
	"strconv"

	"catacomb/internal/content"
	"catacomb/internal/content/classic/diku"
	"catacomb/internal/content/worldfile"
)

type shop struct {
	*diku.Shop
	made *content.Shop
}

// Every shop charges at least an item's price and pays less than that, so heroes cannot make money by trading.
const (
	leastCharge = 100
	mostPay     = 90
)

func (b *builder) addShops(parts []*diku.Part) {
	taken := make(map[string]int)
	for _, part := range parts {
		for i := range part.Shops {
			s := &part.Shops[i]
			made := &content.Shop{Charges: clamp(s.Charges, leastCharge, 10_000), Pays: content.DefaultPays, Buys: s.Sorts != nil}
			if made.Buys {
				made.Pays = clamp(s.Pays, 1, mostPay)
			}
			made.Sorts = slices.Compact(slices.Sorted(slices.Values(s.Sorts)))
			keeper := b.monsters.get(s.Keeper)
			if keeper == nil {
				part.Omit("shops whose keeper does not exist", s.Line, fmt.Sprintf("monster %d", s.Keeper))
				made.ID = b.areas.of(s.Record).ID
			} else {
				made.ID = keeper.area.ID
				made.Keeper = keeper.id
				b.byKeeper[keeper] = append(b.byKeeper[keeper], &shop{s, made})
			}
			made.ID += "/" + strconv.Itoa(s.Vnum)
			taken[made.ID]++
			if taken[made.ID] > 1 {
				made.ID += "-" + strconv.Itoa(taken[made.ID])
			}
			for _, vnum := range s.Rooms {
				if r := b.rooms.get(vnum); r != nil && len(made.Rooms) < worldfile.MaxEntries {
					made.Rooms = append(made.Rooms, r.made.ID)
				}
			}
			b.shops = append(b.shops, made)
		}
	}
}

// startingKit returns the starting kit, which is the cheapest light that any shop sells. Classic servers give new
// characters a light, and their areas rely on that.
func (b *builder) startingKit() []string {
	var cheapest *content.Item
	for i := range b.objects.all {
		o := &b.objects.all[i]
		if o.made.Light && o.isSold && (cheapest == nil || o.made.Price < cheapest.Price) {
			cheapest = o.made
		}
	}
	if cheapest == nil {
		return nil
	}
	return []string{cheapest.ID}
}

// stockShops turns the objects that the resets give to shopkeepers into the goods of their shops.
func (b *builder) stockShops() {
	for i := range b.rooms.all {
		for _, keeper := range b.rooms.all[i].monsters {
			shops := b.byKeeper[keeper.kind]
			// Without the limit, a file of rubbish could take quadratic time.
			for _, s := range shops[:min(len(shops), worldfile.MaxEntries)] {
				for _, l := range keeper.carries {
					s.stock(l)
				}
			}
			if shops != nil {
				keeper.carries = slices.DeleteFunc(keeper.carries, func(l *objectCopy) bool { return l.given })
			}
		}
	}
	for _, s := range b.shops {
		if !s.Buys && len(s.Sells)+len(s.SellsOnce) == 0 {
			s.Charges = content.DefaultCharges
		}
	}
	b.clearPlacedPrices()
}

func (s *shop) stock(l *objectCopy) {
	goods := &s.made.SellsOnce
	if s.Form >= diku.Merc || slices.Contains(s.Products, l.kind.Vnum) {
		goods = &s.made.Sells
	}
	if item := l.kind.made; l.given && item.Coins == 0 && !slices.Contains(*goods, item.ID) && len(*goods) < worldfile.MaxEntries {
		l.kind.isSold = true
		*goods = append(*goods, item.ID)
		item.Price = max(1, item.Price)
		item.Fixed = false
	}
}
