package hooks

import (
	"catacomb/internal/content"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/script"
)

type monsterObject struct {
	run     *run
	monster *state.Monster
}

func (x *run) monsterValue(m *state.Monster) script.Value {
	return script.Object{Class: monsterClass, Self: monsterObject{x, m}}
}

func (o monsterObject) isFree() bool { return !o.monster.IsGone() && !o.monster.IsFighting() }

// laterIfFree queues an effect if the monster is in the realm and not fighting, and reports whether it did. The same
// test is made again just before the effect runs.
func (o monsterObject) laterIfFree(effect func()) bool {
	if !o.isFree() {
		return false
	}
	o.run.later(func() {
		if from := o.monster.Room; o.isFree() {
			effect()
			o.run.redraw(from)
		}
	})
	return true
}

func (o monsterObject) say(args []script.Value) (script.Value, error) {
	x := o.run
	words, err := x.speech(args[0], len(x.realm.Near(o.monster.Room)))
	x.later(func() { actions.Say(x.realm, o.monster, words, x.hero()) })
	return nil, err
}

// changeHealth returns the method that hurts or heals a monster.
func changeHealth(change func(*actions.Realm, actions.Actor, int)) func(monsterObject, []script.Value) (script.Value, error) {
	return func(o monsterObject, args []script.Value) (script.Value, error) {
		amount, err := amountOf(args[0])
		o.run.later(func() {
			if !o.monster.IsGone() {
				change(o.run.realm, actions.Monster(o.monster), amount)
				o.run.redraw(o.monster.Room)
			}
		})
		return nil, err
	}
}

func (o monsterObject) attack(args []script.Value) (script.Value, error) {
	r := o.run.realm
	h, err := heroOf(args[0])
	if err != nil || h == nil {
		return false, err
	}
	attacker := actions.Monster(o.monster)
	target := actions.Hero(h)
	isPossible := actions.CheckAttack(r, attacker, target) == nil
	if isPossible {
		o.run.laterFor(h, func() {
			_ = actions.Attack(r, attacker, target) // An earlier effect may have made it impossible.
		})
	}
	return isPossible, o.run.charge(min(len(r.Near(o.monster.Room)), 2000))
}

func (o monsterObject) move(args []script.Value) (script.Value, error) {
	to, err := o.run.roomNamed(args[0])
	if err != nil {
		return nil, err
	}
	room, err := roomObject{o.run, to.ID}.pending()
	if err != nil || len(room.Monsters)+room.monstersGained >= content.MaxMonsters {
		return false, err
	}
	room.monstersGained++
	return o.laterIfFree(func() {
		_ = actions.Teleport(o.run.realm, actions.Monster(o.monster), to.ID, nil) // An earlier effect may have filled the room.
	}), nil
}

func (o monsterObject) remove([]script.Value) (script.Value, error) {
	return o.laterIfFree(func() {
		actions.Dismiss(o.run.realm, o.monster)
		if h := o.run.hero(); h != nil {
			actions.NoteVictors(o.monster, actions.Company(o.run.realm, h))
		}
	}), nil
}
