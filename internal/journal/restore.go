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

// What a restored zone's heroes may have to be told.
const (
	playedAgain = "The world was edited while the server was down, so your last moves were played again in the new one."
	stepsLost   = "The game changed while the server was down, so your last moves could not be kept."
)

// Restore replays a zone's steps over its snapshot, and has it saved anew, since
// steps are numbered by batch and this node has its own numbers. If the steps
// could not be played just as they were, news says so. The zone may need a Reload.
func (j *Journal) Restore(saved store.SavedZone, worlds func(string) *content.Layout) (z *Zone, news string, err error) {
	z, err = j.read(saved, worlds)
	if err != nil {
		return nil, "", err
	}
	switch edited := z.State.Digest != z.State.Layout.Digest || !z.State.Fits(); {
	case len(saved.Steps) == 0:
	case saved.Version != z.State.Spec.Game().Version:
		news = stepsLost
	case !edited:
		err = z.playSteps(saved.Steps)
	case z.State.Fits() && z.playSteps(saved.Steps) == nil && z.hasEveryone(saved):
		news = playedAgain
	default: // an edit must not end a run that was going on
		z, err = j.read(saved, worlds)
		news = stepsLost
	}
	if err != nil {
		return nil, "", err
	}
	z.Snapshot()
	return z, news, nil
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
	state.Fits() // reads every hero, monster and fight, while a missing one is still only damage
	for id, r := range s.Replays {
		if r == nil {
			delete(s.Replays, id)
		}
	}
	return &Zone{State: state, journal: j, id: saved.ID, replays: s.Replays}, nil
}

// playSteps records no run again: those that end on the way were recorded with their steps.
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
		z.replays[step.Hero] = new(replay) // Claim gives it its ID
	}
	z.prepareReplay(step.Input)
	for _, sighting := range result.Events {
		if event.TypeOf(sighting.Event).Reach == event.Story {
			z.AddToReplays(&wire.Message{Event: sighting.Event, View: sighting.View}, sighting.Audience)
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

// Forget forgets a restored hero whose run has ended or been replaced.
func (z *Zone) Forget(id game.HeroID) { delete(z.replays, id) }

// MarkAway starts a recap for a restored hero, ahead of the step that will say that they are away.
func (z *Zone) MarkAway(id game.HeroID) { z.prepareReplay(game.Input{Kind: game.Away, Hero: id}) }
