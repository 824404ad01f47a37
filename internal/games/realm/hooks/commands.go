package hooks

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/script"
	"catacomb/internal/text"
)

// This file has the members that make a hero or a monster act.

// maxCommand limits a command that a script has a hero carry out, in bytes.
const maxCommand = 200

// do has a hero carry out a command as if they had typed it. Talk is refused, since others would take it for the player's own words.
func (o heroObject) do(args []script.Value) (script.Value, error) {
	r := o.run.realm
	if len(args[0].(string)) > maxCommand {
		return nil, fmt.Errorf("a command has at most %d bytes", maxCommand)
	}
	word, rest := text.CutWord(strings.Clone(text.Clean(args[0].(string))))
	word = content.ExpandDirection(text.Fold(word))
	verb := actions.VerbNamed(r, word)
	switch {
	case verb == nil && r.Layout.Room(o.hero.Room).Exit(word) != nil:
		verb = r.Verb(game.Go)
		rest = word
	case verb == nil:
		return nil, fmt.Errorf("there is no verb or exit %.40q", word)
	case verb.Takes.IsTalk():
		return nil, errors.New("a script cannot speak for a hero: use room.echo")
	}
	if _, err := o.run.change(o.hero); err != nil {
		return nil, err
	}
	o.run.steer(o.hero)
	o.run.later(func() {
		leads := verb.Takes == game.Way && o.run.leadsFollowers()
		r.PostponeFor(o.hero, func() {
			if r.Verb(verb.InputKind()) != verb {
				return
			}
			if leads {
				r.Lead(o.hero, verb, rest)
			} else {
				verb.Run(r.Zone, o.hero, rest)
			}
			r.HeroChanged(o.hero)
		})
	})
	return nil, o.run.charge(2 * len(r.Verbs()))
}

// laterAction queues an action of a monster that is in no fight. If an earlier effect has made it impossible, nothing happens.
func (o monsterObject) laterAction(act func(*actions.Realm, actions.Actor) error) bool {
	return o.laterIfFree(func() { _ = act(o.run.realm, actions.Monster(o.monster)) })
}

func (o monsterObject) room() roomObject { return roomObject{o.run, o.monster.Room} }

func (o monsterObject) goThrough(args []script.Value) (script.Value, error) {
	room, exit, err := o.room().exit(args[0])
	if err != nil || room.DoorState(exit) != content.Open {
		return false, err
	}
	if _, err := (roomObject{o.run, exit.To}).pending(); err != nil {
		return nil, err
	}
	return o.laterAction(func(r *actions.Realm, a actions.Actor) error {
		if a.Room() != room.ID {
			return actions.Gone
		}
		return actions.Go(r, a, exit)
	}), nil
}

// operate returns the method that has a monster open or close a door. A locked door needs its key.
func operate(verb actions.DoorVerb) func(monsterObject, []script.Value) (script.Value, error) {
	return func(o monsterObject, args []script.Value) (script.Value, error) {
		room, exit, err := o.room().exit(args[0])
		if err != nil || exit.Door == nil {
			return false, err
		}
		if _, err := (roomObject{o.run, exit.To}).pending(); err != nil {
			return nil, err
		}
		return o.laterAction(func(r *actions.Realm, a actions.Actor) error {
			if a.Room() != room.ID {
				return actions.Gone
			}
			return actions.Operate(r, a, verb, actions.DoorIn(room, exit))
		}), nil
	}
}

func firstOfKind(things []game.Thing, kind string) (thing game.Thing, isFound bool) {
	if i := slices.IndexFunc(things, func(t game.Thing) bool { return t.Kind == kind }); i >= 0 {
		return things[i], true
	}
	return thing, false
}

func (o monsterObject) has(args []script.Value) (script.Value, error) {
	item, err := o.run.itemNamed(args[0])
	if err != nil {
		return nil, err
	}
	others := slices.DeleteFunc(slices.Clone(o.monster.Carries), func(t game.Thing) bool { return t.Kind == item.ID })
	return len(o.monster.Carries) - len(others), o.run.charge(2 * len(o.monster.Carries))
}

func (o monsterObject) take(args []script.Value) (script.Value, error) {
	room, item, count, err := o.room().count(args[0])
	if err != nil || count == 0 || !o.isFree() {
		return false, err
	}
	room.lost = append(room.lost, item.ID)
	return o.laterAction(func(r *actions.Realm, a actions.Actor) error {
		i := slices.IndexFunc(room.Floor, func(f state.FloorThing) bool { return f.Kind == item.ID })
		if i < 0 {
			return actions.Gone
		}
		return actions.TakeForScript(r, a, room.Floor[i].Thing)
	}), nil
}

// withCarried queues an action of a monster with one of the things that it carries, and reports whether it has such a thing.
func (o monsterObject) withCarried(id script.Value, act func(*actions.Realm, actions.Actor, game.Thing) error) (script.Value, error) {
	item, err := o.run.itemNamed(id)
	if err != nil {
		return nil, err
	}
	if _, isCarried := firstOfKind(o.monster.Carries, item.ID); !isCarried {
		return false, o.run.charge(len(o.monster.Carries))
	}
	return o.laterAction(func(r *actions.Realm, a actions.Actor) error {
		thing, isCarried := firstOfKind(o.monster.Carries, item.ID)
		if !isCarried {
			return actions.Gone
		}
		return act(r, a, thing)
	}), o.run.charge(2 * len(o.monster.Carries))
}

func (o monsterObject) drop(args []script.Value) (script.Value, error) {
	return o.withCarried(args[0], actions.Drop)
}

func (o monsterObject) give(args []script.Value) (script.Value, error) {
	h, err := heroOf(args[1])
	if err != nil || h == nil || h.Room != o.monster.Room {
		return false, err
	}
	if _, err := o.run.change(h); err != nil {
		return nil, err
	}
	return o.withCarried(args[0], func(r *actions.Realm, a actions.Actor, thing game.Thing) error {
		return actions.Give(r, a, actions.Hero(h), thing)
	})
}

// use changes what a fighting monster will do in the next round.
func (o monsterObject) use(args []script.Value) (script.Value, error) {
	skill, err := o.run.skillNamed(args[0])
	if err != nil || o.monster.IsGone() || !o.monster.IsFighting() {
		return false, err
	}
	o.run.later(func() { intend(o.run.realm, o.monster, skill) })
	return true, nil
}

func intend(r *actions.Realm, m *state.Monster, skill *ruleset.Skill) {
	fighters := r.FightersIn(m.Room)
	if !m.IsFighting() || len(fighters) == 0 {
		return
	}
	m.Intent = skill.ID
	if skill.IsAimed() && m.Aim == 0 {
		m.Aim = fighters[0].ID
	}
	r.Fights.In(m.Room).IntentsShown = false
}

// steer notes that the handler moves a hero, or has them carry out a command.
func (x *run) steer(h *game.Hero) { x.steersOthers = x.steersOthers || h.ID != x.Hero }

// leadsFollowers reports whether a move is the hero's own choice, and theirs alone. Any other handler may be called for each
// follower in turn, and one that steers other heroes has already decided who goes.
func (x *run) leadsFollowers() bool {
	isChosen := strings.HasPrefix(x.Handler, content.OnVerb) || x.Handler == content.OnSay || x.Handler == content.OnUse
	return isChosen && !x.steersOthers
}
