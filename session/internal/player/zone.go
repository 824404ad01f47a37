package player

import (
	"errors"

	"catacomb/internal/game"
	"catacomb/internal/wire"
	"catacomb/session/internal/conversation"
)

// Act plays an input in the hero's zone. It returns ErrLater if the zone cannot take the input yet.
func (p *Player) Act(input game.Input) error {
	reply, err := p.Call(wire.Request{Op: wire.Act, Input: input, Epoch: p.At.Epoch})
	if err == nil && reply == wire.Deferred {
		return ErrLater
	}
	return err
}

// TryAct plays an input if the zone can take it at once, and otherwise drops the input.
func (p *Player) TryAct(input game.Input) error {
	if err := p.Act(input); !errors.Is(err, ErrLater) {
		return err
	}
	return nil
}

// LookIfCancelled shows the game again to a player who has backed out of a question. It passes on any other error.
func (p *Player) LookIfCancelled(err error) error {
	if errors.Is(err, conversation.ErrCancelled) && p.At.Zone != 0 {
		return p.TryAct(game.Input{Kind: game.Look})
	}
	return err
}

// Enter puts a hero who is in no zone into one. If the world refuses, the player is told why and the error is nil.
func (p *Player) Enter(entry wire.Entry) error {
	for {
		if err := p.WaitForSave(); err != nil {
			return err
		}
		reply, err := p.Call(wire.Request{Op: wire.Enter, Entry: &entry})
		if err == nil && reply == wire.Refused {
			p.Conv.Refuse(p.Conv.Words.Translate(p.refusal))
		}
		if err != nil || reply != wire.Deferred {
			return err
		}
	}
}

// Leave takes the hero out of their zone, and waits until that run is saved.
func (p *Player) Leave() error {
	// A visitor to a realm may land in their held run, so the loop ends on any change of zone.
	zone := p.At.Zone
	for zone != 0 && p.At.Zone == zone {
		err := p.Act(game.Input{Kind: game.Leave})
		if errors.Is(err, ErrLater) {
			err = p.waitUntilFree()
		}
		if err != nil {
			return err
		}
	}
	return p.WaitForSave()
}

// WaitForSave holds a hero who is between zones until the world has saved their last run.
func (p *Player) WaitForSave() error {
	for p.At.Zone == 0 && p.At.Busy {
		if err := p.Conv.FlushAndWait(nil); err != nil {
			return err
		}
	}
	return nil
}

// waitUntilFree blocks a command that has done too much to be put back in the queue.
func (p *Player) waitUntilFree() error {
	for p.At.Busy {
		if err := p.Conv.FlushAndWait(nil); err != nil {
			return err
		}
	}
	return nil
}
