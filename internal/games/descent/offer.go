package descent

import (
	"cmp"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
)

const (
	shrineChoices      = 3
	maxDiscountPercent = 90
)

// An offer is an item that a hero can take or buy in a room.
type offer struct {
	Room content.RoomID `json:"room"`
	// Number is never used twice in one room, so a line that is typed twice cannot take a second item.
	Number int    `json:"number"`
	Item   string `json:"item"`
	// For is the only hero who sees the offer. It is 0 for a dropped item, which anyone may take.
	For game.HeroID `json:"for,omitempty"`
	// From is ShrineMark or PedlarMark, or NoMark for an item on the floor.
	From event.Mark `json:"from,omitempty"`
}

type offers []offer

// availableTo returns the offers that a hero can see in their room.
func (all offers) availableTo(h *game.Hero) (here offers) {
	for _, o := range all {
		if o.Room == h.Room && o.isOpenTo(h) {
			here = append(here, o)
		}
	}
	return here
}

func (o offer) isOpenTo(h *game.Hero) bool { return o.For == 0 || o.For == h.ID }

func (all offers) things(h *game.Hero) (things []game.Thing) {
	for _, o := range all.availableTo(h) {
		things = append(things, game.Thing{Kind: o.Item})
	}
	return things
}

// mark returns the map's symbol for the offers that a hero has left behind in a room.
func (all offers) mark(h *game.Hero, room content.RoomID) event.Mark {
	for _, o := range all {
		if o.Room == room && o.isOpenTo(h) {
			return cmp.Or(o.From, event.ItemMark)
		}
	}
	return event.NoMark
}

// remove deletes an offer that has been taken. A shrine gives only one relic, so the hero's other shrine offers go too.
func (all *offers) remove(taken offer) {
	i := slices.Index(*all, taken)
	*all = slices.Delete(*all, i, i+1)
	if taken.From == event.ShrineMark {
		*all = slices.DeleteFunc(*all, func(o offer) bool { return o.From == event.ShrineMark && o.For == taken.For })
	}
}

func (o offer) price(h *game.Hero) int {
	if o.From != event.PedlarMark {
		return 0
	}
	discount := min(maxDiscountPercent, h.Stats.AmountOf("haggle"))
	return catalog.Item(o.Item).Price * (100 - discount) / 100
}

func (all offers) views(z *game.Zone, h *game.Hero) (views []game.ItemView) {
	for _, o := range all.availableTo(h) {
		view := z.ItemView(catalog.Item(o.Item))
		view.Price = o.price(h)
		if view.Price > 0 {
			view.AddAction("Buy", "buy")
		} else {
			view.AddAction("Take", "take")
		}
		views = append(views, view)
	}
	return views
}

// newOffers returns what a room offers to a hero who enters it for the first time. It rolls a copy of the room's dice,
// so every hero of a party gets the same rolls.
func (r *rules) newOffers(z *game.Zone, h *game.Hero, s *roomState) (found offers) {
	dice := s.Dice
	var items []string
	switch {
	case s.Feature == event.ShrineMark:
		items = shuffledRelics(z, h, &dice)[:shrineChoices]
	case s.Feature == event.PedlarMark:
		items = pedlarStock(z, h, &dice, r.floorPlan().depth.number)
	case s.Item != "":
		items = []string{s.Item}
	}
	s.LastOffer = max(s.LastOffer, len(items))
	for i, item := range items {
		found = append(found, offer{Room: h.Room, Number: i + 1, Item: item, For: h.ID, From: s.Feature})
	}
	return found
}

// pedlarStock returns something that heals, a tool, a weapon or armor that the hero does not wear, and a relic.
func pedlarStock(z *game.Zone, h *game.Hero, dice *game.Dice, depth int) []string {
	isNewGear := func(item *content.Item) bool {
		return isWeaponOrArmor(item) && !slices.Contains(h.Worn, game.Thing{Kind: item.ID})
	}
	return []string{
		randomItem(dice, depth, heals),
		randomItem(dice, depth, isTool),
		randomItem(dice, depth, isNewGear),
		shuffledRelics(z, h, dice)[0],
	}
}

// shuffledRelics returns, in random order, the relics that a hero has unlocked and does not wear.
func shuffledRelics(z *game.Zone, h *game.Hero, dice *game.Dice) (pool []string) {
	for _, item := range catalog.AllItems {
		if item.Slot == content.Relic && item.Depth > 0 {
			pool = append(pool, item.ID)
		}
	}
	shuffle(dice, pool)
	return slices.DeleteFunc(pool, func(id string) bool {
		return !isUnlocked(z, h, id, catalog.Items[id].Unlock) || slices.Contains(h.Worn, game.Thing{Kind: id})
	})
}

func (r *rules) showOffers(z *game.Zone, h *game.Hero) {
	here := r.Offers.availableTo(h)
	if here == nil || h.Fallen {
		return
	}
	shown := Offered{Gold: h.Gold, Things: here.views(z, h)}
	for _, o := range here {
		shown.From = cmp.Or(shown.From, o.From)
		shown.Numbers = append(shown.Numbers, o.Number)
	}
	for _, thing := range shown.Things {
		shown.Instead = append(shown.Instead, compareWithWorn(h, thing))
	}
	z.Show(h, shown)
}

// compareWithWorn returns a sentence about what an offered item would replace, or "" if it would replace nothing.
func compareWithWorn(h *game.Hero, offered game.ItemView) string {
	worn := h.WornIn(offered.Slot)
	switch {
	case slices.Contains(worn, game.Thing{Kind: offered.ID}):
		return "You have one already."
	case h.SlotCapacity(offered.Slot) == 1 && worn != nil:
		item := h.Item(worn[0])
		return "Your " + content.WithoutArticle(item.Name) + ": " + item.Summary + "."
	}
	return ""
}
