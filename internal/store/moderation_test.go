package store

import (
	"net/netip"
	"testing"

	"catacomb/internal/wire"
)

func TestTheLongestRulingThatCoversAHeroApplies(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		ctx, soon := t.Context(), now()+3_600_000
		byName := AdminRule{Ban, NameSubject("Eve"), "Eve", soon, ""}
		byRange := AdminRule{Ban, RangeSubject(netip.MustParsePrefix("192.0.2.0/24")), "192.0.2.0/24", soon + 1, ""}
		byKey := AdminRule{Ban, KeySubject("laptop"), "laptop", 0, ""}
		mute := AdminRule{Mute, NameSubject("Bob"), "Bob", 0, ""}
		for _, r := range []AdminRule{byName, byRange, byKey, mute, {Ban, NameSubject("Ann"), "Ann", now() - 1, ""}} {
			must(t, s.SetAdminRule(ctx, r))
		}
		for hero, want := range map[wire.Hero]map[AdminRuleKind]AdminRule{
			{Name: "Ann", Address: "198.51.100.1"}:             {},
			{Name: "\u0415ve"}:                                 {Ban: byName},
			{Name: "Eve", Address: "192.0.2.9"}:                {Ban: byRange},
			{Name: "Bob", Address: "192.0.2.9", Key: "laptop"}: {Ban: byKey, Mute: mute},
		} {
			call(s.AdminRulesFor(ctx, hero)).is(t, want)
		}
		equal(t, len(call(s.AdminRules(ctx, Ban)).ok(t)), 3)
	})
}

func TestARulingCanBeReplacedAndLifted(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		ctx, ban := t.Context(), AdminRule{Ban, NameSubject("Eve"), "Eve", 0, ""}
		must(t, s.SetAdminRule(ctx, ban))
		ban.Until = now() + 3_600_000
		must(t, s.SetAdminRule(ctx, ban))
		call(s.AdminRules(ctx, Ban)).is(t, []AdminRule{ban})
		wantErr(t, s.RemoveAdminRule(ctx, Mute, ban.Subject), ErrNotFound)
		must(t, s.RemoveAdminRule(ctx, Ban, ban.Subject))
		call(s.AdminRules(ctx, Ban)).is(t, []AdminRule{})
	})
}

func TestTheAuditLogGivesItsLatestLinesInOrder(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		for _, command := range []string{"kick Eve", "ban Eve", "unban Eve"} {
			must(t, s.Audit(t.Context(), "Ann", command))
		}
		acts := call(s.AuditLog(t.Context(), 2)).ok(t)
		equal(t, acts, []AuditEntry{{acts[0].At, "Ann", "ban Eve"}, {acts[1].At, "Ann", "unban Eve"}})
	})
}
