package descent

import (
	"slices"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/text"
)

// isParty reports whether a friend has joined, in a run that then opens every calling.
func (r *rules) isParty() bool { return r.SharesCallings && len(r.Joined) > 1 }

// mayBe reports whether a hero may have a calling.
func mayBe(z *game.Zone, h *game.Hero, calling string) bool {
	return rulesOf(z).isParty() || isUnlocked(z, h, calling, catalog.CallingPrices[calling])
}

// canChangeCalling reports whether a hero is still as their calling made them. A later change would give them fresh gear.
// In a party they may have walked a little, since the first hero seldom waits at the entrance.
func canChangeCalling(z *game.Zone, h *game.Hero) bool {
	r := rulesOf(z)
	isUntouched := h.Moves == 0 && h.Health == h.MaxHealth
	hasNotFought := len(dataOf(h).KnownMonsters) == 0 && !h.Fallen
	mayChange := isUntouched || r.isParty() && hasNotFought
	if r.Floor > 1 || !mayChange {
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
		if c.ID != h.Calling && mayBe(z, h, c.ID) {
			choices = append(choices, event.Choice{Label: "Be a " + c.ID, Line: "calling " + c.ID})
		}
	}
	return choices
}

func callingEvent(z *game.Zone, h *game.Hero) CallingChosen {
	about := catalog.Rules.Callings.Get(h.Calling).About
	return CallingChosen{Calling: h.Calling, About: about, Others: otherCallings(z, h), InParty: rulesOf(z).isParty()}
}

func changeCalling(z *game.Zone, h *game.Hero, name string) {
	calling := catalog.Rules.CallingNamed(text.Fold(name))
	switch {
	case calling == nil:
		z.Show(h, gear.Callings(catalog))
		z.Ask(h)
	case !mayBe(z, h, calling.ID):
		z.Refuse(h, game.LockedCallingRefusal(calling.ID, catalog.CallingPrices[calling.ID]))
	case !canChangeCalling(z, h):
		z.Refuse(h, "It is too late in this run to change your calling.")
	default:
		z.MarkStepChanged()
		wounds := h.MaxHealth - h.Health
		h.SetCalling(z, calling)
		h.Health = max(1, h.Health-wounds)
		z.Show(h, callingEvent(z, h))
		z.Ask(h)
	}
}
