package session

import (
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/wire"
	"catacomb/session/internal/commands"
	"catacomb/session/internal/conversation"
)

// betweenCommands does the work that must not interrupt a command or a question. When it returns nil, the hero is in a zone.
func (s *session) betweenCommands() error {
	for {
		// A long paste never has to wait, so the link is emptied and the output flushed here too.
		s.catchUp()
		if err := s.conv.FlushIfFull(); err != nil {
			return err
		}
		if err := s.player.WaitForSave(); err != nil {
			return err
		}
		s.queue.ReportDiscards()
		if err := s.lobby.EnsureInGame(); err != nil {
			return err
		}
		if err := s.group.Regroup(); err != nil {
			return err
		}
		// A follower who is turned away from their leader's game is left in no zone, and goes round again.
		if s.player.At.Zone != 0 {
			break
		}
	}
	s.panel.UpdateBank()
	s.chat.ShowStoredTells()
	return s.chat.PassOnNews()
}

// beforeCommand marks a hero who was away from the keyboard as back. A line that was typed earlier does not count.
func (s *session) beforeCommand(command *commands.Command, in conversation.Input) error {
	if s.player.Hero.AFK != "" && command.Name != "afk" && !in.Deferred {
		return s.chat.ClearAFK()
	}
	return nil
}

// afterMessage adds any tip that an event calls for. After a run, it may suggest another game.
func (s *session) afterMessage(e event.Event) {
	if s.conv.Needs.Hints {
		s.offerTips(e)
	}
	if summary, runEnded := e.(wire.Summary); runEnded && s.host.Solo == nil {
		s.advertiseGames(summary.Run)
	}
}

// registerTip is given to a guest once they have something to lose.
var registerTip = game.Tip{
	Bit:   4,
	Words: "You are a guest. Type password to keep this hero and all they have.",
	Due: func(e event.Event, state game.InputState) bool {
		summary, runEnded := e.(wire.Summary)
		bankedGold := runEnded && summary.Gold > 0
		return bankedGold || state.Progress > 1 && state.Spec.Policy().SavesCharacters
	},
}

func (s *session) offerTips(e event.Event) {
	state := &s.player.At.InputState
	tips := s.words.Tips()
	for i := range tips {
		s.conv.OfferTip(&tips[i], s.words.TipWords(&tips[i]), e, state)
	}
	if !s.player.Hero.Registered && s.host.Store != nil {
		s.conv.OfferTip(&registerTip, registerTip.Words, e, state)
	}
}

func (s *session) advertiseGames(run game.Run) {
	for _, g := range s.host.Offer.Games() {
		if g.Help.Advertise == nil {
			continue
		}
		if blocks := g.Help.Advertise(run); blocks != nil {
			s.conv.Report(blocks...)
		}
	}
}
