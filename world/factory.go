package world

import (
	"log/slog"
	"runtime/debug"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/games"
	"catacomb/internal/login/names"
	"catacomb/internal/wire"
)

// A zoneFactory makes new zones. It holds what they inherit from the operator's settings and from earlier zones.
type zoneFactory struct {
	pace game.Tick
	log  *slog.Logger

	// size and seed are for the next zone of a game that the operator can reseed.
	size int
	seed int64
	// firstSeed, if the operator gave one, is the seed of the first zone of each other game.
	firstSeed     *int64
	usedFirstSeed map[game.Spec]bool

	// fallen holds each game's latest deaths, oldest first. New zones make graves and ghosts of them.
	fallen map[*game.Game][]game.Run
}

func newZoneFactory(config Config) zoneFactory {
	f := zoneFactory{
		log:           config.Log,
		size:          config.Size,
		seed:          seedOrRandom(config.Seed),
		firstSeed:     config.Seed,
		usedFirstSeed: make(map[game.Spec]bool),
		fallen:        make(map[*game.Game][]game.Run),
	}
	if config.Pace != 0 {
		// A pace of 0 has a meaning of its own, so a very short pace must not round down to it.
		f.pace = max(1, ticks(config.Pace))
	}
	return f
}

func seedOrRandom(chosen *int64) int64 {
	if chosen != nil {
		return *chosen
	}
	return wire.NewID()
}

// open makes a zone to be played. It returns nil if the game's code panics.
func (f *zoneFactory) open(spec game.Spec, layout *content.Layout, seed *int64) *game.Zone {
	if seed == nil && f.firstSeed != nil && !f.usedFirstSeed[spec] {
		seed = f.firstSeed
		f.usedFirstSeed[spec] = true
	}
	z := f.preview(spec, layout, seed)
	if spec.Policy().Reseeds {
		f.seed = wire.NewID()
	}
	return z
}

// preview makes the zone that open would make, without using up its seed.
func (f *zoneFactory) preview(spec game.Spec, layout *content.Layout, seed *int64) *game.Zone {
	defer func() {
		if cause := recover(); cause != nil {
			stack := string(debug.Stack())
			f.log.Error("zone panicked", "game", spec.Kind, "world", spec.World, "doing", "opening", "panic", cause, "stack", stack)
		}
	}()
	config := game.ZoneConfig{Spec: spec, World: layout, Seed: seedOrRandom(seed), Pace: f.pace}
	policy := spec.Policy()
	if policy.Reseeds {
		config.Spec.Size = f.size
		config.Seed = f.seed
	}
	if policy.KeepsFallen {
		config.Fallen = f.fallen[spec.Game()]
	}
	return game.New(config)
}

// openOrNextCatacombs describes the shared catacombs. If none is open, it describes the one that the next hero would enter.
func (f *zoneFactory) openOrNextCatacombs(zones *zoneTable) (catacombs []wire.ZoneInfo) {
	for _, z := range zones.openZones(games.Default) {
		catacombs = append(catacombs, wire.ZoneInfo{Spec: z.Spec, Seed: z.Seed, Heroes: len(z.Heroes), Monsters: len(z.Monsters)})
	}
	if catacombs != nil {
		return catacombs
	}
	if next := f.preview(games.Default, nil, nil); next != nil {
		catacombs = append(catacombs, wire.ZoneInfo{Spec: next.Spec, Seed: next.Seed, Monsters: len(next.Monsters)})
	}
	return catacombs
}

func (f *zoneFactory) rememberFallen(run game.Run) {
	if run.IsRememberedDeath() {
		fallen := f.fallen[run.Spec.Game()]
		f.fallen[run.Spec.Game()] = append(fallen[max(0, len(fallen)+1-game.MaxFallen):], run)
	}
}

// renameFallen keeps a hero's old name off the graves and ghosts of later zones.
func (f *zoneFactory) renameFallen(oldName, newName string) {
	for _, runs := range f.fallen {
		for i := range runs {
			if names.Key(runs[i].Name) == names.Key(oldName) {
				runs[i].Name = newName
			}
		}
	}
}
