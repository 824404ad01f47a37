package journal

import (
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// spareMemory is what committed batches have left for later ones. Nearly every command adds to a batch, so without
// it a quarter of all that a busy server allocates would be for saving.
type spareMemory struct {
	records    []any
	characters map[store.Visitor]store.Character
	zones      []store.ZoneChange
	steps      []store.Step
	zoneSet    map[wire.ZoneID]*Zone
}

// Recycle takes the largest parts from a batch that has been committed. Nobody may read the batch afterwards.
func (j *Journal) Recycle(b *Batch) {
	s := &j.spare
	for _, character := range b.Characters {
		s.records = append(s.records, character.Record)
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
	*s = spareMemory{records: s.records}
}

// takeRecord returns a character's record that may be written over, or nil.
func (s *spareMemory) takeRecord() any {
	last := len(s.records) - 1
	if last < 0 {
		return nil
	}
	record := s.records[last]
	s.records[last] = nil
	s.records = s.records[:last]
	return record
}
