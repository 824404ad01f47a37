// Package actions is everything that can happen in a realm, written once for any actor.
//
// An action checks that it is possible, asks the scripts that may refuse it, acts, and then tells
// those who can see. Players' verbs and builders' scripts both call these functions, so a script is
// asked only about an action that will otherwise succeed, and one budget counts the work of both.
package actions

import (
	"errors"

	"catacomb/internal/content"
	"catacomb/internal/content/wording"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/history"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
)

// A Realm is a realm's state, with the scripts that wait to run in it.
type Realm struct {
	*state.State
	Scripts Scripts
	Watcher Watcher
	History history.Recorder

	isPulsing bool
	// nextPulse is the index of the first hero whom the next pulse updates.
	nextPulse int
	postponed []postponedAction
	newsPace  newsPace
}

// New returns a realm that calls run to run each handler of its scripts.
func New(s *state.State, run Runner) *Realm {
	r := &Realm{State: s}
	r.Scripts = Scripts{realm: r, run: run, usages: make(map[state.Owner]*scriptUsage)}
	for _, item := range s.Catalog.Items {
		r.Scripts.MayBeOnItems = r.Scripts.MayBeOnItems || item.Program != nil
	}
	return r
}

// In returns the realm that a zone plays.
func In(z *game.Zone) *Realm { return z.Rules.(interface{ Realm() *Realm }).Realm() }

// A Refusal says why an action is not possible, in words for its actor. Nothing has changed.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Refuse returns the Refusal that a phrase gives.
func Refuse(r *Realm, key string, args ...any) error { return Refusal(r.Words.Text(key, args...)) }

// A RefusalKey is a refusal that callers can test for with errors.Is. It is the key of a phrase, which Explain renders.
type RefusalKey string

func (k RefusalKey) Error() string { return string(k) }

// Explain returns the words that tell an actor of a refusal, or "" if the error is no refusal.
func Explain(r *Realm, err error) string {
	if errors.Is(err, FloorFull) {
		return r.Words.Text(string(FloorFull), "n", content.MaxThings)
	}
	if key, isKey := errors.AsType[RefusalKey](err); isKey {
		return r.Words.Text(string(key))
	}
	refusal, _ := errors.AsType[Refusal](err)
	return string(refusal)
}

// ErrStopped means that a script has refused an action or made it pointless. The actor has been told.
var ErrStopped = errors.New("a script has stopped the action")

// TooMuch refuses the rest of a command that acts on many things, once the step is over its budget.
const TooMuch RefusalKey = "realm_too_much"

// An Actor is the hero or the monster that does something. Exactly one of its fields is set.
type Actor struct {
	Hero    *game.Hero
	Monster *state.Monster
}

// Hero returns a hero as an Actor.
func Hero(h *game.Hero) Actor { return Actor{Hero: h} }

// Monster returns a monster as an Actor.
func Monster(m *state.Monster) Actor { return Actor{Monster: m} }

// Noun returns the actor's name, for use in a phrase.
func (a Actor) Noun() wording.Name {
	if a.Hero != nil {
		return a.Hero.Noun()
	}
	return a.Monster.Prototype().Noun()
}

// Name returns the actor's name as it reads inside a sentence.
func (a Actor) Name() string { return a.Combatant().Body().Name }

// Room returns the ID of the room that the actor is in.
func (a Actor) Room() content.RoomID {
	if a.Hero != nil {
		return a.Hero.Room
	}
	return a.Monster.Room
}

// IsFighting reports whether the actor is in a fight.
func (a Actor) IsFighting() bool {
	if a.Hero != nil {
		return state.IsFighting(a.Hero)
	}
	return a.Monster.IsFighting()
}

// Things returns all that the actor holds, outside containers.
func (a Actor) Things() []game.Thing {
	if a.Hero != nil {
		return state.Held(a.Hero)
	}
	return a.Monster.Carries
}

// IsPresent reports whether an actor is still in the realm. A script may have removed one since it was named.
func (r *Realm) IsPresent(a Actor) bool {
	if a.Hero != nil {
		return r.Hero(a.Hero.ID) == a.Hero
	}
	return !a.Monster.IsGone()
}

// tell shows an event to an actor, and to the others in their room.
func (r *Realm) tell(a Actor, e event.Event) {
	r.MarkStepChanged()
	if a.Hero != nil {
		r.ShowAll(a.Hero, e)
	} else {
		r.ShowRoom(a.Room(), nil, e)
	}
}

// tellAct tells a room that an actor does something. The arguments are those of view.NewAct.
func (r *Realm) tellAct(a Actor, key string, args ...any) {
	r.tell(a, view.NewAct(r.Words, key, args...))
}

// Note shows a hero a plain line.
func (r *Realm) Note(h *game.Hero, words string) { r.Show(h, view.Note{Words: words}) }

// announce tells a room of something that can be seen, if the room is lit and has heroes in it.
func (r *Realm) announce(room *state.Room, words string) {
	if len(r.Near(room.ID)) > 0 && r.IsLit(room) {
		r.MarkStepChanged()
		r.ShowRoom(room.ID, nil, view.Ambient{Words: words})
	}
}

// Prompt asks a hero for their next command, unless they have just been asked or are about to be.
func (r *Realm) Prompt(h *game.Hero) {
	if r.Hero(h.ID) != h || state.Of(h).Arriving || state.Of(h).Postponed > 0 {
		return
	}
	if fight := r.Fights.Of(h); fight != nil && !fight.IntentsShown {
		return
	}
	if _, wasAsked := r.LastShown(h).(event.Question); !wasAsked {
		r.Ask(h)
	}
}
