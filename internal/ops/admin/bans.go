package admin

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"catacomb/internal/login/names"
	"catacomb/internal/login/permit"
	"catacomb/internal/store"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// aimed is the argument of a ruling.
type aimed struct {
	Subject string `arg:"" name:"name|key|cidr" help:"A hero's name, a key's SHA256: fingerprint, an address or range, or all."`
}

// lasts is the flag of a ruling that may end.
type lasts struct {
	For span `placeholder:"DURATION" help:"How long, such as 30m, 12h or 7d (default: until it is lifted)."`
}

// A span is a positive duration that may also be given in days.
type span time.Duration

func (s *span) UnmarshalText(typed []byte) error {
	d, err := time.ParseDuration(string(typed))
	if days, inDays := strings.CutSuffix(string(typed), "d"); inDays {
		var n uint64
		n, err = strconv.ParseUint(days, 10, 16)
		d = time.Duration(n) * 24 * time.Hour
	}
	if err != nil || d <= 0 {
		return fmt.Errorf("%q is not a time such as 30m, 12h or 7d", typed)
	}
	*s = span(d)
	return nil
}

var fingerprint = regexp.MustCompile(`^SHA256:[A-Za-z0-9+/]{43}$`)

// Unmap turns a range such as ::ffff:10.0.0.0/104 into 10.0.0.0/8, since that
// is how the addresses in it are known.
func Unmap(prefix netip.Prefix) netip.Prefix {
	if prefix.Addr().Is4In6() && prefix.Bits() >= 96 {
		return netip.PrefixFrom(prefix.Addr().Unmap(), prefix.Bits()-96)
	}
	return prefix
}

func parseSubject(kind store.RulingKind, typed string) (store.Ruling, error) {
	if word := strings.ToLower(typed); word == "all" || word == store.Everyone {
		return store.Ruling{Kind: kind, Subject: store.Everyone, Label: store.Everyone}, nil
	}
	if address, err := netip.ParseAddr(typed); err == nil {
		typed = wire.AddressGroup(address).String()
	}
	if prefix, err := netip.ParsePrefix(typed); err == nil {
		prefix = Unmap(prefix).Masked()
		return store.Ruling{Kind: kind, Subject: store.RangeSubject(prefix), Label: prefix.String()}, nil
	}
	if fingerprint.MatchString(typed) {
		return store.Ruling{Kind: kind, Subject: store.KeySubject(typed), Label: typed}, nil
	}
	if name, err := names.Parse(typed); err == nil {
		return store.Ruling{Kind: kind, Subject: store.NameSubject(name), Label: name}, nil
	}
	return store.Ruling{}, fmt.Errorf("%q is not a name, a SHA256: fingerprint, or an address or range such as 192.0.2.0/24; who lists them", typed)
}

func (in *invocation) rule(kind store.RulingKind, subject string, lasts lasts, reason string) (store.Ruling, error) {
	ruling, err := parseSubject(kind, subject)
	if err != nil {
		return ruling, err
	}
	ruling.Reason = reason
	return in.enact(ruling, lasts)
}

func (in *invocation) enact(ruling store.Ruling, lasts lasts) (store.Ruling, error) {
	if lasts.For > 0 {
		ruling.Until = time.Now().Add(time.Duration(lasts.For)).UnixMilli()
	}
	err := in.Store.Rule(in.ctx, ruling)
	in.acted = err == nil
	return ruling, err
}

func (in *invocation) lift(kind store.RulingKind, subject, state string) (store.Ruling, error) {
	ruling, err := parseSubject(kind, subject)
	if err != nil {
		return ruling, err
	}
	if ruling.Subject == store.Everyone { // the first release took the word for a name
		if old := (store.Ruling{Kind: kind, Subject: store.NameSubject(subject), Label: subject}); in.repeal(old, state) == nil {
			return old, nil
		}
	}
	return ruling, in.repeal(ruling, state)
}

func (in *invocation) repeal(ruling store.Ruling, state string) error {
	err := in.Store.Lift(in.ctx, ruling.Kind, ruling.Subject)
	if errors.Is(err, store.ErrNotFound) {
		return fmt.Errorf("%s is not %s", ruling.Label, state)
	} else if err == nil {
		in.acted = true
		in.printf("%s is no longer %s.", ruling.Label, state)
	}
	return err
}

// forCovered puts a query about each hero online whom a ruling covers.
func (in *invocation) forCovered(ruling store.Ruling, queryFor func(wire.Hero) (wire.Query, error)) error {
	online, err := in.World.Ask(in.ctx, wire.Query{Op: wire.Who, Limit: math.MaxInt})
	if err != nil {
		return err
	}
	var covered []string
	for _, hero := range online.Heroes {
		if !ruling.Covers(hero.Hero) || ruling.Kind == store.Ban && in.judge().IsAdminKey(in.Lifetime, hero.Key) {
			continue
		}
		query, err := queryFor(hero.Hero)
		query.Name = hero.Name
		if err == nil {
			// The caller may be among them, and the rest must still be reached.
			_, err = in.World.Ask(in.Lifetime, query)
		}
		if err != nil {
			return err
		}
		covered = append(covered, hero.Name)
	}
	if covered != nil {
		in.printf("Online, and told: %s.", text.List(covered, "and"))
	}
	return nil
}

type banCommand struct {
	aimed
	lasts
	reasoned
	Yes bool `help:"Go ahead even if it covers an admin."`
}

func (banCommand) Help() string {
	return "Whoever it covers is disconnected, but for anyone who comes with an admin's key. An IPv6 address stands for its /64.\n\nExample: mud admin ban 192.0.2.0/24 --for 7d"
}

func (c *banCommand) Run(in *invocation) error {
	if !c.Yes {
		if err := c.spareAdmins(in); err != nil {
			return err
		}
	}
	ruling, err := in.rule(store.Ban, c.Subject, c.lasts, c.reason())
	if err != nil {
		return err
	}
	in.printf("Banned %s %s.", ruling.Label, wire.UntilPhrase(ruling.Until))
	return in.forCovered(ruling, func(wire.Hero) (wire.Query, error) {
		return wire.Query{Op: wire.Kick, Farewell: wire.Banned(ruling.Until).Because(ruling.Reason)}, nil
	})
}

// spareAdmins refuses a ban that covers its caller, or any admin as far as is known.
func (c *banCommand) spareAdmins(in *invocation) error {
	ruling, err := parseSubject(store.Ban, c.Subject)
	if err != nil {
		return err
	}
	online, err := in.World.Ask(in.ctx, wire.Query{Op: wire.Who, Limit: math.MaxInt})
	granted, unread := in.Store.Names().Admins(in.ctx)
	if err := cmp.Or(err, unread); err != nil {
		return err
	}
	caught := slices.DeleteFunc(granted, func(name string) bool { return !ruling.Covers(wire.Hero{Name: name}) })
	for _, hero := range online.Heroes {
		who := permit.Caller{Hero: hero.ID, Key: hero.Key}
		if ruling.Covers(hero.Hero) && !slices.Contains(caught, hero.Name) && in.judge().Allows(in.ctx, who, permit.Administer) {
			caught = append(caught, hero.Name)
		}
	}
	if caller := in.caller; caller.Via == "ssh" && ruling.Covers(wire.Hero{Key: caller.Key, Address: caller.Address}) {
		caught = append(caught, "you")
	} else if ruling.Subject == store.KeySubject(c.Subject) && len(caught) == 0 && in.judge().IsAdminKey(in.ctx, c.Subject) {
		caught = append(caught, "the holder of that key")
	}
	if len(caught) == 0 {
		return nil
	}
	return fmt.Errorf("that ban would cover %s: %s. An admin's SSH key is never kept out, but a password is; add --yes to go ahead",
		text.Count(len(caught), "admin", "admins"), text.List(caught, "and"))
}

type unbanCommand struct{ aimed }

func (unbanCommand) Help() string { return "Example: mud admin unban Bob" }

func (c *unbanCommand) Run(in *invocation) error {
	_, err := in.lift(store.Ban, c.Subject, "banned")
	return err
}

type allowCommand struct {
	aimed
	lasts
}

func (allowCommand) Help() string {
	return "Under --invite-only, a new hero needs this. Lasting heroes do not.\n\nExample: mud admin allow Bob --for 2d"
}

func (c *allowCommand) Run(in *invocation) error {
	ruling, err := in.rule(store.Allow, c.Subject, c.lasts, "")
	if err == nil {
		in.printf("Allowed %s %s.", ruling.Label, wire.UntilPhrase(ruling.Until))
	}
	return err
}

type disallowCommand struct{ aimed }

func (disallowCommand) Help() string { return "Example: mud admin disallow Bob" }

func (c *disallowCommand) Run(in *invocation) error {
	_, err := in.lift(store.Allow, c.Subject, "allowed")
	return err
}

type bansCommand struct{ listing }

func (bansCommand) Help() string { return "Example: mud admin bans --json" }

type rulingRow struct {
	Kind    store.RulingKind `json:"kind"`
	Subject string           `json:"subject"`
	Until   int64            `json:"until_ms,omitempty"`
	Reason  string           `json:"reason,omitempty"`
}

func (c *bansCommand) Run(in *invocation) error {
	rows := []rulingRow{}
	table := [][]string{{"KIND", "SUBJECT", "TERM", "REASON"}}
	for _, kind := range []store.RulingKind{store.Ban, store.Mute, store.Allow, store.Unrank, store.Block} {
		rulings, err := in.Store.Rulings(in.ctx, kind)
		if err != nil {
			return err
		}
		for _, r := range rulings {
			rows = append(rows, rulingRow{kind, r.Label, r.Until, r.Reason})
			table = append(table, []string{string(kind), r.Label, wire.UntilPhrase(r.Until), r.Reason})
		}
	}
	return c.print(in, rows, table, "Nobody is banned or muted.")
}
