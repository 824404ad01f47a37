package verbs

import (
	"cmp"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/entity"
	"catacomb/internal/game/gear"
	"catacomb/internal/game/noun"
	"catacomb/internal/game/orders"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
	"catacomb/internal/text"
)

// goWay takes a hero through an exit. It is also given every word that is not a command.
func goWay(r *actions.Realm, h *game.Hero, way string) error {
	room := r.Peek(h.Room)
	way = wayMeant(r, room, way)
	if room.Exit(way) == nil {
		way = stairWay(r, way)
	}
	exit := room.Exit(way)
	isWay := exit != nil || content.DirectionOf(way) != nil
	isFighting := state.IsFighting(h)
	switch {
	case exit != nil:
		return actions.Go(r, actions.Hero(h), exit)
	case isFighting && isWay:
		return actions.CannotWalkAway
	case isFighting && way != "" && orders.MonsterNamed(r.Zone, h, way) != nil:
		orders.Attack(r.Zone, h, way)
		return nil
	case isFighting:
		return actions.Refusal(orders.UnknownOrderRefusal(r.Zone, h))
	case way == "out" && leaving(r, h) != nil:
		return leaving(r, h)(r, h, "")
	case isWay:
		return refuse(r, "go_no_way")
	case withoutLeading(r, way, "to", "back") != way:
		return walk(r, h, way)
	case withoutLeading(r, way, "up", "down", "through", "in", "into") != way:
		return enter(r, h, withoutLeading(r, way, "in", "into"))
	}
	return actions.Refusal(r.Words.Translate(r.Spec.Game().Wording.UnknownWord))
}

// stairWay reads "upstairs" and "downstairs". It returns any other words unchanged.
func stairWay(r *actions.Realm, typed string) string {
	switch {
	case means(r, typed, "upstairs"):
		return "up"
	case means(r, typed, "downstairs"):
		return "down"
	}
	return typed
}

// lead takes a hero along a way, and their followers after them.
func lead(r *actions.Realm, h *game.Hero, way string) {
	r.Lead(h, r.Verb(game.Go), way)
}

// enter takes an exit by its word or by its door, or goes through a portal. With no word it goes in.
func enter(r *actions.Realm, h *game.Hero, typed string) error {
	room := r.Peek(h.Room)
	isVague := typed == "" || means(r, typed, "her", "it", "aboard", "on board", "in", "inside")
	if portal := onlyPortal(r, h); isVague && portal != nil && room.Exit("in") == nil {
		leadThrough(r, h, portal)
		return nil
	}
	typed = withoutPronoun(r, h, typed)
	way := wayMeant(r, room, text.Fold(r.Words.Bare(cmp.Or(withoutLeading(r, typed, "through", "in", "into"), "in"))))
	r.Charge(state.MatchWork * len(room.Exits))
	named := noun.Match(parseNoun(r, way), room.Exits, func(exit content.Exit) (string, string) {
		if exit.Door == nil {
			return exit.Verb, ""
		}
		return exit.Verb, exit.Door.Name + " " + exit.Door.Keywords
	})
	if len(named) == 0 {
		portals := slices.DeleteFunc(r.InReach(h), func(t game.Thing) bool { return h.Item(t).LeadsTo == "" })
		if portal, found := gear.Find(h, way, portals); found {
			leadThrough(r, h, h.Item(portal))
			return nil
		}
		if exit := cmp.Or(exitByStairs(r, h, room, way), exitToward(r, h, objectOf(r, way))); exit != nil {
			named = append(named, *exit)
		}
	}
	isDetail := len(named) == 0 && detailNamed(r, room.Details, objectOf(r, typed)) != nil
	switch {
	case entity.IsRef(typed) && len(named) == 0:
		return actions.Gone
	case len(named) == 0 && (showAnswer(r, h, "climb", typed) || showAnswer(r, h, "enter", typed)):
		return nil
	case len(named) == 0 && isScenery(r, h, objectOf(r, typed)) && (isDetail || usualAnswer(r, h, "climb") != ""):
		return orAnswerAbout(r, h, "climb", typed, refuse(r, "enter_no_way"))
	case len(named) == 0 || named[0].Hidden && named[0].Verb != way:
		return refuse(r, "enter_no_way")
	}
	lead(r, h, named[0].Verb)
	return nil
}

// onlyPortal returns the portal that is fixed in a hero's room, or nil unless they see just one.
func onlyPortal(r *actions.Realm, h *game.Hero) *content.Item {
	portals := slices.DeleteFunc(r.InReach(h), func(t game.Thing) bool { return h.Item(t).LeadsTo == "" || !h.Item(t).Fixed })
	if len(portals) != 1 || isClassic(r.Catalog.Rules) {
		return nil
	}
	return h.Item(portals[0])
}

// leadThrough takes a hero and their followers through a portal.
func leadThrough(r *actions.Realm, leader *game.Hero, portal *content.Item) {
	goThrough := func(r *actions.Realm, h *game.Hero, _ string) error {
		going := view.NewAct(r.Words, "act_enter", "who", h.Noun(), "item", portal.Noun())
		return actions.Teleport(r, actions.Hero(h), portal.LeadsTo, going)
	}
	r.Lead(leader, &game.Verb{Name: "in", Run: anytime(goThrough)}, "")
}

// exitByStairs returns the exit that is meant by "the ladder" or "down the stairs", or nil. Up is the likelier.
func exitByStairs(r *actions.Realm, h *game.Hero, room *state.Room, typed string) *content.Exit {
	ways := []string{"up", "down"}
	if first, rest := text.CutWord(typed); slices.Contains(ways, cmp.Or(r.Words.Command(first), first)) {
		ways = []string{cmp.Or(r.Words.Command(first), first)}
		typed = r.Words.Bare(withoutLeading(r, rest, "through"))
	}
	if !means(r, typed, "ladder", "stair", "stairs", "steps") || !mentions(r, r.Prose(h, room.Description), typed) {
		return nil
	}
	for _, way := range ways {
		if exit := room.Exit(way); exit != nil && !exit.Hidden {
			return exit
		}
	}
	return nil
}

// exitToward returns the one exit to a place that the room's description names, or nil. It gives away no other neighbour.
func exitToward(r *actions.Realm, h *game.Hero, typed string) (way *content.Exit) {
	room := r.Peek(h.Room)
	isPlace := PlaceNamed(r, typed)
	if !mentions(r, r.Prose(h, room.Description), typed) || isPlace(room.Room) {
		return nil
	}
	for _, visible := range view.Exits(r.State, h, room) {
		exit := room.Exit(visible.Direction)
		if !isPlace(exit.Room()) || exit.Room().Deadly {
			continue
		}
		if way != nil {
			return nil
		}
		way = exit
	}
	return way
}

func recall(r *actions.Realm, h *game.Hero, _ string) error {
	start := r.Layout.Start().ID
	if h.Room == start {
		return refuse(r, "recall_already")
	}
	going := view.NewAct(r.Words, "act_recall", "who", h.Noun())
	return actions.Teleport(r, actions.Hero(h), start, going)
}

// mayBeStranded reports whether travel may have left a hero far from any way back.
func mayBeStranded(r *actions.Realm, h *game.Hero) bool {
	return r.Layout.Realm.AllowsTravel() && h.Room != r.Layout.Start().ID
}
