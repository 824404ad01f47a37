package verbs

import (
	"fmt"
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/text"
)

// lastLevelToChoose is the last level at which a hero can change their calling.
const lastLevelToChoose = 2

func score(r *actions.Realm, h *game.Hero, _ string) error {
	c := state.Of(h)
	finished := 0
	for _, p := range c.Quests.All() {
		if p.Done {
			finished++
		}
	}
	experience := fmt.Sprintf("  Experience: %d", c.Experience)
	if next := state.NextLevelAt(h); next > 0 {
		experience += fmt.Sprintf(", and %d more to level %d", next-c.Experience, state.Level(h)+1)
	}
	rooms := text.Count(len(c.Seen), "room", "rooms")
	monsters := text.Count(h.Kills, "monster", "monsters")
	r.Show(h, game.Listing{
		Heading: fmt.Sprintf("%s, a level %d %s of %s", h.Name, state.Level(h), h.Calling, r.Layout.Title),
		Lines: []string{
			fmt.Sprintf("  Health: %d of %d, and breath: %d of %d", h.Health, h.MaxHealth, h.Breath, h.MaxBreath()),
			experience,
			fmt.Sprintf("  Coins: %d", h.Gold),
			fmt.Sprintf("  %s seen, %s defeated, %s finished", rooms, monsters, text.Count(finished, "quest", "quests")),
		},
	})
	return nil
}

// changeCalling lists the callings or changes the hero's. If the hero still wields the old calling's starting weapon,
// that is swapped for the new calling's. They get no other gear.
func changeCalling(r *actions.Realm, h *game.Hero, name string) error {
	calling := r.Catalog.CallingNamed(text.Fold(name))
	if calling == nil {
		if name != "" {
			report(r, h, refuse("There is no calling called "+name+"."))
		}
		r.Show(h, gear.Callings(r.Catalog))
		return nil
	}
	if state.Level(h) > lastLevelToChoose {
		return refuse(fmt.Sprintf("You are a %s for good, now that you are past level %d.", h.Calling, lastLevelToChoose))
	}
	r.MarkStepChanged()
	oldWeapon := r.Catalog.Callings[h.Calling].Gear[0]
	if i := slices.IndexFunc(h.Worn, func(t game.Thing) bool { return t.Kind == oldWeapon && !t.Bound }); i >= 0 {
		h.Worn = slices.Clone(h.Worn)
		h.Worn[i] = r.NewThing(calling.Gear[0])
	}
	h.Calling = calling.ID
	h.Recalculate(r.Catalog)
	r.Note(h, "You are now a "+calling.ID+", who "+calling.About+".")
	return nil
}
