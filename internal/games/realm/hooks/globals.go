package hooks

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/script"
)

// These limit the timers that scripts set.
const (
	MaxTimers       = 1000
	MaxScriptTimers = 100
	maxDelaySeconds = 24 * 60 * 60
)

// global gives each name of content.Dialect its value.
func (x *run) global(name string) script.Value {
	switch {
	case name == "room", name == "me" && x.Owner.Kind == content.ScriptedRoom:
		return x.roomValue(x.Room)
	case name == "realm", name == "me" && (x.Owner.Kind == content.ScriptedRealm || x.Owner.Kind == content.ScriptedSkill):
		return script.Object{Class: realmClass, Self: realmObject{x}}
	case name == "me" && x.Owner.Kind == content.ScriptedItem:
		return x.itemValue(x.Owner.ID)
	case name == "me":
		return x.monsterValue(x.Owner.Monster)
	}
	return script.BoundMethod{Self: x, Method: globals.Methods[name]}
}

// An itemObject is a kind of item. All its copies share its flags.
type itemObject struct {
	run  *run
	kind string
}

func (x *run) itemValue(kind string) script.Value {
	return script.Object{Class: itemClass, Self: itemObject{x, kind}}
}

func (x *run) roll(args []script.Value) (script.Value, error) {
	low := args[0].(int)
	high := args[1].(int)
	if low > high {
		return nil, errors.New("roll needs the lower number first")
	}
	return x.realm.Dice.Roll(low, high), nil
}

func (x *run) chance(args []script.Value) (script.Value, error) {
	return x.realm.Dice.Roll(1, 100) <= args[0].(int), nil
}

func (x *run) pick(args []script.Value) (script.Value, error) {
	choices := args[0].([]script.Value)
	if len(choices) == 0 {
		return nil, errors.New("there is nothing to pick from")
	}
	return choices[x.realm.Dice.Roll(0, len(choices)-1)], nil
}

// shuffled uses dice of its own, so that a seed gives the same order on every server.
func (x *run) shuffled(args []script.Value) (script.Value, error) {
	choices := slices.Clone(args[0].([]script.Value))
	dice := game.Dice(args[1].(int)) //nolint:gosec // A negative seed is as good as any other.
	for i := len(choices) - 1; i > 0; i-- {
		other := dice.Roll(0, i)
		choices[i], choices[other] = choices[other], choices[i]
	}
	return choices, x.charge(4 * len(choices))
}

func (x *run) findRoom(args []script.Value) (script.Value, error) {
	room, err := x.roomNamed(args[0])
	if err != nil {
		return nil, err
	}
	return x.roomValue(room.ID), nil
}

func (x *run) timerNamed(name script.Value) state.Timer {
	return state.Timer{Owner: x.Owner, Name: strings.Clone(name.(string)), Hero: x.Hero, Room: x.Room}
}

func (x *run) after(args []script.Value) (script.Value, error) {
	seconds := args[0].(int)
	timer := x.timerNamed(args[1])
	queue := &x.realm.ScriptTimers
	if err := errors.Join(checkName(timer.Name), x.charge(queue.Len())); err != nil {
		return nil, err
	}
	if seconds < 1 || seconds > maxDelaySeconds {
		return nil, fmt.Errorf("after takes 1 to %d seconds", maxDelaySeconds)
	}
	x.timersSet++
	inRealm := x.timersSet
	ofScript := x.timersSet
	for _, other := range queue.All() {
		if timer.IsSame(other) {
			continue
		}
		inRealm++
		if other.Owner.ID == timer.Owner.ID && other.Owner.Kind == timer.Owner.Kind {
			ofScript++
		}
	}
	if ofScript > MaxScriptTimers || inRealm > MaxTimers {
		return nil, fmt.Errorf("there are too many timers: a script has %d, and a realm %d", MaxScriptTimers, MaxTimers)
	}
	timer.At = x.realm.Now + game.Tick(seconds)*game.Second
	x.later(func() { x.realm.SetTimer(timer) })
	return nil, nil
}

func (x *run) cancel(args []script.Value) (script.Value, error) {
	timer := x.timerNamed(args[0])
	queue := &x.realm.ScriptTimers
	x.later(func() { queue.RemoveIf(timer.IsSame) })
	return nil, x.charge(queue.Len())
}
