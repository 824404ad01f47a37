package store

import (
	"testing"

	"catacomb/internal/wire"
)

func TestAMergedKeyHasTheHeroesTriesAndRulingsOfTheOld(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		must(t, s.CreateHero(ctx, Hero{ID: annID, Name: "Ann"}, "certificate"))
		must(t, s.SetAdminRule(ctx, AdminRule{Kind: Mute, Subject: KeySubject("certificate"), Label: "certificate"}))
		call(s.SpendTry(ctx, "2030-01-01", Entrant{annID, "ann", "certificate"})).is(t, true)
		must(t, s.MergeKey(ctx, "certificate", "key"))
		call(s.Keys(ctx, annID)).is(t, []string{"key"})
		call(s.SpendTry(ctx, "2030-01-01", Entrant{bobID, "bob", "key"})).is(t, false)
		call(s.AdminRules(ctx, Mute)).is(t, []AdminRule{{Kind: Mute, Subject: KeySubject("key"), Label: "key"}})
	})
}

func TestOnlyEarlierTicketsOfThatHeroAreEnded(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		at := now()
		must(t, s.CancelTickets(t.Context(), annID, at))
		for ticket, want := range map[wire.Ticket]bool{{Hero: annID}: true, {Hero: annID, Issued: at}: false, {Hero: bobID}: false} {
			call(s.IsTicketCancelled(t.Context(), ticket)).is(t, want)
		}
	})
}
