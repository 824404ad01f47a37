package store

import (
	"database/sql"
	"encoding/json"
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/wire"
)

// A Visitor is one hero in one realm.
type Visitor struct {
	Hero  game.HeroID
	Realm string
}

// A Character is what a batch saves of a Visitor.
type Character struct {
	Record any     // encoded in the commit
	Seen   []int32 // rooms to add to theirs
}

// A RealmKey names one record of a realm's state.
type RealmKey struct {
	Realm, Name string
}

// A Visit is what a Visitor finds.
type Visit struct {
	Elsewhere bool              // another node runs the realm, and nothing has been read
	Records   map[string][]byte // These are all of the realm's, by name. The map is nil unless the batch claimed the realm.
	Record    []byte            // nil for a newcomer
	Seen      map[int32]bool
}

// saveCharacters writes all that changed in one moment, so an item is never with two heroes.
func (t *txn) saveCharacters(b *Batch) {
	var records, seen []row
	for v, character := range b.Characters {
		record, err := json.Marshal(character.Record)
		t.fail(err)
		records = append(records, row{v.Hero, v.Realm, now(), record})
		for _, room := range character.Seen {
			seen = append(seen, row{v.Hero, v.Realm, room})
		}
	}
	t.execBulk(`INSERT INTO characters (hero, realm, saved, record) %s ON CONFLICT (hero, realm) DO UPDATE SET saved = excluded.saved, record = excluded.record`, records)
	t.execBulk(`INSERT INTO seen_rooms (hero, realm, room) %s ON CONFLICT DO NOTHING`, seen)
}

// saveRealms is in the same transaction as saveCharacters, so a thing is never both on a floor and with a hero.
func (t *txn) saveRealms(b *Batch) {
	var changed []row
	deleted := make(map[string][]row)
	for key, value := range b.RealmRecords {
		if value == nil {
			deleted[key.Realm] = append(deleted[key.Realm], row{key.Name})
			continue
		}
		record, err := json.Marshal(value)
		t.fail(err)
		changed = append(changed, row{key.Realm, key.Name, record})
	}
	t.execBulk(`INSERT INTO realm_records (realm, name, record) %s ON CONFLICT (realm, name) DO UPDATE SET record = excluded.record`, changed)
	for realm, names := range deleted {
		t.bulk(`DELETE FROM realm_records WHERE realm = $1 AND name IN (%s)`, names, []any{realm}, func(query string, args []any) {
			t.exec(query, args...)
		})
	}
	for _, realm := range slices.Sorted(slices.Values(b.Released)) { // Two nodes must lock rows in the same order.
		t.exec(`UPDATE realms SET node = 0 WHERE name = $1 AND node = $2`, realm, b.Node)
	}
}

// claimRealm makes a realm a node's and reads its records, unless another node runs it.
func (t *txn) claimRealm(realm string, node wire.NodeID) Visit {
	t.exec(`INSERT INTO realms (name, node) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET node = excluded.node WHERE realms.node = 0`, realm, node)
	if t.number(`SELECT COUNT(*) FROM realms WHERE name = $1 AND node = $2`, realm, node) == 0 {
		return Visit{Elsewhere: true}
	}
	records := make(map[string][]byte)
	t.each(func(rows *sql.Rows) error {
		var name string
		var record []byte
		err := rows.Scan(&name, &record)
		records[name] = record
		return err
	}, `SELECT name, record FROM realm_records WHERE realm = $1`, realm)
	return Visit{Records: records}
}

// visit claims the realms that a batch asks for, unless another node has them, and reads its visitors' characters.
func (t *txn) visit(b *Batch) []Visit {
	if b.Visitors == nil {
		return nil
	}
	visits := make([]Visit, len(b.Visitors))
	claims := make(map[string]Visit)
	for _, realm := range slices.Compact(slices.Sorted(slices.Values(b.Claims))) { // so that two nodes lock in one order
		claims[realm] = t.claimRealm(realm, b.Node)
	}
	heroes := make(map[string][]game.HeroID)
	places := make(map[Visitor]int)
	for i, v := range b.Visitors {
		visits[i] = claims[v.Realm]
		places[v] = i // of two for one hero, the later has the link
		visits[i].Seen = make(map[int32]bool)
		if !visits[i].Elsewhere {
			heroes[v.Realm] = append(heroes[v.Realm], v.Hero)
		}
	}
	for realm, ids := range heroes {
		var hero game.HeroID
		t.eachBulk(func(rows *sql.Rows) error {
			var record []byte
			err := rows.Scan(&hero, &record)
			visits[places[Visitor{hero, realm}]].Record = record
			return err
		}, `SELECT hero, record FROM characters WHERE realm = $1 AND hero IN (%s)`, rowsOf(ids), realm)
		t.eachBulk(func(rows *sql.Rows) error {
			var room int32
			err := rows.Scan(&hero, &room)
			visits[places[Visitor{hero, realm}]].Seen[room] = true
			return err
		}, `SELECT hero, room FROM seen_rooms WHERE realm = $1 AND hero IN (%s)`, rowsOf(ids), realm)
	}
	return visits
}
