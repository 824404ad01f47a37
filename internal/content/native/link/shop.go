package link

import (
	"cmp"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/native/decode"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/worldfile"
)

func (l linker) addShop(entry *format.Entry[format.Shop]) {
	s := &entry.Value
	at := l.at(entry.Line)
	shop := l.trade(&s.Trade, l.id(monsterKind, l.area, s.Keeper), at)
	shop.ID = l.idOf(shopKind, entry.Key)
	for _, ref := range s.Rooms {
		shop.Rooms = append(shop.Rooms, content.RoomID(l.id(roomKind, l.area, ref)))
	}
	if s.Keeper == (format.Ref{}) {
		at.Warn("the shop "+worldfile.Quote(entry.Key)+" has no keeper, so it never opens", `add keeper = "some-monster"`)
	}
	l.Shops = append(l.Shops, shop)
	l.shopPositions = append(l.shopPositions, at)
}

func (l linker) trade(t *format.Trade, keeper string, at decode.Position) *content.Shop {
	shop := &content.Shop{
		Keeper: keeper, Sells: l.itemsForSale(t.Sells), SellsOnce: l.itemsForSale(t.SellsOnce), Buys: t.Buys || t.Sorts != "",
		Charges: cmp.Or(t.Charges, content.DefaultCharges), Pays: cmp.Or(t.Pays, content.DefaultPays),
	}
	shop.Sorts = slices.Collect(strings.FieldsSeq(string(t.Sorts)))
	if t.Charges != 0 && len(t.Sells)+len(t.SellsOnce) == 0 && !shop.Buys {
		at.Warn("charges does nothing, since it sells nothing", `add sells = ["some-item"]`)
	}
	if t.Pays != 0 && !shop.Buys {
		at.Warn("pays does nothing, since it does not buy", "add buys = true")
	}
	return shop
}

func (l linker) itemsForSale(written []format.Ref) (ids []string) {
	for _, ref := range written {
		item := l.givenItem(ref)
		if item == nil || slices.Contains(ids, item.ID) {
			continue
		}
		if item.Price == 0 && l.Rules.Heroes.HasMoney {
			l.at(ref.Line).Warn(worldfile.Quote(ref.ID)+" is for sale, but has no price", "give the item a price")
		}
		ids = append(ids, item.ID)
	}
	return ids
}
