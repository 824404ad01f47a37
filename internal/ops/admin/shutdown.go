package admin

import (
	"errors"
	"time"
)

type shutdownCommand struct {
	After  time.Duration `placeholder:"DURATION" help:"Warn the players, and wait this long first."`
	Cancel bool          `help:"Call off a shutdown that is counting down."`
}

func (shutdownCommand) Help() string { return "Example: mud admin shutdown --after 5m" }

func (c *shutdownCommand) Validate() error {
	if c.After < 0 {
		return errors.New("--after cannot be negative")
	}
	return nil
}

func (c *shutdownCommand) Run(in *invocation) error {
	// Every shutdown command cancels the earlier countdown. An immediate shutdown ignores an error here, so that a
	// server whose database is failing can still be stopped.
	wasDue, err := in.cancelCountdown(in.ctx, in.shutdownCountdown())
	switch {
	case c.Cancel && err != nil:
		return err
	case c.Cancel && !wasDue:
		return errors.New("no shutdown is counting down")
	case c.Cancel:
		in.printf("The shutdown is called off. The players have been told.")
		return in.announce(in.ctx, "The server will stay up.")
	case c.After > 0:
		if err := in.startCountdown(in.shutdownCountdown(), c.After, in.Stop); err != nil {
			return err
		}
		in.printf("The shutdown is due in %s. The players have been told.", c.After)
	default:
		in.printf("Shutting down.")
		in.afterAudit = in.Stop
	}
	return nil
}
