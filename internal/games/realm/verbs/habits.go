package verbs

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/game/orders"
	"catacomb/internal/game/social"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
	"catacomb/internal/text"
)

// This file has the small commands that players of classic MUDs type by habit.

// switches has each option that is on or off, by the name of its verb.
var switches = map[string]func(*state.Options) *bool{
	"brief":    func(o *state.Options) *bool { return &o.Brief },
	"autoloot": func(o *state.Options) *bool { return &o.AutoLoot },
	"autosac":  func(o *state.Options) *bool { return &o.AutoSacrifice },
}

// flip returns the handler of one of the switches. It turns the option on or off as it is told, and otherwise the other way.
func flip(name string) handler {
	return func(r *actions.Realm, h *game.Hero, typed string) error {
		option := switches[name](&state.Of(h).Options)
		switch {
		case typed == "":
			*option = !*option
		case means(r, typed, "on", "switched_on", "off"):
			*option = !means(r, typed, "off")
		default:
			return refuse(r, "option_on_or_off")
		}
		r.HeroChanged(h)
		r.Note(h, describeSwitch(r, h, name))
		return nil
	}
}

func describeSwitch(r *actions.Realm, h *game.Hero, name string) string {
	return r.Words.Text("option_"+name, "on", *switches[name](&state.Of(h).Options))
}

// toggle lists the options, or changes the one that is named.
func toggle(r *actions.Realm, h *game.Hero, typed string) error {
	name, rest := text.CutWord(text.Fold(typed))
	switch verb := actions.VerbNamed(r, name); {
	case verb != nil && verb.Name == "wimpy":
		return wimpy(r, h, rest)
	case verb != nil && switches[verb.Name] != nil:
		return flip(verb.Name)(r, h, rest)
	}
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(switches)) {
		if actions.VerbNamed(r, name) != nil {
			lines = append(lines, "  "+describeSwitch(r, h, name))
		}
	}
	if actions.VerbNamed(r, "wimpy") != nil {
		lines = append(lines, "  "+r.Words.Text("option_wimpy", "n", state.Of(h).Options.Wimpy))
	}
	r.Show(h, game.Listing{Heading: r.Words.Text("options_heading"), Lines: lines})
	return nil
}

func wimpy(r *actions.Realm, h *game.Hero, typed string) error {
	options := &state.Of(h).Options
	limit, err := strconv.Atoi(typed)
	switch {
	case typed == "":
		limit = options.Wimpy
	case means(r, typed, "off"):
		limit = 0
	case err != nil || limit < 0 || limit > h.MaxHealth/2:
		return refuse(r, "wimpy_range", "n", h.MaxHealth/2)
	}
	options.Wimpy = limit
	r.HeroChanged(h)
	r.Note(h, r.Words.Text("option_wimpy", "n", limit))
	return nil
}

func split(r *actions.Realm, h *game.Hero, typed string) error {
	amount, err := amountMeant(r, typed, h.Gold)
	friends := slices.DeleteFunc(r.Group(h), func(other *game.Hero) bool { return other == h || other.Room != h.Room })
	share := amount / (len(friends) + 1)
	switch {
	case len(friends) == 0:
		return refuse(r, "split_alone")
	case err != nil:
		return err
	case amount > h.Gold:
		return refuse(r, "bank_purse_short", "n", h.Gold)
	case share == 0:
		return refuse(r, "split_too_little")
	}
	for _, friend := range friends {
		err = cmp.Or(err, actions.GiveCoins(r, h, friend, share))
	}
	return err
}

func sacrifice(r *actions.Realm, h *game.Hero, typed string) error {
	if typed == "" {
		return refuse(r, "sacrifice_no_corpse")
	}
	things := gear.Match(h, typed, r.InSight(h))
	if len(things) == 0 {
		return nothingCalled(r, h, typed)
	}
	return forEach(r, h, things, func(t game.Thing) error { return actions.Sacrifice(r, h, t) })
}

// diagnose tells how hurt someone is. With no name it means the hero's foe, or else the hero.
func diagnose(r *actions.Realm, h *game.Hero, typed string) error {
	var m *game.Monster
	if state.IsFighting(h) {
		m = orders.MonsterNamed(r.Zone, h, cmp.Or(typed, strconv.Itoa(h.Target)))
	}
	if m == nil && typed == "" && state.IsFighting(h) {
		m = r.Monsters.Front(h.Room)
	}
	if named := noticedMonster(r, h, typed, anyMonster); m == nil && named != nil && typed != "" {
		m = named.Monster
	}
	switch friend := orders.FriendNamed(r.Zone, h, typed); {
	case !state.IsFighting(h) && !state.IsLitFor(r.State, h, r.Peek(h.Room)):
		return actions.Refusal(view.WhyUnseen(r.State, h))
	case m != nil:
		r.Note(h, r.Words.Text("look_monster_hurt", "monster", m.Prototype().Noun(), "n", m.Health, "most", m.MaxHealth))
	case friend != nil:
		r.Note(h, r.Words.Text("diagnose_hero", "hero", friend.Noun(), "n", friend.Health, "most", friend.MaxHealth))
	default:
		return nobodyCalled(r, typed)
	}
	return nil
}

func weather(r *actions.Realm, h *game.Hero, _ string) error {
	const forecastHours = 3
	if r.Peek(h.Room).Indoors {
		return refuse(r, "weather_indoors")
	}
	words := r.Words.Text("weather_now", "sky", state.Weather(r.State, 0), "night", r.IsNight())
	if later := state.Weather(r.State, forecastHours); later != state.Weather(r.State, 0) {
		words += " " + r.Words.Text("weather_later", "sky", later)
	}
	r.Note(h, words)
	return nil
}

func countMoney(r *actions.Realm, h *game.Hero, _ string) error {
	r.Note(h, r.Words.Text("money_count", "n", h.Gold, "banked", state.Of(h).Balance))
	return nil
}

func sayVitals(z *game.Zone, h *game.Hero, _ string) {
	if vitals := view.Vitals(actions.In(z).State, h); vitals != "" {
		z.ShowAll(h, social.Said{Talker: h.Name, Words: vitals})
	} else {
		z.Refuse(h, z.Words.Text("server_habit_report"))
	}
}

func listLevels(r *actions.Realm, h *game.Hero, _ string) error {
	var lines []string
	for level := 1; level <= r.Catalog.Rules.MaxLevel(); level++ {
		r.Charge(state.ThingWork)
		isOwn := level == state.Level(h)
		lines = append(lines, "  "+r.Words.Text("levels_line", "level", level, "n", h.ExperienceFor(level), "is_own", isOwn))
	}
	r.Show(h, game.Listing{Heading: r.Words.Text("levels_heading", "n", h.Experience), Lines: lines})
	return nil
}

// slotOrder lists the usual slots from head to foot. Any others follow by name.
var slotOrder = []string{
	"light", "head", "neck", "body", "about", "arms", "wrist", "hands", "finger", "waist", "legs", "feet", "shield", "weapon", "hold",
}

func listEquipment(r *actions.Realm, h *game.Hero, _ string) error {
	place := func(slot content.Slot) uint { return uint(slices.Index(slotOrder, string(slot))) }
	worn := slices.SortedStableFunc(slices.Values(h.Worn), func(a, b game.Thing) int {
		return cmp.Or(cmp.Compare(place(h.Item(a).Slot), place(h.Item(b).Slot)), cmp.Compare(h.Item(a).Slot, h.Item(b).Slot))
	})
	var lines []string
	for _, thing := range worn {
		r.Charge(state.ThingWork)
		shown := r.ThingView(h.Item(thing), thing)
		lines = append(lines, "  "+text.Capitalize(r.Words.Word(string(h.Item(thing).Slot)))+": "+shown.Line())
	}
	r.Show(h, game.Listing{Heading: r.Words.Text("equipment_heading", "n", len(lines)), Lines: lines})
	return nil
}

func listEffects(r *actions.Realm, h *game.Hero, _ string) error {
	var lines []string
	for _, effect := range r.ShownEffects(h) {
		lines = append(lines, "  "+text.Capitalize(effect))
	}
	r.Show(h, game.Listing{Heading: r.Words.Text("effects_heading", "n", len(lines)), Lines: lines})
	return nil
}

// concealments are the ids of the classic rules' effects that keep a hero out of sight.
var concealments = []string{"invisibility", "hide"}

func hasConcealment(rules *ruleset.Ruleset) bool { return rules.Effects.Get(concealments[0]) != nil }

func becomeVisible(r *actions.Realm, h *game.Hero, _ string) error {
	r.EndEffects(h, func(e *ruleset.Effect) bool { return slices.Contains(concealments, e.ID) })
	r.HeroChanged(h)
	actions.Redraw(r, h.Room)
	r.Note(h, r.Words.Text("visible_done", "is_worn", h.Stats.AmountOf(concealments[0]) != 0))
	return nil
}
