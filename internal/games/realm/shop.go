package realm

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
)

// maxResold is how many things a keeper holds on to, of those that heroes have sold.
const maxResold = 10

func init() {
	Game.Add(game.Verb{
		Name: "list", Aliases: []string{"shop", "wares", "menu"}, Group: "People", Do: verb(list).anytime,
		Help: "Lists what is for sale here.",
	}, game.Verb{
		Name: "buy", Args: "ITEM", Group: "People", When: game.AfterFight, Do: verb(buy).atLeisure,
		Help: "Buys something, by its name or its number in the list. buy 3 bread buys three.",
	}, game.Verb{
		Name: "sell", Args: "ITEM", Group: "People", When: game.AfterFight, Do: verb(sell).atLeisure,
		Help: "Sells something from your pack. The keeper offers it for sale again, for a while.",
	}, game.Verb{
		Name: "value", Aliases: []string{"appraise"}, Args: "ITEM", Group: "People", Do: verb(value).anytime,
		Help: "Asks what a shop would pay for something.",
	})
}

// A ware is one line of a shop's list.
type ware struct {
	game.Thing
	keeper *dweller
	price  int
	resold bool
}

func (d *dweller) shop() *content.Shop { return d.Creature().ShopIn(d.Room) }

func (rm *room) keepers() (keepers []*dweller) {
	for _, d := range rm.dwellers {
		if d.shop() != nil && !d.isFighting() {
			keepers = append(keepers, d)
		}
	}
	return keepers
}

func (rm *room) wares(z *game.Zone) (all []ware) {
	for _, d := range rm.keepers() {
		shop := d.shop()
		add := func(thing game.Thing, resold bool) {
			if item := z.Catalog.Items[thing.Kind]; item != nil {
				all = append(all, ware{thing, d, max(1, item.Price*shop.Charges/100), resold})
			}
		}
		for _, kind := range shop.Sells {
			add(game.Thing{Kind: kind}, false)
		}
		for _, thing := range d.resells {
			add(thing, true)
		}
	}
	return all
}

func showWares(z *game.Zone, wares []ware) (shown []game.ItemShown) {
	for _, w := range wares {
		item := game.ShowThing(z.Catalog.Item(w.Kind), w.Thing)
		item.Price = w.price
		item.Offer("Buy", "buy")
		shown = append(shown, item)
	}
	return shown
}

const noShop = "There is no shop here."

func list(r *rules, z *game.Zone, h *game.Hero, _ string) {
	rm := r.room(z, h.Room)
	keepers, wares := rm.keepers(), rm.wares(z)
	switch {
	case keepers == nil:
		z.Refuse(h, noShop)
	case wares == nil:
		z.Refuse(h, the(keepers[0].Creature().Name)+" has nothing to sell just now.")
	default:
		z.Show(h, Wares{Keeper: the(wares[0].keeper.Creature().Name), Coins: h.Gold, Things: showWares(z, wares)})
		z.Ask(h)
	}
}

func buy(r *rules, z *game.Zone, h *game.Hero, typed string) {
	rm := r.room(z, h.Room)
	wares := rm.wares(z)
	if typed == "" || wares == nil {
		list(r, z, h, "")
		return
	}
	typed, _ = game.CutPhrase(typed, "from")
	match := func(typed string) []ware {
		return game.Match(game.ParseNoun(typed), wares, func(w ware) (string, string) { return h.Item(w.Thing).Names() })
	}
	count, named := 1, match(typed)
	if line, err := strconv.Atoi(typed); err == nil && line >= 1 && line <= len(wares) {
		named = wares[line-1 : line]
	} else if many, name := game.CutCount(typed); named == nil && many > 0 {
		count, named, typed = many, match(name), name
	}
	if len(named) == 0 || game.ParseNoun(typed).IsAll() {
		z.Refuse(h, "Nothing like that is for sale here. Type list to see what is.")
		return
	}
	w := named[0]
	switch item := h.Item(w.Thing); {
	case count > 1 && w.resold:
		z.Refuse(h, "There is only one of those.")
	case count > z.Catalog.PackSize-len(h.Pack):
		z.Refuse(h, "Your pack has no room for that.")
	case count*w.price > h.Gold:
		z.Refuse(h, fmt.Sprintf("That costs %s, and you have %d.", coins(count*w.price), h.Gold))
	default:
		if i := slices.Index(w.keeper.resells, w.Thing); w.resold {
			w.keeper.resells = slices.Delete(w.keeper.resells, i, i+1)
		}
		for range count {
			thing := newThing(z, w.Kind)
			thing.Spent = w.Spent
			h.Gold, h.Pack = h.Gold-w.price, append(h.Pack, thing)
		}
		z.SaveFirst(h)
		z.ShowAll(h, Act{Hero: h.Name, Own: "You buy " + times(item.Name, count) + " for " + coins(count*w.price) + ".", Seen: "buys " + item.Name + "."})
		z.Ask(h)
	}
}

// buyer returns the keeper here who pays most for an item, or any who buys at all, or nil.
func (rm *room) buyer(item *content.Item) (best *dweller) {
	pays := func(d *dweller) int { return d.shop().Pays * rank(!dealsIn(d.shop(), item)) }
	for _, d := range rm.dwellers {
		if shop := d.shop(); shop != nil && shop.Buys && !d.isFighting() && (best == nil || pays(d) > pays(best)) {
			best = d
		}
	}
	return best
}

func dealsIn(shop *content.Shop, item *content.Item) bool {
	return shop.Sorts == nil || item == nil || slices.Contains(shop.Sorts, item.Sort)
}

// bid returns what a keeper would pay for a thing, or else why they would not.
func bid(h *game.Hero, keeper *dweller, thing game.Thing) (price int, refusal string) {
	item := h.Item(thing)
	uses := max(1, item.Charges)
	switch price = item.Price * keeper.shop().Pays / 100 * max(1, uses-thing.Spent) / uses; {
	case thing.Bound:
		return 0, the(item.Name) + " is bound to you, and nobody else can have it."
	case len(contents(thing)) > 0:
		return 0, "Empty " + content.Definite(item.Name) + " first."
	case !dealsIn(keeper.shop(), item):
		return 0, the(keeper.Creature().Name) + " deals only in these sorts of thing: " + strings.Join(keeper.shop().Sorts, ", ") + "."
	case price == 0:
		return 0, the(keeper.Creature().Name) + " would give nothing for " + content.Definite(item.Name) + "."
	}
	return price, ""
}

// offer returns what a hero means to show a buyer, and says why if there is no such thing or buyer.
func offer(z *game.Zone, h *game.Hero, rm *room, verb, typed string) []game.Thing {
	switch {
	case rm.buyer(nil) != nil:
		typed, _ = game.CutPhrase(typed, "to")
		return parting(z, h, verb, typed)
	case rm.keepers() != nil:
		z.Refuse(h, the(rm.keepers()[0].Creature().Name)+" only sells.")
	default:
		z.Refuse(h, noShop)
	}
	return nil
}

func sell(r *rules, z *game.Zone, h *game.Hero, typed string) {
	rm := r.room(z, h.Room)
	things := offer(z, h, rm, "sell", typed)
	for _, thing := range things {
		keeper := rm.buyer(h.Item(thing))
		price, reason := bid(h, keeper, thing)
		if reason == "" && !slices.Contains(h.Pack, thing) {
			reason = gear.RemoveFirst(h, thing)
		}
		if reason != "" {
			z.Show(h, refusal(reason))
			continue
		}
		h.Lose(thing)
		h.Gold += price
		if !slices.Contains(keeper.shop().Sells, thing.Kind) {
			keeper.resells = append(keeper.resells[max(0, len(keeper.resells)+1-maxResold-len(keeper.shop().SellsOnce)):], thing)
		}
		z.SaveFirst(h)
		name := h.Item(thing).Name
		z.ShowAll(h, Act{Hero: h.Name, Own: "You sell " + content.Definite(name) + " for " + coins(price) + ".", Seen: "sells " + name + "."})
	}
	if things != nil {
		z.Ask(h)
	}
}

func value(r *rules, z *game.Zone, h *game.Hero, typed string) {
	rm := r.room(z, h.Room)
	things := offer(z, h, rm, "value", typed)
	for _, thing := range things {
		keeper := rm.buyer(h.Item(thing))
		price, reason := bid(h, keeper, thing)
		if reason == "" {
			reason = the(keeper.Creature().Name) + " would pay " + coins(price) + " for " + content.Definite(h.Item(thing).Name) + "."
		}
		z.Show(h, Note{reason})
	}
	if things != nil {
		z.Ask(h)
	}
}
