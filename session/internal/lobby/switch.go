package lobby

import (
	"cmp"

	"catacomb/internal/game"
	"catacomb/internal/wire"
	"catacomb/session/internal/conversation"
	"catacomb/session/internal/player"
)

// A chooser decides which game to enter. It may ask the player questions.
type chooser func() (wire.Entry, error)

// switchGame leaves the hero's game for another. Nothing is given up until any fight is over, the player has agreed
// to lose the stakes, and choose has succeeded.
func (l *Lobby) switchGame(stakes func() []string, choose chooser) error {
	if err := l.DeferUntilFightEnds(); err != nil {
		return err
	}
	if l.isVisiting() && l.player.HeldRun.Kind != "" {
		return l.switchFromHeldRun(stakes, choose)
	}
	if err := l.confirmLoss(stakes()); err != nil {
		return l.player.LookIfCancelled(err)
	}
	entry, err := choose()
	if err == nil && entry.Spec.Policy().HasWeeklySeed {
		err = l.setWeek(&entry)
	}
	if err != nil {
		return l.player.LookIfCancelled(err)
	}
	if err := l.player.Leave(); err != nil {
		return err
	}
	l.startOver = false
	l.rememberVisit("")
	if l.config.Solo {
		entry.Seed = l.config.SoloSeed
	}
	bought := l.conv.Settings.Bought
	if entry.CallingChoice == nil && (l.lastCalling != "" || bought != nil) {
		entry.CallingChoice = &game.CallingChoice{WantedCalling: l.lastCalling, Unlocks: bought}
	}
	return l.player.Enter(entry)
}

// DeferUntilFightEnds returns player.ErrLater until the hero is out of any fight that must be fought to its end.
func (l *Lobby) DeferUntilFightEnds() error {
	if err := l.cancelOrders(); err != nil {
		return err
	}
	if l.player.At.Busy {
		return player.ErrLater
	}
	if !l.player.At.MustFinishFight() {
		return nil
	}
	if err := l.confirmAutoFight(); err != nil {
		return cmp.Or(l.player.LookIfCancelled(err), conversation.ErrCancelled)
	}
	return cmp.Or(l.player.TryAct(game.Input{Kind: game.Leave}), player.ErrLater)
}

// cancelOrders spares a person who wants to leave the rounds that they had ordered.
// A script's orders stand, because a script that types ahead means them to be fought.
func (l *Lobby) cancelOrders() error {
	if l.player.At.Ordered && !l.player.At.TurnBased && l.isPerson() {
		return l.player.TryAct(game.Input{Kind: game.Stop})
	}
	return nil
}

// isPerson reports whether someone seems to be at the keyboard, rather than a script.
func (l *Lobby) isPerson() bool { return l.conv.Needs.Hints && !l.conv.Typeahead.Ended() }

// stakes names what the hero would lose by leaving the zone that they are in when it is called.
func (l *Lobby) stakes() []string { return l.player.At.Stakes() }

func (l *Lobby) confirmLoss(stakes []string) error {
	if len(stakes) == 0 {
		return nil
	}
	return l.conv.Confirm(l.conv.Words.Text("server_confirm_loss", "stakes", l.conv.Words.And(stakes)))
}

func (l *Lobby) confirmAutoFight() error {
	return l.conv.Confirm("A battle that has begun is fought to its end. Have the rest fought for you, and then go")
}
