package realm

import (
	"cmp"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/script"
	"catacomb/internal/text"
)

func init() {
	monsterClass.Show = func(self any) string { return self.(monsterRef).d.Name }
	monsterClass.Fields = fields(map[string]func(monsterRef) script.Value{
		"id":         func(o monsterRef) script.Value { return o.x.short(o.d.Kind) },
		"name":       func(o monsterRef) script.Value { return o.d.Name },
		"level":      func(o monsterRef) script.Value { return o.d.Creature().Level },
		"health":     func(o monsterRef) script.Value { return o.d.Health },
		"max_health": func(o monsterRef) script.Value { return o.d.MaxHealth },
		"fighting":   func(o monsterRef) script.Value { return !o.d.isGone() && o.d.isFighting() },
	})
	count := needs("amount", script.Int)
	addFlags(monsterClass, func(o monsterRef) (*run, holder) { return o.x, holder{owner: o.d.owner()} })
	addMethods(monsterClass,
		method("say", talkSteps, monsterRef.say, needs("words", script.Shown)),
		method("hurt", talkSteps, monsterRef.hurt, count),
		method("heal", talkSteps, monsterRef.heal, count),
		method("attack", 2*moveSteps, monsterRef.attack, needs("hero", script.Thing)),
		method("move", bodySteps, monsterRef.move, needs("room", script.String)),
		method("remove", bodySteps, monsterRef.remove),
	)
}

type monsterRef struct {
	x *run
	d *dweller
}

func (x *run) monsterValue(d *dweller) script.Value {
	return script.Object{Class: monsterClass, Self: monsterRef{x, d}}
}

// ifFree has an effect follow if the monster is in the world and in no fight, both now and then.
func (o monsterRef) ifFree(effect func()) (script.Value, error) {
	isFree := func() bool { return !o.d.isGone() && !o.d.isFighting() }
	if !isFree() {
		return false, nil
	}
	_, err := o.x.later(func() {
		if from := o.d.Room; isFree() {
			effect()
			o.x.redraw(from)
		}
	})
	return true, err
}

func (o monsterRef) say(args []script.Value) (script.Value, error) {
	words, err := o.x.words(args[0], len(o.x.zone.Near(o.d.Room)))
	if err != nil {
		return nil, err
	}
	return o.x.later(func() { o.x.showRoom(o.d.Room, Speech{the(o.d.Creature().Name), words}, nil) })
}

// hurt leaves the last point, since only a hero's blow earns a kill.
func (o monsterRef) hurt(args []script.Value) (script.Value, error) {
	n, err := amount(args[0])
	return o.change(-n, err)
}

func (o monsterRef) heal(args []script.Value) (script.Value, error) { return o.change(amount(args[0])) }

func (o monsterRef) change(health int, err error) (script.Value, error) {
	if err != nil {
		return nil, err
	}
	return o.x.later(func() {
		if d := o.d; !d.isGone() {
			d.Health = max(1, d.Health+min(health, d.MaxHealth-d.Health))
			o.x.redraw(d.Room)
		}
	})
}

func (o monsterRef) attack(args []script.Value) (script.Value, error) {
	z, d := o.x.zone, o.d
	h, err := heroOf(args[0])
	mayAttack := func() bool {
		return !d.isGone() && !d.Creature().Peaceful && h.Room == d.Room && !z.Layout.Room(d.Room).Safe &&
			(!h.Aloof || len(z.FightersIn(d.Room)) < maxFighters)
	}
	if err = cmp.Or(err, o.x.charge(min(len(z.Near(d.Room)), 2000))); err != nil || !mayAttack() {
		return false, err
	}
	_, err = o.x.laterFor(h, func() {
		if !mayAttack() || d.isFighting() && !h.Aloof {
			return
		}
		rm := o.x.rules.rooms[d.Room]
		z.Show(h, Threat{text.Capitalize(d.Name) + " attacks you!"})
		z.ShowOthers(h, Stir{text.Capitalize(d.Name) + " attacks " + h.Name + "."})
		enlist(z, rm, d.Monster)
		engage(z, h, rm)
	})
	return true, err
}

func (o monsterRef) move(args []script.Value) (script.Value, error) {
	z, d := o.x.zone, o.d
	fixed, err := o.x.roomNamed(args[0])
	if err != nil {
		return nil, err
	}
	state, err := roomRef{o.x, fixed.ID}.state()
	if err != nil || len(state.room.dwellers)+state.monsters >= content.MaxMonsters {
		return false, err
	}
	state.monsters++
	return o.ifFree(func() {
		from, to := o.x.rules.rooms[d.Room], state.room
		from.dwellers = slices.DeleteFunc(from.dwellers, func(other *dweller) bool { return other == d })
		d.Room, d.moved, to.dwellers = to.ID, z.Now, append(to.dwellers, d)
		announce(z, from, game.Departed{Hero: text.Capitalize(d.Name)}.Text(""))
		announce(z, to, text.Capitalize(d.Creature().Name)+" arrives.")
	})
}

func (o monsterRef) remove([]script.Value) (script.Value, error) {
	return o.ifFree(func() { o.x.rules.dismiss(o.x.zone, o.d) })
}
