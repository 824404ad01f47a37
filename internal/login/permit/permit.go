// Package permit decides what a hero may do. Sessions, SSH commands, the browser's tickets and the editor's routes all
// call its Check method, so that a ban or a mute applies in the same way on every transport.
package permit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/login/names"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// A Checker decides whether a caller may take an action. It reads the database for each decision, and caches nothing. If
// Store is nil, there are no bans, mutes or granted admins.
type Checker struct {
	Store *store.Store
	// AdminKeys may be nil.
	AdminKeys *Keys
	// InviteOnly admits a new hero only if an admin has allowed them.
	InviteOnly bool
	// EveryoneMayBuild lets every registered hero start a realm.
	EveryoneMayBuild bool
}

// A Caller is whoever wants to act. Any field that is not known is left empty.
type Caller struct {
	Hero game.HeroID
	Name string
	// Key is the fingerprint of the SSH key that the caller has proven.
	Key     string
	Address string
	// IsOwner is true for the control socket, which only the user who runs the server can open.
	IsOwner bool
	// ByTicket is true if the caller has shown only a browser's ticket. Anyone who finds the page open has that ticket.
	ByTicket bool

	// Mute is the session's copy of the hero's mute, which saves a database query for each line of talk. The copy is
	// never stale: an admin's command updates every session that it covers before it answers, and a session reads its
	// rules again once it is online.
	Mute *wire.Muted
	// FormerName is the name of an earlier hero on the same connection. That hero's mute also applies to this one.
	FormerName string
}

// An Action is something that a caller wants to do.
type Action struct {
	kind     actionKind
	listener store.Hero
	name     string
	// storageKey is that of the realm which name names.
	storageKey string
}

type actionKind uint8

const (
	connect actionKind = iota
	createHero
	talk
	talkTo
	useName
	write
	startRealm
	administer
	changeAccount
	actAsStaff
)

// These actions need no argument.
var (
	// Connect is logging in, or making any request that has no session.
	Connect = Action{kind: connect}
	// CreateHero is starting a new hero with the caller's name.
	CreateHero = Action{kind: createHero}
	// Talk is sending words that other heroes will read.
	Talk = Action{kind: talk}
	// StartRealm is becoming the owner of a realm that is built in the game.
	StartRealm = Action{kind: startRealm}
	// Administer is giving an admin command.
	Administer = Action{kind: administer}
	// ChangeAccount is changing who can log in, or erasing something for good.
	ChangeAccount = Action{kind: changeAccount}
)

// TalkTo returns the action of talking to one registered hero, or of causing a notice to be sent to them.
func TalkTo(listener store.Hero) Action { return Action{kind: talkTo, listener: listener} }

// UseName returns the action of giving a hero, a realm or anything else a name that strangers will see.
func UseName(name string) Action { return Action{kind: useName, name: name} }

// Write returns the action of leaving words where strangers will read them.
func Write(words string) Action { return Action{kind: write, name: words} }

// ActAsStaff returns the action of using the staff's verbs in a realm. The key under which the realm is stored tells it from a
// draft that merely has the same name.
func ActAsStaff(realm, storageKey string) Action {
	return Action{kind: actAsStaff, name: realm, storageKey: storageKey}
}

// A Refusal is a whole sentence for the caller to read.
type Refusal string

func (r Refusal) Error() string { return string(r) }

var (
	// ErrIgnored means that nothing may be delivered to the listener, and that the caller must not be told so.
	ErrIgnored = errors.New("the listener ignores the caller")
	// ErrNeedsPassword means that the caller may go on once they have given their password again.
	ErrNeedsPassword = errors.New("that needs the hero's password")
	// ErrNotAdmin means that the caller may not give admin commands.
	ErrNotAdmin = errors.New("refused: only an admin can do that")
)

// Check returns nil if the caller may act. It returns a wire.Farewell for a ban, and a Refusal or one of this package's
// errors for any other denial. Any other error comes from the database, and also denies the action.
func (c Checker) Check(ctx context.Context, who Caller, action Action) error {
	switch action.kind {
	case connect:
		return c.checkBan(ctx, who)
	case createHero:
		return c.checkNewHero(ctx, who)
	case talk:
		return c.checkMute(ctx, who)
	case talkTo:
		err := c.checkMute(ctx, who)
		if err == nil && Ignores(action.listener.Settings, who.Name) {
			return ErrIgnored
		}
		return err
	case useName:
		return c.checkBlockedWords(ctx, action.name)
	case write:
		return c.checkWriting(ctx, action.name)
	case startRealm:
		return c.checkBuilder(ctx, who)
	case administer:
		return c.checkAdmin(ctx, who)
	case actAsStaff:
		return c.checkStaff(ctx, who, action)
	case changeAccount:
		if who.ByTicket {
			return ErrNeedsPassword
		}
		return nil
	}
	return fmt.Errorf("unknown action %d", action.kind)
}

// Allows reports whether Check returns nil. Use it when the caller will not be told the reason.
func (c Checker) Allows(ctx context.Context, who Caller, action Action) bool {
	return c.Check(ctx, who, action) == nil
}

// Ignores reports whether a hero with these settings is to hear nothing from the speaker.
func Ignores(listener store.Settings, speaker string) bool {
	return len(listener.Ignored) > 0 && slices.Contains(listener.Ignored, names.Key(speaker))
}

// IsAdminKey reports whether an SSH key belongs to an admin. No ban keeps such a key out.
func (c Checker) IsAdminKey(ctx context.Context, key string) bool {
	return key != "" && c.Allows(ctx, Caller{Key: key}, Administer)
}

// MuteOn returns the longest mute that covers the caller's name, key or address. If there is none, the result has
// Lifted set.
func (c Checker) MuteOn(ctx context.Context, who Caller) (wire.Muted, error) {
	rules, err := c.rulesFor(ctx, who)
	mute, isMuted := rules[store.Mute]
	return wire.Muted{Until: mute.Until, Lifted: !isMuted, Reason: mute.Reason}, err
}

func (c Checker) rulesFor(ctx context.Context, who Caller) (map[store.AdminRuleKind]store.AdminRule, error) {
	if c.Store == nil {
		return nil, nil
	}
	return c.Store.AdminRulesFor(ctx, wire.Hero{Name: who.Name, Key: who.Key, Address: who.Address})
}

func (c Checker) checkBan(ctx context.Context, who Caller) error {
	if c.AdminKeys.Has(who.Key) {
		return nil // An operator must be able to come in while the database fails.
	}
	rules, err := c.rulesFor(ctx, who)
	if ban, isBanned := rules[store.Ban]; isBanned && !c.IsAdminKey(ctx, who.Key) {
		return wire.Banned(ban.Until).WithReason(ban.Reason)
	}
	return err
}

func (c Checker) checkNewHero(ctx context.Context, who Caller) error {
	if err := c.checkBan(ctx, who); err != nil {
		return err
	}
	hasAdminKey := c.AdminKeys.Has(who.Key)
	if c.InviteOnly && !hasAdminKey {
		rules, err := c.rulesFor(ctx, who)
		if err != nil {
			return err
		}
		if _, isAllowed := rules[store.Allow]; !isAllowed {
			return Refusal("This server is by invitation only. Ask its operator to allow your name or your SSH key.")
		}
	}
	switch {
	case names.IsCommand(who.Name):
		return Refusal(who.Name + " is a command, not a name. Give the name that your hero is to have, or type help.")
	case names.LooksOfficial(who.Name) && !hasAdminKey:
		return Refusal("A hero called " + who.Name + " would be taken for someone else. Choose another name.")
	}
	return c.checkBlockedWords(ctx, who.Name)
}

func (c Checker) checkBlockedWords(ctx context.Context, name string) error {
	if c.Store == nil {
		return nil
	}
	isBlocked, err := c.Store.Names().IsBlocked(ctx, name)
	if isBlocked {
		return Refusal("That name is not allowed on this server. Choose another.")
	}
	return err
}

// checkWriting looks at each word apart, because the end of one and the start of the next could spell a blocked word by chance.
func (c Checker) checkWriting(ctx context.Context, words string) error {
	if c.Store == nil {
		return nil
	}
	isBlocked, err := c.Store.Names().IsBlocked(ctx, strings.Fields(words)...)
	if isBlocked {
		return Refusal("That has a word which is not allowed on this server.")
	}
	return err
}

func (c Checker) checkMute(ctx context.Context, who Caller) error {
	if who.Mute == nil {
		mute, err := c.MuteOn(ctx, who)
		if err != nil {
			return err
		}
		who.Mute = &mute
	}
	switch {
	case who.Mute.IsActive():
		return Refusal(who.Mute.Sentence())
	case who.FormerName != "":
		return c.checkMute(ctx, Caller{Name: who.FormerName})
	}
	return nil
}

func (c Checker) checkBuilder(ctx context.Context, who Caller) error {
	if c.Store == nil {
		return Refusal("Building needs a server.")
	}
	if c.EveryoneMayBuild || c.Allows(ctx, who, Administer) {
		return nil
	}
	isBuilder, err := c.Store.Drafts().IsBuilder(ctx, who.Hero)
	if err == nil && !isBuilder {
		return Refusal("You are not a builder. An admin can make you one, with: builder " + who.Name)
	}
	return err
}

func (c Checker) checkStaff(ctx context.Context, who Caller, action Action) error {
	if err := c.checkAdmin(ctx, who); !errors.Is(err, ErrNotAdmin) || c.Store == nil {
		return err
	}
	draft, err := c.Store.Drafts().Named(ctx, action.name)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	isThisRealm := draft.Published != 0 && cmp.Or(draft.AdoptedKey, draft.Name) == action.storageKey
	if !isThisRealm || draft.IsOwnerless || draft.Owner != who.Hero {
		return Refusal("Only an admin or the realm's owner can do that.")
	}
	return nil
}

func (c Checker) checkAdmin(ctx context.Context, who Caller) error {
	if who.IsOwner || c.AdminKeys.Has(who.Key) {
		return nil
	}
	if c.Store == nil {
		return ErrNotAdmin
	}
	key := who.Key
	if who.Hero != 0 {
		// In the game, only the granted hero is an admin. Other heroes with the same key are not.
		key = ""
	}
	isGranted, err := c.Store.IsAdmin(ctx, who.Hero, key)
	if err == nil && !isGranted {
		return ErrNotAdmin
	}
	return err
}
