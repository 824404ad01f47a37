package descent

import (
	"slices"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/text"
)

// canChangeCalling reports whether a hero is still exactly as their calling made them. A later change would give them
// fresh health or gear.
func canChangeCalling(z *game.Zone, h *game.Hero) bool {
	if h.Moves > 0 || rulesOf(z).Floor > 1 || h.Health != h.MaxHealth {
		return false
	}
	startingGear := catalog.Rules.Callings.Get(h.Calling).Gear
	return slices.EqualFunc(slices.Concat(h.Worn, h.Pack), startingGear, func(t game.Thing, id string) bool { return t.Kind == id })
}

// otherCallings returns a button for each calling that a hero could change to.
func otherCallings(z *game.Zone, h *game.Hero) (choices []event.Choice) {
	if !canChangeCalling(z, h) {
		return nil
	}
	for _, c := range catalog.CallingsByID() {
		if c.ID != h.Calling && isUnlocked(z, h, c.ID, catalog.CallingPrices[c.ID]) {
			choices = append(choices, event.Choice{Label: "Be a " + c.ID, Line: "calling " + c.ID})
		}
	}
	return choices
}

func callingEvent(z *game.Zone, h *game.Hero) CallingChosen {
	return CallingChosen{Calling: h.Calling, About: catalog.Rules.Callings.Get(h.Calling).About, Others: otherCallings(z, h)}
}

func changeCalling(z *game.Zone, h *game.Hero, name string) {
	calling := catalog.Rules.CallingNamed(text.Fold(name))
	switch {
	case calling == nil:
		z.Show(h, gear.Callings(catalog))
		z.Ask(h)
	case !isUnlocked(z, h, calling.ID, catalog.CallingPrices[calling.ID]):
		z.Refuse(h, game.LockedCallingRefusal(calling.ID, catalog.CallingPrices[calling.ID]))
	case !canChangeCalling(z, h):
		z.Refuse(h, "It is too late in this run to change your calling.")
	default:
		z.MarkStepChanged()
		h.SetCalling(z, calling)
		z.Show(h, callingEvent(z, h))
		z.Ask(h)
	}
}
