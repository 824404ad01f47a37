package session

import (
	"errors"

	"catacomb/session/internal/commands"
	"catacomb/session/internal/conversation"
	"catacomb/session/internal/player"
)

// play runs the player's commands, one at a time, until the player or the server ends the session.
func (s *session) play() error {
	for {
		index, err := s.awaitLine()
		if err == nil {
			err = s.runLine(index)
		}
		switch {
		case errors.Is(err, conversation.ErrEndOfInput):
			s.quitNext()
		case errors.Is(err, conversation.ErrCancelled):
			// Only that command is over, and the player has been told why.
		case err != nil:
			return err
		}
	}
}

// awaitLine waits until a line can run, and returns its index in the typeahead.
// Messages from the world are shown while it waits.
func (s *session) awaitLine() (int, error) {
	throttled := false
	for {
		if s.conv.ShouldSuspend() {
			return 0, conversation.ErrSuspended
		}
		if err := s.betweenCommands(); err != nil {
			return 0, err
		}
		index := s.queue.Next()
		var err error
		switch {
		case index >= 0 && throttled:
			return index, nil
		case index >= 0:
			// The line is chosen again after this delay, because the run may end during it and take the line along.
			throttled = true
			err = s.conv.Throttle()
		case s.conv.Typeahead.Len() == 0 && s.conv.Typeahead.Ended():
			return 0, conversation.ErrEndOfInput
		default:
			s.showWaiting()
			err = s.conv.AwaitPlayer(nil)
		}
		if err != nil {
			return 0, err
		}
	}
}

// runLine takes a line from the typeahead, finds its command, and runs it.
func (s *session) runLine(index int) error {
	in, err := s.conv.Take(index)
	if err != nil {
		return err
	}
	// A client can change what it wants to be sent at any time, and the world must know before it replies.
	if err := s.player.SendHeroIfChanged(); err != nil {
		return err
	}
	if expanded, err := s.shorthand.Expand(index, in); expanded {
		return err
	}
	command, args := s.words.Resolve(in)
	if err := s.beforeCommand(command, in); err != nil {
		return err
	}
	if err := s.runner.RevealUnlessStaff(); err != nil {
		return err
	}
	if isRun, err := s.runner.RunAsStaff(in, s.panel.Status()); isRun {
		return err
	}

	index = s.queue.Begin(index, in, command)
	defer s.queue.End()
	if isTaken, err := s.offerToTriggers(in, command, args); isTaken || err != nil && !errors.Is(err, player.ErrLater) {
		return err
	}
	command, args = s.runner.AsPlayer(command, args, in.Line)
	if isAnswered, err := s.runner.Interpret(command, args, in.Line); isAnswered || err != nil && !errors.Is(err, player.ErrLater) {
		return err
	}
	if command.Verb != nil || command.IsExit {
		isUnknown := command.IsExit && !s.words.MayBeExit(args)
		err = s.runVerb(command, args, in)
		if err == nil && isUnknown && commands.ReadsAsTalk(in.Line) {
			s.conv.Hint(s.conv.Words.Text("server_hint_say"))
		}
	} else {
		abbreviated := !in.Quits && command.IsAbbreviatedBy(in.Line)
		err = s.runner.Run(command, commands.Call{Args: args, Abbreviated: abbreviated, IsRetry: in.Deferred})
	}
	if errors.Is(err, player.ErrLater) {
		s.queue.PutBack(index, in)
		err = nil
	}
	if s.conv.WasAsking() {
		// The next process runs the command again, up to the same question.
		s.conv.Typeahead.Insert(0, in)
	} else {
		s.conv.ForgetAnswers()
	}
	return err
}

// quitNext makes quit the next command. The hero then leaves in the usual way, once any fight is over.
func (s *session) quitNext() {
	s.conv.Typeahead.Insert(0, conversation.Input{Quits: true, Echoed: true})
}
