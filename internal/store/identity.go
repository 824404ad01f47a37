package store

import (
	"context"
	"strconv"
	"time"

	"catacomb/internal/game"
	"catacomb/internal/wire"
)

// signedOut is a ruling whose Label is a moment: the hero's earlier tickets are void.
const signedOut RulingKind = "signed-out"

func heroSubject(id game.HeroID) string { return "hero " + strconv.FormatInt(int64(id), 10) }

// EndTickets voids those issued to a hero before a moment, for as long as any could last.
func (s *Store) EndTickets(ctx context.Context, id game.HeroID, before int64) error {
	until := time.UnixMilli(before).Add(2 * wire.TicketLife).UnixMilli()
	return s.Rule(ctx, Ruling{Kind: signedOut, Subject: heroSubject(id), Label: strconv.FormatInt(before, 10), Until: until})
}

// TicketEnded reports whether EndTickets has voided one.
func (s *Store) TicketEnded(ctx context.Context, ticket wire.Ticket) (bool, error) {
	rulings, err := list(ctx, s.reads, scanRuling, selectRuling+`kind = $2 AND subject = $3`, now(), signedOut, heroSubject(ticket.Hero))
	if len(rulings) == 0 {
		return false, err
	}
	before, err := strconv.ParseInt(rulings[0].Label, 10, 64)
	return ticket.Issued < before, err
}

// MergeKey gives one fingerprint the heroes, spent tries and rulings of another.
// Format 1 was first written with a certificate's, and not that of the key inside.
func (s *Store) MergeKey(ctx context.Context, from, into string) error {
	found, err := list(ctx, s.reads, column[string],
		`SELECT fingerprint FROM hero_keys WHERE fingerprint = $1 UNION SELECT subject FROM rulings WHERE subject = $2`, from, KeySubject(from))
	if err != nil || len(found) == 0 {
		return err
	}
	return s.write(ctx, func(t *txn) {
		t.exec(`INSERT INTO hero_keys (fingerprint, hero, used) SELECT $2, hero, used FROM hero_keys WHERE fingerprint = $1 ON CONFLICT DO NOTHING`, from, into)
		t.exec(`INSERT INTO tries (day, who) SELECT day, $2 FROM tries WHERE who = $1 ON CONFLICT DO NOTHING`, from, into)
		t.exec(`INSERT INTO rulings (kind, subject, label, until) SELECT kind, $2, $3, until FROM rulings WHERE subject = $1 ON CONFLICT DO NOTHING`,
			KeySubject(from), KeySubject(into), into)
		t.exec(`DELETE FROM hero_keys WHERE fingerprint = $1`, from)
		t.exec(`DELETE FROM rulings WHERE subject = $1`, KeySubject(from))
	})
}
