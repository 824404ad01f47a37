package store

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/wire"
)

// A Batch is all that one node has to save since its last, and what it wants
// loaded. It is committed whole or not at all, and may safely be tried again.
type Batch struct {
	Node        wire.NodeID
	Number      int64 // one more than the node's last
	Zones       []ZoneChange
	Places      map[game.HeroID]SavedPlace
	ReplayParts []ReplayPart
	Vacated     []Placement // of runs that are over; the replay goes too, unless it is among the Finished
	Finished    []FinishedRun

	Characters map[Visitor]Character
	// RealmRecords are encoded in the commit. A nil one is deleted.
	RealmRecords map[RealmKey]any
	Released     []string  // The node gives up these realms.
	Visitors     []Visitor // whose characters to read, once the rest is written
	Claims       []string  // those of their realms that the node does not yet run

	// Zones to claim once the rest is written: the parked zones of these
	// heroes, those of these dead nodes, and parked zones due by this tick.
	Resume []game.HeroID
	Adopt  []wire.NodeID
	Due    game.Tick
}

// A ZoneChange is steps to add, a snapshot to start again from, or a zone's end.
type ZoneChange struct {
	ID       wire.ZoneID
	Version  int // of its game
	Steps    []Step
	Snapshot []byte
	Parked   bool      // with Snapshot: no node runs the zone now
	Wake     game.Tick // with Parked
	Gone     bool
}

// A Step is one input that changed a zone.
type Step struct {
	At game.Tick `json:"at"`
	game.Input
}

// A SavedPlace is the run that a hero is in.
type SavedPlace struct {
	Zone    wire.ZoneID
	Replay  int64
	Lasting bool // filled in on loading
}

// A Placement is one hero in one run.
type Placement struct {
	Hero   game.HeroID
	Replay int64
}

// A SavedZone is a zone as it was last committed.
type SavedZone struct {
	ID       wire.ZoneID
	Version  int // of its game
	Snapshot []byte
	Steps    [][]byte // each a JSON list of Step
	Places   map[game.HeroID]SavedPlace
}

// A Receipt is what came of a batch.
type Receipt struct {
	Runs      []int64 // the ID given to each ending
	Zones     []SavedZone
	Elsewhere map[game.HeroID]wire.NodeID // heroes to resume whose zone another node runs
	Visits    []Visit                     // for each of the Visitors
	Unadopted []wire.NodeID               // dead nodes that may have more zones, for the next batch to ask for
}

// ErrFenced means that a node has been taken for dead, and its zones are another's.
var ErrFenced = errors.New("this node's lease has passed, and its zones have been taken over")

// AddNode lets a node write.
func (s *Store) AddNode(ctx context.Context, node wire.NodeID) error {
	return s.write(ctx, func(t *txn) { t.exec(`INSERT INTO nodes (id, batch) VALUES ($1, 0) ON CONFLICT DO NOTHING`, node) })
}

// Nodes lists those that may write or still have zones, whether or not they live.
func (s *Store) Nodes(ctx context.Context) ([]wire.NodeID, error) {
	return list(ctx, s.reads, column[wire.NodeID], `SELECT id FROM nodes ORDER BY id`)
}

// Commit returns once a batch is durable. Its statements are in bulk, so a
// batch of a thousand zones takes as many round trips as a batch of one.
func (s *Store) Commit(ctx context.Context, b *Batch) (receipt Receipt, err error) {
	err = s.write(ctx, func(t *txn) {
		// This also locks the node's row, so that it cannot be fenced in mid-write.
		fresh := t.exec(`UPDATE nodes SET batch = $2 WHERE id = $1 AND batch < $2`, b.Node, b.Number) == 1
		switch {
		case fresh:
			receipt.Runs = t.save(b)
		case t.number(`SELECT id FROM nodes WHERE id = $1 AND batch < $2`, b.Node, fenced) == 0:
			t.fail(ErrFenced)
		default: // an earlier try was committed, and its answer was lost
			receipt.Runs = t.recordedIDs(b.Finished)
		}
		claimed := t.claim(b, &receipt)
		if !fresh && b.claims() {
			claimed = t.zonesOf(b.Node)
		}
		receipt.Zones, receipt.Visits = t.loadZones(claimed), t.visit(b)
	})
	return receipt, err
}

func (t *txn) save(b *Batch) (runs []int64) {
	t.saveZones(b)
	t.savePlaces(b)
	t.saveCharacters(b)
	t.saveRealms(b)
	t.saveReplayParts(b.ReplayParts)
	runs = t.record(b.Finished)
	var replays []row
	for _, p := range b.Vacated {
		replays = append(replays, row{p.Replay})
	}
	// The plus keeps SQLite from the index on run, where every run in progress is 0.
	t.execBulk(`DELETE FROM tapes WHERE tape IN (%s) AND +run = 0`, replays)
	return runs
}

// savePlaces locks its rows in order of hero, so that two nodes cannot each wait
// for one that the other holds. So a place to vacate is first moved to zone 0,
// and only if it is that run's: the hero may already be in another, on another node.
func (t *txn) savePlaces(b *Batch) {
	var places []row
	for hero, place := range b.Places {
		places = append(places, row{hero, place.Zone, place.Replay})
	}
	for _, p := range b.Vacated {
		if _, replaced := b.Places[p.Hero]; !replaced {
			places = append(places, row{p.Hero, 0, p.Replay})
		}
	}
	slices.SortFunc(places, func(a, b row) int { return cmp.Compare(a[0].(game.HeroID), b[0].(game.HeroID)) })
	t.upsertBulk(`INSERT INTO places (hero, zone, tape) %s ON CONFLICT (hero) DO UPDATE SET zone = excluded.zone, tape = excluded.tape
		WHERE excluded.zone <> 0 OR excluded.tape = places.tape`, 1, places)
	if len(b.Vacated) > 0 {
		t.exec(`DELETE FROM places WHERE zone = 0`)
	}
}

func (t *txn) saveZones(b *Batch) {
	var restarted, gone, snapshots, steps []row
	for _, z := range b.Zones {
		switch {
		case z.Gone:
			restarted = append(restarted, row{z.ID})
			gone = append(gone, row{z.ID})
		case z.Snapshot != nil:
			node := b.Node
			if z.Parked {
				node = 0
			}
			restarted = append(restarted, row{z.ID})
			snapshots = append(snapshots, row{z.ID, node, z.Version, z.Wake, now(), z.Snapshot})
		default:
			encoded, err := json.Marshal(z.Steps)
			t.fail(err)
			steps = append(steps, row{z.ID, b.Number, encoded})
		}
	}
	t.execBulk(`DELETE FROM steps WHERE zone IN (%s)`, restarted)
	t.execBulk(`DELETE FROM zones WHERE id IN (%s)`, gone)
	t.upsertBulk(`INSERT INTO zones (id, node, rules, wake, saved, snapshot) %s ON CONFLICT (id) DO UPDATE SET node = excluded.node,
		rules = excluded.rules, wake = excluded.wake, saved = excluded.saved, snapshot = excluded.snapshot`, 1, snapshots)
	t.execBulk(`INSERT INTO steps (zone, batch, steps) %s`, steps)
}
