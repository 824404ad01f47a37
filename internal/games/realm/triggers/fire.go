package triggers

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
	"catacomb/internal/script/dg"
)

// This file decides which triggers a happening fires, and gives them their variables.

// A candidate is a trigger that listens for an event, with its owner.
type candidate struct {
	owner subject
	*content.Trigger
}

// A candidates list is gathered before any trigger runs, because a trigger can change the room.
type candidates []candidate

func (e *Engine) gather(all candidates, owner subject, ids []string, events dg.Events) candidates {
	e.realm.Charge(state.LookupWork * len(ids))
	for _, id := range ids {
		if t := e.realm.Layout.Realm.Triggers[id]; t != nil && t.Events&events != 0 && t.Lacks == nil && len(all) < maxCandidates {
			all = append(all, candidate{owner, t})
		}
	}
	return all
}

// maxCandidates is how many triggers are considered for one happening.
const maxCandidates = 200

func (e *Engine) ofRoom(all candidates, room *state.Room, events ...dg.Event) candidates {
	return e.gather(all, subject{room: room.ID}, state.TriggersOf(room.Memory, room.Triggers), dg.SetOf(events...))
}

func (e *Engine) ofMonster(all candidates, m *state.Monster, events ...dg.Event) candidates {
	if m == nil {
		return all
	}
	return e.gather(all, subject{Actor: actions.Monster(m)}, state.TriggersOf(m.Memory, m.Prototype().Triggers), dg.SetOf(events...))
}

// ofMonsters gathers from the monsters in a room, apart from an actor.
func (e *Engine) ofMonsters(all candidates, room *state.Room, except actions.Actor, events ...dg.Event) candidates {
	for _, m := range slices.Backward(room.Monsters) {
		if m != except.Monster {
			all = e.ofMonster(all, m, events...)
		}
	}
	return all
}

func (e *Engine) ofThing(all candidates, t game.Thing, room content.RoomID, holder actions.Actor, events ...dg.Event) candidates {
	item := e.realm.Catalog.Items[t.Kind]
	if item == nil || item.Triggers == nil && t.Memory == nil {
		return all
	}
	return e.gather(all, subject{thing: t.ID, room: room, near: holder}, state.TriggersOf(t.Memory, item.Triggers), dg.SetOf(events...))
}

func (e *Engine) ofThings(all candidates, things []game.Thing, holder actions.Actor, events ...dg.Event) candidates {
	e.realm.Charge(len(things) / 2)
	for _, t := range things {
		all = e.ofThing(all, t, holder.Room(), holder, events...)
	}
	return all
}

func (e *Engine) ofFloor(all candidates, room *state.Room, events ...dg.Event) candidates {
	floor := room.VisibleFloor()
	e.realm.Charge(len(floor) / 2)
	for i := range floor {
		all = e.ofThing(all, floor[i].Thing, room.ID, actions.Actor{}, events...)
	}
	return all
}

func (e *Engine) isReady(c candidate) bool {
	return !e.busy[attachment{e.idOf(c.owner), c.ID}] && e.exists(c.owner)
}

func (e *Engine) isLucky(c candidate) bool {
	return c.Number >= 100 || e.realm.Dice.Roll(1, 100) <= c.Number
}

// notices reports whether a monster that owns a trigger is awake, is not fighting, and sees an actor. Other owners always do.
func (e *Engine) notices(c candidate, a actions.Actor) bool {
	m := c.owner.Monster
	return m == nil || e.isAwake(m) && !m.IsFighting() && (c.Events.Has(dg.GreetAll) || e.sees(m, a))
}

// fire runs the first of each owner's triggers that passes a test. It stops at one that refuses, and reports whether none did.
// With no budget left it runs nothing and refuses, since otherwise a busy moment would let a hero past a guard.
func (e *Engine) fire(all candidates, passes func(candidate) bool, variables ...string) (isAllowed bool) {
	var fired subject
	for _, c := range all {
		if e.isSwamped() {
			return false
		}
		if c.owner == fired || !passes(c) || !e.isReady(c) {
			continue
		}
		if !e.hasBudget() || !e.start(c.owner, c.Trigger, variables...) {
			return false
		}
		fired = c.owner
	}
	return true
}

// fireAll is like fire, except that no trigger's result stops another.
func (e *Engine) fireAll(all candidates, passes func(candidate) bool, variables ...string) {
	var fired subject
	for _, c := range all {
		if c.owner != fired && !e.isSwamped() && passes(c) && e.isReady(c) {
			fired = c.owner
			e.startSoon(c, variables)
		}
	}
}

// startSoon starts a trigger now if the step can afford it, and otherwise in a later step.
func (e *Engine) startSoon(c candidate, variables []string) {
	if e.hasBudget() {
		e.start(c.owner, c.Trigger, variables...)
		return
	}
	x := &execution{Engine: e, owner: c.owner, trigger: c.Trigger, run: newRun(variables)}
	e.suspend(x, attachment{e.idOf(c.owner), c.ID}, dg.Wait{})
}

// ask runs the triggers that can refuse a hero's action.
func (e *Engine) ask(what actions.Happening) (isAllowed bool) {
	r := e.realm
	room := r.Room(what.Room)
	var all candidates
	variables := []string{"object", e.thingRef(what.Thing.ID), "direction", what.Way, "cmd", what.Words}
	ofThing := func(event dg.Event) { all = e.ofThing(all, what.Thing, room.ID, what.Actor, event) }
	passes := e.isLucky
	switch what.Event {
	case dg.Leave, dg.Door:
		all = e.ofFloor(e.ofRoom(e.ofMonsters(nil, room, what.Actor, what.Event), room, what.Event), room, what.Event)
		passes = func(c candidate) bool { return e.notices(c, what.Actor) && e.isLucky(c) }
	case dg.Enter:
		all = e.ofRoom(nil, room, dg.Enter)
		variables = []string{"direction", opposite(what.Way)}
	case dg.Drop:
		ofThing(dg.Drop)
		all = e.ofRoom(all, room, dg.Drop)
	case dg.Give:
		ofThing(dg.Give)
		all = e.ofMonster(all, what.Target.Monster, dg.Receive)
	case dg.Cast:
		ofThing(dg.Cast)
		all = e.ofMonster(e.ofRoom(all, room, dg.Cast), what.Target.Monster, dg.Cast)
		variables = append(variables, "spellname", strings.ReplaceAll(what.Words, "_", " "), "spell", spellNumber(what.Words))
	case dg.Get:
		ofThing(dg.Get)
	default:
		ofThing(what.Event)
		variables = append(variables, "command", what.Words)
		passes = func(candidate) bool { return true }
	}
	if len(all) == 0 {
		return true
	}
	output := r.Output()
	isAllowed = e.fire(all, passes, append(variables, "actor", e.actorRef(what.Actor), "victim", e.actorRef(what.Target))...)
	if h := what.Actor.Hero; !isAllowed && r.Output() == output && r.IsPresent(what.Actor) && !e.hasBudget() {
		r.Show(h, event.Refused{Reason: actions.Explain(r, actions.TooMuch)})
	}
	return isAllowed
}

// tell postpones the triggers that react to a happening, and reports whether there are any.
func (e *Engine) tell(what actions.Happening) bool {
	r := e.realm
	if r.Layout.Room(what.Room) == nil {
		return false
	}
	room := r.Ensure(what.Room)
	if !r.IsFitted(room) {
		r.Room(room.ID)
	}
	var all candidates
	var react func()
	switch what.Event {
	case dg.Greet, dg.Entry:
		all = e.ofMonsters(nil, room, what.Actor, dg.Greet, dg.GreetAll, dg.Recognise, dg.Act)
		all = e.ofMonster(all, what.Actor.Monster, dg.Entry, dg.Recognise)
		react = func() { e.arrive(what, all) }
		if h := what.Actor.Hero; h != nil && what.Way != "" {
			e.tell(actions.Happening{Event: dg.Act, Room: h.From, Actor: what.Actor, Words: leaving(what.Actor, what.Way)})
		}
	case dg.Login:
		all = e.ofMonsters(e.ofRoom(nil, room, dg.Login), room, what.Actor, dg.Act)
		react = func() { e.logIn(what, all) }
	case dg.Speech:
		all = e.ofMonsters(e.ofRoom(nil, room, dg.Speech), room, what.Actor, dg.Speech, dg.Act)
		react = func() { e.hear(what, all) }
	case dg.Act:
		all = e.ofMonsters(nil, room, what.Actor, dg.Act)
		if what.Social != "" {
			what.Words = seenSocial(what.Actor, what.Social, what.Target)
		}
		react = func() { e.see(what, what.Words, all) }
	case dg.Fight:
		all = e.ofMonsters(nil, room, actions.Actor{}, dg.Fight, dg.LowHealth)
		react = func() { e.fight(all) }
	case dg.Death:
		all = e.ofMonster(nil, what.Target.Monster, dg.Death)
		react = func() { e.die(what, all) }
	case dg.Bribe:
		all = slices.DeleteFunc(e.ofMonster(nil, what.Target.Monster, dg.Bribe), func(c candidate) bool {
			return what.Amount < c.Number || !e.isReady(c)
		})
		react = func() { e.fireAll(all, always, "actor", e.actorRef(what.Actor), "amount", strconv.Itoa(what.Amount)) }
	case dg.Load:
		all = e.ofThing(e.ofMonster(nil, what.Actor.Monster, dg.Load), what.Thing, room.ID, what.Target, dg.Load)
		if m := what.Actor.Monster; m != nil {
			all = e.ofThings(all, m.Carries, what.Actor, dg.Load)
		}
		react = func() { e.fireAll(all, e.isLucky) }
	default:
		all = e.ofRoom(nil, room, what.Event)
		react = func() { e.fireAll(all, e.isLucky) }
	}
	return len(all) > 0 && r.Postpone(react)
}

func always(candidate) bool { return true }

// having returns the candidates that listen for any of some events.
func (all candidates) having(events ...dg.Event) candidates {
	return slices.DeleteFunc(slices.Clone(all), func(c candidate) bool { return c.Events&dg.SetOf(events...) == 0 })
}

// arrive runs the triggers for an actor who has come into a room. A greeting that refuses sends a hero back the way they came.
func (e *Engine) arrive(what actions.Happening, all candidates) {
	r := e.realm
	a := what.Actor
	isHere := func() bool { return r.IsPresent(a) && a.Room() == what.Room }
	if !isHere() {
		return
	}
	e.fireAll(all.having(dg.Entry), e.isLucky)
	e.see(what, nameOf(a)+" has arrived.", all)
	for _, c := range all.having(dg.Greet, dg.GreetAll) {
		// Unlike other events, a greeting fires all of a monster's triggers.
		if !isHere() || e.isSwamped() || !e.isReady(c) || c.owner.Room() != what.Room || !e.notices(c, a) || !e.isLucky(c) {
			continue
		}
		variables := []string{"actor", e.actorRef(a), "direction", opposite(what.Way)}
		if !e.hasBudget() {
			e.startSoon(c, variables)
		} else if !e.start(c.owner, c.Trigger, variables...) && isHere() && a.Hero != nil && what.Way != "" {
			e.turnBack(a.Hero)
		}
	}
	for _, c := range all.having(dg.Recognise) {
		e.recognise(c)
	}
}

func (e *Engine) turnBack(h *game.Hero) {
	r := e.realm
	if r.Layout.Room(h.From) != nil && !state.IsFighting(h) && actions.Transfer(r, actions.Hero(h), h.From) {
		state.Of(h).Arriving = false
		view.ShowRoom(r.State, h, r.Peek(h.Room))
		r.Prompt(h)
	}
}

// recognise fires a memory trigger for the first hero in its monster's room whom the monster remembers. The monster then forgets them.
func (e *Engine) recognise(c candidate) {
	m := c.owner.Monster
	if m == nil || m.IsGone() || e.isSwamped() {
		return
	}
	for _, id := range m.Memory.Value().Remembered {
		if s := e.subjectOf(id); s.isActor() && s.Room() == m.Room && e.notices(c, s.Actor) {
			e.actingFor(c.owner).forget(c.owner, id)
			e.fireAll(candidates{c}, e.isLucky, "actor", id.Ref())
			return
		}
	}
}

func (e *Engine) logIn(what actions.Happening, all candidates) {
	if e.realm.IsPresent(what.Actor) {
		e.fireAll(all.having(dg.Login), e.isLucky, "actor", e.actorRef(what.Actor))
		e.see(what, nameOf(what.Actor)+" has entered the game.", all)
	}
}

func (e *Engine) hear(what actions.Happening, all candidates) {
	matches := func(c candidate) bool {
		e.realm.Charge(state.MatchWork + len(what.Words)*(1+len(c.Argument)/4)/64)
		return (c.owner.Monster == nil || e.isAwake(c.owner.Monster)) && c.MatchesWords(what.Words)
	}
	e.fireAll(all.having(dg.Speech), matches, "actor", e.actorRef(what.Actor), "speech", what.Words)
	e.see(what, nameOf(what.Actor)+" says, '"+what.Words+"'", all)
}

// see fires the triggers of the monsters that watch for a line. The line is in tbaMUD's words, and not in those that heroes are shown.
func (e *Engine) see(what actions.Happening, line string, all candidates) {
	matches := func(c candidate) bool {
		e.realm.Charge(state.MatchWork + len(line)*(1+len(c.Argument)/4)/64)
		return c.owner.Monster != nil && (what.Target.Monster == nil || what.Target == c.owner.Actor) && c.MatchesWords(line)
	}
	e.fireAll(all.having(dg.Act), matches, "actor", e.actorRef(what.Actor), "victim", e.actorRef(what.Target), "arg", line)
}

func (e *Engine) fight(all candidates) {
	var fought, hurt subject
	for _, c := range all {
		if e.isSwamped() {
			return
		}
		m := c.owner.Monster
		foe := e.foeOf(c.owner.Actor)
		switch {
		case foe == (actions.Actor{}) || !e.isReady(c):
			continue
		case c.Events.Has(dg.Fight) && c.owner != fought && e.isLucky(c):
			fought = c.owner
		case c.Events.Has(dg.LowHealth) && c.owner != hurt && 100*m.Health/m.MaxHealth <= c.Number:
			hurt = c.owner
		default:
			continue
		}
		e.startSoon(c, []string{"actor", e.actorRef(foe)})
	}
}

// foeOf returns whom an actor is fighting, or the zero Actor.
func (e *Engine) foeOf(a actions.Actor) actions.Actor {
	r := e.realm
	if !r.IsPresent(a) || !a.IsFighting() {
		return actions.Actor{}
	}
	r.Charge(len(r.Monsters)/4 + len(r.Near(a.Room()))/4)
	if a.Hero != nil {
		return actions.Actor{Monster: r.Peek(a.Room()).MonsterFor(r.Monsters.In(a.Room()).Target(a.Hero.Target))}
	}
	fighters := r.FightersIn(a.Room())
	if len(fighters) == 0 {
		return actions.Actor{}
	}
	return actions.Hero(fighters[max(0, slices.IndexFunc(fighters, func(h *game.Hero) bool { return h.ID == a.Monster.Aim }))])
}

func (e *Engine) die(what actions.Happening, all candidates) {
	if i := slices.IndexFunc(all, e.isLucky); i >= 0 && e.realm.Layout.Room(what.Room) != nil {
		e.start(all[i].owner, all[i].Trigger, "actor", e.actorRef(what.Actor))
	}
}

var opposites = map[string]string{
	"north": "south", "south": "north", "east": "west", "west": "east", "up": "down", "down": "up", "in": "out", "out": "in",
	"northeast": "southwest", "southwest": "northeast", "northwest": "southeast", "southeast": "northwest",
}

// opposite returns the direction from which someone comes who has gone a way.
func opposite(way string) string { return cmp.Or(opposites[way], "none") }
