package lobby

import (
	"errors"

	"catacomb/internal/game"
	"catacomb/internal/games"
	"catacomb/internal/wire"
	"catacomb/session/internal/conversation"
)

// A Snapshot is what a suspended session knows of its hero's games.
type Snapshot struct {
	LastGame    wire.Entry `json:"last_game"`
	LastCalling string     `json:"last_calling,omitempty"`
	StartOver   bool       `json:"start_over,omitempty"`
	HeldRun     game.Spec  `json:"held_run,omitzero"`
	AtCamp      bool       `json:"at_camp,omitempty"`
	Watching    string     `json:"watching,omitempty"`
}

// Snapshot returns the lobby's state.
func (l *Lobby) Snapshot() Snapshot {
	at := &l.player.At
	return Snapshot{
		LastGame: l.lastGame, LastCalling: l.lastCalling, StartOver: l.startOver, HeldRun: l.player.HeldRun,
		AtCamp: at.Spec.Policy().Lobby, Watching: at.Watching,
	}
}

// Restore gives the lobby its earlier state, and takes a hero who has been attached again back to their realm or to the camp.
// A hero who was in a run is there already.
func (l *Lobby) Restore(s Snapshot) error {
	l.lastGame = s.LastGame
	l.lastCalling = s.LastCalling
	l.startOver = s.StartOver
	l.player.HeldRun = s.HeldRun
	switch {
	case l.conv.Settings.Visiting != "":
		return l.resumeVisit(true)
	case s.AtCamp && s.Watching == "" && l.player.At.Zone == 0:
		return l.player.Enter(wire.Entry{Spec: games.Lobby, Resumes: true})
	}
	return nil
}

// ResumeWatching must wait until every hero is back, because only a hero who is online can be watched.
func (l *Lobby) ResumeWatching(s Snapshot) error {
	if s.Watching == "" || l.player.At.Watching != "" {
		return nil
	}
	if err := l.Watch(s.Watching); !errors.Is(err, conversation.ErrCancelled) {
		return err
	}
	return nil
}
