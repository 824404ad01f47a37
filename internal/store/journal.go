package store

import (
	"cmp"
	"context"
	"database/sql"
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
}

// ErrFenced means that a node has been taken for dead, and its zones are another's.
var ErrFenced = errors.New("this node's lease has passed, and its zones have been taken over")

// AddNode lets a node write.
func (s *Store) AddNode(ctx context.Context, node wire.NodeID) error {
	return s.write(ctx, func(t *txn) { t.exec(`INSERT INTO nodes (id, batch) VALUES ($1, 0) ON CONFLICT DO NOTHING`, node) })
}

// Nodes lists those that may write, whether or not they still live.
func (s *Store) Nodes(ctx context.Context) ([]wire.NodeID, error) {
	return list(ctx, s.reads, column[wire.NodeID], `SELECT id FROM nodes ORDER BY id`)
}

const nodeOfHero = `SELECT node FROM zones WHERE id = (SELECT zone FROM places WHERE hero = $1)`

// Commit returns once a batch is durable.
func (s *Store) Commit(ctx context.Context, b *Batch) (receipt Receipt, err error) {
	err = s.write(ctx, func(t *txn) {
		// This also locks the node's row, so that it cannot be fenced in mid-write.
		fresh := t.exec(`UPDATE nodes SET batch = $2 WHERE id = $1 AND batch < $2`, b.Node, b.Number) == 1
		switch {
		case fresh:
			receipt.Runs = t.save(b)
		case t.number(`SELECT id FROM nodes WHERE id = $1`, b.Node) == 0:
			t.fail(ErrFenced)
		default: // an earlier try was committed, and its answer was lost
			for _, e := range b.Finished {
				receipt.Runs = append(receipt.Runs, t.number(`SELECT id FROM runs WHERE tape = $1`, e.Replay))
			}
		}
		claimed := t.claim(b, &receipt)
		if !fresh && b.claims() {
			claimed = t.zoneIDs(`SELECT id FROM zones WHERE node = $1`, b.Node)
		}
		for _, id := range claimed {
			receipt.Zones = append(receipt.Zones, t.loadZone(id))
		}
	})
	return receipt, err
}

func (b *Batch) claims() bool { return len(b.Resume)+len(b.Adopt) > 0 || b.Due != 0 }

func (t *txn) save(b *Batch) (runs []int64) {
	for _, z := range b.Zones {
		t.saveZone(b, z)
	}
	t.savePlaces(b)
	for _, part := range b.ReplayParts {
		t.saveReplayPart(part)
	}
	if len(b.Finished) > 0 {
		last := t.number(`UPDATE counters SET value = value + $1 WHERE name = 'run' RETURNING value`, len(b.Finished))
		for i, e := range b.Finished {
			e.ID = last - int64(len(b.Finished)-1-i)
			t.record(e)
			runs = append(runs, e.ID)
		}
	}
	for _, p := range b.Vacated {
		// The plus keeps SQLite from the index on run, where every run in progress is 0.
		t.exec(`DELETE FROM tapes WHERE tape = $1 AND +run = 0`, p.Replay)
	}
	return runs
}

// savePlaces goes in order of hero, so that two nodes cannot each wait for a row that the other holds.
func (t *txn) savePlaces(b *Batch) {
	placements := slices.Clone(b.Vacated)
	for hero, place := range b.Places {
		placements = append(placements, Placement{hero, place.Replay})
	}
	slices.SortStableFunc(placements, func(a, b Placement) int { return cmp.Compare(a.Hero, b.Hero) })
	for _, p := range placements {
		if place := b.Places[p.Hero]; place.Replay == p.Replay {
			t.exec(`INSERT INTO places (hero, zone, tape) VALUES ($1, $2, $3)
				ON CONFLICT (hero) DO UPDATE SET zone = excluded.zone, tape = excluded.tape`, p.Hero, place.Zone, place.Replay)
		} else { // only this run's place, since the hero may already be in another, on another node
			t.exec(`DELETE FROM places WHERE hero = $1 AND tape = $2`, p.Hero, p.Replay)
		}
	}
}

func (t *txn) saveZone(b *Batch, z ZoneChange) {
	if z.Gone || z.Snapshot != nil {
		t.exec(`DELETE FROM steps WHERE zone = $1`, z.ID)
	}
	switch {
	case z.Gone:
		t.exec(`DELETE FROM zones WHERE id = $1`, z.ID)
	case z.Snapshot != nil:
		node := b.Node
		if z.Parked {
			node = 0
		}
		t.exec(`INSERT INTO zones (id, node, rules, wake, saved, snapshot) VALUES ($1, $2, $3, $4, $5, $6)
			ON CONFLICT (id) DO UPDATE SET node = excluded.node, rules = excluded.rules, wake = excluded.wake,
				saved = excluded.saved, snapshot = excluded.snapshot`, z.ID, node, z.Version, z.Wake, now(), z.Snapshot)
	default:
		steps, err := json.Marshal(z.Steps)
		t.fail(err)
		t.exec(`INSERT INTO steps (zone, batch, steps) VALUES ($1, $2, $3)`, z.ID, b.Number, steps)
	}
}

// maxDue bounds the parked zones that one batch wakes.
const maxDue = 1000

func (t *txn) claim(b *Batch, receipt *Receipt) (claimed []wire.ZoneID) {
	const take = `UPDATE zones SET node = $1 WHERE `
	for _, dead := range b.Adopt {
		t.exec(`DELETE FROM nodes WHERE id = $1`, dead)
		claimed = append(claimed, t.zoneIDs(take+`node = $2 RETURNING id`, b.Node, dead)...)
	}
	if b.Due != 0 {
		claimed = append(claimed, t.zoneIDs(take+`node = 0 AND id IN
			(SELECT id FROM zones WHERE node = 0 AND wake <= $2 LIMIT $3) RETURNING id`, b.Node, b.Due, maxDue)...)
	}
	receipt.Elsewhere = make(map[game.HeroID]wire.NodeID)
	for _, hero := range b.Resume {
		claimed = append(claimed, t.zoneIDs(take+`node = 0 AND id = (SELECT zone FROM places WHERE hero = $2) RETURNING id`, b.Node, hero)...)
		if node := wire.NodeID(t.number(nodeOfHero, hero)); node != 0 && node != b.Node {
			receipt.Elsewhere[hero] = node
		}
	}
	return claimed
}

func (t *txn) zoneIDs(query string, args ...any) (ids []wire.ZoneID) {
	if t.err == nil {
		ids, t.err = list(t.ctx, t.tx, column[wire.ZoneID], query, args...)
	}
	return ids
}

func (t *txn) loadZone(id wire.ZoneID) SavedZone {
	z := SavedZone{ID: id, Places: make(map[game.HeroID]SavedPlace)}
	t.each(func(rows *sql.Rows) error { return rows.Scan(&z.Version, &z.Snapshot) }, `SELECT rules, snapshot FROM zones WHERE id = $1`, id)
	if t.err == nil {
		z.Steps, t.err = list(t.ctx, t.tx, column[[]byte], `SELECT steps FROM steps WHERE zone = $1 ORDER BY batch`, id)
	}
	t.each(func(rows *sql.Rows) error {
		hero, place := game.HeroID(0), SavedPlace{Zone: id}
		err := rows.Scan(&hero, &place.Replay, &place.Lasting)
		z.Places[hero] = place
		return err
	}, `SELECT hero, tape, EXISTS (SELECT 1 FROM heroes WHERE heroes.id = places.hero) FROM places WHERE zone = $1`, id)
	return z
}
