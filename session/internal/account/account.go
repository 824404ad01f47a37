// Package account owns what a hero has proved about themselves and what is stored for them: their password, SSH keys,
// tickets, settings and aliases. Package login fills an Account in, and the command table calls its commands.
// Other packages ask it whether an action is allowed, and have it save the settings.
package account

import (
	"errors"
	"strings"

	"catacomb/internal/build"
	"catacomb/internal/login/names"
	"catacomb/internal/login/password"
	"catacomb/internal/login/permit"
	"catacomb/internal/ops/quota"
	"catacomb/internal/store"
	"catacomb/internal/wire"
	"catacomb/session/internal/conversation"
	"catacomb/session/internal/player"
)

// Config holds the parts of the server and of the connection that an Account needs.
type Config struct {
	Checker      permit.Checker
	Passwords    *password.Guard
	NewAccounts  *quota.Hourly
	BuildService *build.Service
	// SendTicket is nil unless the client can reconnect by itself.
	SendTicket func(wire.Ticket)
}

// An Account belongs to the hero who is logged in. A guest has one too, but nothing of it is stored.
type Account struct {
	player *player.Player
	conv   *conversation.Conversation
	config Config

	// ticket would log the hero in again after a lost connection.
	ticket wire.Ticket
	// byTicket means that the player has shown a ticket, but no password or key.
	byTicket bool
}

// New returns the account of a player who has yet to log in.
func New(p *player.Player, config Config) *Account {
	return &Account{player: p, conv: p.Conv, config: config}
}

// Register turns a guest into a registered hero, with a password hash, an SSH key or both.
func (a *Account) Register(passwordHash, key string) error {
	hero := &a.player.Hero
	if err := a.Check(a.Identity(), permit.UseName(hero.Name)); err != nil {
		return err
	}
	if !a.config.NewAccounts.Allow(a.player.Origin.Household) {
		return a.conv.Decline("server_too_many_kept", "name", hero.Name)
	}
	stored := store.Hero{ID: hero.ID, Name: hero.Name, Password: passwordHash, Settings: a.conv.Settings}
	err := a.player.Store.CreateHero(a.conv.Ctx, stored, key)
	if errors.Is(err, store.ErrNameTaken) {
		return a.conv.Decline("server_name_just_taken")
	}
	if err != nil {
		return a.player.StoreFailed(a.conv.Words.Text("server_cannot_keep", "name", hero.Name), err)
	}
	hero.Registered = true
	return a.player.SendHeroIfChanged()
}

// Delete runs the delete command, which erases the hero and ends the session.
func (a *Account) Delete(string) error {
	if a.player.At.Busy {
		return player.ErrLater
	}
	if err := a.checkLeavesNoDraft(); err != nil {
		return err
	}
	if err := a.confirmDelete(); err != nil {
		return a.player.LookIfCancelled(err)
	}
	if err := a.player.Leave(); err != nil {
		return err
	}
	if err := a.player.Store.DeleteHero(a.conv.Ctx, a.player.Hero.ID); err != nil {
		return a.player.StoreFailed("Nothing is erased", err)
	}
	a.RevokeTickets(a.conv.Ctx)
	if _, err := a.player.World.Ask(a.conv.Ctx, wire.Query{Op: wire.EraseNotes, Asker: a.player.Hero.ID}); err != nil {
		return err
	}
	return wire.Farewell(a.conv.Words.Text("server_deleted", "name", a.player.Hero.Name))
}

func (a *Account) confirmDelete() error {
	name := a.player.Hero.Name
	question := conversation.NewQuestion(a.conv.Words.Text("server_confirm_delete", "name", name))
	isName := func(answer string) bool { return names.Key(strings.TrimSpace(answer)) == names.Key(name) }
	_, confirmed, err := a.conv.Ask(question, isName)
	if err != nil {
		return err
	}
	if !confirmed {
		return a.conv.Decline("server_not_the_name")
	}
	if err := a.Check(a.Identity(), permit.ChangeAccount); err != nil {
		return err
	}
	// A draft's other builder may have left it while the question was open.
	return a.checkLeavesNoDraft()
}

// checkLeavesNoDraft refuses to delete a hero who is the only builder of a draft.
func (a *Account) checkLeavesNoDraft() error {
	if a.config.BuildService == nil {
		return nil
	}
	return a.player.ExplainBuildError(a.config.BuildService.MayDeleteHero(a.conv.Ctx, a.AsBuilder()))
}
