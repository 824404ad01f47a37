package admin

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"catacomb/internal/login/permit"
	"catacomb/internal/store"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

type banCommand struct {
	subjectArg
	durationFlag
	reasonFlag
	Yes bool `help:"Go ahead even if it covers an admin."`
}

func (banCommand) Help() string {
	return "Whoever it covers is disconnected, but for anyone who comes with an admin's key. An IPv6 address stands for its /64.\n\n" +
		"Example: mud admin ban 192.0.2.0/24 --for 7d"
}

func (c *banCommand) Run(in *invocation) error {
	if !c.Yes {
		if err := c.checkCoversNoAdmin(in); err != nil {
			return err
		}
	}
	rule, err := in.addRule(store.Ban, c.Subject, c.durationFlag, c.reason())
	if err != nil {
		return err
	}
	in.printf("Banned %s %s.", rule.Label, wire.UntilPhrase(rule.Until))
	return in.queryCoveredHeroes(rule, func(wire.Hero) (wire.Query, error) {
		return wire.Query{Op: wire.Kick, Farewell: wire.Banned(rule.Until).WithReason(rule.Reason)}, nil
	})
}

// checkCoversNoAdmin returns an error if the ban would cover its caller, or any other admin who can be identified.
func (c *banCommand) checkCoversNoAdmin(in *invocation) error {
	ban, err := newRule(store.Ban, c.Subject)
	if err != nil {
		return err
	}
	online, worldErr := in.World.Ask(in.ctx, wire.Query{Op: wire.Who, Limit: math.MaxInt})
	adminNames, storeErr := in.Store.Names().Admins(in.ctx)
	if err := cmp.Or(worldErr, storeErr); err != nil {
		return err
	}
	covered := slices.DeleteFunc(adminNames, func(name string) bool { return !ban.Covers(wire.Hero{Name: name}) })
	for _, hero := range online.Heroes {
		if !ban.Covers(hero.Hero) || slices.Contains(covered, hero.Name) {
			continue
		}
		if in.permissions().Allows(in.ctx, permit.Caller{Hero: hero.ID, Key: hero.Key}, permit.Administer) {
			covered = append(covered, hero.Name)
		}
	}
	coversCaller := in.caller.Via == "ssh" && ban.Covers(wire.Hero{Key: in.caller.Key, Address: in.caller.Address})
	isKeyBan := ban.Subject == store.KeySubject(c.Subject)
	if coversCaller {
		covered = append(covered, "you")
	} else if isKeyBan && len(covered) == 0 && in.permissions().IsAdminKey(in.ctx, c.Subject) {
		covered = append(covered, "the holder of that key")
	}
	if len(covered) == 0 {
		return nil
	}
	return fmt.Errorf("that ban would cover %s: %s. An admin's SSH key is never kept out, but a password is; add --yes to go ahead",
		text.Count(len(covered), "admin", "admins"), text.List(covered, "and"))
}

type unbanCommand struct{ subjectArg }

func (unbanCommand) Help() string { return "Example: mud admin unban Bob" }

func (c *unbanCommand) Run(in *invocation) error {
	_, err := in.liftRule(store.Ban, c.Subject, "banned")
	return err
}

type allowCommand struct {
	subjectArg
	durationFlag
}

func (allowCommand) Help() string {
	return "Under --invite-only, a new hero needs this. Lasting heroes do not.\n\nExample: mud admin allow Bob --for 2d"
}

func (c *allowCommand) Run(in *invocation) error {
	rule, err := in.addRule(store.Allow, c.Subject, c.durationFlag, "")
	if err != nil {
		return err
	}
	in.printf("Allowed %s %s.", rule.Label, wire.UntilPhrase(rule.Until))
	return nil
}

type disallowCommand struct{ subjectArg }

func (disallowCommand) Help() string { return "Example: mud admin disallow Bob" }

func (c *disallowCommand) Run(in *invocation) error {
	_, err := in.liftRule(store.Allow, c.Subject, "allowed")
	return err
}

type bansCommand struct{ jsonFlag }

func (bansCommand) Help() string { return "Example: mud admin bans --json" }

type ruleRow struct {
	Kind    store.AdminRuleKind `json:"kind"`
	Subject string              `json:"subject"`
	Until   int64               `json:"until_ms,omitempty"`
	Reason  string              `json:"reason,omitempty"`
}

func (c *bansCommand) Run(in *invocation) error {
	rows := []ruleRow{}
	table := [][]string{{"KIND", "SUBJECT", "TERM", "REASON"}}
	for _, kind := range []store.AdminRuleKind{store.Ban, store.Mute, store.Allow, store.Unrank, store.BlockWord} {
		rules, err := in.Store.AdminRules(in.ctx, kind)
		if err != nil {
			return err
		}
		for _, r := range rules {
			rows = append(rows, ruleRow{Kind: kind, Subject: r.Label, Until: r.Until, Reason: r.Reason})
			table = append(table, []string{string(kind), r.Label, wire.UntilPhrase(r.Until), r.Reason})
		}
	}
	return c.print(in, rows, table, "Nobody is banned or muted.")
}
