package realm

import (
	"slices"
	"strconv"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/game/orders"
)

// maxShown is how many kinds of thing on a floor a status lists.
const maxShown = 20

func (r *rules) Describe(z *game.Zone, h *game.Hero, s *game.Status) {
	rm := r.rooms[h.Room]
	s.Where, s.Area, s.Dark, s.Ways, s.Chart = z.Layout.Title+" · "+rm.Name, rm.Area.Title, !isLit(z, rm), waysOut(h, rm), chart(z, h)
	if rm.Number >= content.FirstMadeNumber {
		s.FirstRoom = 0 // it is made from the realm's name already
	}
	s.Sheet.Level, s.Sheet.Experience, s.Sheet.NextLevel = level(h), own(h).experience, nextLevel(h)
	s.Sheet.LastLevel = content.ExperienceFor(level(h))
	s.Facts = append(make([]game.Fact, 0, 3), game.Figure("Level", level(h), event.Plain), game.Figure("Coins", h.Gold, event.Treasure))
	if condition := h.Words(); condition != "" {
		s.Facts = append(s.Facts, game.Fact{Label: "Now", Value: condition, Tone: event.Alert, Apart: true})
	} else if own(h).resting {
		s.Facts = append(s.Facts, game.Fact{Label: "Now", Value: "resting", Apart: true})
	}
	for _, other := range z.Near(h.Room) {
		if other != h && game.Together(h, other) {
			s.Friends = append(s.Friends, z.Member(other, h))
		}
	}
	orders.Describe(z, h, s)
	gear.Describe(z, h, s)
	if !s.Dark {
		s.Things = showThings(z, rm)
	}
	if !h.Aloof {
		return
	}
	describeGear(h, rm, s.Sheet)
	s.Wares = showWares(z, rm.wares(z))
	if !s.Dark {
		s.Folk = showFolk(z, h, rm)
	}
}

// describeGear adds the realm's verbs to those of the kit. The sheet has what is worn, and then the pack.
func describeGear(h *game.Hero, rm *room, sheet *game.Sheet) {
	for i := range sheet.Gear {
		shown := &sheet.Gear[i]
		if i < len(h.Worn) {
			shown.Offer("Remove", "remove")
			continue
		}
		thing := h.Pack[i-len(h.Worn)]
		offerUses(shown, h.Item(thing), thing)
		buyer := rm.buyer(h.Item(thing))
		if buyer == nil {
			continue
		}
		if price, reason := bid(h, buyer, thing); reason == "" {
			shown.Offer("Sell for "+strconv.Itoa(price), "sell")
		}
	}
}

func offerUses(shown *game.ItemShown, item *content.Item, thing game.Thing) {
	switch {
	case item.Lid != nil && latchOf(thing) != content.Open:
		shown.Offer("Open", "open")
	case len(contents(thing)) > 0:
		shown.Offer("Empty", "take all from")
	}
	if item.LeadsTo != "" {
		shown.Offer("Enter", "enter")
	}
	if item.Text != "" {
		shown.Offer("Read", "read")
	}
	if item.Description != "" || item.Holds > 0 {
		shown.Offer("Look", "look")
	}
}

func showThings(z *game.Zone, rm *room) (things []game.ItemShown) {
	for _, l := range rm.Floor {
		item := z.Catalog.Items[l.Kind]
		if i := slices.IndexFunc(things, func(other game.ItemShown) bool { return other.ID == l.Kind }); i >= 0 {
			things[i].Count = max(things[i].Count, 1) + 1
		} else if item != nil && len(things) < maxShown {
			shown := game.ShowItem(item)
			if !item.Fixed {
				shown.Offer("Take", "take")
			}
			offerUses(&shown, item, l.Thing)
			things = append(things, shown)
		}
	}
	return things
}

func showFolk(z *game.Zone, h *game.Hero, rm *room) (folk []game.ItemShown) {
	for _, d := range rm.dwellers {
		if i := slices.IndexFunc(folk, func(other game.ItemShown) bool { return other.ID == d.Kind }); i >= 0 {
			folk[i].Count = max(folk[i].Count, 1) + 1
			continue
		}
		kind := d.Creature()
		shown := game.ItemShown{ID: d.Kind, Name: content.Bare(kind.Name)}
		if hasBusiness(z, h, d.Kind) {
			shown.Does = "wants to talk to you"
		} else if !kind.Peaceful {
			shown.Does = "level " + strconv.Itoa(kind.Level)
		}
		if talks(kind) || len(z.Layout.Realm.QuestsOf(d.Kind)) > 0 {
			shown.Offer("Talk", "talk")
		}
		if !kind.Peaceful && !rm.Safe {
			shown.Offer("Attack", "attack")
			shown.Offer("Consider", "consider")
		}
		shown.Offer("Look", "look")
		folk = append(folk, shown)
	}
	return folk
}

func shutDoors(z *game.Zone, h *game.Hero) (choices []event.Choice) {
	rm := rulesOf(z).rooms[h.Room]
	for i := range rm.Exits {
		if exit := &rm.Exits[i]; h.Aloof && !exit.Hidden && rm.latch(exit) != content.Open {
			choices = append(choices, event.Choice{Label: "Open " + exit.Door.Name, Line: "open " + exit.Verb + " " + exit.Door.Name})
		}
	}
	return choices
}
