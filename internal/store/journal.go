package store

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/store/sqldb"
	"catacomb/internal/wire"
)

// Journal holds the queries with which a node saves and loads zones and realms.
type Journal struct{ db *sqldb.DB }

// A Batch is everything that one node has to save since its previous batch, and everything that it wants to load. A
// batch is committed whole or not at all, and it is safe to commit the same batch again.
type Batch struct {
	Node wire.NodeID
	// Number is one more than the number of the node's previous batch.
	Number      int64
	Zones       []ZoneChange
	Places      map[game.HeroID]SavedPlace
	ReplayParts []ReplayPart
	// Vacated lists the runs that heroes have left. The replay of such a run is deleted, unless the run is also in
	// Finished.
	Vacated  []Placement
	Finished []FinishedRun

	Characters map[Visitor]Character
	History    []HistoryEntry
	// Holders has, for each thing in History, the entry of the hero who held it last. It has a zero entry for a thing
	// that a script has taken.
	Holders map[RealmThing]game.HistoryEntry
	// RealmRecords are encoded as JSON during the commit. A nil value deletes the record.
	RealmRecords map[RealmKey]any
	// Released names the realms that the node gives up.
	Released []string
	// Visitors lists the characters to read after everything has been written.
	Visitors []Visitor
	// Subjects lists the characters to read with their histories, for rollbacks.
	Subjects []Visitor
	// Claims names the realms of Visitors and Subjects that the node does not run yet.
	Claims []string

	// Resume asks for the parked zones of these heroes. Zones are claimed after everything has been written.
	Resume []game.HeroID
	// AdoptZonesOf asks for the zones of these dead nodes.
	AdoptZonesOf []wire.NodeID
	// Due asks for the parked zones that must wake by this tick.
	Due game.Tick
}

// A ZoneChange adds steps to a zone, replaces the zone with a snapshot, or deletes the zone.
type ZoneChange struct {
	ID wire.ZoneID
	// Version is the version of the zone's game.
	Version  int
	Steps    []Step
	Snapshot []byte
	// Parked means that no node runs the zone after this Snapshot.
	Parked bool
	// Wake is when a parked zone must next be run.
	Wake game.Tick
	Gone bool
}

// A Step is one input that changed a zone.
type Step struct {
	At game.Tick `json:"at"`
	game.Input
}

// A SavedPlace is the run that a hero is in.
type SavedPlace struct {
	Zone   wire.ZoneID
	Replay int64
	// Registered reports whether the hero is registered. It is set when the zone is loaded, and is ignored when it is
	// saved.
	Registered bool
}

// A Placement is one hero in one run.
type Placement struct {
	Hero   game.HeroID
	Replay int64
}

// A SavedZone is a zone as it was last committed.
type SavedZone struct {
	ID wire.ZoneID
	// Version is the version of the zone's game.
	Version  int
	Snapshot []byte
	// Each element of Steps is a JSON list of Step values.
	Steps  [][]byte
	Places map[game.HeroID]SavedPlace
}

// A Receipt is the result of a committed batch.
type Receipt struct {
	// Runs has the ID that was given to each of the batch's Finished runs.
	Runs  []int64
	Zones []SavedZone
	// Elsewhere gives the node of each hero in Resume whose zone another node runs.
	Elsewhere map[game.HeroID]wire.NodeID
	// Visits has one element for each of the batch's Visitors, and then one for each of its Subjects.
	Visits []Visit
	// Unadopted lists the dead nodes that may have more zones. The next batch should ask for them again.
	Unadopted []wire.NodeID
}

// ErrFenced means that the other nodes have declared this node dead and have taken over its zones.
var ErrFenced = errors.New("this node's lease has passed, and its zones have been taken over")

// AddNode registers a node, so that it may commit batches.
func (j Journal) AddNode(ctx context.Context, node wire.NodeID) error {
	return j.db.Write(ctx, func(tx *sqldb.Tx) {
		tx.Exec(`INSERT INTO nodes (id, batch) VALUES ($1, 0) ON CONFLICT DO NOTHING`, node)
	})
}

// Nodes lists the nodes that may commit or that still have zones. Some of them may be dead.
func (j Journal) Nodes(ctx context.Context) ([]wire.NodeID, error) {
	return sqldb.List(ctx, j.db.Reads, sqldb.Column[wire.NodeID], `SELECT id FROM nodes ORDER BY id`)
}

// Commit writes a batch and returns once it is durable. It uses bulk statements, so a batch of a thousand zones takes
// as many round trips as a batch of one.
func (j Journal) Commit(ctx context.Context, b *Batch) (receipt Receipt, err error) {
	err = j.db.Write(ctx, func(tx *sqldb.Tx) {
		// This update also locks the node's row, so that the node cannot be fenced in the middle of the commit.
		isNew := tx.Exec(`UPDATE nodes SET batch = $2 WHERE id = $1 AND batch < $2`, b.Node, b.Number) == 1
		switch {
		case isNew:
			receipt.Runs = saveBatch(tx, b)
		case tx.Int(`SELECT id FROM nodes WHERE id = $1 AND batch < $2`, b.Node, fenced) == 0:
			tx.Fail(ErrFenced)
		default:
			// An earlier attempt committed this batch, but the node did not receive the answer.
			receipt.Runs = recordedRunIDs(tx, b.Finished)
		}
		claimed := claimZones(tx, b, &receipt)
		if !isNew && b.claimsZones() {
			claimed = zonesOfNode(tx, b.Node)
		}
		receipt.Zones = loadZones(tx, claimed)
		receipt.Visits = loadVisits(tx, b)
	})
	return receipt, err
}

func saveBatch(tx *sqldb.Tx, b *Batch) (runs []int64) {
	saveZones(tx, b)
	savePlaces(tx, b)
	saveCharacters(tx, b)
	saveHistory(tx, b)
	saveStandings(tx, b)
	saveRealms(tx, b)
	saveReplayParts(tx, b.ReplayParts)
	runs = recordRuns(tx, b.Finished)
	var replays []sqldb.Row
	for _, p := range b.Vacated {
		replays = append(replays, sqldb.Row{p.Replay})
	}
	// The unary plus stops SQLite from using the index on run, in which every run in progress has the same value.
	tx.ExecBulk(`DELETE FROM tapes WHERE tape IN (%s) AND +run = 0`, replays)
	return runs
}

// savePlaces records which run each hero is in. It locks rows in order of hero ID, so that two nodes cannot deadlock.
// To keep to that order, a vacated place is first moved to zone 0 in the same statement, and is deleted afterwards.
//
// A place is vacated only if it still belongs to the same run, because the hero may already be in a new run on another
// node.
func savePlaces(tx *sqldb.Tx, b *Batch) {
	var places []sqldb.Row
	for hero, place := range b.Places {
		places = append(places, sqldb.Row{hero, place.Zone, place.Replay})
	}
	for _, p := range b.Vacated {
		if _, replaced := b.Places[p.Hero]; !replaced {
			places = append(places, sqldb.Row{p.Hero, 0, p.Replay})
		}
	}
	slices.SortFunc(places, func(a, b sqldb.Row) int { return cmp.Compare(a[0].(game.HeroID), b[0].(game.HeroID)) })
	tx.UpsertBulk(`INSERT INTO places (hero, zone, tape) %s ON CONFLICT (hero) DO UPDATE SET zone = excluded.zone, tape = excluded.tape
		WHERE excluded.zone <> 0 OR excluded.tape = places.tape`, 1, places)
	if len(b.Vacated) > 0 {
		tx.Exec(`DELETE FROM places WHERE zone = 0`)
	}
}

func saveZones(tx *sqldb.Tx, b *Batch) {
	var restarted, gone, snapshots []sqldb.Row
	number := any(b.Number)
	encoder := borrowRowEncoder()
	defer encoder.release()
	for i := range b.Zones {
		z := &b.Zones[i]
		switch {
		case z.Gone:
			restarted = append(restarted, sqldb.Row{z.ID})
			gone = append(gone, sqldb.Row{z.ID})
		case z.Snapshot != nil:
			node := b.Node
			if z.Parked {
				node = 0
			}
			restarted = append(restarted, sqldb.Row{z.ID})
			snapshots = append(snapshots, sqldb.Row{z.ID, node, z.Version, z.Wake, now(), z.Snapshot})
		default:
			encoder.addRow(int64(z.ID), number, encoder.encode(tx, &z.Steps))
		}
	}
	tx.ExecBulk(`DELETE FROM steps WHERE zone IN (%s)`, restarted)
	tx.ExecBulk(`DELETE FROM zones WHERE id IN (%s)`, gone)
	tx.UpsertBulk(`INSERT INTO zones (id, node, rules, wake, saved, snapshot) %s ON CONFLICT (id) DO UPDATE SET node = excluded.node,
		rules = excluded.rules, wake = excluded.wake, saved = excluded.saved, snapshot = excluded.snapshot`, 1, snapshots)
	tx.ExecBulk(`INSERT INTO steps (zone, batch, steps) %s`, encoder.rows)
}
