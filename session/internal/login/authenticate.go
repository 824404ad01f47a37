package login

import (
	"cmp"
	"errors"
	"slices"

	"catacomb/internal/login/permit"
	"catacomb/internal/ops/admin"
	"catacomb/internal/store"
	"catacomb/internal/wire"
	"catacomb/session/internal/conversation"
)

const maxPasswordTries = 3

// authenticate logs in to a registered hero, by this connection's SSH key or else by password.
func (l *login) authenticate(hero store.Hero) error {
	p := l.player
	keys, err := p.Store.Keys(l.conv.Ctx, hero.ID)
	switch {
	case err != nil:
		return p.StoreFailed("That hero cannot be read", err)
	case slices.Contains(keys, p.Origin.Key):
		// Linking the key again makes this hero the key's last one.
		if err := p.Store.LinkKey(l.conv.Ctx, hero.ID, p.Origin.Key); err != nil {
			p.Log.Error("cannot note a key's last hero", "error", err)
		}
		return l.attachRegistered(hero, wire.Request{})
	case hero.Password == "":
		err := l.conv.Reject("That name is taken. If %s is yours, come in with its SSH key and type password.", hero.Name)
		l.adviseOnKeys(keys)
		return err
	}
	l.conv.Hint("That name is taken. If " + hero.Name + " is not yours, press Enter and choose another.")
	l.adviseOnKeys(keys)
	return l.askPassword(hero)
}

// adviseOnKeys helps a player whose SSH client may have offered the wrong one of their keys.
func (l *login) adviseOnKeys(heroKeys []string) {
	if l.player.Origin.Key != "" && len(heroKeys) > 0 {
		l.conv.Hint(admin.OtherKeyAdvice)
	}
}

func (l *login) askPassword(hero store.Hero) error {
	origin := l.player.Origin
	for range maxPasswordTries {
		typed, err := l.conv.Prompt(conversation.SecretQuestion("Password for " + hero.Name + ":"))
		if err != nil {
			return err
		}
		if typed == "" && !l.conv.LastLineGarbled {
			// A client that ends each line twice sends the password next. Cancelling discards it unseen.
			return conversation.ErrCancelled
		}
		hero, err = l.reload(hero)
		if err != nil {
			return err
		}
		isRight, err := l.account.CheckPassword(hero, typed)
		if err != nil {
			return err
		}
		if isRight {
			l.result.OfferKey = origin.Key != ""
			return l.attachRegistered(hero, wire.Request{})
		}
		// Escape words are tried only after the check, because a password may be any word.
		wasEscape, err := l.conv.HandleEscape(typed, true)
		if err != nil {
			return err
		}
		if !wasEscape {
			l.player.Log.Warn("wrong password", "hero", hero.Name, "transport", origin.Transport, "address", origin.Address)
			l.conv.Refuse("That is the wrong password.")
		}
	}
	return conversation.ErrCancelled
}

// reload reads a hero again. The password may have been changed, or the hero deleted, while a question was open.
func (l *login) reload(hero store.Hero) (store.Hero, error) {
	latest, err := l.player.Store.HeroNamed(l.conv.Ctx, hero.Name)
	if wasDeleted(hero, latest, err) {
		return store.Hero{}, l.conv.Reject("%s has just been deleted.", hero.Name)
	}
	if err != nil {
		return store.Hero{}, l.player.StoreFailed("That hero cannot be read", err)
	}
	return latest, nil
}

// wasDeleted reports whether a new lookup of a hero's name found nobody, or a different hero.
func wasDeleted(hero, latest store.Hero, lookupErr error) bool {
	return errors.Is(lookupErr, store.ErrNotFound) || lookupErr == nil && latest.ID != hero.ID
}

// attachRegistered logs in to a registered hero. It takes them from any other connection, unless the request has NoTakeover.
func (l *login) attachRegistered(hero store.Hero, request wire.Request) error {
	if err := l.checkAs(hero.Name, permit.Connect); err != nil {
		return err
	}
	request.Hero = &wire.Hero{ID: hero.ID, Name: hero.Name, Registered: true, NoWatchers: hero.Settings.NoWatchers}
	request.Resume = true
	if err := l.player.Attach(request); err != nil {
		return err
	}
	// Until the attach, another connection could still delete the hero or change their settings.
	latest, err := l.player.Store.HeroNamed(l.conv.Ctx, hero.Name)
	if wasDeleted(hero, latest, err) {
		return cmp.Or(l.player.CancelAttach(), l.conv.Reject("%s has just been deleted.", hero.Name))
	}
	if err == nil {
		hero.Settings = latest.Settings
	}
	l.result.Returning = true
	l.account.LoadSettings(hero.Settings)
	l.account.IssueTicket(hero.Password)
	return nil
}
