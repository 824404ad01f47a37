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
}

// A Visit is what a Visitor finds.
type Visit struct {
	Elsewhere bool // Another node runs the realm.
	// State is the realm's, if this node was not running it when the visitor asked. It is for game.Opening.
	State any
	// Character is nil for a hero who is new to the realm.
	Character *game.SavedCharacter
	Err       error // The character cannot be read.
}

// RequestVisit asks for a hero's character, and for the realm too unless this node is running it.
// The load follows all earlier writes, so it finds a hero who left a moment ago.
func (j *Journal) RequestVisit(v Visitor, isRunning bool) {
	b := j.urgentBatch()
	realm := v.Entry.Spec.World
	b.WaitingVisitors = append(b.WaitingVisitors, v)
	b.Visitors = append(b.Visitors, store.Visitor{Hero: v.Link.Hero, Realm: realm})
	if !isRunning {
		b.Claims = append(b.Claims, realm)
	}
}

// SaveCharacter has a hero's character saved as it is now.
func (j *Journal) SaveCharacter(z *game.Zone, h *game.Hero) {
	record, seen := z.Spec.Game().Persistence.SaveCharacter(z, h)
	if j.store == nil {
		return
	}
	b, key := j.routineBatch(), store.Visitor{Hero: h.ID, Realm: z.Spec.World}
	b.steps++
	b.Characters[key] = store.Character{Record: record, Seen: append(b.Characters[key].Seen, seen...)}
}

// SaveChanges has all else that a realm's last step changed saved, in the same batch as that step's characters.
func (j *Journal) SaveChanges(z *game.Zone) {
	changes := z.Spec.Game().Persistence.TakeChanges(z)
	if j.store == nil || len(changes) == 0 {
		return
	}
	b := j.routineBatch()
	b.steps++
	for _, change := range changes {
		b.RealmRecords[store.RealmKey{Realm: z.Spec.World, Name: change.Key}] = change.Record
	}
}

// Release leaves a realm to no node. Its zone must take no more steps.
func (j *Journal) Release(realm string) {
	if j.store != nil {
		b := j.routineBatch()
		b.Released = append(b.Released, realm)
	}
}

// IsReleasing reports whether a realm has been released since the last commit was sent.
// Any state that the commit read for it is then out of date.
func (j *Journal) IsReleasing(realm string) bool { return slices.Contains(j.filling.Released, realm) }

// Discard drops what is yet to be sent of a realm that has been erased.
func (j *Journal) Discard(realm string) {
	maps.DeleteFunc(j.filling.RealmRecords, func(key store.RealmKey, _ any) bool { return key.Realm == realm })
	maps.DeleteFunc(j.filling.Characters, func(v store.Visitor, _ store.Character) bool { return v.Realm == realm })
}

// decodeVisits runs beside the commit, to spare the actor.
func (j *Journal) decodeVisits(b *Batch, found []store.Visit) []Visit {
	visits := make([]Visit, len(found))
	states := make(map[string]any)
	for i, f := range found {
		spec := b.WaitingVisitors[i].Entry.Spec
		persistence := spec.Game().Persistence
		if f.Records != nil && states[spec.World] == nil {
			state, damage := persistence.DecodeState(f.Records)
			if damage != nil {
				j.log.Error("some of a realm's records are damaged, so those parts have been reset", "realm", spec.World, "error", damage)
			}
			states[spec.World] = state
		}
		visits[i] = Visit{Elsewhere: f.Elsewhere, State: states[spec.World]}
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
