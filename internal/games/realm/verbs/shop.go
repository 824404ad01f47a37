package verbs

import (
	"strconv"

	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/game/entity"
	"catacomb/internal/game/gear"
	"catacomb/internal/game/noun"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
)

const noShop actions.RefusalKey = "shop_none"

func listWares(r *actions.Realm, h *game.Hero, _ string) error {
	room := r.Peek(h.Room)
	wares := r.Wares(h, room, state.MaxWares)
	if pets := state.PetWares(r.State, room); pets != nil {
		r.Charge(state.MatchWork * (len(wares) + len(pets)))
		r.Show(h, view.NewPetWares(r.State, h, wares, pets))
		return nil
	}
	switch {
	case room.Keeper() == nil:
		return noShop
	case wares == nil && !state.IsOpen(r.State, room.Keeper().Shop):
		return refuseClosed(r, room)
	case wares == nil:
		return refuse(r, "shop_empty", "keeper", room.Keeper().Prototype().Noun())
	}
	r.Charge(state.MatchWork * len(wares))
	r.Show(h, view.NewWares(r.State, h, wares))
	return nil
}

func refuseClosed(r *actions.Realm, room *state.Room) error {
	keeper := room.Keeper()
	_, hour := r.Time()
	for range ruleset.HoursPerDay {
		hour = (hour + 1) % ruleset.HoursPerDay
		if keeper.Shop.IsOpenAt(hour) {
			break
		}
	}
	return refuse(r, "shop_closed", "keeper", keeper.Prototype().Noun(), "hour", hour)
}

func buy(r *actions.Realm, h *game.Hero, typed string) error {
	wares := r.Wares(h, r.Peek(h.Room), state.MaxWares)
	pets := state.PetWares(r.State, r.Peek(h.Room))
	if wares == nil && pets == nil && typed != "" && (showAnswer(r, h, "buy", typed) || showHearsay(r, h, typed)) {
		return nil
	}
	if typed == "" || wares == nil && pets == nil {
		return listWares(r, h, "")
	}
	match := func(typed string) []state.Ware {
		r.Charge(state.MatchWork * len(wares))
		identify := func(w state.Ware) (entity.ID, string) { return w.ID, w.Kind }
		names := func(w state.Ware) (string, string) { return h.Item(w.Thing).Names() }
		return noun.MatchEntities(noun.Translate(r.Words, typed), wares, identify, names)
	}
	// In some languages the word for "from" is also common inside names.
	if ware, _ := cutAt(r, typed, "from", "for"); ware != typed && match(typed) == nil {
		typed = ware
	}
	count := 1
	named := match(typed)
	// A pet's whole name comes first, so that a dog can be bought where dog food is sold.
	pet, isPet := petWareNamed(r, pets, len(wares), typed)
	if isPet && (named == nil || plain(typed) == plain(r.Words.Bare(pet.Kind.Name))) {
		return actions.BuyPet(r, h, pet)
	}
	if line, err := strconv.Atoi(typed); err == nil && line >= 1 && line <= len(wares) {
		named = wares[line-1 : line]
	} else if several, name := noun.CutCount(noun.Translate(r.Words, typed)); named == nil && several > 0 {
		count = several
		typed = name
		named = match(name)
	}
	switch {
	case len(named) == 0 && entity.IsRef(typed):
		return refuse(r, "buy_gone")
	case len(named) == 0 && showAnswer(r, h, "buy", typed):
		return nil
	case len(named) == 0 || gear.MeansAll(h, typed):
		return refuse(r, "buy_unknown")
	}
	return actions.Buy(r, h, named[0], count)
}

// offerEach shows each thing that a hero names to the keeper who would pay most for it.
func offerEach(r *actions.Realm, h *game.Hero, verb, typed string, offer func(*state.Monster, game.Thing) error) error {
	room := r.Peek(h.Room)
	switch {
	case room.Keeper() == nil:
		return noShop
	case !room.HasBuyer():
		return refuse(r, "shop_only_sells", "keeper", room.Keeper().Prototype().Noun())
	}
	typed, _ = cutAt(r, typed, "to")
	bids := r.Bids(h, room)
	if bids == nil {
		return refuseClosed(r, room)
	}
	for _, thing := range findOwnOrRefuse(r, h, verb, typed) {
		r.Charge(2 * len(room.Monsters))
		report(r, h, offer(state.BestBid(bids, h.Item(thing)).Keeper, thing))
	}
	return nil
}

func sell(r *actions.Realm, h *game.Hero, typed string) error {
	return offerEach(r, h, "sell", typed, func(keeper *state.Monster, thing game.Thing) error { return actions.Sell(r, h, keeper, thing) })
}

func value(r *actions.Realm, h *game.Hero, typed string) error {
	return offerEach(r, h, "value", typed, func(keeper *state.Monster, thing game.Thing) error {
		price, err := actions.Appraise(r, h, keeper, thing)
		if err != nil {
			r.Note(h, actions.Explain(r, err))
			return nil
		}
		r.Note(h, r.Words.Text("shop_would_pay", "keeper", keeper.Prototype().Noun(), "price", price, "item", h.Item(thing).Noun()))
		return nil
	})
}
