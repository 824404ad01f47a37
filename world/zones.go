package world

import (
	"runtime/debug"
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/journal"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// A zone is a game.Zone, with what the world needs to know in order to run it.
type zone struct {
	*game.Zone
	id wire.ZoneID
	// series is the id of the first zone in a chain of zones that friends have played with "again".
	series wire.ZoneID
	// saved holds the zone's steps and replays. It is nil for a realm, for the lobby, and when there is no store.
	saved *journal.Zone
	// storageKey names a realm's records in the store. It is empty for any other zone.
	storageKey string
	// logPanic may be called from any goroutine.
	logPanic func(cause any)

	// heroCount is this zone's share of zoneTable.heroes.
	heroCount int
	// version is unique to this zone and its latest change. A status made at another version is out of date.
	version          uint64
	refusesNewcomers bool
	// closed is set once the zone has ended or been parked. It must then take no more steps.
	closed bool

	// wakeAt is 0 while the zone is not in the alarms heap.
	wakeAt     game.Tick
	alarmIndex int
}

// addZone starts to run a zone. The caller must put a hero in a new zone at once, because only a step closes an empty one.
func (w *World) addZone(id wire.ZoneID, state *game.Zone, saved *journal.Zone) *zone {
	z := &zone{Zone: state, id: id, series: id, saved: saved}
	// These are copied because logPanic must not read the zone from another goroutine.
	log := w.config.Log
	spec := state.Spec
	z.logPanic = func(cause any) {
		log.Error("zone panicked", "zone", id, "game", spec.Kind, "world", spec.World, "panic", cause, "stack", string(debug.Stack()))
	}
	if saved != nil {
		saved.OnPanic = func(cause any) { w.closeFaultyZone(z, "saving", cause) }
	}
	w.zones.add(z)
	return z
}

// A zoneTable holds the zones that are in memory.
type zoneTable struct {
	capacity int
	byID     map[wire.ZoneID]*zone
	// open lists the zones that strangers may join, by openKey. Each list is oldest first, so that newcomers meet.
	open           map[game.Spec][]*zone
	latestInSeries map[wire.ZoneID]*zone
	alarms         alarms
	// toCheck lists the zones that may now hold only absent heroes, and so may be parked.
	toCheck []*zone
	// heroes counts the heroes in all zones.
	heroes      int
	lastVersion uint64
}

func newZoneTable(capacity int) zoneTable {
	return zoneTable{
		capacity:       capacity,
		byID:           make(map[wire.ZoneID]*zone),
		open:           make(map[game.Spec][]*zone),
		latestInSeries: make(map[wire.ZoneID]*zone),
	}
}

// openKey keeps only the parts of a spec that decide whether a stranger may be put in a zone.
func openKey(spec game.Spec) game.Spec { return game.Spec{Kind: spec.Kind, World: spec.World} }

func (t *zoneTable) add(z *zone) {
	t.byID[z.id] = z
	t.markChanged(z)
	if key := openKey(z.Spec); key.Policy().Admission == game.Anyone {
		t.open[key] = append(t.open[key], z)
	}
}

// remove takes a zone out of memory, and leaves whatever is saved of it.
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

// close ends a zone for good, and returns the heroes who still had a saved run in it.
func (t *zoneTable) close(z *zone) []game.HeroID {
	t.remove(z)
	if z.saved == nil {
		return nil
	}
	return z.saved.Close()
}

func (t *zoneTable) markChanged(z *zone) {
	t.lastVersion++
	z.version = t.lastVersion
}

// update brings the table up to date with a zone's heroes and timers after a step.
func (t *zoneTable) update(z *zone) {
	t.heroes += len(z.Heroes) - z.heroCount
	z.heroCount = len(z.Heroes)
	z.refusesNewcomers = z.Rules.ClosedReason(z.Zone) != ""
	t.alarms.set(z, z.Timers.Next())
}

// queueParkCheck is called when a player loses a watcher, who may have been all that kept their zone in memory.
func (t *zoneTable) queueParkCheck(p *player) {
	if p != nil && p.run != nil {
		t.toCheck = append(t.toCheck, p.run)
	}
}

func (t *zoneTable) nextToCheck() *zone {
	last := len(t.toCheck) - 1
	if last < 0 {
		return nil
	}
	z := t.toCheck[last]
	t.toCheck[last] = nil
	t.toCheck = t.toCheck[:last]
	return z
}

// nextInSeries returns the zone that a friend has already opened to follow the entry's last one, or nil.
func (t *zoneTable) nextInSeries(entry wire.Entry) *zone {
	z := t.latestInSeries[entry.Series]
	if z == nil || z.id == entry.After || z.refusesNewcomers || t.isFull(z) {
		return nil
	}
	return z
}

// openZones returns a copy of the list of a game's open zones, oldest first.
func (t *zoneTable) openZones(spec game.Spec) []*zone { return slices.Clone(t.open[openKey(spec)]) }

// openZoneWithSpace returns the oldest open zone of a game that is not full, or nil.
func (t *zoneTable) openZoneWithSpace(spec game.Spec) *zone {
	for _, z := range t.open[openKey(spec)] {
		if !t.isFull(z) {
			return z
		}
	}
	return nil
}

func (t *zoneTable) isFull(z *zone) bool { return !z.Policy().Crowded && len(z.Heroes) >= t.capacity }

func (t *zoneTable) fullRefusal() string {
	return "That game is full: it holds " + text.Count(t.capacity, "hero", "heroes") + "."
}
