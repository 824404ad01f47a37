package session

import (
	"errors"
	"fmt"

	"catacomb/internal/game"
	"catacomb/internal/text"
)

// errQuit ends a session in good order.
var errQuit = errors.New("quit")

// errAnotherHero ends one hero's stay on a connection that goes on.
var errAnotherHero = errors.New("login")

// quit asks first only if it was cut short, since q is next to w and scripts say quit; or
// if a person would lose levels in a realm, since in other MUDs quit is how one saves.
func (l *lobby) quit(string) error {
	losesLevels := l.isVisiting() && l.at.Progress > 1 && !l.hero.Lasting && l.host.Store != nil && l.needs.Hints && !l.typed.ended
	if (l.abbreviated || losesLevels) && !l.retrying {
		if losesLevels {
			l.notify("You are a guest. To keep this hero, answer no and type password.")
		}
		if err := l.callOffOrders(); err != nil { // or the fight would go on under the question
			return err
		}
		if err := l.confirmQuit(); err != nil {
			return l.resume(err)
		}
	}
	return l.logOut(errQuit)
}

func (l *lobby) confirmQuit() error {
	if !l.hero.Lasting {
		if losses := l.guestLosses(); len(losses) > 1 || len(losses) == 1 && l.at.Gold == 0 {
			return l.confirm("Quit, and lose " + text.List(losses, "and"))
		}
	}
	switch {
	case l.at.Gold > 0:
		return l.confirm(fmt.Sprintf("Quit, with %d gold in hand", l.at.Gold))
	case l.at.IsBound() && !l.at.Ordered:
		return l.confirmFightingOn()
	}
	return nil
}

func (l *lobby) guestLosses() []string {
	losses := l.at.Stakes()
	if l.host.Store == nil {
		return losses
	}
	if l.isVisiting() && l.at.Moved {
		losses = append(losses, "your character in "+l.at.Spec.String())
	}
	if totals, err := l.host.Store.Totals(l.ctx, l.hero.ID); err == nil && totals.Gold > 0 {
		losses = append(losses, fmt.Sprintf("the %d gold you have banked", totals.Gold))
	}
	return losses
}

func (l *lobby) anotherHero(string) error {
	err := l.callOffOrders()
	switch {
	case err != nil, l.retrying:
	case !l.hero.Lasting:
		lost := "lost"
		if losses := l.guestLosses(); len(losses) > 0 {
			lost += ", with " + text.List(losses, "and")
		}
		err = l.confirm(l.hero.Name + " is a guest, and will be " + lost + ". Go on")
	case l.at.IsBound() && !l.at.Ordered:
		err = l.confirmFightingOn()
	}
	if err != nil {
		return l.resume(err)
	}
	return l.logOut(errAnotherHero)
}

// logOut gives why, once the hero is free to go.
func (l *lobby) logOut(why error) error {
	if l.at.Paused {
		return why // nothing can end until the database is back
	}
	if err := l.callOffOrders(); err != nil {
		return err
	}
	if parting := l.at.Spec.Game().Leaving.Parting; parting != nil {
		if verb := parting(l.at.InputState, l.hero.Lasting); verb != "" {
			if err := l.act(game.Input{Kind: game.InputKind(verb)}); err != nil {
				return err
			}
		}
	}
	if l.at.Busy && l.at.Zone != 0 {
		if !l.typed.ended {
			l.notify("You will leave when the fight is over. Type stop to stay.")
		}
		return errLater
	}
	if err := l.waitForSave(); err != nil {
		return err
	}
	return why
}
