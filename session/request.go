package session

import (
	"errors"
	"time"

	"catacomb/internal/game"
	"catacomb/internal/wire"
)

// A reply is the fate of a request, and the reason if it was refused.
type reply struct {
	wire.Reply
	refusal string
}

// call sends a request and waits for its reply. With one in flight at a time,
// every hero gets a fair share of the world, and pasted lines keep their order.
func (s *session) call(request wire.Request) (reply, error) {
	s.sendQuestion()
	s.reply = reply{}
	if s.Metrics != nil && request.Op == wire.Act {
		defer s.Metrics.Replied(time.Now())
	}
	if err := s.World.Send(s.ctx, s.link, request); err != nil {
		return reply{}, err
	}
	err := s.wait(nil)
	for err == nil && s.reply.Reply == wire.NoReply {
		err = s.rest(nil)
	}
	return s.reply, err
}

// act plays an input in the hero's zone, waiting for a fight to end if it must.
func (s *session) act(input game.Input) error {
	for {
		s.upset = false
		reply, err := s.call(wire.Request{Op: wire.Act, Input: input, Epoch: s.place.Epoch})
		if err != nil || reply.Reply != wire.Deferred {
			return err
		}
		if err := s.waitOutFight(); err != nil {
			return err
		}
		switch {
		case input.Kind == game.Leave && s.place.Zone == 0:
			return nil
		case input.Kind.IsMove() && s.upset:
			s.discarded++
			return errCancelled
		}
		if err := s.settle(); err != nil {
			return err
		}
	}
}

// waitOutFight holds the command in hand, and so every later one, until the
// hero is free. It gives errCancelled if the player says stop.
func (s *session) waitOutFight() error {
	for s.place.Busy {
		if s.stopped(true) {
			return errCancelled
		}
		if err := s.rest(nil); err != nil {
			return err
		}
	}
	return nil
}

// waitForSave holds a hero between zones until the world can go on with them.
func (s *session) waitForSave() error {
	for s.place.Zone == 0 && s.place.Busy {
		if err := s.rest(nil); err != nil {
			return err
		}
	}
	return nil
}

// settle takes a hero whose run is over to the camp, or to an adventure's start.
func (s *session) settle() error {
	if err := s.waitForSave(); err != nil {
		return err
	}
	s.reportDiscards()
	if s.place.Zone != 0 {
		return nil
	}
	if s.Solo != nil {
		return errQuit
	}
	if s.startOver {
		s.startOver = false
		s.notify("You find yourself back at the start. Type play for another game.")
		// A world may end as soon as it starts; the camp never does.
		if err := s.enter(s.lastGame); err != nil || s.place.Zone != 0 {
			return err
		}
		s.startOver = false
	}
	return s.enter(wire.Entry{Spec: game.Spec{Kind: game.Camp}})
}

// enter puts a hero who is in no zone into one, or says why not.
func (s *session) enter(entry wire.Entry) error {
	for {
		if err := s.waitForSave(); err != nil {
			return err
		}
		reply, err := s.call(wire.Request{Op: wire.Enter, Entry: &entry})
		if err == nil && reply.Reply == wire.Refused {
			s.refuse("%s", reply.refusal)
		}
		if err != nil || reply.Reply != wire.Deferred {
			return err
		}
	}
}

// askWorld waits, as a move would, for a world that is out of reach.
func (s *session) askWorld(q wire.Query) (wire.Answer, error) {
	for {
		answer, err := s.World.Ask(s.ctx, q)
		if !errors.Is(err, wire.ErrOutOfReach) {
			return answer, err
		}
		if err := s.pause(time.Second / 4); err != nil {
			return answer, err
		}
	}
}

// query asks the world about one online hero, and tells the player if there is none.
func (s *session) query(q wire.Query) (wire.Presence, wire.Answer, error) {
	q.Asker = s.hero.ID
	answer, err := s.askWorld(q)
	if err != nil {
		return wire.Presence{}, answer, err
	}
	if len(answer.Heroes) == 0 {
		s.refuse("Nobody called %s is online. Type who to see who is.", q.Name)
		return wire.Presence{}, answer, errCancelled
	}
	return answer.Heroes[0], answer, nil
}
