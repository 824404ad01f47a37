package descent

import (
	"cmp"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
)

const shrineChoices = 3

// An offer is an item that can be had in a room.
type offer struct {
	Room   content.RoomID `json:"room"`
	Number int            `json:"number"` // never used twice in its room, so that a line typed twice takes no other thing
	Item   string         `json:"item"`
	For    game.HeroID    `json:"for,omitempty"`  // 0 once it has been put down, for anyone
	From   event.Mark     `json:"from,omitempty"` // a shrine or a pedlar, unless it lies on the floor
}

type offers []offer

// before returns those that a hero has in front of them.
func (all offers) before(h *game.Hero) (here offers) {
	for _, o := range all {
		if o.Room == h.Room && o.isOpenTo(h) {
			here = append(here, o)
		}
	}
	return here
}

func (o offer) isOpenTo(h *game.Hero) bool { return o.For == 0 || o.For == h.ID }

func (all offers) things(h *game.Hero) (things []game.Thing) {
	for _, o := range all.before(h) {
		things = append(things, game.Thing{Kind: o.Item})
	}
	return things
}

// mark stands for what a hero has left in a room.
func (all offers) mark(h *game.Hero, room content.RoomID) event.Mark {
	for _, o := range all {
		if o.Room == room && o.isOpenTo(h) {
			return cmp.Or(o.From, event.ItemMark)
		}
	}
	return event.NoMark
}

// remove takes an offer away, and with one of a shrine's, its others.
func (all *offers) remove(taken offer) {
	i := slices.Index(*all, taken)
	*all = slices.DeleteFunc(slices.Delete(*all, i, i+1), func(o offer) bool {
		return o.From == event.ShrineMark && taken.From == o.From && o.For == taken.For
	})
}

func (o offer) price(h *game.Hero) int {
	if o.From != event.PedlarMark {
		return 0
	}
	return catalog.Item(o.Item).Price * (100 - min(90, h.Trait(content.Haggle))) / 100
}

func (all offers) shown(h *game.Hero) (things []game.ItemView) {
	for _, o := range all.before(h) {
		shown := game.ShowItem(catalog.Item(o.Item))
		shown.Price = o.price(h)
		if shown.Price > 0 {
			shown.Offer("Buy", "buy")
		} else {
			shown.Offer("Take", "take")
		}
		things = append(things, shown)
	}
	return things
}

// finds returns what a site has for one hero. It rolls a copy of the site's dice, so friends see the same.
func (d *rules) finds(z *game.Zone, h *game.Hero, s *site) (found offers) {
	dice := s.Dice
	depth := d.plan().depth.number
	var items []string
	switch {
	case s.Feature == event.ShrineMark:
		items = relics(z, h, &dice)[:shrineChoices]
	case s.Feature == event.PedlarMark:
		isNewArms := func(item *content.Item) bool {
			return isArms(item) && !slices.Contains(h.Worn, game.Thing{Kind: item.ID})
		}
		items = []string{draw(&dice, depth, heals), draw(&dice, depth, isTool), draw(&dice, depth, isNewArms), relics(z, h, &dice)[0]}
	case s.Item != "":
		items = []string{s.Item}
	}
	s.Numbered = max(s.Numbered, len(items))
	for i, item := range items {
		found = append(found, offer{Room: h.Room, Number: i + 1, Item: item, For: h.ID, From: s.Feature})
	}
	return found
}

// relics shuffles those that a hero may find and does not have.
func relics(z *game.Zone, h *game.Hero, dice *game.Dice) (pool []string) {
	for _, item := range catalog.AllItems {
		if item.Slot == content.Relic && item.Depth > 0 {
			pool = append(pool, item.ID)
		}
	}
	shuffle(dice, pool)
	return slices.DeleteFunc(pool, func(id string) bool {
		return !mayHave(z, h, id, catalog.Items[id].Unlock) || slices.Contains(h.Worn, game.Thing{Kind: id})
	})
}

func (d *rules) showOffers(z *game.Zone, h *game.Hero) {
	here := d.Offers.before(h)
	if here == nil || h.Fallen {
		return
	}
	shown := Offered{Gold: h.Gold, Things: here.shown(h)}
	for _, o := range here {
		shown.From = cmp.Or(shown.From, o.From)
		shown.Numbers = append(shown.Numbers, o.Number)
	}
	for _, thing := range shown.Things {
		instead := ""
		if worn := h.WornIn(thing.Slot); slices.Contains(worn, game.Thing{Kind: thing.ID}) {
			instead = "You have one already."
		} else if thing.Slot.Holds() == 1 && worn != nil {
			instead = "Your " + content.WithoutArticle(h.Item(worn[0]).Name) + ": " + h.Item(worn[0]).Summary + "."
		}
		shown.Instead = append(shown.Instead, instead)
	}
	z.Show(h, shown)
}
