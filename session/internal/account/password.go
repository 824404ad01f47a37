package account

import (
	"errors"
	"unicode/utf8"

	"catacomb/internal/event"
	"catacomb/internal/login/password"
	"catacomb/internal/login/permit"
	"catacomb/internal/store"
	"catacomb/session/internal/conversation"
)

const minPasswordLength = 6

// SetPassword runs the password command, which also registers a guest.
func (a *Account) SetPassword(args string) error {
	if args != "" {
		return a.conv.Decline("server_password_alone")
	}
	a.markChangingPassword(a.conv.Needs.Hints)
	err := a.changePassword()
	if a.conv.Ctx.Err() == nil && !a.conv.Typeahead.Ended() {
		a.markChangingPassword(false)
	}
	return a.player.LookIfCancelled(err)
}

// markChangingPassword lets the hero's next connection know if this one drops in the middle of a change.
func (a *Account) markChangingPassword(changing bool) {
	if a.conv.Settings.ChangingPassword != changing {
		a.conv.Settings.ChangingPassword = changing
		// If the store is failing, saving the password will fail too, and the player is told then.
		_ = a.StoreSettings()
	}
}

// AbandonPasswordChange tells a returning player that their last connection dropped during the password command.
// It hides the next line, because the player may not have noticed the drop and may still be typing the password.
func (a *Account) AbandonPasswordChange() error {
	a.conv.Notify("Your link dropped while you were setting a password, so that was abandoned. Type password to try again.")
	if a.conv.Needs.Hints {
		_, err := a.conv.Prompt(secretQuestion("Press Enter to go on:"))
		dismissed := err == nil || errors.Is(err, conversation.ErrCancelled) || errors.Is(err, conversation.ErrEndOfInput)
		if !dismissed {
			return err
		}
	}
	a.markChangingPassword(false)
	return nil
}

// secretQuestion marks the prompt as the server's own, so that a builder's text cannot imitate it.
func secretQuestion(prompt string) conversation.Question {
	return conversation.SecretQuestion(event.ServerMark + prompt)
}

// Reauthenticate asks for the present password, so that someone who finds a browser open cannot take or erase the hero.
func (a *Account) Reauthenticate() error {
	typed, err := a.conv.Prompt(secretQuestion(a.conv.Words.Text("server_present_password")))
	if err != nil {
		return err
	}
	hero, err := a.player.Store.HeroNamed(a.conv.Ctx, a.player.Hero.Name)
	if err != nil {
		return a.player.StoreFailed("Nothing has changed", err)
	}
	isRight, err := a.CheckPassword(hero, typed)
	if err != nil {
		return err
	}
	if isRight {
		a.byTicket = false
		return nil
	}
	if _, err := a.conv.HandleEscape(typed, true); err != nil {
		return err
	}
	a.conv.DiscardTypeahead()
	return a.conv.Decline("server_wrong_password")
}

func (a *Account) changePassword() error {
	if err := a.Check(a.Identity(), permit.ChangeAccount); err != nil {
		return err
	}
	first, _, err := a.conv.Ask(secretQuestion(a.conv.Words.Text("server_new_password")), nil)
	if err != nil {
		return err
	}
	firstGarbled := a.conv.LastLineGarbled
	// The second is asked for even if the first is unusable, so that a pasted password never runs as a command.
	second, _, err := a.conv.Ask(secretQuestion(a.conv.Words.Text("server_password_again")), nil)
	switch {
	case err != nil:
		return err
	case firstGarbled || a.conv.LastLineGarbled:
		return a.conv.Decline("server_password_garbled", "reason", a.conv.Words.Translate(conversation.NotUTF8))
	case first != second:
		return a.conv.Decline("server_passwords_differ")
	case utf8.RuneCountInString(first) < minPasswordLength:
		return a.conv.Decline("server_password_too_short", "n", minPasswordLength)
	}
	return a.savePassword(first)
}

func (a *Account) savePassword(typed string) error {
	p := a.player
	hash, err := a.config.Passwords.Hash(a.conv.Ctx, typed)
	if err != nil {
		return err
	}
	if p.Hero.Registered {
		if err := p.Store.SetPassword(a.conv.Ctx, p.Hero.ID, hash); err != nil {
			return p.StoreFailed("Your password has not changed", err)
		}
	} else if err := a.Register(hash, p.Origin.Key); err != nil {
		return err
	}
	a.IssueTicket(hash)
	a.conv.Inform("server_password_saved", "name", p.Hero.Name)
	return nil
}

// CheckPassword reports whether the line that was just typed is a hero's password.
// Bytes that are not UTF-8 are left out of the comparison, because some stored passwords were hashed without them.
func (a *Account) CheckPassword(hero store.Hero, typed string) (isRight bool, err error) {
	isRight, err = a.config.Passwords.Check(a.conv.Ctx, a.player.Origin.Household, hero.Name, hero.Password, typed)
	switch {
	case errors.Is(err, password.ErrMalformed):
		return false, a.player.StoreFailed("That hero cannot be read", errors.Join(store.ErrDamaged, err))
	case isRight && a.conv.LastLineGarbled:
		a.conv.Notify("Part of your password is not UTF-8, and has never counted. Type password to set a whole one.")
	case err == nil && a.conv.LastLineGarbled:
		a.conv.Refuse(conversation.NotUTF8)
	}
	return isRight, err
}
