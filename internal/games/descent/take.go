package descent

import (
	"fmt"
	"slices"
	"strconv"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/game/noun"
)

// pick returns the offers that a hero means, and says why if there are none.
// Those that the verb is for come first, but a number is as it was shown.
func pick(z *game.Zone, h *game.Hero, typed string, forSale bool) offers {
	here := rulesOf(z).Offers.before(h)
	if i := slices.IndexFunc(here, func(o offer) bool { return strconv.Itoa(o.Number) == typed }); i >= 0 {
		return here[i : i+1]
	}
	likely := slices.DeleteFunc(slices.Clone(here), func(o offer) bool { return (o.From == event.PedlarMark) != forSale })
	for _, among := range []offers{likely, here} {
		if named := noun.Match(noun.Parse(typed), among, func(o offer) (string, string) {
			name := content.WithoutArticle(catalog.Item(o.Item).Name)
			return name, name
		}); len(named) > 0 {
			return named
		}
	}
	switch {
	case here == nil:
		z.Refuse(h, "There is nothing here to take.")
	case len(likely) == 1 && !forSale && (typed == "" || typed == "it"):
		return likely
	default:
		rulesOf(z).showOffers(z, h)
		z.Refuse(h, "Say which, by its name or its number.")
	}
	return nil
}

func take(z *game.Zone, h *game.Hero, typed string) {
	if !gear.RequireNoFight(z, h) {
		return
	}
	if thing, rest := noun.CutPhrase("pick "+typed, "up"); thing == "pick" {
		typed = rest
	}
	switch picked := pick(z, h, typed, false); {
	case picked == nil:
	case picked[0].From == event.PedlarMark:
		name := content.WithoutArticle(catalog.Item(picked[0].Item).Name)
		z.Refuse(h, fmt.Sprintf("That is the pedlar's, and costs %d gold. Type buy %s.", picked[0].price(h), name))
	case len(picked) > 1 && picked[0].From == event.ShrineMark:
		z.Refuse(h, "A shrine gives only one. Say which, by its name or its number.")
	default:
		for _, o := range picked {
			if o.From == picked[0].From && !acquire(z, h, o) {
				break
			}
		}
		z.Ask(h)
	}
}

func buy(z *game.Zone, h *game.Hero, typed string) {
	d := rulesOf(z)
	if !gear.RequireNoFight(z, h) {
		return
	}
	if !slices.ContainsFunc(d.Offers.before(h), func(o offer) bool { return o.From == event.PedlarMark }) {
		z.Refuse(h, "Nobody here has anything to sell. The map marks the pedlar, on floors that have one.")
		return
	}
	if typed == "" {
		d.showOffers(z, h)
		z.Ask(h)
		return
	}
	switch picked := pick(z, h, typed, true); {
	case picked == nil:
	case len(picked) > 1:
		z.Refuse(h, "The pedlar sells one thing at a time.")
	case picked[0].price(h) > h.Gold:
		z.Refuse(h, fmt.Sprintf("That costs %d gold, and you have %d.", picked[0].price(h), h.Gold))
	default:
		if acquire(z, h, picked[0]) {
			d.showOffers(z, h)
		}
		z.Ask(h)
	}
}

// acquire gives a hero what is on offer, or else says what they must first leave.
func acquire(z *game.Zone, h *game.Hero, o offer) bool {
	d := rulesOf(z)
	thing := game.Thing{Kind: o.Item}
	item := h.Item(thing)
	switch worn := h.WornIn(item.Slot); {
	case slices.Contains(h.Worn, thing):
		z.Show(h, event.Refused{Reason: "You have " + item.Name + " already."})
		return false
	case item.Slot == "" && h.IsPackFull():
		z.Show(h, full(h, "Your pack is full.", h.Pack))
		return false
	case item.Slot.Holds() > 1 && len(worn) >= item.Slot.Holds():
		z.Show(h, full(h, "You can bear no more relics.", worn))
		return false
	}
	z.Changed()
	d.Offers.remove(o)
	deed := game.ActionReport{Act: "take", Who: h.Name, With: item.Name}
	deed.Amount = o.price(h)
	if deed.Amount > 0 {
		deed.Act = "buy"
		h.Gold = h.Gold - deed.Amount
	}
	z.ShowAction(h.Room, h, nil, deed)
	if item.Slot == "" {
		h.Pack = append(h.Pack, thing)
		return true
	}
	for _, displaced := range h.Wear(thing) {
		putDown(z, h, displaced)
	}
	d.scent(z, h)
	return true
}

func full(h *game.Hero, reason string, things []game.Thing) Full {
	e := Full{Reason: reason}
	for _, t := range things {
		shown := game.ShowItem(h.Item(t))
		shown.Offer("Drop", "drop")
		e.Things = append(e.Things, shown)
	}
	return e
}

func drop(z *game.Zone, h *game.Hero, typed string) {
	if !gear.RequireNoFight(z, h) {
		return
	}
	if things := gear.FindToGiveUp(z, h, "drop", typed); things != nil {
		z.Changed()
		for _, thing := range things {
			h.Lose(thing)
			putDown(z, h, thing)
		}
		z.Ask(h)
	}
}

func putDown(z *game.Zone, h *game.Hero, thing game.Thing) {
	d := rulesOf(z)
	s := d.Sites.at(z, h.Room)
	s.Numbered++
	d.Offers = append(d.Offers, offer{Room: h.Room, Number: s.Numbered, Item: thing.Kind})
	z.ShowAction(h.Room, h, nil, game.ActionReport{Act: "drop", Who: h.Name, With: h.Item(thing).Name})
}
