package store

import (
	"context"

	"catacomb/internal/game"
	"catacomb/internal/store/sqldb"
)

// Keys lists the fingerprints of a hero's keys.
func (a Accounts) Keys(ctx context.Context, id game.HeroID) ([]string, error) {
	return sqldb.List(ctx, a.db.Reads, sqldb.Column[string], `SELECT fingerprint FROM hero_keys WHERE hero = $1 ORDER BY fingerprint`, id)
}

// LinkKey lets a key log in as a hero.
func (a Accounts) LinkKey(ctx context.Context, id game.HeroID, key string) error {
	return a.db.Write(ctx, func(tx *sqldb.Tx) { linkKey(tx, id, key) })
}

// linkKey also marks the hero as the key's most recent one. It uses a counter and not the time, so that two logins in
// the same millisecond keep their order.
func linkKey(tx *sqldb.Tx, id game.HeroID, key string) {
	used := 1 + tx.Int(`SELECT COALESCE(MAX(used), 0) FROM hero_keys WHERE fingerprint = $1`, key)
	tx.Exec(`INSERT INTO hero_keys (fingerprint, hero, used) VALUES ($1, $2, $3)
		ON CONFLICT (fingerprint, hero) DO UPDATE SET used = excluded.used`, key, id, used)
}

// UnlinkKey stops a key from logging in as a hero.
func (a Accounts) UnlinkKey(ctx context.Context, id game.HeroID, key string) error {
	return a.db.Update(ctx, `DELETE FROM hero_keys WHERE hero = $1 AND fingerprint = $2`, id, key)
}

// MergeKey moves the heroes and admin rules of one key fingerprint to another, and copies its spent tries. Some
// databases of format 1 hold the fingerprint of an SSH certificate in place of the fingerprint of the key inside it.
func (a Accounts) MergeKey(ctx context.Context, from, into string) error {
	found, err := sqldb.List(ctx, a.db.Reads, sqldb.Column[string],
		`SELECT fingerprint FROM hero_keys WHERE fingerprint = $1 UNION SELECT subject FROM rulings WHERE subject = $2`,
		from, KeySubject(from))
	if err != nil || len(found) == 0 {
		return err
	}
	return a.db.Write(ctx, func(tx *sqldb.Tx) {
		tx.Exec(`INSERT INTO hero_keys (fingerprint, hero, used) SELECT $2, hero, used FROM hero_keys WHERE fingerprint = $1 `+
			`ON CONFLICT DO NOTHING`, from, into)
		tx.Exec(`INSERT INTO tries (day, who) SELECT day, $2 FROM tries WHERE who = $1 ON CONFLICT DO NOTHING`, from, into)
		tx.Exec(`INSERT INTO rulings (kind, subject, label, until) SELECT kind, $2, $3, until FROM rulings WHERE subject = $1 `+
			`ON CONFLICT DO NOTHING`,
			KeySubject(from), KeySubject(into), into)
		tx.Exec(`DELETE FROM hero_keys WHERE fingerprint = $1`, from)
		tx.Exec(`DELETE FROM rulings WHERE subject = $1`, KeySubject(from))
	})
}
