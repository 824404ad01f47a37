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

// findOffers returns the offers that a player means. If there are none, it refuses the command and returns nil. A number
// always means the offer that was listed with it. A name is first tried among the pedlar's offers if forSale is set, and
// among the others if it is not.
func findOffers(z *game.Zone, h *game.Hero, typed string, forSale bool) offers {
	here := rulesOf(z).Offers.availableTo(h)
	if i := slices.IndexFunc(here, func(o offer) bool { return strconv.Itoa(o.Number) == typed }); i >= 0 {
		return here[i : i+1]
	}
	likely := slices.DeleteFunc(slices.Clone(here), func(o offer) bool { return (o.From == event.PedlarMark) != forSale })
	for _, among := range []offers{likely, here} {
		if named := noun.Match(noun.Parse(typed), among, offer.names); len(named) > 0 {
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

// names returns the key and the shown name by which a player can name an offer. The two are the same.
func (o offer) names() (key, shown string) {
	name := content.WithoutArticle(catalog.Item(o.Item).Name)
	return name, name
}

func take(z *game.Zone, h *game.Hero, typed string) {
	if !gear.RequireNoFight(z, h) {
		return
	}
	// A player who types "pick up sword" arrives here with "up sword".
	if before, rest := noun.CutPhrase("pick "+typed, "up"); before == "pick" {
		typed = rest
	}
	picked := findOffers(z, h, typed, false)
	if picked == nil {
		return
	}
	switch {
	case picked[0].From == event.PedlarMark:
		name := content.WithoutArticle(catalog.Item(picked[0].Item).Name)
		z.Refuse(h, fmt.Sprintf("That is the pedlar's, and costs %d gold. Type buy %s.", picked[0].price(h), name))
	case len(picked) > 1 && picked[0].From == event.ShrineMark:
		z.Refuse(h, "A shrine gives only one. Say which, by its name or its number.")
	default:
		for _, o := range picked {
			if o.From != picked[0].From {
				continue
			}
			if !acquire(z, h, o) {
				break
			}
		}
		z.Ask(h)
	}
}

func buy(z *game.Zone, h *game.Hero, typed string) {
	r := rulesOf(z)
	if !gear.RequireNoFight(z, h) {
		return
	}
	if !slices.ContainsFunc(r.Offers.availableTo(h), func(o offer) bool { return o.From == event.PedlarMark }) {
		z.Refuse(h, "Nobody here has anything to sell. The map marks the pedlar, on floors that have one.")
		return
	}
	if typed == "" {
		r.showOffers(z, h)
		z.Ask(h)
		return
	}
	picked := findOffers(z, h, typed, true)
	if picked == nil {
		return
	}
	switch {
	case len(picked) > 1:
		z.Refuse(h, "The pedlar sells one thing at a time.")
	case picked[0].price(h) > h.Gold:
		z.Refuse(h, fmt.Sprintf("That costs %d gold, and you have %d.", picked[0].price(h), h.Gold))
	default:
		if acquire(z, h, picked[0]) {
			r.showOffers(z, h)
		}
		z.Ask(h)
	}
}

// acquire gives a hero an offered item, and takes its price. If the hero cannot hold the item, it says why and returns
// false.
func acquire(z *game.Zone, h *game.Hero, o offer) bool {
	r := rulesOf(z)
	thing := game.Thing{Kind: o.Item}
	item := h.Item(thing)
	worn := h.WornIn(item.Slot)
	switch {
	case slices.Contains(h.Worn, thing):
		z.Show(h, event.Refused{Reason: "You have " + item.Name + " already."})
		return false
	case item.Slot == "" && h.IsPackFull():
		z.Show(h, noSpaceEvent(z, h, "Your pack is full.", h.Pack))
		return false
	case h.SlotCapacity(item.Slot) > 1 && len(worn) >= h.SlotCapacity(item.Slot):
		z.Show(h, noSpaceEvent(z, h, "You can bear no more relics.", worn))
		return false
	}
	z.MarkStepChanged()
	r.Offers.remove(o)
	report := game.ActionReport{Act: "take", Colour: event.Strong}.Using(item)
	report.Amount = o.price(h)
	if report.Amount > 0 {
		report.Act = "buy"
		report.Colour = event.Treasure
		h.Gold -= report.Amount
	}
	z.ShowAction(h.Room, h, nil, report)
	if item.Slot == "" {
		h.Pack = append(h.Pack, thing)
		return true
	}
	for _, displaced := range h.Wear(thing) {
		putDown(z, h, displaced)
	}
	r.markScented(z, h)
	return true
}

func noSpaceEvent(z *game.Zone, h *game.Hero, reason string, things []game.Thing) NoSpace {
	e := NoSpace{Reason: reason}
	for _, t := range things {
		shown := z.ItemView(h.Item(t))
		shown.AddAction("Drop", "drop")
		e.Things = append(e.Things, shown)
	}
	return e
}

func drop(z *game.Zone, h *game.Hero, typed string) {
	if !gear.RequireNoFight(z, h) {
		return
	}
	things := gear.FindToGiveUpOrRefuse(z, h, "drop", typed)
	if things == nil {
		return
	}
	z.MarkStepChanged()
	for _, thing := range things {
		h.Lose(thing)
		putDown(z, h, thing)
	}
	z.Ask(h)
}

// putDown leaves a thing in the hero's room, where any hero can take it.
func putDown(z *game.Zone, h *game.Hero, thing game.Thing) {
	r := rulesOf(z)
	s := r.Rooms.at(z, h.Room)
	s.LastOffer++
	r.Offers = append(r.Offers, offer{Room: h.Room, Number: s.LastOffer, Item: thing.Kind})
	z.ShowAction(h.Room, h, nil, game.ActionReport{Act: "drop"}.Using(h.Item(thing)))
}
