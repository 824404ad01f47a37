package session

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/login/names"
	"catacomb/internal/login/permit"
	"catacomb/internal/store"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// An account is what the store keeps of a hero: their password, keys and settings.
type account struct{ *avatar }

// keep makes a guest lasting, with a password's hash, a key or both.
func (a account) keep(hash, key string) error {
	if err := a.check(a.identity(), permit.UseName(a.hero.Name)); err != nil {
		return err
	}
	if !a.host.NewAccounts.Allow(a.conn.Household) {
		return a.reject("Too many heroes have been kept from your address this hour, so %s is a guest for now. Type password later.", a.hero.Name)
	}
	err := a.host.Store.CreateHero(a.ctx, store.Hero{ID: a.hero.ID, Name: a.hero.Name, Password: hash, Settings: a.settings}, key)
	if errors.Is(err, store.ErrNameTaken) {
		return a.reject("A lasting hero has just taken this name, so you remain a guest.")
	} else if err != nil {
		return a.storeFailed(a.hero.Name+" cannot be kept, and remains a guest", err)
	}
	a.hero.Lasting = true
	return a.update()
}

func (a account) keys(rest string) error {
	if !a.hero.Lasting {
		return a.reject("A guest has no keys. Type password to keep this hero.")
	}
	keys, err := a.host.Store.Keys(a.ctx, a.hero.ID)
	if err != nil {
		return a.storeFailed("Your keys cannot be read", err)
	}
	switch verb, which := text.CutWord(rest); strings.ToLower(verb) {
	case "":
		a.listKeys(keys)
		return nil
	case "add":
		return a.linkKey()
	case "remove":
		if n, err := strconv.Atoi(which); err == nil && n >= 1 && n <= len(keys) {
			which = keys[n-1]
		}
		return a.unlinkKey(keys, which)
	}
	return a.reject("Type keys, keys add, or keys remove and a number.")
}

func (a account) listKeys(keys []string) {
	if len(keys) == 0 {
		a.notify("No SSH key is linked to " + a.hero.Name + ". Come in by SSH and type keys add.")
		return
	}
	lines := []string{"These SSH keys log in as " + a.hero.Name + " (keys remove NUMBER takes one away):"}
	for i, key := range keys {
		if key == a.conn.Key {
			key += " (this one)"
		}
		lines = append(lines, fmt.Sprintf("  %d. %s", i+1, key))
	}
	a.notify(strings.Join(lines, "\n"))
}

func (a account) linkKey() error {
	if a.conn.Key == "" {
		return a.reject("This connection has no SSH key to link.")
	}
	if err := a.host.Store.LinkKey(a.ctx, a.hero.ID, a.conn.Key); err != nil {
		return a.storeFailed("The key is not linked", err)
	}
	a.notify("This key is now linked to " + a.hero.Name + ".")
	return nil
}

func (a account) unlinkKey(keys []string, key string) error {
	if !slices.Contains(keys, key) {
		return a.reject("You have no such key. Type keys for their numbers.")
	}
	if err := a.check(a.identity(), permit.ChangeAccount); err != nil {
		return err
	}
	hero, err := a.host.Store.HeroNamed(a.ctx, a.hero.Name)
	if err == nil && len(keys) == 1 && hero.Password == "" {
		return a.reject("That key is your only way in. Type password first.")
	}
	if err == nil {
		err = a.host.Store.UnlinkKey(a.ctx, a.hero.ID, key)
	}
	if err != nil {
		return a.storeFailed("The key is not removed", err)
	}
	a.notify("Removed " + key + ".")
	return nil
}

func (a account) deleteHero(string) error {
	if a.at.Busy {
		return errLater
	}
	if err := a.checkLeavesNoDraft(); err != nil {
		return err
	}
	isName := func(typed string) bool { return names.Key(strings.TrimSpace(typed)) == names.Key(a.hero.Name) }
	_, named, err := a.ask(openQuestion("This erases "+a.hero.Name+" for good, with all their gold and runs. Type the name to do it:"), isName)
	if err == nil && !named {
		err = a.reject("That is not the name, so nothing is erased.")
	}
	if err == nil {
		err = a.check(a.identity(), permit.ChangeAccount)
	}
	if err == nil {
		err = a.checkLeavesNoDraft() // A co-builder may have left while the question waited.
	}
	if err != nil {
		return a.resume(err)
	}
	if err := a.leave(); err != nil {
		return err
	}
	if err := a.host.Store.DeleteHero(a.ctx, a.hero.ID); err != nil {
		return a.storeFailed("Nothing is erased", err)
	}
	a.endTickets(a.ctx)
	return wire.Farewell(a.hero.Name + " has been deleted.")
}

func (a account) checkLeavesNoDraft() error {
	if a.host.Workshop == nil {
		return nil
	}
	return a.built(a.host.Workshop.MayLeaveForGood(a.ctx, a.asBuilder()))
}
