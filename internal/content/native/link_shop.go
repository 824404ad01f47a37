package native

import (
	"cmp"
	"slices"
	"strings"

	"catacomb/internal/content"
)

func (l linker) addShop(entry *Entry[Shop]) {
	s, at := &entry.Value, l.at(entry.line)
	shop := l.trade(&s.Trade, l.id(monsterKind, l.in, s.Keeper), at)
	shop.ID = l.idOf(shopKind, entry.Key)
	for _, ref := range s.Rooms {
		shop.Rooms = append(shop.Rooms, content.RoomID(l.id(roomKind, l.in, ref)))
	}
	if s.Keeper == (Ref{}) {
		at.warn("the shop "+quote(entry.Key)+" has no keeper, so it never opens", `add keeper = "some-monster"`)
	}
	l.shops = append(l.shops, shop)
	l.shopsAt = append(l.shopsAt, at)
}

func (l linker) trade(t *Trade, keeper string, at position) *content.Shop {
	shop := &content.Shop{
		Keeper: keeper, Sells: l.wares(t.Sells), SellsOnce: l.wares(t.SellsOnce), Buys: t.Buys || t.Sorts != "",
		Charges: cmp.Or(t.Charges, content.DefaultCharges), Pays: cmp.Or(t.Pays, content.DefaultPays),
	}
	shop.Sorts = slices.Collect(strings.FieldsSeq(string(t.Sorts)))
	if t.Charges != 0 && len(t.Sells)+len(t.SellsOnce) == 0 && !shop.Buys {
		at.warn("charges does nothing, since it sells nothing", `add sells = ["some-item"]`)
	}
	if t.Pays != 0 && !shop.Buys {
		at.warn("pays does nothing, since it does not buy", "add buys = true")
	}
	return shop
}

func (l linker) wares(written []Ref) (ids []string) {
	for _, ref := range written {
		item := l.handedOver(ref)
		if item == nil || slices.Contains(ids, item.ID) {
			continue
		}
		if item.Price == 0 {
			l.at(ref.line).warn(quote(ref.ID)+" is for sale, but has no price", "give the item a price")
		}
		ids = append(ids, item.ID)
	}
	return ids
}
