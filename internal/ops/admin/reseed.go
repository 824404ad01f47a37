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
	Seed  *int64        `placeholder:"N" help:"Seed of the new catacomb (default: random)."`
	Size  *int          `placeholder:"N" help:"Rooms a side, 5 to 10 (default: as it is)."`
	After time.Duration `placeholder:"DURATION" help:"Warn the players, and wait this long first."`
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

// CheckSize refuses a --size that no catacomb can have.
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
	waiting := in.reseeding.restart(in.Lifetime)
	if c.After > 0 {
		in.countDown(waiting, c.After, "The shared catacomb will shift", func() {
			if _, err := in.World.Ask(waiting, query); err != nil {
				in.Log.Error("reseed failed", "error", err)
			}
		})
		in.printf("The reseed is due in %s. The players have been told.", c.After)
		return nil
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
