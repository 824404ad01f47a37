package session

import (
	"errors"
	"slices"
	"strings"

	"catacomb/internal/client/display"
	"catacomb/internal/game"
	"catacomb/internal/login/names"
	"catacomb/internal/login/password"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

const (
	nameQuestion = "What is your name, heroic adventurer?"
	// maxLoginTries keeps a connection from staying nameless for ever.
	maxLoginTries    = 30
	maxPasswordTries = 3
)

// identify finds out who is playing, with one question at most. A key's last
// hero needs none, unless a script or a second window may want another.
func (s *session) identify(mustAsk bool) error {
	if s.Solo != nil && s.Solo.Name != "" {
		s.greet()
		return s.claim(s.Solo.Name)
	}
	if _, err := s.rulingsOn(""); err != nil && !errors.Is(err, errCancelled) {
		return err
	}
	if s.Ticket != nil && !mustAsk {
		if err := s.redeem(*s.Ticket); !errors.Is(err, errCancelled) {
			return err
		}
	}
	var last store.Hero
	if s.Key != "" {
		var err error
		if last, err = s.Store.LastHero(s.ctx, s.Key); err != nil {
			last = store.Hero{}
			if !errors.Is(err, store.ErrNotFound) {
				_ = s.storeFailed("Your key's hero cannot be read", err)
			}
		}
	}
	if _, isTerminal := s.Display.(*display.Terminal); isTerminal && last.ID != 0 && !mustAsk {
		if err := s.logIn(last, true); !errors.Is(err, errCancelled) {
			return err
		}
	}
	s.greet()
	if last.ID != 0 {
		s.hint("Press Enter to play as " + last.Name + ", or give another name.")
	}
	for range maxLoginTries {
		typed, err := s.ask(nameQuestion)
		if typed = strings.TrimSpace(typed); typed == "" {
			typed = last.Name
		}
		if strings.EqualFold(typed, "quit") {
			return errQuit
		}
		if err == nil && !s.setUpFromName(typed) {
			if err = s.claim(typed); err == nil {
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
func (s *session) claim(typed string) error {
	name, err := names.Parse(typed)
	if err != nil {
		return s.reject("%s.", capitalize(err.Error()))
	}
	if s.Store == nil {
		return s.attach(wire.Request{Hero: &wire.Hero{ID: game.HeroID(wire.NewID()), Name: name}})
	}
	switch hero, err := s.Store.HeroLike(s.ctx, name); {
	case errors.Is(err, store.ErrNotFound):
		return s.newHero(name)
	case err != nil:
		return s.storeFailed("That name cannot be looked up", err)
	case names.Key(hero.Name) != names.Key(name):
		return s.reject("That name is taken: it looks too much like %s.", hero.Name)
	default:
		return s.authenticate(hero)
	}
}

// newHero starts a guest, whom an SSH key makes lasting at once.
func (s *session) newHero(name string) error {
	rulings, err := s.rulingsOn(name)
	if err != nil {
		return err
	}
	if _, allowed := rulings[store.Allow]; s.InviteOnly && !allowed && !s.Console.Keys.Has(s.Key) {
		return s.reject("This server is by invitation only. Ask its operator to allow your name or your SSH key.")
	}
	if err := s.attach(wire.Request{Hero: &wire.Hero{ID: game.HeroID(wire.NewID()), Name: name}}); err != nil {
		return err
	}
	if s.vouch(""); s.Key == "" {
		return nil
	}
	if err := s.keep("", s.Key); !errors.Is(err, errCancelled) {
		return err
	}
	return nil // they play on as a guest, and have been told why
}

func (s *session) authenticate(hero store.Hero) error {
	keys, err := s.Store.Keys(s.ctx, hero.ID)
	switch {
	case err != nil:
		return s.storeFailed("That hero cannot be read", err)
	case slices.Contains(keys, s.Key):
		if err := s.Store.LinkKey(s.ctx, hero.ID, s.Key); err != nil {
			s.Log.Error("cannot note a key's last hero", "error", err)
		}
		return s.logIn(hero, false)
	case hero.Password == "":
		return s.reject("That name is taken. If %s is yours, come in with its SSH key and type password.", hero.Name)
	}
	s.hint("That name is taken. If " + hero.Name + " is not yours, press Enter and choose another.")
	for range maxPasswordTries {
		typed, err := s.prompt("Password for "+hero.Name+":", true)
		if err != nil {
			return err
		}
		if typed == "" {
			break
		}
		// The question may have stood while the password was changed, or the hero deleted.
		latest, err := s.Store.HeroNamed(s.ctx, hero.Name)
		if errors.Is(err, store.ErrNotFound) || err == nil && latest.ID != hero.ID {
			return s.reject("%s has just been deleted.", hero.Name)
		} else if err != nil {
			return s.storeFailed("That hero cannot be read", err)
		}
		hero = latest
		right, err := s.Passwords.Check(s.ctx, s.Household, hero.Name, hero.Password, typed)
		switch {
		case errors.Is(err, password.ErrMalformed):
			return s.storeFailed("That hero cannot be read", errors.Join(store.ErrDamaged, err))
		case err != nil:
			return err
		case right:
			s.keyToOffer = s.Key != ""
			return s.logIn(hero, false)
		}
		s.Log.Warn("wrong password", "hero", hero.Name, "transport", s.Transport, "address", s.Address)
		s.refuse("That is the wrong password.")
	}
	return errCancelled
}

// logIn speaks for a lasting hero. Unless it is gentle, it takes them from any other connection.
func (s *session) logIn(hero store.Hero, gently bool) error {
	if _, err := s.rulingsOn(hero.Name); err != nil {
		return err
	}
	err := s.attach(wire.Request{
		Hero:   &wire.Hero{ID: hero.ID, Name: hero.Name, Lasting: true, Shy: hero.Settings.NoWatchers},
		Resume: true, Gently: gently,
	})
	if err == nil {
		s.returning = true
		s.adoptSettings(hero.Settings)
		s.vouch(hero.Password)
	}
	return err
}

// attach asks the world to let this connection speak for a hero.
func (s *session) attach(request wire.Request) error {
	hero := request.Hero
	hero.Transport, hero.Address, hero.Key, hero.Panel = s.Transport, s.Address, s.Key, s.needs.Status
	s.hero, s.told, s.link, request.Op = *hero, *hero, wire.NewLink(hero.ID, s.drop), wire.Attach
	reply, err := s.call(request)
	if err != nil || reply.Reply == wire.Done {
		return err
	}
	s.hero, s.link = wire.Hero{}, nil
	if reply.refusal == wire.AlreadyOnline {
		s.notify(hero.Name + " is already online.")
		return errCancelled
	}
	return s.reject("%s", reply.refusal)
}

// rulingsOn looks up a name with this connection's key and address. A ban ends the session.
func (s *session) rulingsOn(name string) (map[store.RulingKind]store.Ruling, error) {
	if s.Store == nil {
		return nil, nil
	}
	rulings, err := s.Store.RulingsOn(s.ctx, wire.Hero{Name: name, Key: s.Key, Address: s.Address})
	if err != nil {
		return nil, s.storeFailed("Nobody can come in just now", err)
	}
	if ban, banned := rulings[store.Ban]; banned {
		return nil, wire.Banned(ban.Until)
	}
	mute, muted := rulings[store.Mute]
	s.mute = wire.Muted{Until: mute.Until, Lifted: !muted}
	return rulings, nil
}

// storeFailed logs a cause that is no business of the player's, and tells them what it means.
func (s *session) storeFailed(what string, err error) error {
	if s.ctx.Err() == nil {
		s.Log.Error("database error", "hero", s.hero.Name, "doing", what, "error", err)
	}
	if errors.Is(err, store.ErrDamaged) {
		return s.reject("%s: the record is damaged. It has been left as it is, for the operator.", what)
	}
	return s.reject("%s: the server's database has failed. Try again soon.", what)
}

// capitalize starts a sentence with one of our own, ASCII, error messages.
func capitalize(words string) string { return strings.ToUpper(words[:1]) + words[1:] }
