package store

import (
	"database/sql"
	"math"
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/wire"
)

const (
	// maxDue bounds the parked zones that one batch wakes.
	maxDue = 1000
	// maxAdopted bounds the zones that one batch takes from dead nodes, so
	// that the adopter's own play and saves go on between batches.
	maxAdopted = 500
	// fenced is a dead node's last batch, which no other can follow. The node stays
	// listed while it has zones, so that they are found if their adopter dies too.
	fenced int64 = math.MaxInt64
)

const takeZones = `UPDATE zones SET node = $1 WHERE `

func (b *Batch) claims() bool { return len(b.Resume)+len(b.Adopt) > 0 || b.Due != 0 }

// claim makes the zones that a batch asks for its node's.
func (t *txn) claim(b *Batch, receipt *Receipt) (claimed []wire.ZoneID) {
	keep := func(rows *sql.Rows) error {
		claimed = append(claimed, 0)
		return rows.Scan(&claimed[len(claimed)-1])
	}
	for _, dead := range slices.Sorted(slices.Values(b.Adopt)) { // so that two adopters lock in one order
		t.exec(`UPDATE nodes SET batch = $2 WHERE id = $1`, dead, fenced)
		// Its realms go to whichever node is next asked for them.
		t.exec(`UPDATE realms SET node = 0 WHERE node = $1`, dead)
		t.each(keep, takeZones+`id IN (SELECT id FROM zones WHERE node = $2 LIMIT $3) RETURNING id`, b.Node, dead, maxAdopted-len(claimed))
		if len(claimed) == maxAdopted {
			receipt.Unadopted = append(receipt.Unadopted, dead)
		} else {
			t.exec(`DELETE FROM nodes WHERE id = $1`, dead)
		}
	}
	if b.Due != 0 {
		t.each(keep, takeZones+`node = 0 AND id IN (SELECT id FROM zones WHERE node = 0 AND wake <= $2 LIMIT $3) RETURNING id`, b.Node, b.Due, maxDue)
	}
	heroes := rowsOf(b.Resume)
	// The plus keeps SQLite from the index on node, where every parked zone is 0.
	t.eachBulk(keep, takeZones+`+node = 0 AND id IN (SELECT zone FROM places WHERE hero IN (%s)) RETURNING id`, heroes, b.Node)
	receipt.Elsewhere = make(map[game.HeroID]wire.NodeID)
	t.eachBulk(func(rows *sql.Rows) error {
		var hero game.HeroID
		var node wire.NodeID
		err := rows.Scan(&hero, &node)
		receipt.Elsewhere[hero] = node
		return err
	}, `SELECT hero, node FROM places JOIN zones ON zones.id = places.zone WHERE node NOT IN (0, $1) AND hero IN (%s)`, heroes, b.Node)
	return claimed
}

func (t *txn) zonesOf(node wire.NodeID) (ids []wire.ZoneID) {
	if t.err == nil {
		ids, t.err = list(t.ctx, t.tx, column[wire.ZoneID], `SELECT id FROM zones WHERE node = $1`, node)
	}
	return ids
}

func (t *txn) loadZones(ids []wire.ZoneID) (zones []SavedZone) {
	index := make(map[wire.ZoneID]int)
	wanted := rowsOf(ids)
	for i, id := range ids {
		zones = append(zones, SavedZone{ID: id, Places: make(map[game.HeroID]SavedPlace)})
		index[id] = i
	}
	t.eachBulk(func(rows *sql.Rows) error {
		var read SavedZone
		err := rows.Scan(&read.ID, &read.Version, &read.Snapshot)
		z := &zones[index[read.ID]]
		z.Version = read.Version
		z.Snapshot = read.Snapshot
		return err
	}, `SELECT id, rules, snapshot FROM zones WHERE id IN (%s)`, wanted)
	t.eachBulk(func(rows *sql.Rows) error {
		var id wire.ZoneID
		var steps []byte
		err := rows.Scan(&id, &steps)
		z := &zones[index[id]]
		z.Steps = append(z.Steps, steps)
		return err
	}, `SELECT zone, steps FROM steps WHERE zone IN (%s) ORDER BY zone, batch`, wanted)
	t.eachBulk(func(rows *sql.Rows) error {
		var hero game.HeroID
		var place SavedPlace
		err := rows.Scan(&hero, &place.Zone, &place.Replay, &place.Lasting)
		zones[index[place.Zone]].Places[hero] = place
		return err
	}, `SELECT hero, zone, tape, EXISTS (SELECT 1 FROM heroes WHERE heroes.id = places.hero) FROM places WHERE zone IN (%s)`, wanted)
	return zones
}
