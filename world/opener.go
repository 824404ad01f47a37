package world

import (
	"fmt"
	"log/slog"
	"runtime/debug"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/login/names"
	"catacomb/internal/wire"
)

// A zoneFactory makes new zones, and holds what they inherit from the operator and from earlier ones.
type zoneFactory struct {
	pace          game.Tick
	log           *slog.Logger
	size          int                       // of the next zone whose policy Reseeds
	seed          int64                     // likewise
	firstSeed     *int64                    // the seed of the first zone of each other game, or nil
	usedFirstSeed map[game.Spec]bool        // the games that have had that seed
	fallen        map[*game.Game][]game.Run // oldest first
}

func newZoneFactory(config Config) zoneFactory {
	o := zoneFactory{log: config.Log, size: config.Size, seed: seedOr(config.Seed), firstSeed: config.Seed, fallen: make(map[*game.Game][]game.Run)}
	o.usedFirstSeed = make(map[game.Spec]bool)
	if config.Pace != 0 {
		o.pace = max(1, ticks(config.Pace)) // the smallest must not round down to none
	}
	return o
}

func seedOr(chosen *int64) int64 {
	if chosen != nil {
		return *chosen
	}
	return wire.NewID()
}

// open returns nil if the game faults.
func (o *zoneFactory) open(spec game.Spec, world *content.Layout, seed *int64) *game.Zone {
	if seed == nil && o.firstSeed != nil && !o.usedFirstSeed[spec] {
		seed = o.firstSeed
		o.usedFirstSeed[spec] = true
	}
	z := o.preview(spec, world, seed)
	if spec.Policy().Reseeds {
		o.seed = wire.NewID()
	}
	return z
}

// preview is open, for a zone that nobody will play.
func (o *zoneFactory) preview(spec game.Spec, world *content.Layout, seed *int64) *game.Zone {
	defer func() {
		if cause := recover(); cause != nil {
			o.log.Error("zone panicked", "game", spec.Kind, "world", spec.World, "doing", "opening", "panic", cause, "stack", string(debug.Stack()))
		}
	}()
	opening := game.ZoneConfig{Spec: spec, World: world, Seed: seedOr(seed), Pace: o.pace}
	policy := spec.Policy()
	if policy.Reseeds {
		opening.Spec.Size = o.size
		opening.Seed = o.seed
	}
	if policy.KeepsFallen {
		opening.Fallen = o.fallen[spec.Game()]
	}
	return game.New(opening)
}

func (o *zoneFactory) rememberFallen(run game.Run) {
	if run.IsKept() {
		fallen := o.fallen[run.Spec.Game()]
		o.fallen[run.Spec.Game()] = append(fallen[max(0, len(fallen)+1-game.MaxFallen):], run)
	}
}

// renameFallen keeps an old name off the graves and ghosts of later zones.
func (o *zoneFactory) renameFallen(oldName, newName string) {
	for _, runs := range o.fallen {
		for i := range runs {
			if names.Key(runs[i].Name) == names.Key(oldName) {
				runs[i].Name = newName
			}
		}
	}
}

// epilogue is what the last hero out of a zone is told.
func epilogue(z *zone) string {
	if len(z.Heroes) > 0 || !z.Spec.Policy().TellsSeed {
		return ""
	}
	return fmt.Sprintf("That %s is gone. It was seed %d, size %d.", z.Spec.Game().Wording.Noun, z.Seed, z.Spec.Size)
}
