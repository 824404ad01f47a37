package lobby

import (
	"errors"
	"fmt"

	"catacomb/internal/game"
	"catacomb/internal/wire"
	"catacomb/session/internal/conversation"
	"catacomb/session/internal/player"
)

// ErrAnotherHero logs the hero out, but keeps the connection open for another login.
var ErrAnotherHero = errors.New("login")

// Quit runs the quit command. The whole word quits at once, because scripts type it. There are two reasons to ask first:
// an abbreviation may be a slip, since q is next to w, and a guest in a realm may expect quit to save, as in other MUDs.
// A retry has waited for a fight to end, and its question has already been answered.
func (l *Lobby) Quit(abbreviated, isRetry bool) error {
	p := l.player
	couldRegister := !p.Hero.Registered && p.Store != nil
	losesLevels := couldRegister && l.isVisiting() && p.At.Progress > 1 && l.isPerson()
	if (abbreviated || losesLevels) && !isRetry {
		if losesLevels {
			l.conv.Inform("server_guest_quits", "hero", p.Noun())
		}
		// Orders are cancelled first, or the fight would go on while the question is open.
		if err := l.cancelOrders(); err != nil {
			return err
		}
		if err := l.confirmQuit(); err != nil {
			return p.LookIfCancelled(err)
		}
	}
	return l.logOut(conversation.ErrQuit)
}

func (l *Lobby) confirmQuit() error {
	at := &l.player.At
	if !l.player.Hero.Registered {
		losses := l.guestLosses()
		losesOnlyGold := len(losses) == 1 && at.Gold != 0
		if len(losses) > 0 && !losesOnlyGold {
			return l.conv.Confirm(l.conv.Words.Text("server_confirm_quit", "losses", l.conv.Words.And(losses)))
		}
	}
	switch {
	case at.Gold > 0:
		return l.conv.Confirm(fmt.Sprintf("Quit, with %d gold in hand", at.Gold))
	case at.MustFinishFight() && !at.Ordered:
		return l.confirmAutoFight()
	}
	return nil
}

// guestLosses names everything that a guest would lose by logging out.
func (l *Lobby) guestLosses() []string {
	p := l.player
	losses := l.stakes()
	if p.Store == nil {
		return losses
	}
	if l.isVisiting() && p.At.Moved {
		losses = append(losses, l.conv.Words.Text("server_loses_character", "place", wire.PlaceName(l.conv.Words, p.At.Spec)))
	}
	if totals, err := p.Store.Totals(l.conv.Ctx, p.Hero.ID); err == nil && totals.Gold > 0 {
		losses = append(losses, l.conv.Words.Text("server_loses_gold", "n", totals.Gold))
	}
	return losses
}

// SwitchHero runs the login command. A retry has waited for a fight to end, and its question has already been answered.
func (l *Lobby) SwitchHero(isRetry bool) error {
	err := l.cancelOrders()
	if err == nil && !isRetry {
		err = l.confirmSwitchHero()
	}
	if err != nil {
		return l.player.LookIfCancelled(err)
	}
	return l.logOut(ErrAnotherHero)
}

func (l *Lobby) confirmSwitchHero() error {
	p := l.player
	switch {
	case !p.Hero.Registered:
		return l.conv.Confirm(l.conv.Words.Text("server_confirm_login", "hero", p.Noun(), "losses", l.conv.Words.And(l.guestLosses())))
	case p.At.MustFinishFight() && !p.At.Ordered:
		return l.confirmAutoFight()
	}
	return nil
}

// logOut returns the cause once the hero is free to go, and player.ErrLater until then.
func (l *Lobby) logOut(cause error) error {
	p := l.player
	if p.At.Paused {
		// No fight can end until the database is back, so the player is not made to wait.
		return cause
	}
	if err := l.cancelOrders(); err != nil {
		return err
	}
	if partingVerb := p.At.Spec.Game().Leaving.QuitVerb; partingVerb != nil {
		if verb := partingVerb(p.At.InputState, p.Hero.Registered); verb != "" {
			if err := p.Act(game.Input{Kind: game.InputKind(verb)}); err != nil {
				return err
			}
		}
	}
	if p.At.Busy && p.At.Zone != 0 {
		if !l.conv.Typeahead.Ended() {
			l.conv.Inform("server_leaves_after_fight")
		}
		return player.ErrLater
	}
	if err := p.WaitForSave(); err != nil {
		return err
	}
	return cause
}
