package descent

import (
	"slices"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/text"
)

// isFresh reports whether a hero is just as their calling made them, so that to change it gains nothing.
func isFresh(z *game.Zone, h *game.Hero) bool {
	if h.Moves > 0 || rulesOf(z).Floor > 1 || h.Health != h.MaxHealth {
		return false
	}
	return slices.EqualFunc(slices.Concat(h.Worn, h.Pack), catalog.Callings[h.Calling].Gear, func(t game.Thing, id string) bool { return t.Kind == id })
}

func otherCallings(z *game.Zone, h *game.Hero) (choices []event.Choice) {
	if isFresh(z, h) {
		for _, c := range catalog.AllCallings {
			if c.ID != h.Calling && mayHave(z, h, c.ID, c.Unlock) {
				choices = append(choices, event.Choice{Label: "Be a " + c.ID, Line: "calling " + c.ID})
			}
		}
	}
	return choices
}

func called(z *game.Zone, h *game.Hero) Called {
	return Called{Calling: h.Calling, About: catalog.Callings[h.Calling].About, Others: otherCallings(z, h)}
}

func changeCalling(z *game.Zone, h *game.Hero, name string) {
	switch calling := catalog.CallingNamed(text.Fold(name)); {
	case calling == nil:
		z.Show(h, gear.Callings(catalog))
		z.Ask(h)
	case !mayHave(z, h, calling.ID, calling.Unlock):
		z.Refuse(h, game.Locked(calling))
	case !isFresh(z, h):
		z.Refuse(h, "It is too late in this run to change your calling.")
	default:
		z.Changed()
		h.SetCalling(catalog, calling)
		z.Show(h, called(z, h))
		z.Ask(h)
	}
}
