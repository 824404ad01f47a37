package journal

import (
	"encoding/json"
	"errors"
	"fmt"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

var errDamaged = errors.New("its record is damaged")

// The heroes of a restored zone get one of these notices if its steps could not be played exactly as before.
const (
	playedAgain = "The world was edited while the server was down, so your last moves were played again in the new one."
	stepsLost   = "The game changed while the server was down, so your last moves could not be kept."
)

// Restore plays a zone's saved steps on top of its snapshot. It then asks for a new snapshot, because steps are ordered by
// batch number and this node has its own numbers. If the steps could not be played exactly as before, the notice says so.
// The caller must still fit the zone to its current layout.
func (j *Journal) Restore(saved store.SavedZone, worlds func(string) *content.Layout) (z *Zone, notice string, err error) {
	z, err = j.read(saved, worlds)
	if err != nil {
		return nil, "", err
	}
	switch edited := z.State.Digest != z.State.Layout.Digest || !z.State.FitsLayout(); {
	case len(saved.Steps) == 0:
	case saved.Version != z.State.Spec.Game().Version:
		notice = stepsLost
	case !edited:
		err = z.playSteps(saved.Steps)
	case z.State.FitsLayout() && z.playSteps(saved.Steps) == nil && z.hasEveryone(saved):
		notice = playedAgain
	default:
		// The steps turned out differently in the edited world. An edit must not end a run, so they are dropped.
		z, err = j.read(saved, worlds)
		notice = stepsLost
	}
	if err != nil {
		return nil, "", err
	}
	z.Snapshot()
	return z, notice, nil
}

func recoverAsDamage(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%w (%v)", errDamaged, cause)
	}
}

func (j *Journal) read(saved store.SavedZone, worlds func(string) *content.Layout) (z *Zone, err error) {
	defer recoverAsDamage(&err)
	var s snapshot
	if err := json.Unmarshal(saved.Snapshot, &s); err != nil || s.Replays == nil {
		return nil, errDamaged
	}
	state, err := game.Restore(s.Zone, worlds)
	if err != nil {
		return nil, err
	}
	// Fits reads every hero, monster and fight. If one is missing, it panics here, where that is reported as damage.
	state.FitsLayout()
	for id, r := range s.Replays {
		if r == nil {
			delete(s.Replays, id)
		}
	}
	return &Zone{State: state, journal: j, id: saved.ID, replays: s.Replays}, nil
}

// playSteps plays saved steps again. A run that ends in one of them is not recorded, because it was recorded with that step.
func (z *Zone) playSteps(lists [][]byte) (err error) {
	defer recoverAsDamage(&err)
	for _, list := range lists {
		var steps []store.Step
		if err := json.Unmarshal(list, &steps); err != nil {
			return errDamaged
		}
		for _, step := range steps {
			z.play(step)
		}
	}
	return nil
}

func (z *Zone) play(step store.Step) {
	result := z.State.Step(step.At, step.Input)
	if step.Kind == game.Enter {
		// MatchPlace will give the replay its id.
		z.replays[step.Hero] = new(replay)
	}
	z.prepareReplay(step.Input)
	for _, shown := range result.Events {
		if event.TypeOf(shown.Event).Reach == event.Story {
			z.AddToReplays(&wire.Message{Event: shown.Event, View: shown.View}, shown.Audience)
		}
	}
	for _, run := range result.Ended {
		delete(z.replays, run.Hero)
	}
	if step.Kind == game.Withdraw {
		delete(z.replays, step.Hero)
	}
}

func (z *Zone) hasEveryone(saved store.SavedZone) bool {
	for id := range saved.Places {
		if z.State.Hero(id) == nil {
			return false
		}
	}
	return true
}

// MatchPlace reports whether a restored hero's run is the one that their saved place names.
func (z *Zone) MatchPlace(id game.HeroID, place store.SavedPlace) bool {
	r := z.replays[id]
	if r == nil || r.ID != 0 && r.ID != place.Replay {
		return false
	}
	r.ID = place.Replay
	return true
}

// Forget drops a restored hero whose run has ended or been replaced.
func (z *Zone) Forget(id game.HeroID) { delete(z.replays, id) }

// MarkAway starts the recap of a restored hero early, before the step that marks them as away is played.
func (z *Zone) MarkAway(id game.HeroID) { z.prepareReplay(game.Input{Kind: game.Away, Hero: id}) }
