package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/game/entity"
	"catacomb/internal/store/sqldb"
)

// HistoryLifetime is how long a character's history is kept.
const HistoryLifetime = retention

// A HistoryEntry is one change to a character in a realm.
type HistoryEntry struct {
	game.HistoryEntry
	Realm string
}

// A RealmThing names one thing in a realm.
type RealmThing struct {
	Realm string
	ID    entity.ID
}

// A History is what a batch has loaded of a character's past.
type History struct {
	// Records has the oldest first.
	Records  [][]byte
	HeldLast map[entity.ID]bool
}

// trimEvery is how much a history grows between two deletions of its oldest entries.
const trimEvery = 1000

// saveHistory must share a transaction with saveCharacters, since a rollback trusts that the two agree.
func saveHistory(tx *sqldb.Tx, b *Batch) {
	var entries, holders []sqldb.Row
	for _, e := range b.History {
		record, err := json.Marshal(e.Record)
		tx.Fail(err)
		entries = append(entries, sqldb.Row{e.Hero, e.Realm, e.Number, e.At, record})
	}
	for thing, e := range b.Holders {
		if e.Hero == 0 {
			// Scripts also take things that no hero has ever held, and those need no row.
			tx.Exec(`UPDATE thing_holders SET hero = 0, name = 'a script' WHERE realm = $1 AND thing = $2`, thing.Realm, thing.ID)
			continue
		}
		holders = append(holders, sqldb.Row{thing.Realm, thing.ID, e.Hero, e.Name, e.Number, e.At})
	}
	tx.ExecBulk(`INSERT INTO character_history (hero, realm, number, at, record) %s `+
		`ON CONFLICT (hero, realm, number) DO UPDATE SET at = excluded.at, record = excluded.record`, entries)
	tx.ExecBulk(`INSERT INTO thing_holders (realm, thing, hero, name, number, at) %s ON CONFLICT (realm, thing) `+
		`DO UPDATE SET hero = excluded.hero, name = excluded.name, number = excluded.number, at = excluded.at`, holders)

	for _, e := range b.History {
		if cutoff := e.Number - game.HistorySize; cutoff > 0 && e.Number/trimEvery != (e.Number-e.Size)/trimEvery {
			tx.Exec(`DELETE FROM character_history WHERE hero = $1 AND realm = $2 AND number < $3`, e.Hero, e.Realm, cutoff)
			tx.Exec(`DELETE FROM thing_holders WHERE hero = $1 AND realm = $2 AND number < $3`, e.Hero, e.Realm, cutoff)
		}
	}
}

func loadHistory(tx *sqldb.Tx, v Visitor) *History {
	h := &History{HeldLast: make(map[entity.ID]bool)}
	tx.Each(func(rows *sql.Rows) error {
		var record []byte
		err := rows.Scan(&record)
		h.Records = append(h.Records, record)
		return err
	}, `SELECT record FROM character_history WHERE hero = $1 AND realm = $2 ORDER BY number`, v.Hero, v.Realm)
	tx.Each(func(rows *sql.Rows) error {
		var id entity.ID
		err := rows.Scan(&id)
		h.HeldLast[id] = true
		return err
	}, `SELECT thing FROM thing_holders WHERE hero = $1 AND realm = $2`, v.Hero, v.Realm)
	return h
}

// Characters holds the queries with which an admin reads characters.
type Characters struct{ db *sqldb.DB }

// Characters returns the queries with which an admin reads characters.
func (s *Store) Characters() Characters { return Characters{s.db} }

// Record returns a character as it was last saved, or ErrNotFound.
func (c Characters) Record(ctx context.Context, v Visitor) ([]byte, error) {
	return sqldb.First(ctx, c.db.Reads, sqldb.Column[[]byte],
		`SELECT record FROM characters WHERE hero = $1 AND realm = $2`, v.Hero, v.Realm)
}

// History returns the latest records of a character's history, up to a number of them, oldest first.
func (c Characters) History(ctx context.Context, v Visitor, most int) ([][]byte, error) {
	records, err := sqldb.List(ctx, c.db.Reads, sqldb.Column[[]byte],
		`SELECT record FROM character_history WHERE hero = $1 AND realm = $2 ORDER BY number DESC LIMIT $3`, v.Hero, v.Realm, most)
	slices.Reverse(records)
	return records, err
}

// LastHolder returns the name of the hero who held a thing last, or "a script", or ErrNotFound.
func (c Characters) LastHolder(ctx context.Context, thing RealmThing) (string, error) {
	return sqldb.First(ctx, c.db.Reads, sqldb.Column[string], `SELECT COALESCE(heroes.name, thing_holders.name) FROM thing_holders
		LEFT JOIN heroes ON heroes.id = thing_holders.hero WHERE realm = $1 AND thing = $2`, thing.Realm, thing.ID)
}
