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

// No shop charges less than an item's price, or pays as much, so none is a mine.
const leastCharge, mostPay = 100, 90

func (b *builder) addShops(parts []*diku.Part) {
	taken := make(map[string]int)
	for _, part := range parts {
		for i := range part.Shops {
			s := &part.Shops[i]
			made := &content.Shop{Charges: clamp(s.Charges, leastCharge, 10_000), Pays: clamp(s.Pays, 1, mostPay), Buys: s.Sorts != nil}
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

// firstLight returns the cheapest that is for sale. The classic servers' code hands newcomers one, and their areas count on it.
func (b *builder) firstLight() []string {
	var cheapest *content.Item
	for i := range b.objects.all {
		if item := b.objects.all[i].made; item.Light && b.objects.all[i].isSold && (cheapest == nil || item.Price < cheapest.Price) {
			cheapest = item
		}
	}
	if cheapest == nil {
		return nil
	}
	return []string{cheapest.ID}
}

// stockShops moves what keepers are given onto their shelves.
func (b *builder) stockShops() {
	for i := range b.rooms.all {
		for _, keeper := range b.rooms.all[i].monsters {
			shops := b.byKeeper[keeper.kind]
			for _, s := range shops[:min(len(shops), worldfile.MaxEntries)] { // or a file of rubbish takes quadratic time
				for _, l := range keeper.carries {
					s.stock(l)
				}
			}
			if shops != nil {
				keeper.carries = slices.DeleteFunc(keeper.carries, func(l *load) bool { return l.given })
			}
		}
	}
}

func (s *shop) stock(l *load) {
	shelf := &s.made.SellsOnce
	if s.Form >= diku.Merc || slices.Contains(s.Products, l.kind.Vnum) {
		shelf = &s.made.Sells
	}
	if item := l.kind.made; l.given && item.Coins == 0 && !slices.Contains(*shelf, item.ID) && len(*shelf) < worldfile.MaxEntries {
		l.kind.isSold = true
		*shelf = append(*shelf, item.ID)
		item.Price = max(1, item.Price)
		item.Fixed = false
	}
}
