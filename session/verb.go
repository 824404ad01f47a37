package session

import (
	"catacomb/internal/game"
	"catacomb/session/internal/commands"
	"catacomb/session/internal/conversation"
)

// runVerb has the hero's zone carry out one of the game's verbs, or take an exit.
func (s *session) runVerb(command *commands.Command, args string, in conversation.Input) error {
	if s.queue.RepeatsOrder(command, args, in.Burst) {
		s.conv.Hint(s.conv.Words.Text("server_already_ordered"))
		return nil
	}
	takes := game.Way
	if !command.IsExit {
		takes = command.Verb.Takes
	}
	switch {
	case takes == game.Speech:
		if err := s.chat.CheckTalk(s.words.Usage(command), args); err != nil {
			return err
		}
		if s.words.IsMagicWord(args) {
			// The hint is deferred so that it comes after the zone's reply.
			defer s.conv.Hint(s.conv.Words.Text("server_magic_word"))
		}
	case takes == game.Writing:
		if err := s.chat.CheckWriting(args); err != nil {
			return err
		}
	case takes != game.Anything && !command.IsExit:
		args = s.words.Synonym(args)
		if takes == game.Way {
			args = s.words.Way(args)
		}
	}

	input := command.Input(args)
	if input.Kind == game.Unfollow && s.group.HasAbsentLeader() {
		return s.group.LeaveAbsentLeader()
	}
	if takes == game.Way && !s.words.MayBeExit(input.Text) {
		return s.refuseUnknownWord(command, input, in.Line)
	}
	if err := s.player.Act(input); err != nil {
		return err
	}
	isOrder := command.Verb != nil && command.Verb.When == game.NextRound
	if isOrder && s.player.At.Busy {
		s.queue.SetOrder(input, in.Burst)
	}
	return nil
}

// refuseUnknownWord answers a word that is neither a command nor an exit, and tries to say what was meant.
func (s *session) refuseUnknownWord(command *commands.Command, input game.Input, line string) error {
	if explanation := s.words.Explain(input.Text); command.IsExit && explanation != "" {
		s.conv.Refuse(explanation)
		if !s.player.At.Busy {
			s.conv.RepeatGameQuestion()
		}
		return nil
	}
	if staffInput, isStaffWord := s.words.StaffInput(input.Text); command.IsExit && isStaffWord {
		return s.player.TryAct(staffInput)
	}
	// The game refuses the word in its own way, unless the hero is busy and that refusal would have to wait.
	if s.player.At.Delays(game.NextRound) {
		s.conv.Refuse(s.conv.Words.Translate(s.words.Game().Wording.UnknownWord))
	} else if err := s.player.Act(input); err != nil {
		return err
	}
	s.conv.Suggest(input.Text, s.words.NamesFitting(line))
	return nil
}
