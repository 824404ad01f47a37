package store

import (
	"context"
	"database/sql"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"catacomb/internal/game"
	"catacomb/internal/login/names"
	"catacomb/internal/store/sqldb"
	"catacomb/internal/wire"
)

// Moderation holds the queries for admin rules, cancelled login tickets and the audit log.
type Moderation struct{ db *sqldb.DB }

// AdminRuleKind says what an admin has decided.
type AdminRuleKind string

// These are the kinds of admin rule. The schema calls an admin rule a ruling.
const (
	Ban  AdminRuleKind = "ban"
	Mute AdminRuleKind = "mute"
	// Allow admits its subject to a server that is by invitation only.
	Allow AdminRuleKind = "allow"

	// Unrank keeps a name off the boards and out of the news.
	Unrank AdminRuleKind = "unrank"
	// BlockWord forbids a word in new names.
	BlockWord AdminRuleKind = "block"
	// Erased marks a deleted hero whose unfinished run may still be recorded.
	Erased AdminRuleKind = "erased"
	// Scheduled announces a reseed or a shutdown. Its Label says what will happen, and its Until says when.
	Scheduled AdminRuleKind = "due"
)

// Everyone is the subject that covers every hero.
const Everyone = "everyone"

// An AdminRule is an admin's decision that stays in force for a time, such as a ban or a mute.
type AdminRule struct {
	Kind AdminRuleKind
	// Subject says what the rule covers. Functions such as NameSubject make one.
	Subject string
	// Label is the subject as an admin would type it.
	Label string
	// Until is when the rule ends, or 0 if it never ends.
	Until int64
	// Reason is shown to the players whom the rule covers.
	Reason string
}

// NameSubject returns the subject that covers a name and all names that look like it.
func NameSubject(name string) string { return namePrefix + names.LookalikeKey(name) }

const namePrefix = "name "

// KeySubject returns the subject that covers the fingerprint of an SSH key.
func KeySubject(key string) string { return "key " + key }

// RangeSubject returns the subject that covers a range of addresses.
func RangeSubject(prefix netip.Prefix) string { return rangePrefix + prefix.String() }

const rangePrefix = "range "

// Covers reports whether the rule applies to a hero's name, key or address.
func (r AdminRule) Covers(hero wire.Hero) bool {
	if cidr, isRange := strings.CutPrefix(r.Subject, rangePrefix); isRange {
		// The errors can be ignored, because Contains is false for an invalid prefix or address.
		prefix, _ := netip.ParsePrefix(cidr)
		address, _ := netip.ParseAddr(hero.Address)
		return prefix.Contains(address)
	}
	if r.Subject == Everyone {
		return true
	}
	if hero.Name != "" && r.Subject == NameSubject(hero.Name) {
		return true
	}
	return hero.Key != "" && r.Subject == KeySubject(hero.Key)
}

// outlasts reports whether r is permanent or ends later than other.
func (r AdminRule) outlasts(other AdminRule) bool {
	return r.Until == 0 || other.Until != 0 && r.Until > other.Until
}

// SetAdminRule stores an admin rule. It replaces any rule of the same kind on the same subject.
func (m Moderation) SetAdminRule(ctx context.Context, r AdminRule) error {
	return m.db.Update(ctx, `INSERT INTO rulings (kind, subject, label, until, reason) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (kind, subject) DO UPDATE SET label = excluded.label, until = excluded.until, reason = excluded.reason`,
		r.Kind, r.Subject, r.Label, r.Until, r.Reason)
}

// RemoveAdminRule deletes an admin rule. It returns ErrNotFound if no such rule is in force.
func (m Moderation) RemoveAdminRule(ctx context.Context, kind AdminRuleKind, subject string) error {
	return m.db.Update(ctx, `DELETE FROM rulings WHERE kind = $1 AND subject = $2 AND (until = 0 OR until > $3)`, kind, subject, now())
}

const selectAdminRule = `SELECT kind, subject, label, until, reason FROM rulings WHERE (until = 0 OR until > $1) AND `

func scanAdminRule(rows *sql.Rows, r *AdminRule) error {
	return rows.Scan(&r.Kind, &r.Subject, &r.Label, &r.Until, &r.Reason)
}

// AdminRules lists the admin rules of one kind that are in force.
func (m Moderation) AdminRules(ctx context.Context, kind AdminRuleKind) ([]AdminRule, error) {
	return sqldb.List(ctx, m.db.Reads, scanAdminRule, selectAdminRule+`kind = $2 ORDER BY subject`, now(), kind)
}

// AdminRulesFor returns, for each kind, the longest-lasting admin rule that is in force and covers a hero.
func (m Moderation) AdminRulesFor(ctx context.Context, hero wire.Hero) (map[AdminRuleKind]AdminRule, error) {
	candidates, err := sqldb.List(ctx, m.db.Reads, scanAdminRule, selectAdminRule+`(subject IN ($2, $3, $4) OR subject LIKE $5)`,
		now(), NameSubject(hero.Name), KeySubject(hero.Key), Everyone, rangePrefix+"%")
	found := make(map[AdminRuleKind]AdminRule)
	for _, r := range candidates {
		longest, seen := found[r.Kind]
		if r.Covers(hero) && (!seen || r.outlasts(longest)) {
			found[r.Kind] = r
		}
	}
	return found, err
}

// IsStillScheduled reports whether a scheduled reseed or shutdown has been neither cancelled nor replaced. Its time may
// already have come.
func (m Moderation) IsStillScheduled(ctx context.Context, r AdminRule) (bool, error) {
	return sqldb.Exists(ctx, m.db.Reads,
		`SELECT until FROM rulings WHERE kind = $1 AND subject = $2 AND until = $3`, Scheduled, r.Subject, r.Until)
}

// An AuditEntry is one line of the audit log.
type AuditEntry struct {
	At      int64  `json:"at_ms"`
	Caller  string `json:"caller"`
	Command string `json:"command"`
}

// Audit adds a line to the audit log.
func (m Moderation) Audit(ctx context.Context, caller, command string) error {
	return m.db.Write(ctx, func(tx *sqldb.Tx) {
		id := nextNumber(tx, "audit")
		tx.Exec(`INSERT INTO audit (id, at, caller, command) VALUES ($1, $2, $3, $4)`, id, now(), caller, command)
	})
}

// AuditLog returns the latest lines of the audit log, oldest first.
func (m Moderation) AuditLog(ctx context.Context, limit int) ([]AuditEntry, error) {
	return sqldb.List(ctx, m.db.Reads, func(rows *sql.Rows, a *AuditEntry) error { return rows.Scan(&a.At, &a.Caller, &a.Command) },
		`SELECT at, caller, command FROM (SELECT * FROM audit ORDER BY id DESC LIMIT $1) AS latest ORDER BY id`, limit)
}

// signedOut is the kind of admin rule that cancels a hero's login tickets. Its Label is a time, and tickets issued
// before that time are invalid.
const signedOut AdminRuleKind = "signed-out"

func heroSubject(id game.HeroID) string { return "hero " + strconv.FormatInt(int64(id), 10) }

// CancelTickets cancels the login tickets that were issued to a hero before a time. The record is kept until all such
// tickets have expired.
func (m Moderation) CancelTickets(ctx context.Context, id game.HeroID, before int64) error {
	until := time.UnixMilli(before).Add(2 * wire.TicketLifetime).UnixMilli()
	return m.SetAdminRule(ctx, AdminRule{Kind: signedOut, Subject: heroSubject(id), Label: strconv.FormatInt(before, 10), Until: until})
}

// IsTicketCancelled reports whether a login ticket has been cancelled.
func (m Moderation) IsTicketCancelled(ctx context.Context, ticket wire.Ticket) (bool, error) {
	rulings, err := sqldb.List(ctx, m.db.Reads, scanAdminRule,
		selectAdminRule+`kind = $2 AND subject = $3`, now(), signedOut, heroSubject(ticket.Hero))
	if len(rulings) == 0 {
		return false, err
	}
	before, err := strconv.ParseInt(rulings[0].Label, 10, 64)
	return ticket.Issued < before, err
}
