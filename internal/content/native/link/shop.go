package link

import (
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/native/decode"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/native/rules"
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
	}
	shop.Charges, shop.ChargesFormula = l.percent(t.Charges, "charges", content.DefaultCharges, at)
	shop.Pays, shop.PaysFormula = l.percent(t.Pays, "pays", content.DefaultPays, at)
	shop.Sorts = slices.Collect(strings.FieldsSeq(string(t.Sorts)))
	for _, hour := range t.Hours {
		shop.Hours = append(shop.Hours, int(hour))
	}
	if len(t.Hours)%2 != 0 {
		at.Fail("hours has an hour to open, and none to close", "write it like hours = [6, 20]")
	}
	if t.Charges != "" && len(t.Sells)+len(t.SellsOnce) == 0 && !shop.Buys {
		at.Warn("charges does nothing, since it sells nothing", `add sells = ["some-item"]`)
	}
	if t.Pays != "" && !shop.Buys {
		at.Warn("pays does nothing, since it does not buy", "add buys = true")
	}
	return shop
}

// percent returns the number that was written, or else the usual number and any formula.
func (l linker) percent(written format.Formula, key string, usual int, at decode.Position) (number int, formula string) {
	if number, err := strconv.Atoi(string(written)); err == nil {
		return min(max(number, 1), content.MaxShopPercent), ""
	}
	if written != "" {
		rules.CheckFormula(l.Rules, decode.Text{Position: at, Source: string(written), Key: key})
	}
	return usual, string(written)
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
