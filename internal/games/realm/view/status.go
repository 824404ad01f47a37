package view

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/game/orders"
	"catacomb/internal/games/realm/state"
)

// These limit the size of a status, which is made again for each hero who sees a change. The commands look and list show the rest.
const (
	maxThingsShown = 20
	maxWaresShown  = 60
)

// Describe adds the realm's part to a hero's status.
func Describe(s *state.State, h *game.Hero, status *game.Status) {
	room := s.Peek(h.Room)
	status.Where = s.Layout.Title + " · " + room.Name
	status.Area = room.Area.Title
	status.Dark = !state.IsLitFor(s, h, room)
	status.Exits = appendExits(status.Exits, s, h, room)
	drawMap(s, h, status.AddMap())
	if room.Number >= content.FirstGeneratedNumber {
		status.FirstRoom = 0 // Such a number is made from the realm's name, so it is already unique among realms.
	}
	describeHero(s, h, status)
	for _, other := range s.Near(h.Room) {
		if other != h && game.InSameGroup(h, other) {
			status.Friends = append(status.Friends, s.Member(other, h))
		}
	}
	orders.Describe(s.Zone, h, status)
	describeGear(s, h, room, status)
	// These come after the gear, whose buttons offer things to each friend.
	status.Friends = append(status.Friends, game.PetMembers(s.Zone, h, h)...)
	if !status.Dark {
		describeFloor(s, h, room, status)
	}
	if state.IsFighting(h) {
		offerFood(s, h, status)
		return
	}
	for _, choice := range OfferedChoices(s, h, room) {
		status.Targets = append(status.Targets, ChoiceButton(choice))
	}
	if s.Catalog.Rules.Heroes.HasMoney {
		status.Wares = append(shownWares(s, h, room), describePetWares(s, state.PetWares(s, room))...)
	}
	if !status.Dark {
		status.Details = detailButtons(s, h, room)
		describeMonsters(s, h, room, status)
		status.NPCs = append(status.NPCs, describePets(s, h)...)
	}
}

// offerFood gives a wounded hero one button for the best healing in their pack, since a fight leaves no time to search it.
func offerFood(s *state.State, h *game.Hero, status *game.Status) {
	if 3*h.Health > 2*h.MaxHealth {
		return
	}
	best, most := -1, 0
	for i, thing := range h.Pack {
		if heals := h.Item(thing).Use["heal"]; heals > most {
			best, most = i, heals
		}
	}
	if best < 0 {
		return
	}
	if use, isUsable := status.Sheet.Gear[len(h.Worn)+best].Action("use"); isUsable {
		use.Label = s.Words.Text("handling_use") + " " + s.Words.Bare(h.Item(h.Pack[best]).Name)
		status.Targets = append(status.Targets, use)
	}
}

// describeGear adds a hero's gear to their status, with its buttons. Most steps change none of that, so it reuses the last list,
// unless the buttons depend on who else is there.
func describeGear(s *state.State, h *game.Hero, room *state.Room, status *game.Status) {
	isFighting := state.IsFighting(h)
	isReusable := gear.IsReusable(h, status) && !room.HasBuyer()
	chest := openContainerOnFloor(s, h, room)
	setting := game.GearSetting{Chest: chest.ID, Edition: s.Edition, IsFighting: isFighting}
	if kept := h.KeptGear(setting); kept != nil && isReusable {
		status.Sheet.Gear = kept
		return
	}
	gear.Describe(s.Zone, h, status)
	if !isFighting {
		offerGearVerbs(s, h, room, status.Sheet)
		offerContainers(s, h, chest, status.Sheet.Gear[len(h.Worn):])
	}
	if isReusable {
		h.KeepGear(setting, status.Sheet.Gear)
	}
}

// offerGearVerbs adds buttons to the items on a character sheet. It relies on the sheet listing what is worn before the pack.
func offerGearVerbs(s *state.State, h *game.Hero, room *state.Room, sheet *game.CharacterSheet) {
	bids := s.Bids(h, room)
	hasBuyer := s.Catalog.Rules.Heroes.HasMoney && bids != nil
	for i := range sheet.Gear {
		shown := &sheet.Gear[i]
		if i < len(h.Worn) {
			shown.AddAction(s.Words.Text("realm_button_remove"), "remove")
			continue
		}
		thing := h.Pack[i-len(h.Worn)]
		item := h.Item(thing)
		offerThingVerbs(s, h, shown, item, thing)
		if !hasBuyer {
			continue
		}
		if price := state.BestBid(bids, item).PriceFor(item, thing); price > 0 {
			shown.AddAction(s.Words.Text("realm_button_sell", "n", price), "sell")
		}
	}
}

func offerThingVerbs(s *state.State, h *game.Hero, shown *game.ItemView, item *content.Item, thing game.Thing) {
	switch {
	case item.Lid != nil && state.LidState(thing) != content.Open:
		shown.AddAction(s.Words.Text("realm_button_open"), "open")
	case len(state.Contents(thing)) > 0:
		shown.AddAction(s.Words.Text("realm_button_empty"), "take all from")
	}
	if item.Lid != nil {
		offerLidVerbs(s, h, shown, item.Lid, state.LidState(thing))
	}
	if item.Fixed && item.Keeps && item.Skill != nil {
		shown.AddAction(s.Words.Text("handling_use"), "use")
	}
	if item.LeadsTo != "" {
		shown.AddAction(s.Words.Text("realm_button_enter"), "enter")
	}
	if item.Text != "" {
		shown.AddAction(s.Words.Text("realm_button_read"), "read")
	}
	if item.Bank && s.Catalog.Rules.Heroes.HasMoney {
		shown.AddAction(s.Words.Text("bank_button"), "balance")
	}
	if item.Description != "" || item.Holds > 0 || item.Board {
		shown.AddAction(s.Words.Text("realm_button_look"), "look")
	}
	for _, detail := range item.Details[:min(len(item.Details), maxItemDetailsShown)] {
		shown.Actions = append(shown.Actions, detailButton(s, detail))
	}
}

// describeFloor lists the things on a floor, with one entry for identical things. Each container has its own entry.
// So does loot that is being kept for other heroes, so that a hero's button names a thing that they may take.
func describeFloor(s *state.State, h *game.Hero, room *state.Room, status *game.Status) {
	things := status.Items
	var firsts [maxThingsShown]*state.FloorThing
	top := room.VisibleFloor()
	for i := range top {
		f := &top[i]
		isAlike := func(first *state.FloorThing) bool {
			return first.Kind == f.Kind && first.Spent == f.Spent && f.Bag == nil && first.Own == f.Own &&
				first.IsClaimedAgainst(h.ID, s.Now) == f.IsClaimedAgainst(h.ID, s.Now)
		}
		if j := slices.IndexFunc(firsts[:len(things)], isAlike); j >= 0 {
			things[j].Count = max(things[j].Count, 1) + 1
			continue
		}
		item := s.Catalog.Items[f.Kind]
		if item == nil || len(things) == maxThingsShown || !state.NoticesThing(s, h, f.Thing) {
			continue
		}
		shown := s.ThingView(item, f.Thing)
		if !item.Fixed {
			shown.AddAction(s.Words.Text("realm_button_take"), "take")
		}
		offerThingVerbs(s, h, &shown, item, f.Thing)
		firsts[len(things)] = f
		things = append(things, shown)
	}
	game.Disambiguate(things, s.Catalog.ItemKeywords)
	status.Items = things
}

// IsPeaceful reports whether a kind of monster never fights. Under rules that have no fights, none does.
func IsPeaceful(s *state.State, kind *content.MonsterKind) bool {
	return kind.Peaceful || s.Catalog.Rules.Fights == nil
}

// Talks reports whether a kind of monster has anything to say.
func Talks(s *state.State, kind *content.MonsterKind) bool {
	return IsPeaceful(s, kind) || kind.Greeting != "" || kind.Topics != nil || kind.Shops != nil
}

// describeMonsters lists one entry for each kind of monster in a room. Its buttons act on the first monster of that kind.
func describeMonsters(s *state.State, h *game.Hero, room *state.Room, status *game.Status) {
	views := status.NPCs
	for _, m := range state.NoticedMonsters(s, h, room) {
		if i := slices.IndexFunc(views, func(other game.ItemView) bool { return other.ID == m.Kind }); i >= 0 {
			views[i].Count = max(views[i].Count, 1) + 1
			continue
		}
		kind := m.Prototype()
		shown := game.ItemView{ID: m.Kind, Ref: m.ID.Ref(), Name: s.Words.Bare(kind.Name), Actions: make([]event.Choice, 0, 3)}
		if s.WantsToTalk(h, m.Kind) {
			shown.Summary = s.Words.Text("monster_summary_wants", "monster", kind.Noun())
		} else if !IsPeaceful(s, kind) && s.Catalog.Rules.Advancement != nil {
			shown.Summary = s.Words.Text("monster_summary_level", "n", kind.Level)
		}
		if Talks(s, kind) || len(s.Layout.Realm.QuestsOf(m.Kind)) > 0 {
			shown.AddAction(s.Words.Text("realm_button_talk"), "talk")
		}
		shown.Topics = topicButtons(s, h, m)
		offerServices(s, &shown, kind)
		if !IsPeaceful(s, kind) && !room.Safe {
			shown.AddAction(s.Words.Text("realm_button_attack"), "attack")
			shown.AddAction(s.Words.Text("realm_button_consider"), "consider")
		}
		shown.AddAction(s.Words.Text("realm_button_look"), "look")
		views = append(views, shown)
	}
	game.Disambiguate(views, s.Catalog.MonsterKeywords)
	status.NPCs = views
}

func offerServices(s *state.State, shown *game.ItemView, kind *content.MonsterKind) {
	if quests := s.Layout.Realm.QuestsOf(kind.ID); len(quests) > 0 && quests[0].Exclusive {
		shown.AddAction(s.Words.Text("realm_button_quests"), "quest list")
	}
	if kind.Bank && s.Catalog.Rules.Heroes.HasMoney {
		shown.AddAction(s.Words.Text("bank_button"), "balance")
	}
	if kind.Post {
		shown.AddAction(s.Words.Text("post_button"), "receive")
	}
	if kind.Inn {
		shown.AddAction(s.Words.Text("inn_button"), "offer")
	}
}

// shownWares describes what is for sale to a hero. It reuses the last list if the same things are there at the same prices.
func shownWares(s *state.State, h *game.Hero, room *state.Room) []game.ItemView {
	last := &state.Of(h).ShownWares
	wares := state.AppendWares(make([]state.Ware, 0, 16), s, h, room, maxWaresShown)
	if len(wares) == 0 {
		return nil
	}
	if last.Edition != s.Edition || !slices.Equal(last.Wares, wares) {
		kept := append([]state.Ware(nil), wares...)
		*last = state.ShownWares{Views: slices.Clip(DescribeWares(s, kept)), Wares: kept, Edition: s.Edition}
	}
	return last.Views
}

// DescribeWares returns a shop's lines, each with its price and its button.
func DescribeWares(s *state.State, wares []state.Ware) (shown []game.ItemView) {
	for _, ware := range wares {
		item := s.ThingView(s.Catalog.Item(ware.Kind), ware.Thing)
		item.Price = ware.Price
		item.AddAction(s.Words.Text("realm_button_buy"), "buy")
		shown = append(shown, item)
	}
	game.Disambiguate(shown, s.Catalog.ItemKeywords)
	return shown
}
