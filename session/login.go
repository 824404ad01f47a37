package session

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/login/names"
	"catacomb/internal/login/permit"
	"catacomb/internal/ops/admin"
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
		d.greet(d.host.Name)
		return d.claim(d.host.Solo.Name)
	}
	if err := d.checkAs("", permit.Connect); err != nil && !errors.Is(err, errCancelled) {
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
		last, err = d.host.Store.LastHero(d.ctx, d.conn.Key)
		if err != nil {
			last = store.Hero{}
			if !errors.Is(err, store.ErrNotFound) {
				_ = d.storeFailed("Your key's hero cannot be read", err)
			}
		}
	}
	if d.terminal != nil && last.ID != 0 && !mustAsk {
		if err := d.logIn(last, wire.Request{NoTakeover: true}); !errors.Is(err, errCancelled) {
			return err
		}
	}
	d.greet(d.host.Name)
	if last.ID != 0 {
		d.hint("Press Enter to play as " + last.Name + ", or give another name.")
	}
	for range maxLoginTries {
		switch err := d.askName(last.Name); {
		case errors.Is(err, errAskAgain):
		case errors.Is(err, errCancelled):
			d.forgetTypedAhead()
		default:
			return err
		}
	}
	return wire.Farewell("That is too many tries. Connect again when you are ready.")
}

// errAskAgain is for a player who was refused nothing, so that what they typed ahead stands.
var errAskAgain = errors.New("ask again")

const nameHelp = `Type any name to start a hero: there is no sign-up. To come back to a hero, type its name, and you are asked its password.
settings lists what you can change first, and quit leaves. Once you are in, help lists the commands.`

func (d *door) askName(usual string) error {
	typed, err := d.prompt(question{Question: event.Question{Prompt: nameQuestion}, takesGarbled: true})
	if err != nil {
		return err
	}
	typed = text.Trim(typed)
	switch word, _ := text.CutWord(text.Fold(typed)); {
	case d.garbled:
		d.refuse(notUTF8)
		return d.claimOld(typed, errCancelled) // the first release dropped those bytes from a name
	case text.Fold(typed) == "quit":
		return errQuit
	case word == "help", word == "?":
		d.notify(nameHelp)
		return d.claimOld(typed, errAskAgain)
	case d.setUpFromName(typed):
		return errAskAgain
	case typed == "" && usual == "":
		_ = d.claim("") // it states the rule
		return errAskAgain
	}
	return d.claim(cmp.Or(typed, usual))
}

// claimOld is claim for a name that only a hero who already has it can have.
func (d *door) claimOld(name string, otherwise error) error {
	if d.host.Store == nil {
		return otherwise
	}
	hero, err := d.host.Store.HeroNamed(d.ctx, name)
	if err != nil {
		return otherwise
	}
	return d.authenticate(hero)
}

// maskName hides what follows a name, since many MUDs take a password there.
func maskName(line string) string {
	if word, rest := text.CutWord(text.Trim(line)); rest != "" && !strings.EqualFold(word, "settings") {
		return word + " ..."
	}
	return line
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
	if err := d.checkAs(name, permit.CreateHero); err != nil {
		return err
	}
	if err := d.attach(wire.Request{Hero: &wire.Hero{ID: wire.NewHeroID(d.conn.Vouch != nil), Name: name}}); err != nil {
		return err
	}
	d.giveBackReader()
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
		return d.logIn(hero, wire.Request{})
	case hero.Password == "":
		defer d.adviseOnKeys(keys)
		return d.reject("That name is taken. If %s is yours, come in with its SSH key and type password.", hero.Name)
	}
	d.hint("That name is taken. If " + hero.Name + " is not yours, press Enter and choose another.")
	d.adviseOnKeys(keys)
	for range maxPasswordTries {
		typed, err := d.prompt(secretQuestion("Password for " + hero.Name + ":"))
		if err != nil {
			return err
		}
		if typed == "" && !d.garbled {
			break // the password may be next, from a client that ends each line twice
		}
		// The question may have stood while the password was changed, or the hero deleted.
		latest, err := d.host.Store.HeroNamed(d.ctx, hero.Name)
		if errors.Is(err, store.ErrNotFound) || err == nil && latest.ID != hero.ID {
			return d.reject("%s has just been deleted.", hero.Name)
		} else if err != nil {
			return d.storeFailed("That hero cannot be read", err)
		}
		hero = latest
		switch right, err := d.checkPassword(hero, typed); {
		case err != nil:
			return err
		case right:
			d.keyToOffer = d.conn.Key != ""
			return d.logIn(hero, wire.Request{})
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

func (d *door) adviseOnKeys(heroKeys []string) {
	if d.conn.Key != "" && len(heroKeys) > 0 {
		d.hint(admin.OtherKeyAdvice)
	}
}

// logIn speaks for a lasting hero. Unless the request is gentle, it takes them from any other connection.
func (d *door) logIn(hero store.Hero, request wire.Request) error {
	if err := d.checkAs(hero.Name, permit.Connect); err != nil {
		return err
	}
	request.Hero = &wire.Hero{ID: hero.ID, Name: hero.Name, Lasting: true, NoWatchers: hero.Settings.NoWatchers}
	request.Resume = true
	if err := d.attach(request); err != nil {
		return err
	}
	// Only now can nobody else delete the hero, or change their settings.
	switch latest, err := d.host.Store.HeroNamed(d.ctx, hero.Name); {
	case errors.Is(err, store.ErrNotFound), err == nil && latest.ID != hero.ID:
		return cmp.Or(d.detach(), d.reject("%s has just been deleted.", hero.Name))
	case err == nil:
		hero.Settings = latest.Settings
	}
	d.returning = true
	d.adoptSettings(hero.Settings)
	d.vouch(hero.Password)
	return nil
}

// checkAs is for a name that this connection does not have yet.
func (d *door) checkAs(name string, action permit.Action) error {
	return d.check(permit.Caller{Name: name, Key: d.conn.Key, Address: d.conn.Address}, action)
}

// readRulings is for a hero who has just come online. An admin's command tells only the heroes who are, so
// a ruling that was made during the login would otherwise miss this one.
func (d *door) readRulings() error {
	err := d.check(d.identity(), permit.Connect)
	if err == nil {
		d.mute, err = d.host.Judge().MuteOn(d.ctx, d.identity())
	}
	if err == nil || errors.As(err, new(wire.Farewell)) {
		return err
	}
	return errors.Join(wire.Farewell("Nobody can come in just now. Try again soon."), err)
}
