package realm

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/script"
	"catacomb/internal/text"
)

func init() {
	roomClass.Show = func(self any) string { return self.(roomRef).fixed().Name }
	roomClass.Fields = fields(map[string]func(roomRef) script.Value{
		"id":   func(o roomRef) script.Value { return o.x.short(string(o.id)) },
		"name": func(o roomRef) script.Value { return o.fixed().Name },
	})
	roomClass.Fields["heroes"] = func(self any) (script.Value, error) { return self.(roomRef).heroes() }
	roomClass.Fields["monsters"] = func(self any) (script.Value, error) { return self.(roomRef).monsters() }
	item, way := needs("item", script.String), needs("way", script.String)
	addFlags(roomClass, func(o roomRef) (*run, holder) { return o.x, holder{owner: roomOwner(o.id)} })
	addMethods(roomClass,
		method("echo", talkSteps, roomRef.echo, needs("words", script.Shown), optional("but", script.Thing, nil)),
		method("is_open", readSteps, roomRef.isOpen, way),
		method("open", thingSteps, latching(content.Open), way),
		method("close", thingSteps, latching(content.Closed), way),
		method("lock", thingSteps, latching(content.Locked), way),
		method("has", readSteps, roomRef.has, item),
		method("place", thingSteps, roomRef.place, item),
		method("take", thingSteps, roomRef.take, item),
		method("spawn", bodySteps, roomRef.spawn, needs("monster", script.String)),
	)
}

const (
	maxHeroesListed = game.Throng
	maxSummonedHere = 10
)

type roomRef struct {
	x  *run
	id content.RoomID
}

func (x *run) roomValue(id content.RoomID) script.Value {
	return script.Object{Class: roomClass, Self: roomRef{x, id}}
}

func (o roomRef) fixed() *content.Room { return o.x.zone.Layout.Room(o.id) }

// additions are what a run will have changed in a room once it commits.
type additions struct {
	room         *room
	gained, lost []string
	monsters     int
}

// state brings the room up to date, as anyone's coming near would.
func (o roomRef) state() (*additions, error) {
	x := o.x
	if x.added[o.id] == nil {
		if err := x.chargeMove(o.fixed()); err != nil {
			return nil, err
		} else if x.added == nil {
			x.added = make(map[content.RoomID]*additions)
		}
		x.added[o.id] = &additions{room: x.rules.room(x.zone, o.id)}
	}
	return x.added[o.id], nil
}

func (o roomRef) heroes() (script.Value, error) {
	near, all := o.x.zone.Near(o.id), []script.Value{}
	for _, h := range near[:min(len(near), maxHeroesListed)] {
		all = append(all, o.x.heroValue(h))
	}
	return all, o.x.charge(8 * len(all))
}

func (o roomRef) monsters() (script.Value, error) {
	state, err := o.state()
	if err != nil {
		return nil, err
	}
	all := []script.Value{}
	for _, d := range state.room.dwellers {
		all = append(all, o.x.monsterValue(d))
	}
	return all, o.x.charge(8 * len(all))
}

// heroOf returns the hero that an argument is, or nil if it is None.
func heroOf(v script.Value) (*game.Hero, error) {
	o, _ := v.(script.Object)
	ref, isHero := o.Self.(heroRef)
	if v != nil && !isHero {
		return nil, errors.New("that must be a hero, not a " + o.Class.Name)
	}
	return ref.h, nil
}

func (o roomRef) echo(args []script.Value) (script.Value, error) {
	words, err := o.x.words(args[0], len(o.x.zone.Near(o.id)))
	but, notHero := heroOf(args[1])
	if err != nil || notHero != nil {
		return nil, cmp.Or(err, notHero)
	}
	return o.x.later(func() { o.x.showRoom(o.id, Narration{words}, but) })
}

func (o roomRef) exit(way script.Value) (*room, *content.Exit, error) {
	state, err := o.state()
	if err = cmp.Or(err, o.x.charge(len(way.(string))+len(o.fixed().Exits))); err != nil {
		return nil, nil, err
	}
	exit := state.room.Exit(content.SpellOut(strings.ToLower(way.(string))))
	if exit == nil {
		return nil, nil, fmt.Errorf("the room %s has no exit %.40q", o.id, way)
	}
	return state.room, exit, nil
}

func (o roomRef) isOpen(args []script.Value) (script.Value, error) {
	rm, exit, err := o.exit(args[0])
	return err == nil && rm.latch(exit) == content.Open, err
}

// latching needs no key. A way that has no door is open already.
func latching(latch content.Latch) func(roomRef, []script.Value) (script.Value, error) {
	return func(o roomRef, args []script.Value) (script.Value, error) {
		rm, exit, err := o.exit(args[0])
		switch {
		case err != nil, exit.Door == nil && latch == content.Open:
			return nil, err
		case exit.Door == nil:
			return nil, fmt.Errorf("the exit %s of the room %s has no door", exit.Verb, o.id)
		}
		if _, err := (roomRef{o.x, exit.To}).state(); err != nil {
			return nil, err
		}
		return o.x.later(func() {
			o.x.rules.door(o.x.zone, rm, exit).set(latch)
			o.x.redraw(o.id)
		})
	}
}

// redraw shows the handler's hero a change in their room at once. Others' panels follow with what they are told.
func (x *run) redraw(id content.RoomID) {
	if h := x.zone.Hero(x.hero); h != nil && h.Room == id {
		x.zone.Alter(h)
	}
}

func (o roomRef) count(id script.Value) (*additions, *content.Item, int, error) {
	item, err := o.x.itemNamed(id)
	state, tooMuch := o.state()
	if err != nil || tooMuch != nil {
		return nil, nil, 0, cmp.Or(err, tooMuch)
	}
	n := countOf(state.gained, item.ID) - countOf(state.lost, item.ID)
	for i := range state.room.Floor {
		if state.room.Floor[i].Kind == item.ID {
			n++
		}
	}
	return state, item, n, o.x.charge(len(state.room.Floor))
}

func (o roomRef) has(args []script.Value) (script.Value, error) {
	_, _, n, err := o.count(args[0])
	return n, err
}

func (o roomRef) place(args []script.Value) (script.Value, error) {
	state, item, _, err := o.count(args[0])
	if err != nil || len(state.room.Floor)+len(state.gained) >= content.MaxThings {
		return false, err
	}
	state.gained = append(state.gained, item.ID)
	_, err = o.x.later(func() {
		o.x.rules.layMade(state.room, newThing(o.x.zone, item.ID))
		o.x.redraw(o.id)
	})
	return true, err
}

func (o roomRef) take(args []script.Value) (script.Value, error) {
	state, item, n, err := o.count(args[0])
	if err != nil || n == 0 {
		return false, err
	}
	state.lost = append(state.lost, item.ID)
	_, err = o.x.later(func() {
		rm := state.room
		if i := slices.IndexFunc(rm.Floor, func(l lying) bool { return l.Kind == item.ID }); i >= 0 {
			thing := rm.Floor[i].Thing
			o.x.rules.lift(rm, i)
			o.x.rules.spill(rm, thing)
			rm.disturb(o.x.zone)
			o.x.redraw(o.id)
		}
	})
	return true, err
}

func (o roomRef) spawn(args []script.Value) (script.Value, error) {
	kind := o.x.zone.Catalog.Creatures[o.x.whole(args[0].(string))]
	if kind == nil {
		return nil, fmt.Errorf("there is no monster %.80q", args[0])
	}
	state, err := o.state()
	if err = cmp.Or(err, o.x.charge(10*countPlaced(kind.Loot))); err != nil {
		return nil, err
	}
	summoned := state.monsters
	for _, d := range state.room.dwellers {
		if d.post.isSummoned {
			summoned++
		}
	}
	if summoned >= maxSummonedHere || len(state.room.dwellers)+state.monsters >= content.MaxMonsters {
		return false, nil
	}
	state.monsters++
	_, err = o.x.later(func() {
		o.x.rules.summon(o.x.zone, state.room, kind)
		o.x.redraw(o.id)
	})
	return true, err
}

// summon makes a monster that no reset replaces. It joins any fight in its room.
func (g *ground) summon(z *game.Zone, rm *room, kind *content.Creature) {
	s := &g.scripts
	if len(s.summoned) >= maxSummoned {
		i := slices.IndexFunc(s.summoned, func(d *dweller) bool { return !d.isFighting() || z.Layout.Room(d.Room) == nil })
		if i < 0 {
			return
		}
		g.dismiss(z, s.summoned[i])
	}
	p := &post{home: rm.ID, kind: kind.ID, isSummoned: true}
	g.spawn(z, rm, p, &content.Spawn{Kind: kind.ID})
	if s.summoned = append(s.summoned, p.dweller); z.Fights.In(rm.ID) != nil && !kind.Peaceful {
		enlist(z, rm, p.dweller.Monster)
	}
}

func (g *ground) dismiss(z *game.Zone, d *dweller) {
	g.remove(z, d)
	announce(z, g.rooms[d.Room], text.Capitalize(d.Name)+" is gone.")
}
