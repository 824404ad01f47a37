// Package lobby takes a hero from one game to the next, and out of the server. It asks before anything is lost.
// The command table calls its commands, and package session has it find a game for a hero who is in none.
// Packages group and building also use it to move a hero.
package lobby

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"catacomb/internal/build"
	"catacomb/internal/content/shelf"
	"catacomb/internal/game"
	"catacomb/internal/games"
	"catacomb/internal/wire"
	"catacomb/session/internal/account"
	"catacomb/session/internal/boards"
	"catacomb/session/internal/conversation"
	"catacomb/session/internal/player"
)

// Config holds the parts of the server that a Lobby needs.
type Config struct {
	Worlds       *shelf.Shelf
	BuildService *build.Service
	Offer        games.Offer
	// Solo means that one game is played without a server.
	Solo bool
	// SoloSeed fixes the dice of that game. If it is nil, they are random.
	SoloSeed *int64
}

// A Lobby moves one hero between games.
type Lobby struct {
	player  *player.Player
	conv    *conversation.Conversation
	account *account.Account
	boards  *boards.Boards
	config  Config

	// lastGame is what the commands again and restart enter.
	lastGame wire.Entry
	// lastCalling is offered to the hero's next game.
	lastCalling string
	// startOver means that the run has reached an ending which leads back to its start.
	startOver bool
}

// New returns the lobby of a player.
func New(p *player.Player, acct *account.Account, b *boards.Boards, config Config) *Lobby {
	return &Lobby{player: p, conv: p.Conv, account: acct, boards: b, config: config, lastGame: wire.Entry{Spec: games.Default}}
}

// NoteMove remembers which game the hero is in. It must see a delivery before the player's location is updated.
func (l *Lobby) NoteMove(d *wire.Delivery) {
	from, to := &l.player.At, &d.Location
	if d.Ended.IsEnding() && from.Spec.Policy().Restarts {
		l.startOver = true
	}
	l.lastCalling = cmp.Or(to.Calling, l.lastCalling)
	if to.Zone == 0 || to.Zone == from.Zone && to.Spec == from.Spec {
		return
	}
	policy := to.Spec.Policy()
	if policy.Lobby {
		return
	}
	// The zone or series is kept so that again leads back to the same friends, if they are still there.
	l.lastGame = wire.Entry{Spec: to.Spec}
	switch policy.Admission {
	case game.Anyone:
		l.lastGame.Zone = to.Zone
	case game.Invited:
		l.lastGame.Series = to.Series
		l.lastGame.After = to.Zone
	}
}

// EnterFirstGame puts a hero who has just logged in where they left off, or else in the server's starting game.
// The starting game is given as the words that follow play. If it is empty, the default game is used, or else the camp.
func (l *Lobby) EnterFirstGame(startingGame string) error {
	settings := &l.conv.Settings
	wasResting := time.Now().UnixMilli() < settings.RestingUntil
	if settings.RestingUntil != 0 {
		settings.RestingUntil = 0
		// If this fails, the stored time soon passes anyway.
		_ = l.account.StoreSettings()
	}
	switch {
	case l.visitWasInterrupted():
		return l.resumeVisit(false)
	case l.player.At.Zone != 0:
		return l.player.TryAct(game.Input{Kind: game.Back})
	case wasResting:
		return l.player.Enter(wire.Entry{Spec: games.Lobby})
	case startingGame != "" && slices.Contains(l.GameNames(), strings.ToLower(startingGame)):
		// The name is checked because a reload may have removed that world.
		return l.Play(startingGame)
	case !l.config.Offer.Has(games.DefaultName):
		l.listGames()
		return l.player.Enter(wire.Entry{Spec: games.Lobby})
	}
	l.showFeatured()
	l.showWhereOthersAre()
	return l.player.Enter(wire.Entry{Spec: games.Default})
}

// EnterSoloGame starts the one game of a session without a server. If the player cancels, the session ends.
func (l *Lobby) EnterSoloGame(name string) error {
	err := l.Play(name)
	if errors.Is(err, conversation.ErrCancelled) {
		return conversation.ErrQuit
	}
	return err
}

// EnsureInGame takes a hero whose run is over to the camp, or back to the start of their adventure.
func (l *Lobby) EnsureInGame() error {
	if l.visitWasInterrupted() {
		if err := l.resumeVisit(true); err != nil {
			return err
		}
	}
	switch {
	case l.player.At.Zone != 0:
		return nil
	case l.config.Solo:
		return conversation.ErrQuit
	case l.startOver:
		l.startOver = false
		l.conv.Notify("You find yourself back at the start. Type play for another game.")
		// An adventure may end as soon as it starts, and the hero then goes to the camp after all.
		if err := l.player.Enter(l.lastGame); err != nil || l.player.At.Zone != 0 {
			return err
		}
	}
	return l.player.Enter(wire.Entry{Spec: games.Lobby})
}
