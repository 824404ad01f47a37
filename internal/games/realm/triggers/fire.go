package triggers

import (
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/script/dg"
)

// This file decides which triggers a happening fires, and gives them their variables.

func (e *Engine) isReady(c candidate) bool {
	e.realm.Charge(state.ThingWork)
	return !e.busy[attachment{e.idOf(c.owner), c.ID}] && e.exists(c.owner)
}

func (e *Engine) isLucky(c candidate) bool {
	return c.Number >= 100 || e.realm.Dice.Roll(1, 100) <= c.Number
}

// notices reports whether a monster that owns a trigger is awake, is not fighting, and sees an actor. Other owners always do.
func (e *Engine) notices(c candidate, a actions.Actor) bool {
	m := c.owner.Monster
	return m == nil || isAwake(e, m) && !m.IsFighting() && (c.events.Has(dg.GreetAll) || sees(e, m, a))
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
	ofThing := func(event dg.Event) { all = ofThing(e, all, what.Thing, room.ID, what.Actor, event) }
	passes := e.isLucky
	switch what.Event {
	case dg.Leave, dg.Door:
		all = ofFloor(e, ofRoom(e, ofMonsters(e, nil, room, what.Actor, what.Event), room, what.Event), room, what.Event)
		passes = func(c candidate) bool { return e.notices(c, what.Actor) && e.isLucky(c) }
	case dg.Enter:
		all = ofRoom(e, nil, room, dg.Enter)
		variables = []string{"direction", opposite(what.Way)}
	case dg.Drop:
		ofThing(dg.Drop)
		all = ofRoom(e, all, room, dg.Drop)
	case dg.Give:
		ofThing(dg.Give)
		all = ofMonster(e, all, what.Target.Monster, dg.Receive)
	case dg.Cast:
		ofThing(dg.Cast)
		all = ofMonster(e, ofRoom(e, all, room, dg.Cast), what.Target.Monster, dg.Cast)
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
	all := candidatesFor(e, room, what)
	if h := what.Actor.Hero; h != nil && what.Way != "" && (what.Event == dg.Greet || what.Event == dg.Entry) {
		tellOfLeaving(e, h.From, what)
	}
	return len(all) > 0 && postponeReaction(e, room, what, all)
}

func tellOfLeaving(e *Engine, from content.RoomID, what actions.Happening) {
	e.tell(actions.Happening{Event: dg.Act, Room: from, Actor: what.Actor, Words: leaving(what.Actor, what.Way)})
}

func candidatesFor(e *Engine, room *state.Room, what actions.Happening) candidates {
	switch what.Event {
	case dg.Greet, dg.Entry:
		all := ofMonsters(e, nil, room, what.Actor, dg.Greet, dg.GreetAll, dg.Recognise, dg.Act)
		return ofMonster(e, all, what.Actor.Monster, dg.Entry, dg.Recognise)
	case dg.Login:
		return ofMonsters(e, ofRoom(e, nil, room, dg.Login), room, what.Actor, dg.Act)
	case dg.Speech:
		return ofMonsters(e, ofRoom(e, nil, room, dg.Speech), room, what.Actor, dg.Speech, dg.Act)
	case dg.Act:
		return ofMonsters(e, nil, room, what.Actor, dg.Act)
	case dg.Fight:
		return ofMonsters(e, nil, room, actions.Actor{}, dg.Fight, dg.LowHealth)
	case dg.Death:
		return ofMonster(e, nil, what.Target.Monster, dg.Death)
	case dg.Bribe:
		return slices.DeleteFunc(ofMonster(e, nil, what.Target.Monster, dg.Bribe), func(c candidate) bool {
			return what.Amount < c.Number || !e.isReady(c)
		})
	case dg.Load:
		all := ofThing(e, ofMonster(e, nil, what.Actor.Monster, dg.Load), what.Thing, room.ID, what.Target, dg.Load)
		if m := what.Actor.Monster; m != nil {
			all = ofThings(e, all, m.Carries, what.Actor, dg.Load)
		}
		return all
	}
	return ofRoom(e, nil, room, what.Event)
}

// postponeReaction is apart from tell so that a happening goes to the heap only when some trigger may react to it.
func postponeReaction(e *Engine, room *state.Room, what actions.Happening, all candidates) bool {
	if what.Event == dg.Act {
		what.Words = wordsSeen(room, what)
	}
	return e.realm.Postpone(func() {
		switch what.Event {
		case dg.Greet, dg.Entry:
			arrive(e, what, all)
		case dg.Login:
			logIn(e, what, all)
		case dg.Speech:
			hear(e, what, all)
		case dg.Act:
			see(e, what, what.Words, all)
		case dg.Fight:
			fight(e, all)
		case dg.Death:
			die(e, what, all)
		case dg.Bribe:
			e.fireAll(all, always, "actor", e.actorRef(what.Actor), "amount", strconv.Itoa(what.Amount))
		default:
			e.fireAll(all, e.isLucky)
		}
	})
}

// wordsSeen returns the line that a monster's act trigger is matched against.
func wordsSeen(room *state.Room, what actions.Happening) string {
	if what.Social != "" {
		return seenSocial(what.Actor, what.Social, what.Target)
	}
	if exit := room.Exit(what.Way); exit != nil && exit.Door != nil {
		return "The " + exit.Door.Name + " is opened from the other side."
	}
	return what.Words
}

func always(candidate) bool { return true }
