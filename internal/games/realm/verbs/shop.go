package verbs

import (
	"strconv"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/entity"
	"catacomb/internal/game/noun"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
)

const noShop actions.Refusal = "There is no shop here."

func listWares(r *actions.Realm, h *game.Hero, _ string) error {
	room := r.Peek(h.Room)
	wares := r.Wares(room, state.MaxWares)
	switch {
	case room.Keeper() == nil:
		return noShop
	case wares == nil:
		return refuse(view.The(room.Keeper().Prototype().Name) + " has nothing to sell just now.")
	}
	r.Charge(state.MatchWork * len(wares))
	r.Show(h, view.Wares{Keeper: view.The(wares[0].Keeper.Prototype().Name), Coins: h.Gold, Things: view.DescribeWares(r.State, wares)})
	return nil
}

func buy(r *actions.Realm, h *game.Hero, typed string) error {
	wares := r.Wares(r.Peek(h.Room), state.MaxWares)
	if typed == "" || wares == nil {
		return listWares(r, h, "")
	}
	match := func(typed string) []state.Ware {
		r.Charge(state.MatchWork * len(wares))
		identify := func(w state.Ware) (entity.ID, string) { return w.ID, w.Kind }
		return noun.MatchEntities(typed, wares, identify, func(w state.Ware) (string, string) { return h.Item(w.Thing).Names() })
	}
	typed, _ = noun.CutPhrase(typed, "from")
	count := 1
	named := match(typed)
	if line, err := strconv.Atoi(typed); err == nil && line >= 1 && line <= len(wares) {
		named = wares[line-1 : line]
	} else if several, name := noun.CutCount(typed); named == nil && several > 0 {
		count = several
		typed = name
		named = match(name)
	}
	switch {
	case len(named) == 0 && entity.IsRef(typed):
		return refuse("That is no longer for sale. Type list to see what is.")
	case len(named) == 0 || noun.Parse(typed).IsAll():
		return refuse("Nothing like that is for sale here. Type list to see what is.")
	}
	return actions.Buy(r, h, named[0], count)
}

// offerEach shows each thing that a hero names to the keeper who would pay most for it.
func offerEach(r *actions.Realm, h *game.Hero, verb, typed string, offer func(*state.Monster, game.Thing) error) error {
	room := r.Peek(h.Room)
	switch {
	case room.Keeper() == nil:
		return noShop
	case room.Buyer(nil) == nil:
		return refuse(view.The(room.Keeper().Prototype().Name) + " only sells.")
	}
	typed, _ = noun.CutPhrase(typed, "to")
	for _, thing := range findOwnOrRefuse(r, h, verb, typed) {
		r.Charge(2 * len(room.Monsters))
		report(r, h, offer(room.Buyer(h.Item(thing)), thing))
	}
	return nil
}

func sell(r *actions.Realm, h *game.Hero, typed string) error {
	return offerEach(r, h, "sell", typed, func(keeper *state.Monster, thing game.Thing) error { return actions.Sell(r, h, keeper, thing) })
}

func value(r *actions.Realm, h *game.Hero, typed string) error {
	return offerEach(r, h, "value", typed, func(keeper *state.Monster, thing game.Thing) error {
		price, err := actions.Appraise(r, keeper, thing)
		if err != nil {
			r.Note(h, err.Error())
			return nil
		}
		r.Note(h, view.The(keeper.Prototype().Name)+" would pay "+view.Coins(price)+" for "+content.WithDefiniteArticle(h.Item(thing).Name)+".")
		return nil
	})
}
