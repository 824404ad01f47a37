package admin

import (
	"errors"
	"fmt"
	"math"
	"net/netip"
	"regexp"
	"strings"
	"time"

	"catacomb/internal/login/names"
	"catacomb/internal/store"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// A rule is a ban, a mute, an allowance or the like, as the database keeps it. This file has what their commands share.

var fingerprintPattern = regexp.MustCompile(`^SHA256:[A-Za-z0-9+/]{43}$`)

// UnmapPrefix turns a range such as ::ffff:10.0.0.0/104 into 10.0.0.0/8. The server always holds an IPv4 client's
// address in the short form, so the long form would match nobody.
func UnmapPrefix(prefix netip.Prefix) netip.Prefix {
	if prefix.Addr().Is4In6() && prefix.Bits() >= 96 {
		return netip.PrefixFrom(prefix.Addr().Unmap(), prefix.Bits()-96)
	}
	return prefix
}

// newRule returns a rule on the subject that an admin has typed: all, an address, a range, a key's fingerprint or a
// name.
func newRule(kind store.AdminRuleKind, typed string) (store.AdminRule, error) {
	if word := strings.ToLower(typed); word == "all" || word == store.Everyone {
		return store.AdminRule{Kind: kind, Subject: store.Everyone, Label: store.Everyone}, nil
	}
	if address, err := netip.ParseAddr(typed); err == nil {
		typed = wire.AddressGroup(address).String()
	}
	if prefix, err := netip.ParsePrefix(typed); err == nil {
		prefix = UnmapPrefix(prefix).Masked()
		return store.AdminRule{Kind: kind, Subject: store.RangeSubject(prefix), Label: prefix.String()}, nil
	}
	if fingerprintPattern.MatchString(typed) {
		return store.AdminRule{Kind: kind, Subject: store.KeySubject(typed), Label: typed}, nil
	}
	if name, err := names.Parse(typed); err == nil {
		return store.AdminRule{Kind: kind, Subject: store.NameSubject(name), Label: name}, nil
	}
	return store.AdminRule{}, fmt.Errorf("%q is not a name, a SHA256: fingerprint, or an address or range such as 192.0.2.0/24; "+
		"who lists them", typed)
}

func (in *invocation) addRule(kind store.AdminRuleKind, subject string, term durationFlag, reason string) (store.AdminRule, error) {
	rule, err := newRule(kind, subject)
	if err != nil {
		return rule, err
	}
	rule.Reason = reason
	return in.saveRule(rule, term)
}

func (in *invocation) saveRule(rule store.AdminRule, term durationFlag) (store.AdminRule, error) {
	if term.For > 0 {
		rule.Until = time.Now().Add(time.Duration(term.For)).UnixMilli()
	}
	err := in.Store.SetAdminRule(in.ctx, rule)
	in.hasChanged = err == nil
	return rule, err
}

// liftRule removes the rule on a subject. State is a word such as "banned", for the message.
func (in *invocation) liftRule(kind store.AdminRuleKind, subject, state string) (store.AdminRule, error) {
	rule, err := newRule(kind, subject)
	if err != nil {
		return rule, err
	}
	// The database may hold a rule on a hero whose name is "all". That rule is lifted before the one on everyone.
	if rule.Subject == store.Everyone {
		onName := store.AdminRule{Kind: kind, Subject: store.NameSubject(subject), Label: subject}
		if err := in.deleteRule(onName, state); err == nil {
			return onName, nil
		}
	}
	return rule, in.deleteRule(rule, state)
}

func (in *invocation) deleteRule(rule store.AdminRule, state string) error {
	err := in.Store.RemoveAdminRule(in.ctx, rule.Kind, rule.Subject)
	if errors.Is(err, store.ErrNotFound) {
		return fmt.Errorf("%s is not %s", rule.Label, state)
	}
	if err != nil {
		return err
	}
	in.hasChanged = true
	in.printf("%s is no longer %s.", rule.Label, state)
	return nil
}

// queryCoveredHeroes sends the world one query for each online hero whom a rule covers, and prints their names. A ban
// never covers a hero who came with an admin's key.
func (in *invocation) queryCoveredHeroes(rule store.AdminRule, queryFor func(wire.Hero) (wire.Query, error)) error {
	online, err := in.World.Ask(in.ctx, wire.Query{Op: wire.Who, Limit: math.MaxInt})
	if err != nil {
		return err
	}
	var covered []string
	for _, hero := range online.Heroes {
		if !rule.Covers(hero.Hero) {
			continue
		}
		if rule.Kind == store.Ban && in.permissions().IsAdminKey(in.Lifetime, hero.Key) {
			continue
		}
		query, err := queryFor(hero.Hero)
		if err != nil {
			return err
		}
		query.Name = hero.Name
		// The query may disconnect the caller, and the remaining heroes must still be reached, so it does not use in.ctx.
		if _, err := in.World.Ask(in.Lifetime, query); err != nil {
			return err
		}
		covered = append(covered, hero.Name)
	}
	if covered != nil {
		in.printf("Online, and told: %s.", text.List(covered, "and"))
	}
	return nil
}
