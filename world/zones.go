package world

import (
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/journal"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// A zone is a game.Zone with what the world must know to run it.
type zone struct {
	*game.Zone
	id       wire.ZoneID
	series   wire.ZoneID   // as in a Situation
	saved    *journal.Zone // nil if the zone is never saved
	isRealm  bool          // as its Policy says
	logPanic func(cause any)

	heroCount        int    // heroes, as in zoneTable.heroes
	version          uint64 // zoneTable.changes at its last change
	refusesNewcomers bool   // to newcomers, as of its last step
	closed           bool   // ended or parked, and so no longer in the table

	wakeAt     game.Tick // 0 when the zone is not among the alarms
	alarmIndex int
}

// A zoneTable is the zones in memory.
type zoneTable struct {
	capacity       int // of each
	byID           map[wire.ZoneID]*zone
	open           map[game.Spec][]*zone // by openKey and then age, so that newcomers fill the oldest first
	latestInSeries map[wire.ZoneID]*zone // the latest of each series
	alarms         alarms
	toCheck        []*zone // that may have been left to absent heroes
	heroes         int     // in all
	changes        uint64  // steps that have changed any
}

func newZoneTable(capacity int) zoneTable {
	return zoneTable{capacity: capacity, byID: make(map[wire.ZoneID]*zone), open: make(map[game.Spec][]*zone), latestInSeries: make(map[wire.ZoneID]*zone)}
}

// openKey is the same for the zones that strangers could be put in alike.
func openKey(spec game.Spec) game.Spec { return game.Spec{Kind: spec.Kind, World: spec.World} }

func (t *zoneTable) add(z *zone) {
	t.byID[z.id] = z
	t.markChanged(z)
	if key := openKey(z.Spec); key.Policy().Admission == game.Anyone {
		t.open[key] = append(t.open[key], z)
	}
}

func (t *zoneTable) remove(z *zone) {
	t.alarms.set(z, 0)
	t.heroes -= z.heroCount
	z.heroCount = 0
	z.closed = true
	delete(t.byID, z.id)
	if t.latestInSeries[z.series] == z {
		delete(t.latestInSeries, z.series)
	}
	key := openKey(z.Spec)
	t.open[key] = slices.DeleteFunc(t.open[key], func(other *zone) bool { return other == z })
	if len(t.open[key]) == 0 {
		delete(t.open, key)
	}
}

func (t *zoneTable) markChanged(z *zone) {
	t.changes++
	z.version = t.changes
}

// update follows a zone's heroes and timers, after a step.
func (t *zoneTable) update(z *zone) {
	t.heroes += len(z.Heroes) - z.heroCount
	z.heroCount, z.refusesNewcomers = len(z.Heroes), z.Rules.ClosedReason(z.Zone) != ""
	t.alarms.set(z, z.Timers.Next())
}

// queueParkCheck has a player's zone looked at again, now that a watcher may no longer keep it in memory.
func (t *zoneTable) queueParkCheck(p *player) {
	if p != nil && p.run != nil {
		t.toCheck = append(t.toCheck, p.run)
	}
}

// nextInSeries returns the zone that a friend has opened since the one that an entry follows, or nil.
func (t *zoneTable) nextInSeries(entry wire.Entry) *zone {
	if z := t.latestInSeries[entry.Series]; z != nil && z.id != entry.After && !z.refusesNewcomers && !t.isFull(z) {
		return z
	}
	return nil
}

func (t *zoneTable) nextToCheck() *zone {
	last := len(t.toCheck) - 1
	if last < 0 {
		return nil
	}
	z := t.toCheck[last]
	t.toCheck[last], t.toCheck = nil, t.toCheck[:last]
	return z
}

// openZones returns a copy of the open zones of a game, oldest first.
func (t *zoneTable) openZones(spec game.Spec) []*zone { return slices.Clone(t.open[openKey(spec)]) }

func (t *zoneTable) isFull(z *zone) bool { return !z.isRealm && len(z.Heroes) >= t.capacity }

// openZoneWithSpace returns the oldest open zone of a game that is not full, or nil.
func (t *zoneTable) openZoneWithSpace(spec game.Spec) *zone {
	for _, z := range t.open[openKey(spec)] {
		if !t.isFull(z) {
			return z
		}
	}
	return nil
}

// fullRefusal is for a hero who asks for a zone that isFull.
func (t *zoneTable) fullRefusal() string {
	return "That game is full: it holds " + text.Count(t.capacity, "hero", "heroes") + "."
}
