package actions

import (
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
)

// Buy has a hero buy some of a ware.
func Buy(r *Realm, h *game.Hero, ware state.Ware, count int) error {
	switch {
	case count > 1 && ware.IsOnlyOne:
		return Refusal("There is only one of those.")
	case count > r.PackSize()-len(h.Pack):
		return Refusal("Your pack has no room for that.")
	case count*ware.Price > h.Gold:
		return Refusal(fmt.Sprintf("That costs %s, and you have %d.", view.Coins(count*ware.Price), h.Gold))
	}
	cost := count * ware.Price
	name := h.Item(ware.Thing).Name
	h.Gold -= cost
	for range count {
		r.addToPack(h, r.TakeWare(ware))
	}
	r.SaveFirst(h)
	own := "You buy " + view.Times(name, count) + " for " + view.Coins(cost) + "."
	r.ShowAll(h, view.Act{Hero: h.Name, ForActor: own, ForOthers: "buys " + name + "."})
	return nil
}

// Appraise returns what a keeper would pay for a thing, or says why they would not buy it.
func Appraise(r *Realm, keeper *state.Monster, thing game.Thing) (price int, err error) {
	item := r.Catalog.Item(thing.Kind)
	who := view.The(keeper.Prototype().Name)
	r.Charge(state.MatchWork + len(keeper.Shop.Sorts))
	price = keeper.PriceFor(item, thing)
	switch {
	case price > 0:
		return price, nil
	case thing.Bound:
		return 0, Refusal(view.The(item.Name) + " is bound to you, and nobody else can have it.")
	case len(state.Contents(thing)) > 0:
		return 0, Refusal("Empty " + content.WithDefiniteArticle(item.Name) + " first.")
	case !keeper.DealsIn(item):
		return 0, Refusal(who + " deals only in these sorts of thing: " + strings.Join(keeper.Shop.Sorts, ", ") + ".")
	}
	return 0, Refusal(who + " would give nothing for " + content.WithDefiniteArticle(item.Name) + ".")
}

// Sell has a hero sell a thing from their pack to a keeper.
func Sell(r *Realm, h *game.Hero, keeper *state.Monster, thing game.Thing) error {
	price, err := Appraise(r, keeper, thing)
	if err != nil {
		return err
	}
	if !slices.Contains(h.Pack, thing) {
		return Refusal(gear.RemoveFirst(h, thing))
	}
	r.Resell(keeper, r.release(Hero(h), thing.ID))
	h.Gold += price
	r.SaveFirst(h)
	own := "You sell " + r.definite(thing) + " for " + view.Coins(price) + "."
	r.ShowAll(h, view.Act{Hero: h.Name, ForActor: own, ForOthers: "sells " + h.Item(thing).Name + "."})
	return nil
}

// GiveCoins has one hero give coins to another.
func GiveCoins(r *Realm, h, friend *game.Hero, amount int) error {
	if amount < 1 || amount > h.Gold {
		return Refusal("You have " + view.Coins(h.Gold) + " to give.")
	}
	h.Gold -= amount
	friend.Gold += amount
	r.SaveFirst(h)
	r.SaveFirst(friend)
	r.ShowAction(h.Room, h, friend, game.ActionReport{Act: "give", Who: h.Name, Whom: friend.Name, With: view.Coins(amount)})
	return nil
}

// Pay gives a hero newly made coins.
func Pay(r *Realm, h *game.Hero, amount int) {
	h.Gold += amount
	r.SaveFirst(h)
	r.Show(h, view.Gains{Coins: amount})
}

// TakeCoins takes coins from a hero. If they have too few, it takes them all.
func TakeCoins(r *Realm, h *game.Hero, amount int) {
	h.Gold = max(0, h.Gold-amount)
	r.HeroChanged(h)
	r.Note(h, "You part with "+view.Coins(amount)+".")
}
