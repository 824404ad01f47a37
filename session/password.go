package session

import (
	"errors"
	"unicode/utf8"

	"catacomb/internal/event"
	"catacomb/internal/login/password"
	"catacomb/internal/login/permit"
	"catacomb/internal/store"
)

const minPassword = 6

func (a account) setPassword(rest string) error {
	if rest != "" {
		return a.reject("Type password alone. It then asks for one, and hides what you type.")
	}
	a.noteChangingPassword(a.needs.Hints)
	err := a.changePassword()
	if a.ctx.Err() == nil && !a.typed.ended {
		a.noteChangingPassword(false)
	}
	if errors.Is(err, errCancelled) {
		return a.resume(err)
	}
	return err
}

// noteChangingPassword lets the hero's next connection know if this one drops meanwhile.
func (a account) noteChangingPassword(changing bool) {
	if a.settings.ChangingPassword != changing {
		a.settings.ChangingPassword = changing
		_ = a.storeSettings() // the change itself will meet the same failure, and tell of it
	}
}

// abandonPassword takes the next line in secret: the player may not have seen the link drop.
func (a account) abandonPassword() error {
	a.notify("Your link dropped while you were setting a password, so that was abandoned. Type password to try again.")
	var err error
	if a.needs.Hints {
		_, err = a.prompt(secretQuestion(event.ServerMark + "Press Enter to go on:"))
	}
	if errors.Is(err, errCancelled) || errors.Is(err, errNoMore) {
		err = nil
	}
	if err == nil {
		a.noteChangingPassword(false)
	}
	return err
}

// askPasswordAgain keeps whoever finds a page open from taking the hero, or erasing them.
func (a account) askPasswordAgain() error {
	typed, err := a.prompt(secretQuestion(event.ServerMark + "Your present password:"))
	if err != nil {
		return err
	}
	hero, err := a.host.Store.HeroNamed(a.ctx, a.hero.Name)
	if err != nil {
		return a.storeFailed("Nothing has changed", err)
	}
	isRight, err := a.checkPassword(hero, typed)
	if err != nil {
		return err
	}
	if isRight {
		a.byTicket = false
		return nil
	}
	if _, err := a.escape(typed, true); err != nil {
		return err
	}
	a.forgetTypedAhead()
	return a.reject("That is the wrong password, so nothing has changed.")
}

func (a account) changePassword() error {
	if err := a.check(a.identity(), permit.ChangeAccount); err != nil {
		return err
	}
	typed, _, err := a.ask(secretQuestion(event.ServerMark+"New password:"), nil)
	if err != nil {
		return err
	}
	// The second is asked for whatever the first was, so that a pasted one is never run as a command.
	garbled := a.garbled
	again, _, err := a.ask(secretQuestion(event.ServerMark+"The same password again:"), nil)
	switch {
	case err != nil:
		return err
	case garbled || a.garbled:
		return a.reject("%s Nothing has changed.", notUTF8)
	case typed != again:
		return a.reject("Those differ, so nothing has changed. Type password to try again.")
	case utf8.RuneCountInString(typed) < minPassword:
		return a.reject("A password needs at least %d characters, so nothing has changed. Type password to try again.", minPassword)
	}
	return a.savePassword(typed)
}

func (a account) savePassword(typed string) error {
	hash, err := a.host.Passwords.Hash(a.ctx, typed)
	if err != nil {
		return err
	}
	if !a.hero.Lasting {
		err = a.keep(hash, a.conn.Key)
	} else if err = a.host.Store.SetPassword(a.ctx, a.hero.ID, hash); err != nil {
		err = a.storeFailed("Your password has not changed", err)
	}
	if err == nil {
		a.vouch(hash)
		a.notify("Password saved. " + a.hero.Name + " can now come in by SSH, telnet or the browser.")
	}
	return err
}

// checkPassword takes a line that was not UTF-8 without the bytes that are not,
// since the first release stored such a password so.
func (a account) checkPassword(hero store.Hero, typed string) (right bool, err error) {
	right, err = a.host.Passwords.Check(a.ctx, a.conn.Household, hero.Name, hero.Password, typed)
	switch {
	case errors.Is(err, password.ErrMalformed):
		return false, a.storeFailed("That hero cannot be read", errors.Join(store.ErrDamaged, err))
	case right && a.garbled:
		a.notify("Part of your password is not UTF-8, and has never counted. Type password to set a whole one.")
	case err == nil && a.garbled:
		a.refuse(notUTF8)
	}
	return right, err
}
