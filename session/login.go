package session

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/login/names"
	"catacomb/internal/login/password"
	"catacomb/internal/store"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

const (
	nameQuestion = "What is your name, heroic adventurer?"
	// maxLoginTries keeps a connection from staying nameless for ever.
	maxLoginTries    = 30
	maxPasswordTries = 3
)

// A door logs a player in.
type door struct {
	account
	admission
}

// An admission is what was learnt of a hero on the way in.
type admission struct {
	returning  bool // logged in, rather than made new
	keyToOffer bool
	mute       wire.Muted
}

// identify finds out who is playing, with one question at most. A key's last
// hero needs none, unless a script or a second window may want another.
func (d *door) identify(mustAsk bool) error {
	if d.host.Solo != nil && d.host.Solo.Name != "" {
		d.greet()
		return d.claim(d.host.Solo.Name)
	}
	if _, err := d.rulingsOn(""); err != nil && !errors.Is(err, errCancelled) {
		return err
	}
	if d.conn.Ticket != nil && !mustAsk {
		if err := d.redeem(*d.conn.Ticket); !errors.Is(err, errCancelled) {
			return err
		}
	}
	var last store.Hero
	if d.conn.Key != "" {
		var err error
		if last, err = d.host.Store.LastHero(d.ctx, d.conn.Key); err != nil {
			last = store.Hero{}
			if !errors.Is(err, store.ErrNotFound) {
				_ = d.storeFailed("Your key's hero cannot be read", err)
			}
		}
	}
	if d.terminal != nil && last.ID != 0 && !mustAsk {
		if err := d.logIn(last, true); !errors.Is(err, errCancelled) {
			return err
		}
	}
	d.greet()
	if last.ID != 0 {
		d.hint("Press Enter to play as " + last.Name + ", or give another name.")
	}
	for range maxLoginTries {
		typed, err := d.prompt(question{Question: event.Question{Prompt: nameQuestion}})
		typed = cmp.Or(strings.TrimSpace(typed), last.Name)
		if strings.EqualFold(typed, "quit") {
			return errQuit
		}
		if err == nil && !d.setUpFromName(typed) {
			if err = d.claim(typed); err == nil {
				return nil
			}
		}
		if err != nil && !errors.Is(err, errCancelled) {
			return err
		}
	}
	return wire.Farewell("That is too many tries. Connect again when you are ready.")
}

// claim takes a name, or says why not and gives errCancelled.
func (d *door) claim(typed string) error {
	name, err := names.Parse(typed)
	if err != nil {
		return d.reject("%s.", text.Capitalize(err.Error()))
	}
	if d.host.Store == nil {
		return d.attach(wire.Request{Hero: &wire.Hero{ID: game.HeroID(wire.NewID()), Name: name}})
	}
	switch hero, err := d.host.Store.HeroLike(d.ctx, name); {
	case errors.Is(err, store.ErrNotFound):
		return d.newHero(name)
	case err != nil:
		return d.storeFailed("That name cannot be looked up", err)
	case names.Key(hero.Name) != names.Key(name):
		return d.reject("That name is taken: it looks too much like %s.", hero.Name)
	default:
		return d.authenticate(hero)
	}
}

// newHero starts a guest, whom an SSH key makes lasting at once.
func (d *door) newHero(name string) error {
	rulings, err := d.rulingsOn(name)
	if err != nil {
		return err
	}
	if _, allowed := rulings[store.Allow]; d.host.InviteOnly && !allowed && !d.host.Console.Keys.Has(d.conn.Key) {
		return d.reject("This server is by invitation only. Ask its operator to allow your name or your SSH key.")
	}
	if err := d.attach(wire.Request{Hero: &wire.Hero{ID: game.HeroID(wire.NewID()), Name: name}}); err != nil {
		return err
	}
	d.vouch("")
	if d.conn.Key == "" {
		return nil
	}
	if err := d.keep("", d.conn.Key); !errors.Is(err, errCancelled) {
		return err
	}
	return nil // they play on as a guest, and have been told why
}

func (d *door) authenticate(hero store.Hero) error {
	keys, err := d.host.Store.Keys(d.ctx, hero.ID)
	switch {
	case err != nil:
		return d.storeFailed("That hero cannot be read", err)
	case slices.Contains(keys, d.conn.Key):
		if err := d.host.Store.LinkKey(d.ctx, hero.ID, d.conn.Key); err != nil {
			d.host.Log.Error("cannot note a key's last hero", "error", err)
		}
		return d.logIn(hero, false)
	case hero.Password == "":
		return d.reject("That name is taken. If %s is yours, come in with its SSH key and type password.", hero.Name)
	}
	d.hint("That name is taken. If " + hero.Name + " is not yours, press Enter and choose another.")
	for range maxPasswordTries {
		typed, err := d.prompt(secretQuestion("Password for " + hero.Name + ":"))
		if err != nil {
			return err
		}
		if typed == "" {
			break
		}
		// The question may have stood while the password was changed, or the hero deleted.
		latest, err := d.host.Store.HeroNamed(d.ctx, hero.Name)
		if errors.Is(err, store.ErrNotFound) || err == nil && latest.ID != hero.ID {
			return d.reject("%s has just been deleted.", hero.Name)
		} else if err != nil {
			return d.storeFailed("That hero cannot be read", err)
		}
		hero = latest
		right, err := d.host.Passwords.Check(d.ctx, d.conn.Household, hero.Name, hero.Password, typed)
		switch {
		case errors.Is(err, password.ErrMalformed):
			return d.storeFailed("That hero cannot be read", errors.Join(store.ErrDamaged, err))
		case err != nil:
			return err
		case right:
			d.keyToOffer = d.conn.Key != ""
			return d.logIn(hero, false)
		}
		if escaped, err := d.escape(typed, true); escaped { // only now, since a password may be any word
			if err != nil {
				return err
			}
			continue
		}
		d.host.Log.Warn("wrong password", "hero", hero.Name, "transport", d.conn.Transport, "address", d.conn.Address)
		d.refuse("That is the wrong password.")
	}
	return errCancelled
}

// logIn speaks for a lasting hero. Unless it is gentle, it takes them from any other connection.
func (d *door) logIn(hero store.Hero, gently bool) error {
	if _, err := d.rulingsOn(hero.Name); err != nil {
		return err
	}
	err := d.attach(wire.Request{
		Hero:   &wire.Hero{ID: hero.ID, Name: hero.Name, Lasting: true, Shy: hero.Settings.NoWatchers},
		Resume: true, Gently: gently,
	})
	if err == nil {
		d.returning = true
		d.adoptSettings(hero.Settings)
		d.vouch(hero.Password)
	}
	return err
}

// rulingsOn looks up a name with this connection's key and address. A ban ends the session.
func (d *door) rulingsOn(name string) (map[store.RulingKind]store.Ruling, error) {
	if d.host.Store == nil {
		return nil, nil
	}
	rulings, err := d.host.Store.RulingsOn(d.ctx, wire.Hero{Name: name, Key: d.conn.Key, Address: d.conn.Address})
	if err != nil {
		return nil, d.storeFailed("Nobody can come in just now", err)
	}
	if ban, banned := rulings[store.Ban]; banned {
		return nil, wire.Banned(ban.Until)
	}
	mute, muted := rulings[store.Mute]
	d.mute = wire.Muted{Until: mute.Until, Lifted: !muted}
	return rulings, nil
}
