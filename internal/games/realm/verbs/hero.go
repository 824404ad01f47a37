package verbs

import (
	"slices"

	"catacomb/internal/content/stock"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/town"
	"catacomb/internal/games/realm/view"
	"catacomb/internal/text"
)

func score(r *actions.Realm, h *game.Hero, _ string) error {
	r.Show(h, view.Score(r.State, h))
	if state.Of(h).Titles.Shown() != "" {
		town.ShowRepute(r, h, h)
	}
	town.ShowTitle(r, h, h)
	return nil
}

func tellTime(r *actions.Realm, h *game.Hero, _ string) error {
	r.Note(h, view.TimeOfDay(r.State, "time"))
	return nil
}

// changeCalling lists the callings or changes the hero's.
func changeCalling(r *actions.Realm, h *game.Hero, name string) error {
	calling := r.Catalog.Rules.CallingNamed(text.Fold(name))
	switch {
	case calling == nil:
		if name != "" {
			report(r, h, refuse(r, "calling_unknown", "name", name))
		}
		listCallings(r, h)
		return nil
	case !actions.MayChangeCalling(r, h):
		return refuse(r, "calling_fixed", "calling", h.CallingName(), "vowel", gear.StartsWithVowel(h.CallingName()),
			"levels", hasLevels(r), "n", actions.LastLevelToChoose, "hero", h.Noun())
	}
	swap := actions.ChangeCalling(r, h, calling)
	r.Note(h, r.Words.Text("calling_changed",
		"calling", calling.Name, "vowel", gear.StartsWithVowel(calling.Name), "about", calling.About, "hero", h.Noun()))
	tellGearSwap(r, h, swap)
	return nil
}

func listCallings(r *actions.Realm, h *game.Hero) {
	list := gear.Callings(r.Catalog)
	if actions.MayChangeCalling(r, h) {
		for _, calling := range r.Catalog.CallingsByID() {
			list.Choices = append(list.Choices, event.Choice{Label: text.Capitalize(calling.Name), Line: "calling " + calling.ID})
		}
	}
	r.Show(h, list)
}

func canChooseCalling(r *actions.Realm, h *game.Hero) bool {
	return len(r.Catalog.Rules.Callings.All) > 1 && actions.MayChangeCalling(r, h)
}

// tellGearSwap says nothing of a swap that involves only the default callings' gear.
func tellGearSwap(r *actions.Realm, h *game.Hero, swap actions.GearSwap) {
	isRealmsOwn := func(kind string) bool { return stock.Catalog.Items[kind] == nil }
	if !slices.ContainsFunc(slices.Concat(swap.Taken, swap.Given), isRealmsOwn) {
		return
	}
	if !swap.IsDone {
		r.Note(h, r.Words.Text("calling_gear_stays"))
		return
	}
	if len(swap.Taken) > 0 {
		r.Note(h, r.Words.Text("calling_gear_taken", "items", r.Words.And(r.Catalog.CountedNames(swap.Taken))))
	}
	if len(swap.Given) > 0 {
		r.Note(h, r.Words.Text("calling_gear_given", "items", r.Words.And(r.Catalog.CountedNames(swap.Given))))
	}
}
