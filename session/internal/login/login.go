// Package login finds out who is playing, by a ticket, an SSH key, or a name and password, and attaches that hero to
// the world. Package session calls Run at the start of a connection, and again after the login command.
package login

import (
	"cmp"
	"errors"
	"strings"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/login/names"
	"catacomb/internal/login/permit"
	"catacomb/internal/store"
	"catacomb/internal/text"
	"catacomb/internal/wire"
	"catacomb/session/internal/account"
	"catacomb/session/internal/conversation"
	"catacomb/session/internal/player"
)

// NameQuestion is the first question that a player is asked.
const NameQuestion = "What is your name, heroic adventurer?"

// maxNameTries keeps a connection from staying nameless for ever.
const maxNameTries = 30

const nameHelp = "Type any name to start a hero: there is no sign-up. " +
	"To come back to a hero, type its name, and you are asked its password.\n" +
	"settings lists what you can change first, and quit leaves. Once you are in, help lists the commands."

// errAskAgain repeats the name question. Nothing was refused, so the lines that were typed ahead are kept.
var errAskAgain = errors.New("ask again")

// Options say what is known before any question is asked.
type Options struct {
	ServerName string
	// Name, if set, is used without asking. A game without a server may give one.
	Name string
	// Ticket, if set, has been verified by the transport.
	Ticket *wire.Ticket
	// MustAsk asks for a name even if a ticket or an SSH key could log a hero in.
	MustAsk bool
	// WasGreeted means that the player has seen the greeting, before the session was suspended.
	WasGreeted bool
}

// A Result is what was learnt about the hero during the login.
type Result struct {
	// Returning is false for a hero who has just been created.
	Returning bool
	// OfferKey means that the player gave a password on a connection whose SSH key is not linked to the hero.
	OfferKey bool
	Mute     wire.Muted
}

// A login is the state of one call to Run.
type login struct {
	player  *player.Player
	conv    *conversation.Conversation
	account *account.Account
	result  Result
}

// Run logs a player in. When it returns no error, the player is attached to a hero.
func Run(p *player.Player, acct *account.Account, options Options) (Result, error) {
	l := &login{player: p, conv: p.Conv, account: acct}
	l.conv.Mask = maskAfterName
	if err := l.identify(options); err != nil {
		return Result{}, err
	}
	l.conv.ForgetAnswers()
	if err := l.checkBanAndMute(); err != nil {
		return Result{}, err
	}
	return l.result, nil
}

// Resume attaches the hero of a suspended session again, and returns their mute.
func Resume(p *player.Player, acct *account.Account, hero wire.Hero) (wire.Muted, error) {
	// A visitor's run is held, and must stay so.
	wasInRun := p.Conv.Settings.Visiting == ""
	err := p.Attach(wire.Request{Hero: &hero, Resume: wasInRun, Reattach: wasInRun, NoTakeover: true, Replaces: hero.Link})
	if errors.Is(err, conversation.ErrCancelled) {
		return wire.Muted{}, wire.Farewell("Your hero cannot go on here after the restart. Please connect again.")
	}
	if err != nil {
		return wire.Muted{}, err
	}
	l := &login{player: p, conv: p.Conv, account: acct}
	err = l.checkBanAndMute()
	return l.result.Mute, err
}

// maskAfterName hides what follows a name, because many MUDs take a password there.
func maskAfterName(line string) string {
	word, rest := text.CutWord(text.Trim(line))
	if rest != "" && !strings.EqualFold(word, "settings") {
		return word + " ..."
	}
	return line
}

// identify tries a ticket, then the SSH key's last hero, and then asks for a name.
// Each of its steps returns ErrCancelled if the next step should be tried.
func (l *login) identify(options Options) error {
	if options.Name != "" {
		l.conv.Greet(options.ServerName)
		return l.useName(options.Name)
	}
	if err := l.checkAs("", permit.Connect); err != nil && !errors.Is(err, conversation.ErrCancelled) {
		return err
	}
	if options.Ticket != nil && !options.MustAsk {
		if err := l.useTicket(*options.Ticket); !errors.Is(err, conversation.ErrCancelled) {
			return err
		}
	}
	// Only a terminal skips the question: a script always sends a name. A second window is asked too, as it may want another hero.
	last := l.lastHeroOfKey()
	if l.conv.Terminal != nil && last.ID != 0 && !options.MustAsk {
		if err := l.attachRegistered(last, wire.Request{NoTakeover: true}); !errors.Is(err, conversation.ErrCancelled) {
			return err
		}
	}
	if !options.WasGreeted {
		l.conv.Greet(options.ServerName)
	}
	if last.ID != 0 && !options.WasGreeted {
		l.conv.Hint("Press Enter to play as " + last.Name + ", or give another name.")
	}
	return l.askUntilLoggedIn(last.Name)
}

// lastHeroOfKey returns the hero who last logged in with this connection's SSH key, or the zero hero.
func (l *login) lastHeroOfKey() store.Hero {
	if l.player.Origin.Key == "" {
		return store.Hero{}
	}
	hero, err := l.player.Store.LastHero(l.conv.Ctx, l.player.Origin.Key)
	if err == nil {
		return hero
	}
	if !errors.Is(err, store.ErrNotFound) {
		_ = l.player.StoreFailed("Your key's hero cannot be read", err)
	}
	return store.Hero{}
}

func (l *login) askUntilLoggedIn(defaultName string) error {
	for range maxNameTries {
		err := l.askName(defaultName)
		if errors.Is(err, conversation.ErrCancelled) {
			l.conv.DiscardTypeahead()
		} else if !errors.Is(err, errAskAgain) {
			return err
		}
		l.conv.ForgetAnswers()
	}
	return wire.Farewell("That is too many tries. Connect again when you are ready.")
}

func (l *login) askName(defaultName string) error {
	answer, err := l.conv.Prompt(conversation.Question{Question: event.Question{Prompt: NameQuestion}, AllowGarbled: true})
	if err != nil {
		return err
	}
	answer = text.Trim(answer)
	word, args := text.CutWord(answer)
	foldedWord, _ := text.CutWord(text.Fold(answer))
	switch {
	case l.conv.LastLineGarbled:
		// Some stored names were made by dropping the bytes that were not UTF-8, and their owners still send those bytes.
		l.conv.Refuse(conversation.NotUTF8)
		return l.useStoredName(answer, conversation.ErrCancelled)
	case text.Fold(answer) == "quit":
		return conversation.ErrQuit
	case foldedWord == "help", foldedWord == "?":
		l.conv.Notify(nameHelp)
		return l.useStoredName(answer, errAskAgain)
	case strings.EqualFold(word, "settings"):
		// With no hero yet the only possible error is a refusal, which the player has been shown.
		_ = l.account.Settings(args)
		return errAskAgain
	case answer == "" && defaultName == "":
		// The refusal of an empty name tells the player the rule for names.
		_ = l.useName("")
		return errAskAgain
	}
	return l.useName(cmp.Or(answer, defaultName))
}

// useStoredName logs in with a name that no new hero can take. It returns notFound if no stored hero has the name.
func (l *login) useStoredName(name string, notFound error) error {
	if l.player.Store == nil {
		return notFound
	}
	hero, err := l.player.Store.HeroNamed(l.conv.Ctx, name)
	if err != nil {
		return notFound
	}
	return l.authenticate(hero)
}

// useName logs in to the hero who has a name, or creates one.
func (l *login) useName(typed string) error {
	name, err := names.Parse(typed)
	if err != nil {
		return l.conv.Reject("%s.", text.Capitalize(err.Error()))
	}
	if l.player.Store == nil {
		return l.player.Attach(wire.Request{Hero: &wire.Hero{ID: game.HeroID(wire.NewID()), Name: name}})
	}
	hero, err := l.player.Store.HeroLike(l.conv.Ctx, name)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return l.createHero(name)
	case err != nil:
		return l.player.StoreFailed("That name cannot be looked up", err)
	case names.Key(hero.Name) != names.Key(name):
		return l.conv.Reject("That name is taken: it looks too much like %s.", hero.Name)
	}
	return l.authenticate(hero)
}

// createHero starts a guest. If the connection has an SSH key, the hero is registered with it at once.
func (l *login) createHero(name string) error {
	if err := l.checkAs(name, permit.CreateHero); err != nil {
		return err
	}
	hero := &wire.Hero{ID: wire.NewHeroID(l.account.UsesTickets()), Name: name}
	if err := l.player.Attach(wire.Request{Hero: hero}); err != nil {
		return err
	}
	l.conv.DropInheritedReader()
	l.account.IssueTicket("")
	if l.player.Origin.Key == "" {
		return nil
	}
	err := l.account.Register("", l.player.Origin.Key)
	if errors.Is(err, conversation.ErrCancelled) {
		// The player has been told why, and plays on as a guest.
		return nil
	}
	return err
}

// checkAs checks an action for a name that this connection does not have yet.
func (l *login) checkAs(name string, action permit.Action) error {
	origin := l.player.Origin
	return l.account.Check(permit.Caller{Name: name, Key: origin.Key, Address: origin.Address}, action)
}

// checkBanAndMute runs once the hero is online. An admin's command reaches only online heroes, so a ban or a mute that
// was made during the login would otherwise miss this hero.
func (l *login) checkBanAndMute() error {
	err := l.account.Check(l.account.Identity(), permit.Connect)
	if err == nil {
		l.result.Mute, err = l.account.ReadMute()
	}
	if err == nil || errors.As(err, new(wire.Farewell)) {
		return err
	}
	return errors.Join(wire.Farewell("Nobody can come in just now. Try again soon."), err)
}
