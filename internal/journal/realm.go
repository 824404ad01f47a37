package journal

import (
	"fmt"
	"maps"
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// A Visitor waits to enter a realm until their character has been read.
type Visitor struct {
	Link  *wire.Link
	Entry wire.Entry
	// StorageKey names the realm in the store.
	StorageKey string
}

// A Visit holds what was read from the store for a Visitor.
type Visit struct {
	// Elsewhere means that another node is running the realm.
	Elsewhere bool
	// State is the realm's saved state, for game.ZoneConfig. It is nil if this node was already running the realm.
	State any
	// Character is nil for a hero who is new to the realm.
	Character *game.SavedCharacter
	// History is set only for a Rollback.
	History *game.History
	// Err is set if the character or their history cannot be read.
	Err error
}

// RequestVisit asks for a hero's character, and for the realm too unless this node is running it.
// The load follows all earlier writes, so it finds a hero who left a moment ago.
func (j *Journal) RequestVisit(v Visitor, isRunning bool) {
	b := j.urgentBatch()
	realm := v.StorageKey
	b.WaitingVisitors = append(b.WaitingVisitors, v)
	b.Visitors = append(b.Visitors, store.Visitor{Hero: v.Link.Hero, Realm: realm})
	if !isRunning {
		b.Claims = append(b.Claims, realm)
	}
}

// SaveCharacter adds a hero's character, as it is now, to the filling batch.
func (j *Journal) SaveCharacter(realm string, z *game.Zone, h *game.Hero) {
	save := z.Spec.Game().Persistence.SaveCharacter
	if j.store == nil {
		record, _ := save(h, j.spare.records.Get())
		j.spare.records.Put(record)
		return
	}
	b := j.routineBatch()
	b.steps++
	key := store.Visitor{Hero: h.ID, Realm: realm}
	earlier, isInBatch := b.Characters[key]
	if !isInBatch {
		earlier.Record = j.spare.records.Get()
	}
	record, seen := save(h, earlier.Record)
	if earlier.Seen != nil {
		seen = append(earlier.Seen, seen...)
	}
	b.Characters[key] = store.Character{Record: record, Seen: seen}
}

// SaveChanges adds the rooms, flags and timers that a realm's last step changed to the same batch as that step's characters.
func (j *Journal) SaveChanges(realm string, z *game.Zone) {
	changes := z.Spec.Game().Persistence.TakeChanges(z)
	if j.store == nil || len(changes) == 0 {
		return
	}
	b := j.routineBatch()
	b.steps++
	for _, change := range changes {
		b.RealmRecords[store.RealmKey{Realm: realm, Name: change.Key}] = change.Record
	}
}

// Release gives up this node's claim on a realm. The realm's zone must take no more steps.
func (j *Journal) Release(realm string) {
	if j.store != nil {
		b := j.routineBatch()
		b.Released = append(b.Released, realm)
	}
}

// IsReleasing reports whether a realm has been released since the last commit was sent.
// Any state that the commit read for it is then out of date.
func (j *Journal) IsReleasing(realm string) bool { return slices.Contains(j.filling.Released, realm) }

// Discard drops the unsent changes of a realm that has been erased.
func (j *Journal) Discard(realm string) {
	maps.DeleteFunc(j.filling.RealmRecords, func(key store.RealmKey, _ any) bool { return key.Realm == realm })
	maps.DeleteFunc(j.filling.Characters, func(v store.Visitor, _ store.Character) bool { return v.Realm == realm })
	maps.DeleteFunc(j.filling.Holders, func(thing store.RealmThing, _ game.HistoryEntry) bool { return thing.Realm == realm })
	j.filling.History = slices.DeleteFunc(j.filling.History, func(e store.HistoryEntry) bool { return e.Realm == realm })
}

// decodeVisits runs on the commit's goroutine, so that decoding a large realm does not hold up the actor.
func (j *Journal) decodeVisits(b *Batch, found []store.Visit) []Visit {
	visits := make([]Visit, len(found))
	states := make(map[string]any)
	for i, f := range found {
		realm, spec := b.realmOfVisit(i)
		persistence := spec.Game().Persistence
		if f.Records != nil && states[realm] == nil {
			state, damage := persistence.DecodeState(f.Records)
			if damage != nil {
				j.log.Error("some of a realm's records are damaged, so those parts have been reset", "realm", realm, "error", damage)
			}
			states[realm] = state
		}
		visits[i] = Visit{Elsewhere: f.Elsewhere, State: states[realm]}
		if f.History != nil {
			visits[i].History, visits[i].Err = decodeHistory(persistence, f.History)
		}
		if f.Record == nil {
			continue
		}
		character, err := persistence.DecodeCharacter(f.Record)
		visits[i].Character = &game.SavedCharacter{Character: character, Seen: f.Seen}
		if err != nil {
			visits[i].Err = fmt.Errorf("%w (%w)", errDamaged, err)
		}
	}
	return visits
}

func (b *Batch) realmOfVisit(i int) (storageKey string, spec game.Spec) {
	if i < len(b.WaitingVisitors) {
		return b.WaitingVisitors[i].StorageKey, b.WaitingVisitors[i].Entry.Spec
	}
	r := b.Rollbacks[i-len(b.WaitingVisitors)]
	return r.StorageKey, r.Spec
}
