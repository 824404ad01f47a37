package journal

import (
	"encoding/json"

	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

const (
	// snapshotEvery is the most steps that have to be played again to recover a zone.
	snapshotEvery = 512
	// stepsPerHero makes a zone with few heroes take snapshots more often. Replays stay in memory until a snapshot,
	// and a server may have thousands of such zones.
	stepsPerHero = 32
)

// A Zone is the journal's record of one running zone: its steps since its last snapshot, and a replay for each hero.
type Zone struct {
	State *game.Zone
	// OnPanic is called if a snapshot of the zone cannot be made. It should Close the zone.
	OnPanic func(cause any)

	journal *Journal
	id      wire.ZoneID
	replays map[game.HeroID]*replay
	// batch is the filling batch if the zone has been added to it, and steps holds the steps that will go with it.
	batch         *Batch
	steps         []store.Step
	sinceSnapshot int
	gone, parked  bool
}

// Open starts the record of a new zone. It returns nil for a zone that is never saved.
func (j *Journal) Open(id wire.ZoneID, state *game.Zone) *Zone {
	if j.store == nil || state.Spec.Policy().Lobby {
		return nil
	}
	return &Zone{State: state, journal: j, id: id, replays: make(map[game.HeroID]*replay), sinceSnapshot: snapshotEvery}
}

func (z *Zone) addToBatch() {
	if z.batch != z.journal.filling {
		z.batch = z.journal.routineBatch()
		z.batch.zones[z.id] = z
	}
}

// Snapshot makes the next batch save the whole zone.
func (z *Zone) Snapshot() {
	z.addToBatch()
	z.sinceSnapshot = snapshotEvery
}

// Park makes the next batch save the whole zone, and leave it for any node to load.
func (z *Zone) Park() {
	z.Snapshot()
	z.parked = true
}

// Close erases the saved zone. It gives up the saved places of the heroes who are still in it, and returns their ids.
func (z *Zone) Close() (heroes []game.HeroID) {
	z.addToBatch()
	z.gone = true
	for id := range z.replays {
		z.vacate(id)
		heroes = append(heroes, id)
	}
	return heroes
}

// AddStep records a step that changed the zone. The caller then passes its messages to AddToReplays.
func (z *Zone) AddStep(input game.Input) {
	z.addToBatch()
	z.batch.steps++
	z.sinceSnapshot++
	switch input.Kind {
	case game.Reload, game.Rejoin, game.Reseed:
		z.Snapshot()
	default:
		z.steps = append(z.steps, store.Step{At: *z.journal.now, Input: input})
	}
	if input.Kind == game.Enter {
		z.place(input.Hero, &replay{ID: wire.NewID()})
	}
	z.prepareReplay(input)
}

func (z *Zone) place(id game.HeroID, r *replay) {
	z.replays[id] = r
	z.journal.routineBatch().Places[id] = store.SavedPlace{Zone: z.id, Replay: r.ID}
}

// vacate gives up a hero's place. The store then deletes their replay, unless the same batch records the run.
func (z *Zone) vacate(id game.HeroID) {
	z.journal.Vacate(id, z.replays[id].ID)
	delete(z.replays, id)
}

// Vacate gives up a place, which is the record of the zone that holds a hero's run.
func (j *Journal) Vacate(id game.HeroID, replay int64) {
	b := j.routineBatch()
	b.Vacated = append(b.Vacated, store.Placement{Hero: id, Replay: replay})
	if b.Places[id].Replay == replay {
		delete(b.Places, id)
	}
}

// MoveHero moves a hero's place and replay to another zone.
func (z *Zone) MoveHero(id game.HeroID, to *Zone) {
	to.place(id, z.replays[id])
	delete(z.replays, id)
}

// HasRun reports whether a hero has a saved run in the zone, which may be nil.
func (z *Zone) HasRun(id game.HeroID) bool { return z != nil && z.replays[id] != nil }

// Finish puts a run's end in the same batch as the step that ended it. It
// returns that batch's number, or 0 if the run is not worth a record.
func (z *Zone) Finish(finished store.FinishedRun, epilogue string) (batch int64) {
	run := finished.Run
	r := z.replays[run.Hero]
	z.vacate(run.Hero)
	if run.Outcome == game.Reseeded && z.State.Hero(run.Hero) != nil {
		z.place(run.Hero, &replay{ID: wire.NewID(), Away: r.Away, Missed: r.Missed})
	}
	if !run.Counts() {
		return 0
	}
	b := z.journal.urgentBatch()
	r.moveToBatch(b)
	finished.Replay = r.ID
	b.Finished = append(b.Finished, finished)
	b.Epilogues = append(b.Epilogues, epilogue)
	return b.Number
}

// A snapshot is the stored form of a zone.
type snapshot struct {
	Zone    json.RawMessage         `json:"zone"`
	Replays map[game.HeroID]*replay `json:"tapes"`
}

// seal moves the zone's changes into their batch.
func (z *Zone) seal(b *Batch) {
	defer func() {
		if cause := recover(); cause != nil {
			z.OnPanic(cause)
		}
	}()
	first := len(b.sealedSteps)
	b.sealedSteps = append(b.sealedSteps, z.steps...)
	change := store.ZoneChange{
		ID: z.id, Version: z.State.Spec.Game().Version, Steps: b.sealedSteps[first:],
		Gone: z.gone, Parked: z.parked, Wake: z.State.Timers.Next(),
	}
	clear(z.steps)
	z.steps = z.steps[:0]
	z.batch = nil
	if !z.gone && z.sinceSnapshot >= min(snapshotEvery, stepsPerHero*max(1, len(z.State.Heroes))) {
		state, err := z.State.Snapshot()
		if err != nil {
			z.OnPanic(err)
			return
		}
		z.sinceSnapshot = 0
		for _, r := range z.replays {
			r.moveToBatch(b)
		}
		// A snapshot is plain data, so encoding it cannot fail.
		change.Snapshot, _ = json.Marshal(snapshot{state, z.replays})
	}
	b.Zones = append(b.Zones, change)
}
