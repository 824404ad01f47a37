package journal

import (
	"sync"

	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// spareMemory is what committed batches have left for later ones. Nearly every command adds to a batch, so without
// it a quarter of all that a busy server allocates would be for saving.
type spareMemory struct {
	// records is a pool, so that a server which falls quiet keeps none of them.
	records    sync.Pool
	characters map[store.Visitor]store.Character
	zones      []store.ZoneChange
	steps      []store.Step
	zoneSet    map[wire.ZoneID]*Zone
}

// Recycle takes the largest parts from a batch that has been committed. Nobody may read the batch afterwards.
func (j *Journal) Recycle(b *Batch) {
	s := &j.spare
	for _, character := range b.Characters {
		s.records.Put(character.Record)
	}
	clear(b.Characters)
	clear(b.Zones)
	clear(b.sealedSteps)
	s.characters = b.Characters
	s.zones = b.Zones[:0]
	s.steps = b.sealedSteps[:0]
}

// giveTo starts a new batch with all but the records.
func (s *spareMemory) giveTo(b *Batch) {
	b.Characters = s.characters
	if b.Characters == nil {
		b.Characters = make(map[store.Visitor]store.Character)
	}
	b.zones = s.zoneSet
	if b.zones == nil {
		b.zones = make(map[wire.ZoneID]*Zone)
	}
	b.Zones = s.zones
	b.sealedSteps = s.steps
	s.characters = nil
	s.zoneSet = nil
	s.zones = nil
	s.steps = nil
}
