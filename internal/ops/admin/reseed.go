package admin

import (
	"errors"
	"fmt"
	"time"

	"catacomb/internal/games"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

type reseedCommand struct {
	Seed   *int64        `placeholder:"N" help:"Seed of the new catacomb (default: random)."`
	Size   *int          `placeholder:"N" help:"Rooms a side, 5 to 10 (default: as it is)."`
	After  time.Duration `placeholder:"DURATION" help:"Warn the players, and wait this long first."`
	Cancel bool          `help:"Call off a reseed that is counting down."`
}

func (reseedCommand) Help() string { return "Example: mud admin reseed --seed 42 --size 8 --after 30s" }

func (c *reseedCommand) Validate() error {
	if c.After < 0 {
		return errors.New("--after cannot be negative")
	}
	if c.Size != nil {
		return CheckSize(*c.Size)
	}
	return nil
}

// CheckSize returns an error if no catacomb can have the given --size.
func CheckSize(size int) error {
	if size < games.MinSize || size > games.MaxSize {
		return fmt.Errorf("--size must be from %d to %d, not %d", games.MinSize, games.MaxSize, size)
	}
	return nil
}

func (c *reseedCommand) Run(in *invocation) error {
	query := wire.Query{Op: wire.Reseed, Seed: c.Seed}
	if c.Size != nil {
		query.Size = *c.Size
	}
	// Every reseed command cancels the earlier countdown.
	wasDue, err := in.cancelCountdown(in.ctx, reseedCountdown)
	switch {
	case c.Cancel && err != nil:
		return err
	case c.Cancel && !wasDue:
		return errors.New("no reseed is counting down")
	case c.Cancel:
		in.printf("The reseed is called off. The players have been told.")
		return in.announce(in.ctx, "The shared catacomb will stay as it is.")
	case c.After > 0:
		return reseedAfter(in, query, c.After)
	}
	answer, err := in.World.Ask(in.ctx, query)
	if err != nil {
		return err
	}
	first := answer.Catacombs[0]
	in.printf("Reseeded: size %d, seed %d. %s moved to the entrance.",
		first.Spec.Size, first.Seed, text.Count(answer.Count, "hero was", "heroes were"))
	return nil
}

func reseedAfter(in *invocation, query wire.Query, delay time.Duration) error {
	reseed := func() {
		if _, err := in.World.Ask(in.Lifetime, query); err != nil {
			in.Log.Error("reseed failed", "error", err)
		}
	}
	if err := in.startCountdown(reseedCountdown, delay, reseed); err != nil {
		return err
	}
	in.printf("The reseed is due in %s. The players have been told.", delay)
	return nil
}
