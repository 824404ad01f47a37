package actions

import (
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/script/dg"
)

// This file has what the rules say about a hero's steps and things before they happen.

// askRules carries out a trigger that comes before something. It may refuse that, kill the hero or send them elsewhere.
func askRules(r *Realm, h *game.Hero, trigger ruleset.Trigger, focus game.Focus) error {
	c := state.Of(h)
	deaths := c.Deaths
	before := r.Focus
	r.Focus = focus
	refusal := combat.Trigger(r.Zone, h, trigger)
	r.Focus = before
	switch {
	case refusal != "":
		return Refusal(refusal)
	case c.Deaths != deaths || c.SentTo != "" || r.Hero(h.ID) != h:
		return ErrStopped
	}
	return nil
}

// askToTake says why the rules do not let an actor take a thing. They say nothing of monsters, or of what turns into coins.
func askToTake(r *Realm, a Actor, thing game.Thing) error {
	if a.Hero == nil || !combat.HasTrigger(r.Zone, a.Hero, ruleset.OnTake) || a.Hero.Item(thing).Coins > 0 {
		return nil
	}
	return askRules(r, a.Hero, ruleset.OnTake, game.Focus{Thing: thing})
}

// askAboutHeld carries out OnWear or OnPart for a thing that an actor holds. If it returns nil, they still hold it.
func askAboutHeld(r *Realm, a Actor, trigger ruleset.Trigger, thing game.Thing) error {
	if a.Hero == nil || !combat.HasTrigger(r.Zone, a.Hero, trigger) {
		return nil
	}
	err := askRules(r, a.Hero, trigger, game.Focus{Thing: thing})
	if err == nil && !holds(a, thing.ID) {
		return ErrStopped
	}
	return err
}

// CheckWear says why the rules do not let a hero wear a thing from their pack, or take off what it would replace.
func CheckWear(r *Realm, h *game.Hero, thing game.Thing) error {
	slot := h.Item(thing).Slot
	if worn := h.WornIn(slot); len(worn) > 0 && len(worn) >= h.SlotCapacity(slot) {
		if err := askAboutHeld(r, Hero(h), ruleset.OnPart, worn[0]); err != nil {
			return err
		}
		if err := askTriggersAboutHeld(r, Hero(h), dg.Remove, worn[0]); err != nil {
			return err
		}
	}
	if err := askAboutHeld(r, Hero(h), ruleset.OnWear, thing); err != nil {
		return err
	}
	return askTriggersAboutHeld(r, Hero(h), dg.Wear, thing)
}

// CheckHands says why an effect keeps a hero from handling things, if one does.
func CheckHands(r *Realm, h *game.Hero) error {
	if refusal := r.Hindrance(h, ruleset.Handling, ""); refusal != "" {
		return Refusal(refusal)
	}
	return nil
}
