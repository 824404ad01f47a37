package actions

import (
	"strings"

	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/games/realm/history"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
)

// Buy has a hero buy some of a ware.
func Buy(r *Realm, h *game.Hero, ware state.Ware, count int) error {
	switch {
	case count > 1 && ware.IsOnlyOne:
		return Refuse(r, "buy_only_one")
	case count > r.PackSize()-len(h.Pack):
		return Refuse(r, "buy_no_room")
	case count*ware.Price > h.Gold:
		return Refuse(r, "buy_too_dear", "price", count*ware.Price, "n", h.Gold)
	}
	for bought := range count {
		err := askToTake(r, Hero(h), ware.Thing)
		if err == nil && h.Gold < ware.Price {
			err = Refuse(r, "buy_too_dear", "price", ware.Price, "n", h.Gold)
		}
		if err != nil && bought == 0 {
			return err
		} else if err != nil {
			count = bought
			break
		}
		explain(r, h, history.Bought, ware.Keeper.Name, func() {
			h.Gold -= ware.Price
			thing := r.TakeWare(ware)
			thing.StaffMade = state.Of(h).Aid == state.Funded
			r.addToPack(h, thing)
		})
	}
	cost := count * ware.Price
	r.SaveFirst(h)
	r.ShowAll(h, view.NewAct(r.Words, "act_buy", "who", h.Noun(), "item", r.nounOf(ware.Thing), "n", count, "price", cost))
	return nil
}

// Appraise returns what a keeper would pay a hero for a thing, or says why they would not buy it.
func Appraise(r *Realm, h *game.Hero, keeper *state.Monster, thing game.Thing) (price int, err error) {
	item := r.Catalog.Item(thing.Kind)
	who := keeper.Prototype().Noun()
	r.Charge(state.MatchWork + len(keeper.Shop.Sorts))
	price = r.BidOf(h, keeper).PriceFor(item, thing)
	switch {
	case price > 0:
		return price, nil
	case thing.Bound:
		return 0, Refuse(r, "sell_bound", "item", item.Noun())
	case len(state.Contents(thing)) > 0:
		return 0, Refuse(r, "sell_not_empty", "item", item.Noun())
	case !keeper.DealsIn(item):
		return 0, Refuse(r, "sell_wrong_sort", "keeper", who, "sorts", strings.Join(keeper.Shop.Sorts, ", "))
	}
	return 0, Refuse(r, "sell_worthless", "keeper", who, "item", item.Noun())
}

// Sell has a hero sell a thing from their pack to a keeper.
func Sell(r *Realm, h *game.Hero, keeper *state.Monster, thing game.Thing) error {
	price, err := Appraise(r, h, keeper, thing)
	if err != nil {
		return err
	}
	if err := askAboutHeld(r, Hero(h), ruleset.OnPart, thing); err != nil {
		return err
	}
	if _, isPacked := state.Find(h.Pack, thing.ID); !isPacked {
		return Refusal(gear.RemoveFirst(h, thing))
	}
	explain(r, h, history.Sold, keeper.Name, func() {
		// What staff have made is not sold on, since it would cost an unwitting buyer their place on the boards.
		if sold := r.release(Hero(h), thing.ID); sold.StaffMade {
			MarkAided(r, h, state.Funded)
		} else {
			r.Resell(keeper, sold)
		}
		h.Gold += price
	})
	r.SaveFirst(h)
	r.ShowAll(h, view.NewAct(r.Words, "act_sell", "who", h.Noun(), "item", r.nounOf(thing), "price", price))
	return nil
}

// GiveCoins has one hero give coins to another.
func GiveCoins(r *Realm, h, friend *game.Hero, amount int) error {
	if amount < 1 || amount > h.Gold {
		return Refuse(r, "give_too_much", "n", h.Gold)
	}
	if state.Of(h).Aid == state.Funded && state.MayBeRanked(friend) {
		return Refuse(r, "staff_coins_refused", "hero", friend.Noun())
	}
	explain(r, h, history.Gave, friend.Name, func() { h.Gold -= amount })
	explain(r, friend, history.Received, h.Name, func() { friend.Gold += amount })
	if state.Of(h).Aid == state.Funded {
		MarkAided(r, friend, state.Funded)
	}
	r.SaveFirst(h)
	r.SaveFirst(friend)
	r.ShowAction(h.Room, h, friend, game.ActionReport{Act: "give", Who: h.Name, Whom: friend.Name, With: r.Words.Money(amount)})
	return nil
}

// Pay gives a hero newly made coins.
func Pay(r *Realm, h *game.Hero, amount int) {
	h.Gold += amount
	r.SaveFirst(h)
	r.Show(h, view.NewGains(r.State, amount, 0))
}

// TakeCoins takes coins from a hero. If they have too few, it takes them all.
func TakeCoins(r *Realm, h *game.Hero, amount int) {
	h.Gold = max(0, h.Gold-amount)
	r.HeroChanged(h)
	r.Note(h, r.Words.Text("money_taken", "n", amount))
}
