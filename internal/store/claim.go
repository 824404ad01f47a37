package store

import (
	"database/sql"
	"math"
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/store/sqldb"
	"catacomb/internal/wire"
)

const (
	// maxDue bounds how many parked zones one batch wakes.
	maxDue = 1000
	// maxAdopted bounds how many zones one batch takes over from dead nodes, so that the adopting node can go on
	// playing and saving between batches.
	maxAdopted = 500
	// fenced is the batch number that a dead node is given. No batch can follow it, so the node can never write again.
	// The node stays listed while it has zones, so that they can still be found if the adopting node dies too.
	fenced int64 = math.MaxInt64
)

const takeZones = `UPDATE zones SET node = $1 WHERE `

func (b *Batch) claimsZones() bool { return len(b.Resume)+len(b.AdoptZonesOf) > 0 || b.Due != 0 }

// claimZones gives the batch's node the zones that the batch asks for, and returns their IDs.
func claimZones(tx *sqldb.Tx, b *Batch, receipt *Receipt) (claimed []wire.ZoneID) {
	scanClaimed := func(rows *sql.Rows) error {
		claimed = append(claimed, 0)
		return rows.Scan(&claimed[len(claimed)-1])
	}
	// The nodes are sorted so that two adopting nodes lock rows in the same order.
	for _, dead := range slices.Sorted(slices.Values(b.AdoptZonesOf)) {
		tx.Exec(`UPDATE nodes SET batch = $2 WHERE id = $1`, dead, fenced)
		// Each of the dead node's realms goes to whichever node is next asked for that realm.
		tx.Exec(`UPDATE realms SET node = 0 WHERE node = $1`, dead)
		tx.Each(scanClaimed,
			takeZones+`id IN (SELECT id FROM zones WHERE node = $2 LIMIT $3) RETURNING id`, b.Node, dead, maxAdopted-len(claimed))
		if len(claimed) == maxAdopted {
			receipt.Unadopted = append(receipt.Unadopted, dead)
		} else {
			tx.Exec(`DELETE FROM nodes WHERE id = $1`, dead)
		}
	}
	if b.Due != 0 {
		tx.Each(scanClaimed, takeZones+`node = 0 AND id IN (SELECT id FROM zones WHERE node = 0 AND wake <= $2 LIMIT $3) RETURNING id`,
			b.Node, b.Due, maxDue)
	}
	heroes := sqldb.RowsOf(b.Resume)
	// The unary plus stops SQLite from using the index on node, in which every parked zone has the same value.
	tx.EachBulk(scanClaimed, takeZones+`+node = 0 AND id IN (SELECT zone FROM places WHERE hero IN (%s)) RETURNING id`, heroes, b.Node)
	receipt.Elsewhere = make(map[game.HeroID]wire.NodeID)
	tx.EachBulk(func(rows *sql.Rows) error {
		var hero game.HeroID
		var node wire.NodeID
		err := rows.Scan(&hero, &node)
		receipt.Elsewhere[hero] = node
		return err
	}, `SELECT hero, node FROM places JOIN zones ON zones.id = places.zone WHERE node NOT IN (0, $1) AND hero IN (%s)`, heroes, b.Node)
	return claimed
}

func zonesOfNode(tx *sqldb.Tx, node wire.NodeID) (ids []wire.ZoneID) {
	tx.Each(func(rows *sql.Rows) error {
		ids = append(ids, 0)
		return rows.Scan(&ids[len(ids)-1])
	}, `SELECT id FROM zones WHERE node = $1`, node)
	return ids
}

func loadZones(tx *sqldb.Tx, ids []wire.ZoneID) (zones []SavedZone) {
	index := make(map[wire.ZoneID]int)
	idRows := sqldb.RowsOf(ids)
	for i, id := range ids {
		zones = append(zones, SavedZone{ID: id, Places: make(map[game.HeroID]SavedPlace)})
		index[id] = i
	}
	tx.EachBulk(func(rows *sql.Rows) error {
		var read SavedZone
		err := rows.Scan(&read.ID, &read.Version, &read.Snapshot)
		z := &zones[index[read.ID]]
		z.Version = read.Version
		z.Snapshot = read.Snapshot
		return err
	}, `SELECT id, rules, snapshot FROM zones WHERE id IN (%s)`, idRows)
	tx.EachBulk(func(rows *sql.Rows) error {
		var id wire.ZoneID
		var steps []byte
		err := rows.Scan(&id, &steps)
		z := &zones[index[id]]
		z.Steps = append(z.Steps, steps)
		return err
	}, `SELECT zone, steps FROM steps WHERE zone IN (%s) ORDER BY zone, batch`, idRows)
	tx.EachBulk(func(rows *sql.Rows) error {
		var hero game.HeroID
		var place SavedPlace
		err := rows.Scan(&hero, &place.Zone, &place.Replay, &place.Registered)
		zones[index[place.Zone]].Places[hero] = place
		return err
	}, `SELECT hero, zone, tape, EXISTS (SELECT 1 FROM heroes WHERE heroes.id = places.hero) FROM places WHERE zone IN (%s)`, idRows)
	return zones
}
