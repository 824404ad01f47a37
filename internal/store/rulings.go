package store

import (
	"context"
	"database/sql"
	"net/netip"
	"strings"

	"catacomb/internal/login/names"
	"catacomb/internal/wire"
)

// RulingKind says what an admin has decided.
type RulingKind string

// The kinds of ruling.
const (
	Ban   RulingKind = "ban"
	Mute  RulingKind = "mute"
	Allow RulingKind = "allow" // onto a server that is by invitation only

	Unrank RulingKind = "unrank" // a name, which stays off the boards and out of the news
	Block  RulingKind = "block"  // a word, which no new name may have
	Erased RulingKind = "erased" // a hero, whose unfinished run may yet be recorded
	Due    RulingKind = "due"    // a reseed or shutdown: its Label says what will happen, and Until when
)

// Everyone is the subject that covers every hero.
const Everyone = "everyone"

// A Ruling is an admin's decision about a name, a key or a range of addresses.
type Ruling struct {
	Kind    RulingKind
	Subject string // from NameSubject, KeySubject or RangeSubject
	Label   string // the subject as an admin would type it
	Until   int64  // 0 is for good
	Reason  string // for those whom it covers
}

// NameSubject covers a name and all that look like it.
func NameSubject(name string) string { return nameMark + names.Shape(name) }

const nameMark = "name "

// KeySubject covers a key's fingerprint.
func KeySubject(key string) string { return "key " + key }

// RangeSubject covers a range of addresses.
func RangeSubject(prefix netip.Prefix) string { return rangeMark + prefix.String() }

const rangeMark = "range "

// Covers reports whether the ruling is about this hero, their key or their address.
func (r Ruling) Covers(hero wire.Hero) bool {
	if cidr, isRange := strings.CutPrefix(r.Subject, rangeMark); isRange {
		prefix, _ := netip.ParsePrefix(cidr) // an invalid prefix or address contains nothing
		address, _ := netip.ParseAddr(hero.Address)
		return prefix.Contains(address)
	}
	return r.Subject == Everyone || hero.Name != "" && r.Subject == NameSubject(hero.Name) || hero.Key != "" && r.Subject == KeySubject(hero.Key)
}

// Rule records a ruling, in place of any of its kind on that subject.
func (s *Store) Rule(ctx context.Context, r Ruling) error {
	return s.update(ctx, `INSERT INTO rulings (kind, subject, label, until, reason) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (kind, subject) DO UPDATE SET label = excluded.label, until = excluded.until, reason = excluded.reason`,
		r.Kind, r.Subject, r.Label, r.Until, r.Reason)
}

// Lift ends a ruling.
func (s *Store) Lift(ctx context.Context, kind RulingKind, subject string) error {
	return s.update(ctx, `DELETE FROM rulings WHERE kind = $1 AND subject = $2 AND (until = 0 OR until > $3)`, kind, subject, now())
}

const selectRuling = `SELECT kind, subject, label, until, reason FROM rulings WHERE (until = 0 OR until > $1) AND `

func scanRuling(rows *sql.Rows, r *Ruling) error {
	return rows.Scan(&r.Kind, &r.Subject, &r.Label, &r.Until, &r.Reason)
}

// Rulings lists those of a kind that are in force.
func (s *Store) Rulings(ctx context.Context, kind RulingKind) ([]Ruling, error) {
	return list(ctx, s.reads, scanRuling, selectRuling+`kind = $2 ORDER BY subject`, now(), kind)
}

// RulingsOn returns, for each kind, the longest ruling in force that covers a hero.
func (s *Store) RulingsOn(ctx context.Context, hero wire.Hero) (map[RulingKind]Ruling, error) {
	candidates, err := list(ctx, s.reads, scanRuling, selectRuling+`(subject IN ($2, $3, $4) OR subject LIKE $5)`,
		now(), NameSubject(hero.Name), KeySubject(hero.Key), Everyone, rangeMark+"%")
	found := make(map[RulingKind]Ruling)
	for _, r := range candidates {
		if other, seen := found[r.Kind]; r.Covers(hero) && (!seen || r.Until == 0 || other.Until != 0 && r.Until > other.Until) {
			found[r.Kind] = r
		}
	}
	return found, err
}

// IsStillDue reports whether a ruling of the kind Due has been neither lifted nor replaced, even if its time has come.
func (s *Store) IsStillDue(ctx context.Context, r Ruling) (bool, error) {
	found, err := list(ctx, s.reads, column[int64], `SELECT until FROM rulings WHERE kind = $1 AND subject = $2 AND until = $3`, Due, r.Subject, r.Until)
	return len(found) > 0, err
}

// An Act is one line of the audit log.
type Act struct {
	At      int64  `json:"at_ms"`
	Caller  string `json:"caller"`
	Command string `json:"command"`
}

// Audit adds a line to the audit log.
func (s *Store) Audit(ctx context.Context, caller, command string) error {
	return s.write(ctx, func(t *txn) {
		id := t.next("audit")
		t.exec(`INSERT INTO audit (id, at, caller, command) VALUES ($1, $2, $3, $4)`, id, now(), caller, command)
	})
}

// Acts returns the latest lines of the audit log, oldest first.
func (s *Store) Acts(ctx context.Context, limit int) ([]Act, error) {
	return list(ctx, s.reads, func(rows *sql.Rows, a *Act) error { return rows.Scan(&a.At, &a.Caller, &a.Command) },
		`SELECT at, caller, command FROM (SELECT * FROM audit ORDER BY id DESC LIMIT $1) AS latest ORDER BY id`, limit)
}
