package session

import (
	"catacomb/internal/game"
	"catacomb/internal/text"
	"catacomb/session/internal/commands"
	"catacomb/session/internal/conversation"
)

// offerToTriggers lets a realm's DG triggers hear a line before its command runs, and reports whether one of them has taken it.
// A trigger cannot keep a hero from leaving: it never hears play with the name of a game, and recall works unless it has moved them.
func (s *session) offerToTriggers(in conversation.Input, command *commands.Command, args string) (isTaken bool, err error) {
	in.Line = s.words.WithoutMortal(in.Line)
	if !s.words.IsWatched(in, command) || command.Name == "play" && s.lobby.NamesGame(args) {
		return false, nil
	}
	from := s.player.At.TriggerRoom
	attempt := game.Input{Kind: game.Attempt, Text: text.Trim(in.Line)}
	if s.chat.IsMuted() {
		attempt.Kind = game.MutedAttempt
	}
	if err := s.player.Act(attempt); err != nil {
		return false, err
	}
	isKeptHere := command.Name == "recall" && s.player.At.TriggerRoom == from
	return s.player.At.Intercepted && !isKeptHere, nil
}
