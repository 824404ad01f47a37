package verbs

import (
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/view"
	"catacomb/internal/text"
)

func score(r *actions.Realm, h *game.Hero, _ string) error {
	r.Show(h, view.Score(r.State, h))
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
		r.Show(h, gear.Callings(r.Catalog))
		return nil
	case !actions.MayChangeCalling(r, h):
		return refuse(r, "calling_fixed",
			"calling", h.CallingName(), "levels", hasLevels(r), "n", actions.LastLevelToChoose, "hero", h.Noun())
	}
	actions.ChangeCalling(r, h, calling)
	r.Note(h, r.Words.Text("calling_changed", "calling", calling.Name, "about", calling.About, "hero", h.Noun()))
	return nil
}
