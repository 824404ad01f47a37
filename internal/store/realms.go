package store

import (
	"database/sql"
	"encoding/json"
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/store/sqldb"
	"catacomb/internal/wire"
)

// A Visitor is one hero in one realm.
type Visitor struct {
	Hero  game.HeroID
	Realm string
}

// A Character is what a batch saves of a Visitor.
type Character struct {
	// Record is encoded as JSON during the commit.
	Record any
	// Seen has the numbers of the rooms that the character has newly seen.
	Seen []int32
}

// A RealmKey names one record of a realm's state.
type RealmKey struct {
	Realm, Name string
}

// A Visit is what a batch has loaded for a Visitor.
type Visit struct {
	// Elsewhere means that another node runs the realm, so nothing has been read.
	Elsewhere bool
	// Records has all the realm's records, by name. It is nil unless the batch claimed the realm.
	Records map[string][]byte
	// Record is the saved character, or nil on a first visit.
	Record []byte
	Seen   map[int32]bool
	// History is set only for one of the batch's Subjects.
	History *History
}

// saveCharacters writes all the changed characters in one transaction, so that an item is never saved with two heroes.
func saveCharacters(tx *sqldb.Tx, b *Batch) {
	var seen []sqldb.Row
	encoder := borrowRowEncoder()
	defer encoder.release()
	saved := any(now())
	for v, character := range b.Characters {
		encoder.addRow(int64(v.Hero), v.Realm, saved, encoder.encode(tx, character.Record))
		for _, room := range character.Seen {
			seen = append(seen, sqldb.Row{int64(v.Hero), v.Realm, int64(room)})
		}
	}
	tx.ExecBulk(`INSERT INTO characters (hero, realm, saved, record) %s `+
		`ON CONFLICT (hero, realm) DO UPDATE SET saved = excluded.saved, record = excluded.record`, encoder.rows)
	tx.ExecBulk(`INSERT INTO seen_rooms (hero, realm, room) %s ON CONFLICT DO NOTHING`, seen)
}

// saveRealms must share a transaction with saveCharacters, so that an item is never saved both on a floor and with a
// hero.
func saveRealms(tx *sqldb.Tx, b *Batch) {
	var changed []sqldb.Row
	deleted := make(map[string][]sqldb.Row)
	for key, value := range b.RealmRecords {
		if _, isStanding := value.(game.Standing); isStanding {
			continue
		}
		if value == nil {
			deleted[key.Realm] = append(deleted[key.Realm], sqldb.Row{key.Name})
			continue
		}
		record, err := json.Marshal(value)
		tx.Fail(err)
		changed = append(changed, sqldb.Row{key.Realm, key.Name, record})
	}
	tx.ExecBulk(`INSERT INTO realm_records (realm, name, record) %s ON CONFLICT (realm, name) DO UPDATE SET record = excluded.record`,
		changed)
	for realm, names := range deleted {
		tx.ExecBulk(`DELETE FROM realm_records WHERE realm = $1 AND name IN (%s)`, names, realm)
	}
	// The realms are sorted so that two nodes lock rows in the same order.
	for _, realm := range slices.Sorted(slices.Values(b.Released)) {
		tx.Exec(`UPDATE realms SET node = 0 WHERE name = $1 AND node = $2`, realm, b.Node)
	}
}

// claimRealm gives a realm to a node and reads the realm's records, unless another node runs the realm.
func claimRealm(tx *sqldb.Tx, realm string, node wire.NodeID) Visit {
	tx.Exec(`INSERT INTO realms (name, node) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET node = excluded.node WHERE realms.node = 0`,
		realm, node)
	if tx.Int(`SELECT COUNT(*) FROM realms WHERE name = $1 AND node = $2`, realm, node) == 0 {
		return Visit{Elsewhere: true}
	}
	records := make(map[string][]byte)
	tx.Each(func(rows *sql.Rows) error {
		var name string
		var record []byte
		err := rows.Scan(&name, &record)
		records[name] = record
		return err
	}, `SELECT name, record FROM realm_records WHERE realm = $1`, realm)
	loadStandings(tx, realm, records)
	return Visit{Records: records}
}

// loadVisits claims the realms that a batch asks for, unless another node has them, and reads its visitors' characters.
func loadVisits(tx *sqldb.Tx, b *Batch) []Visit {
	if b.Visitors == nil && b.Subjects == nil {
		return nil
	}
	visits := make([]Visit, len(b.Visitors))
	claims := make(map[string]Visit)
	// The realms are sorted so that two nodes lock rows in the same order.
	for _, realm := range slices.Compact(slices.Sorted(slices.Values(b.Claims))) {
		claims[realm] = claimRealm(tx, realm, b.Node)
	}
	heroes := make(map[string][]game.HeroID)
	indexOf := make(map[Visitor]int)
	for i, v := range b.Visitors {
		visits[i] = claims[v.Realm]
		// If a hero is listed twice, the later entry belongs to the current connection.
		indexOf[v] = i
		visits[i].Seen = make(map[int32]bool)
		if !visits[i].Elsewhere {
			heroes[v.Realm] = append(heroes[v.Realm], v.Hero)
		}
	}
	for realm, ids := range heroes {
		var hero game.HeroID
		tx.EachBulk(func(rows *sql.Rows) error {
			var record []byte
			err := rows.Scan(&hero, &record)
			visits[indexOf[Visitor{hero, realm}]].Record = record
			return err
		}, `SELECT hero, record FROM characters WHERE realm = $1 AND hero IN (%s)`, sqldb.RowsOf(ids), realm)
		tx.EachBulk(func(rows *sql.Rows) error {
			var room int32
			err := rows.Scan(&hero, &room)
			visits[indexOf[Visitor{hero, realm}]].Seen[room] = true
			return err
		}, `SELECT hero, room FROM seen_rooms WHERE realm = $1 AND hero IN (%s)`, sqldb.RowsOf(ids), realm)
	}
	for _, v := range b.Subjects {
		visit := claims[v.Realm]
		if !visit.Elsewhere {
			tx.Each(func(rows *sql.Rows) error { return rows.Scan(&visit.Record) },
				`SELECT record FROM characters WHERE hero = $1 AND realm = $2`, v.Hero, v.Realm)
			visit.History = loadHistory(tx, v)
		}
		visits = append(visits, visit)
	}
	return visits
}
