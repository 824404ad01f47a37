// Package permit decides what a hero may do. Sessions, SSH commands, the browser's tickets and the editor's routes
// all ask Judge.Check, so that a ruling holds alike on every transport.
package permit

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/login/names"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// A Judge reads the database for each decision, and keeps nothing. With no Store there are no rulings and no admins.
type Judge struct {
	Store      *store.Store
	AdminKeys  *Keys // may be nil
	InviteOnly bool  // a new hero needs an allowance
	AllBuild   bool  // every lasting hero may start realms
}

// A Caller is whoever asks. What is not known of them is left empty.
type Caller struct {
	Hero     game.HeroID
	Name     string
	Key      string // the fingerprint of the SSH key that was proven
	Address  string
	Owner    bool // came through the control socket, which only the server's owner can open
	ByTicket bool // has shown only a browser's ticket, which anyone who finds the page open has too

	// Mute spares an online hero's talk a query. It can be trusted because an admin's command tells every session
	// that it covers before it answers, and because a session reads its rulings again once it is online.
	Mute *wire.Muted
	// FormerName is an earlier hero of the same connection, whose mute also holds for this one.
	FormerName string
}

// An Action is something that a caller wants to do.
type Action struct {
	kind     kind
	listener store.Hero
	name     string
}

type kind uint8

const (
	connect kind = iota
	createHero
	talk
	reach
	useName
	startRealm
	administer
	changeAccount
)

// The actions that have no object.
var (
	Connect       = Action{kind: connect}       // log in, or make any request that has no session
	CreateHero    = Action{kind: createHero}    // start a hero with the caller's name
	Talk          = Action{kind: talk}          // send words that other heroes will read
	StartRealm    = Action{kind: startRealm}    // own a realm that is built in the game
	Administer    = Action{kind: administer}    // give an admin's command
	ChangeAccount = Action{kind: changeAccount} // change who can log in, or erase something for good
)

// Reach is to Talk to one lasting hero, or to cause them a notice.
func Reach(listener store.Hero) Action { return Action{kind: reach, listener: listener} }

// UseName is to give a hero, a realm or anything else a name or a title that strangers will see.
func UseName(name string) Action { return Action{kind: useName, name: name} }

// A Refusal is a whole sentence for the caller to read.
type Refusal string

func (r Refusal) Error() string { return string(r) }

var (
	// ErrIgnored means that the listener is to get nothing, and that the caller must not learn so.
	ErrIgnored = errors.New("the listener ignores the caller")
	// ErrNeedsPassword means that the caller may go on once they have given their password again.
	ErrNeedsPassword = errors.New("that needs the hero's password")
	// ErrNotAdmin refuses Administer.
	ErrNotAdmin = errors.New("refused: only an admin can do that")
)

// Check returns nil if the caller may act. A ban is a wire.Farewell, and any other denial is a Refusal or one of the
// errors above. Any other error is the database's, and also means no.
func (j Judge) Check(ctx context.Context, who Caller, action Action) error {
	switch action.kind {
	case connect:
		return j.checkBan(ctx, who)
	case createHero:
		return j.checkNewcomer(ctx, who)
	case talk:
		return j.checkMute(ctx, who)
	case reach:
		err := j.checkMute(ctx, who)
		if err == nil && Ignores(action.listener.Settings, who.Name) {
			return ErrIgnored
		}
		return err
	case useName:
		return j.checkWords(ctx, action.name)
	case startRealm:
		return j.checkBuilder(ctx, who)
	case administer:
		return j.checkAdmin(ctx, who)
	case changeAccount:
		if who.ByTicket {
			return ErrNeedsPassword
		}
		return nil
	}
	return fmt.Errorf("unknown action %d", action.kind)
}

// Allows is Check, for a caller who will not be told why not.
func (j Judge) Allows(ctx context.Context, who Caller, action Action) bool {
	return j.Check(ctx, who, action) == nil
}

// Ignores reports whether a hero with these settings is to hear nothing from the speaker.
func Ignores(listener store.Settings, speaker string) bool {
	return len(listener.Ignored) > 0 && slices.Contains(listener.Ignored, names.Key(speaker))
}

// IsAdminKey reports whether a key is one that no ban keeps out.
func (j Judge) IsAdminKey(ctx context.Context, key string) bool {
	return key != "" && j.Allows(ctx, Caller{Key: key}, Administer)
}

// MuteOn returns the longest mute that covers the caller's name, key or address. It is Lifted if there is none.
func (j Judge) MuteOn(ctx context.Context, who Caller) (wire.Muted, error) {
	rulings, err := j.rulingsOn(ctx, who)
	mute, isMuted := rulings[store.Mute]
	return wire.Muted{Until: mute.Until, Lifted: !isMuted, Reason: mute.Reason}, err
}

func (j Judge) rulingsOn(ctx context.Context, who Caller) (map[store.RulingKind]store.Ruling, error) {
	if j.Store == nil {
		return nil, nil
	}
	return j.Store.RulingsOn(ctx, wire.Hero{Name: who.Name, Key: who.Key, Address: who.Address})
}

func (j Judge) checkBan(ctx context.Context, who Caller) error {
	if j.AdminKeys.Has(who.Key) {
		return nil // An operator must be able to come in while the database fails.
	}
	rulings, err := j.rulingsOn(ctx, who)
	if ban, isBanned := rulings[store.Ban]; isBanned && !j.IsAdminKey(ctx, who.Key) {
		return wire.Banned(ban.Until).Because(ban.Reason)
	}
	return err
}

func (j Judge) checkNewcomer(ctx context.Context, who Caller) error {
	if err := j.checkBan(ctx, who); err != nil {
		return err
	}
	isOperator := j.AdminKeys.Has(who.Key)
	if j.InviteOnly && !isOperator {
		rulings, err := j.rulingsOn(ctx, who)
		if err != nil {
			return err
		}
		if _, isAllowed := rulings[store.Allow]; !isAllowed {
			return Refusal("This server is by invitation only. Ask its operator to allow your name or your SSH key.")
		}
	}
	switch {
	case names.IsCommand(who.Name):
		return Refusal(who.Name + " is a command, not a name. Give the name that your hero is to have, or type help.")
	case names.IsOfficial(who.Name) && !isOperator:
		return Refusal("A hero called " + who.Name + " would be taken for someone else. Choose another name.")
	}
	return j.checkWords(ctx, who.Name)
}

func (j Judge) checkWords(ctx context.Context, name string) error {
	if j.Store == nil {
		return nil
	}
	isBlocked, err := j.Store.Names().IsBlocked(ctx, name)
	if isBlocked {
		return Refusal("That name is not allowed on this server. Choose another.")
	}
	return err
}

func (j Judge) checkMute(ctx context.Context, who Caller) error {
	if who.Mute == nil {
		mute, err := j.MuteOn(ctx, who)
		if err != nil {
			return err
		}
		who.Mute = &mute
	}
	switch {
	case who.Mute.Holds():
		return Refusal(who.Mute.Sentence())
	case who.FormerName != "":
		return j.checkMute(ctx, Caller{Name: who.FormerName})
	}
	return nil
}

func (j Judge) checkBuilder(ctx context.Context, who Caller) error {
	if j.Store == nil {
		return Refusal("Building needs a server.")
	}
	if j.AllBuild || j.Allows(ctx, who, Administer) {
		return nil
	}
	isBuilder, err := j.Store.Drafts().IsBuilder(ctx, who.Hero)
	if err == nil && !isBuilder {
		return Refusal("You are not a builder. An admin can make you one, with: builder " + who.Name)
	}
	return err
}

func (j Judge) checkAdmin(ctx context.Context, who Caller) error {
	if who.Owner || j.AdminKeys.Has(who.Key) {
		return nil
	}
	if j.Store == nil {
		return ErrNotAdmin
	}
	key := who.Key
	if who.Hero != 0 {
		key = "" // In the game it is the hero who is granted, and not the others on their key.
	}
	isGranted, err := j.Store.IsAdmin(ctx, who.Hero, key)
	if err == nil && !isGranted {
		return ErrNotAdmin
	}
	return err
}
