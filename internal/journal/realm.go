package journal

import (
	"encoding/json"
	"fmt"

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
	Elsewhere bool // another node runs the realm
	Fixtures  any  // nil unless this node has only now taken up a realm that was stopped cleanly
	Kept      *game.Kept
	Err       error // the character cannot be read
}

// Visit asks for a hero's character, and for the realm unless this node runs it.
// The load follows all earlier writes, so it finds one who left a moment ago.
func (j *Journal) Visit(v Visitor, runs bool) {
	b, realm := j.saveNow(), v.Entry.Spec.World
	b.Waiting, b.Visitors = append(b.Waiting, v), append(b.Visitors, store.Visitor{Hero: v.Link.Hero, Realm: realm})
	if !runs {
		b.Claims = append(b.Claims, realm)
	}
}

// Keep has a hero's character saved as it now is. It takes a copy, so a seal has nothing to do.
func (j *Journal) Keep(z *game.Zone, h *game.Hero) {
	record, seen := z.Spec.Game().Keeping.Character(z, h)
	if j.store == nil {
		return
	}
	b, key := j.saveSoon(), store.Visitor{Hero: h.ID, Realm: z.Spec.World}
	b.steps++
	b.Characters[key] = store.Character{Record: record, Seen: append(b.Characters[key].Seen, seen...)}
}

// Release has a realm's rooms saved, and leaves it to no node. It must take no more steps.
func (j *Journal) Release(z *game.Zone) {
	j.saveSoon().Released[z.Spec.World] = z.Spec.Game().Keeping.Fixtures(z)
}

// decodeVisits runs beside the commit, to spare the actor.
func (j *Journal) decodeVisits(b *Batch, found []store.Visit) []Visit {
	visits := make([]Visit, len(found))
	fixtures := make(map[string]any)
	for i, f := range found {
		spec := b.Waiting[i].Entry.Spec
		keeping := spec.Game().Keeping
		if _, decoded := fixtures[spec.World]; !decoded && len(f.Fixtures) > 0 {
			fixtures[spec.World] = keeping.NewFixtures()
			if err := json.Unmarshal(f.Fixtures, fixtures[spec.World]); err != nil {
				j.log.Error("a realm's floors and doors are damaged, and have been reset", "realm", spec.World, "error", err)
				fixtures[spec.World] = nil
			}
		}
		visits[i] = Visit{Elsewhere: f.Elsewhere, Fixtures: fixtures[spec.World]}
		if f.Record != nil {
			visits[i].Kept = &game.Kept{Character: keeping.NewCharacter(), Seen: f.Seen}
			if err := json.Unmarshal(f.Record, visits[i].Kept.Character); err != nil {
				visits[i].Err = fmt.Errorf("%w (%w)", errDamaged, err)
			}
		}
	}
	return visits
}
