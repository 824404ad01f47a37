package admin

import (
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
	heroArg
	reasonFlag
}

func (kickCommand) Help() string {
	return "They can connect again; ban keeps them out.\n\nExample: mud admin kick Bob"
}

func (c *kickCommand) Run(in *invocation) error {
	answer, err := in.disconnect(c.Name, wire.Kicked.WithReason(c.reason()))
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
	subjectArg
	durationFlag
	reasonFlag
}

func (muteCommand) Help() string { return "Example: mud admin mute Bob --for 1h" }

func (c *muteCommand) Run(in *invocation) error {
	rule, err := in.addRule(store.Mute, c.Subject, c.durationFlag, c.reason())
	if err != nil {
		return err
	}
	in.printf("Muted %s %s.", rule.Label, wire.UntilPhrase(rule.Until))
	return in.sendMuteStatus(rule)
}

type unmuteCommand struct{ subjectArg }

func (unmuteCommand) Help() string { return "Example: mud admin unmute Bob" }

func (c *unmuteCommand) Run(in *invocation) error {
	rule, err := in.liftRule(store.Mute, c.Subject, "muted")
	if err != nil {
		return err
	}
	return in.sendMuteStatus(rule)
}

// sendMuteStatus tells each hero whom a rule covers whether they are muted. It looks each hero up, because another mute
// may cover them too.
func (in *invocation) sendMuteStatus(rule store.AdminRule) error {
	return in.queryCoveredHeroes(rule, func(hero wire.Hero) (wire.Query, error) {
		mute, err := in.permissions().MuteOn(in.Lifetime, permit.Caller{Name: hero.Name, Key: hero.Key, Address: hero.Address})
		return wire.Query{Op: wire.Tell, Message: wire.ForBystander(mute)}, err
	})
}

type unpostCommand struct {
	Realm  string `arg:"" help:"The name that players type after play."`
	Number int    `arg:"" help:"The note's number, as look board shows it."`
}

func (unpostCommand) Help() string { return "Example: mud admin unpost tbamud 12" }

func (c *unpostCommand) Run(in *invocation) error {
	answer, err := in.World.Ask(in.ctx, wire.Query{Op: wire.Unpost, World: c.Realm, Note: c.Number})
	switch {
	case err != nil:
		return err
	case answer.Running == 0:
		return fmt.Errorf("no realm called %s has been entered since the server started; check the name, or enter it first", c.Realm)
	case answer.Count == 0:
		return fmt.Errorf("%s has no note %d; look board lists the numbers", c.Realm, c.Number)
	}
	in.printf("Removed note %d from %s.", c.Number, c.Realm)
	return nil
}

type auditCommand struct {
	jsonFlag
	Last int `default:"50" placeholder:"N" help:"How many acts to list (${default})."`
}

func (auditCommand) Help() string { return "Example: mud admin audit --last 10" }

func (c *auditCommand) Run(in *invocation) error {
	entries, err := in.Store.AuditLog(in.ctx, max(0, c.Last))
	if err != nil {
		return err
	}
	table := [][]string{{"TIME", "BY", "COMMAND"}}
	for _, entry := range entries {
		table = append(table, []string{formatTimestamp(entry.At), entry.Caller, entry.Command})
	}
	return c.print(in, entries, table, "No admin has done anything yet.")
}

type reportsCommand struct {
	jsonFlag
	Last int `default:"50" placeholder:"N" help:"How many to list, of the 500 that are kept (${default})."`
}

func (c *reportsCommand) Run(in *invocation) error {
	reports, err := in.Store.Talk().Posts(in.ctx, store.Report)
	if err != nil {
		return err
	}
	reports = reports[max(0, len(reports)-max(0, c.Last)):]
	table := [][]string{{"TIME", "FROM", "REPORT"}}
	for _, r := range reports {
		table = append(table, []string{formatTimestamp(r.Sent), r.Name, r.Words})
	}
	return c.print(in, reports, table, "Nobody has reported anything.")
}

func formatTimestamp(unixMillis int64) string {
	return time.UnixMilli(unixMillis).UTC().Format(time.RFC3339)
}
