package session

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"catacomb/internal/login/names"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

const minPassword = 6

// keep makes a guest lasting, with a password's hash, a key or both.
func (s *session) keep(hash, key string) error {
	if !s.NewAccounts.Allow(s.Household) {
		return s.reject("Too many heroes have been kept from your address this hour, so %s is a guest for now. Type password later.", s.hero.Name)
	}
	err := s.Store.CreateHero(s.ctx, store.Hero{ID: s.hero.ID, Name: s.hero.Name, Password: hash, Settings: s.settings}, key)
	if errors.Is(err, store.ErrNameTaken) {
		return s.reject("A lasting hero has just taken this name, so you remain a guest.")
	} else if err != nil {
		return s.storeFailed(s.hero.Name+" cannot be kept, and remains a guest", err)
	}
	s.hero.Lasting = true
	return s.update()
}

// update tells the world if anything that it knows of the hero has changed.
func (s *session) update() error {
	s.hero.Shy, s.hero.Panel = s.settings.NoWatchers, s.needs.Status
	if s.hero == s.told {
		return nil
	}
	hero := s.hero
	s.told = hero
	_, err := s.call(wire.Request{Op: wire.Update, Hero: &hero})
	return err
}

func (s *session) setPassword(rest string) error {
	if rest != "" {
		return s.reject("Type password alone. It then asks for one, and hides what you type.")
	}
	typed, err := s.prompt("New password:", true)
	if err != nil {
		return err
	}
	// The second is asked for whatever the first was, so that a pasted one is never run as a command.
	again, err := s.prompt("The same password again:", true)
	switch {
	case err != nil:
		return err
	case typed != again:
		return s.reject("Those differ, so nothing has changed. Type password to try again.")
	case utf8.RuneCountInString(typed) < minPassword:
		return s.reject("A password needs at least %d characters, so nothing has changed. Type password to try again.", minPassword)
	}
	hash, err := s.Passwords.Hash(s.ctx, typed)
	if err != nil {
		return err
	}
	if !s.hero.Lasting {
		err = s.keep(hash, s.Key)
	} else if err = s.Store.SetPassword(s.ctx, s.hero.ID, hash); err != nil {
		err = s.storeFailed("Your password has not changed", err)
	}
	if err == nil {
		s.vouch(hash)
		s.notify("Password saved. " + s.hero.Name + " can now come in by SSH, telnet or the browser.")
	}
	return err
}

func (s *session) keys(rest string) error {
	if !s.hero.Lasting {
		return s.reject("A guest has no keys. Type password to keep this hero.")
	}
	keys, err := s.Store.Keys(s.ctx, s.hero.ID)
	if err != nil {
		return s.storeFailed("Your keys cannot be read", err)
	}
	switch verb, which := cutWord(rest); strings.ToLower(verb) {
	case "":
		s.listKeys(keys)
		return nil
	case "add":
		return s.linkKey()
	case "remove":
		if n, err := strconv.Atoi(which); err == nil && n >= 1 && n <= len(keys) {
			which = keys[n-1]
		}
		return s.unlinkKey(keys, which)
	}
	return s.reject("Type keys, keys add, or keys remove and a number.")
}

func (s *session) listKeys(keys []string) {
	if len(keys) == 0 {
		s.notify("No SSH key is linked to " + s.hero.Name + ". Come in by SSH and type keys add.")
		return
	}
	lines := []string{"These SSH keys log in as " + s.hero.Name + " (keys remove NUMBER takes one away):"}
	for i, key := range keys {
		if key == s.Key {
			key += " (this one)"
		}
		lines = append(lines, fmt.Sprintf("  %d. %s", i+1, key))
	}
	s.notify(strings.Join(lines, "\n"))
}

func (s *session) linkKey() error {
	if s.Key == "" {
		return s.reject("This connection has no SSH key to link.")
	}
	if err := s.Store.LinkKey(s.ctx, s.hero.ID, s.Key); err != nil {
		return s.storeFailed("The key is not linked", err)
	}
	s.notify("This key is now linked to " + s.hero.Name + ".")
	return nil
}

func (s *session) unlinkKey(keys []string, key string) error {
	if !slices.Contains(keys, key) {
		return s.reject("You have no such key. Type keys for their numbers.")
	}
	hero, err := s.Store.HeroNamed(s.ctx, s.hero.Name)
	if err == nil && len(keys) == 1 && hero.Password == "" {
		return s.reject("That key is your only way in. Type password first.")
	}
	if err == nil {
		err = s.Store.UnlinkKey(s.ctx, s.hero.ID, key)
	}
	if err != nil {
		return s.storeFailed("The key is not removed", err)
	}
	s.notify("Removed " + key + ".")
	return nil
}

// errAnotherHero ends one hero's stay on a connection that goes on.
var errAnotherHero = errors.New("login")

func (s *session) anotherHero(string) error {
	if !s.hero.Lasting {
		if err := s.confirm(s.hero.Name + " is a guest, and will be lost. Go on (yes, no)?"); err != nil {
			return s.resume(err)
		}
	}
	if err := s.quit(""); !errors.Is(err, errQuit) {
		return err
	}
	return errAnotherHero
}

func (s *session) deleteHero(string) error {
	if err := s.waitOutFight(); err != nil {
		return err
	}
	typed, err := s.ask("This erases " + s.hero.Name + " for good, with all their gold and runs. Type the name to do it:")
	if err == nil && names.Key(strings.TrimSpace(typed)) != names.Key(s.hero.Name) {
		err = s.reject("That is not the name, so nothing is erased.")
	}
	if err != nil {
		return s.resume(err)
	}
	if err := s.leave(); err != nil {
		return err
	}
	if err := s.Store.DeleteHero(s.ctx, s.hero.ID); err != nil {
		return s.storeFailed("Nothing is erased", err)
	}
	return wire.Farewell(s.hero.Name + " has been deleted.")
}
