package admin

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"catacomb/internal/login/permit"
	"catacomb/internal/store"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

type announceCommand struct {
	Words []string `arg:"" name:"text" help:"What to say."`
}

func (announceCommand) Help() string { return "Example: mud admin announce Back in five minutes" }

func (c *announceCommand) Run(in *invocation) error {
	if err := in.announce(in.ctx, text.Clean(strings.Join(c.Words, " "))); err != nil {
		return err
	}
	in.printf("Announced.")
	return nil
}

type kickCommand struct {
	named
	reasoned
}

func (kickCommand) Help() string {
	return "They can connect again; ban keeps them out.\n\nExample: mud admin kick Bob"
}

func (c *kickCommand) Run(in *invocation) error {
	answer, err := in.dismiss(c.Name, wire.Kicked.Because(c.reason()))
	if err != nil {
		return err
	}
	if len(answer.Heroes) == 0 {
		return fmt.Errorf("nobody called %s is online; who lists those who are", c.Name)
	}
	in.printf("Kicked %s.", answer.Heroes[0].Name)
	return nil
}

type muteCommand struct {
	aimed
	lasts
	reasoned
}

func (muteCommand) Help() string { return "Example: mud admin mute Bob --for 1h" }

func (c *muteCommand) Run(in *invocation) error {
	ruling, err := in.rule(store.Mute, c.Subject, c.lasts, c.reason())
	if err != nil {
		return err
	}
	in.printf("Muted %s %s.", ruling.Label, wire.UntilPhrase(ruling.Until))
	return in.tellCovered(ruling)
}

type unmuteCommand struct{ aimed }

func (unmuteCommand) Help() string { return "Example: mud admin unmute Bob" }

func (c *unmuteCommand) Run(in *invocation) error {
	ruling, err := in.lift(store.Mute, c.Subject, "muted")
	if err != nil {
		return err
	}
	return in.tellCovered(ruling)
}

// tellCovered tells each hero how they now stand, since another mute may cover them too.
func (in *invocation) tellCovered(ruling store.Ruling) error {
	return in.forCovered(ruling, func(hero wire.Hero) (wire.Query, error) {
		mute, err := in.judge().MuteOn(in.Lifetime, permit.Caller{Name: hero.Name, Key: hero.Key, Address: hero.Address})
		return wire.Query{Op: wire.Tell, Message: wire.ForBystander(mute)}, err
	})
}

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
	switch wasDue, err := in.callOff(in.ctx, in.stopping()); {
	case c.Cancel && err != nil: // a failing database must not keep a server from stopping
		return err
	case c.Cancel && !wasDue:
		return errors.New("no shutdown is counting down")
	case c.Cancel:
		in.printf("The shutdown is called off. The players have been told.")
		return in.announce(in.ctx, "The server will stay up.")
	case c.After > 0:
		if err := in.countDown(in.stopping(), c.After, in.Stop); err != nil {
			return err
		}
		in.printf("The shutdown is due in %s. The players have been told.", c.After)
	default:
		in.printf("Shutting down.")
		in.afterwards = in.Stop
	}
	return nil
}

type auditCommand struct {
	listing
	Last int `default:"50" placeholder:"N" help:"How many acts to list (${default})."`
}

func (auditCommand) Help() string { return "Example: mud admin audit --last 10" }

func (c *auditCommand) Run(in *invocation) error {
	acts, err := in.Store.Acts(in.ctx, max(0, c.Last))
	if err != nil {
		return err
	}
	table := [][]string{{"TIME", "BY", "COMMAND"}}
	for _, act := range acts {
		table = append(table, []string{time.UnixMilli(act.At).UTC().Format(time.RFC3339), act.Caller, act.Command})
	}
	return c.print(in, acts, table, "No admin has done anything yet.")
}
