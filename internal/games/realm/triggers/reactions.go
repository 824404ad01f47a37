package triggers

import (
	"cmp"
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
	"catacomb/internal/script/dg"
)

// This file has what the postponed triggers do when their turn comes.

// arrive runs the triggers for an actor who has come into a room. A greeting that refuses sends a hero back the way they came.
func arrive(e *Engine, what actions.Happening, all candidates) {
	r := e.realm
	a := what.Actor
	isHere := func() bool { return r.IsPresent(a) && a.Room() == what.Room }
	if !isHere() {
		return
	}
	e.fireAll(all.having(dg.Entry), e.isLucky)
	see(e, what, nameOf(a)+" has arrived.", all)
	for _, c := range all.having(dg.Greet, dg.GreetAll) {
		// Unlike other events, a greeting fires all of a monster's triggers.
		if !isHere() || e.isSwamped() || !e.isReady(c) || c.owner.Room() != what.Room || !e.notices(c, a) || !e.isLucky(c) {
			continue
		}
		variables := []string{"actor", e.actorRef(a), "direction", opposite(what.Way)}
		if !e.hasBudget() {
			e.startSoon(c, variables)
		} else if !e.start(c.owner, c.Trigger, variables...) && isHere() && a.Hero != nil && what.Way != "" {
			turnBack(e, a.Hero)
		}
	}
	for _, c := range all.having(dg.Recognise) {
		recognise(e, c)
	}
}

func turnBack(e *Engine, h *game.Hero) {
	r := e.realm
	if r.Layout.Room(h.From) != nil && !state.IsFighting(h) && actions.Transfer(r, actions.Hero(h), h.From) {
		state.Of(h).Arriving = false
		view.ShowRoom(r.State, h, r.Peek(h.Room))
		r.Prompt(h)
	}
}

// recognise fires a memory trigger for the first hero in its monster's room whom the monster remembers. The monster then forgets them.
func recognise(e *Engine, c candidate) {
	m := c.owner.Monster
	if m == nil || m.IsGone() || e.isSwamped() {
		return
	}
	for _, id := range m.Memory.Value().Remembered {
		if s := e.subjectOf(id); s.isActor() && s.Room() == m.Room && e.notices(c, s.Actor) {
			forget(e.actingFor(c.owner), c.owner, id)
			e.fireAll(candidates{c}, e.isLucky, "actor", id.Ref())
			return
		}
	}
}

func logIn(e *Engine, what actions.Happening, all candidates) {
	if e.realm.IsPresent(what.Actor) {
		e.fireAll(all.having(dg.Login), e.isLucky, "actor", e.actorRef(what.Actor))
		see(e, what, nameOf(what.Actor)+" has entered the game.", all)
	}
}

func hear(e *Engine, what actions.Happening, all candidates) {
	matches := func(c candidate) bool {
		e.realm.Charge(state.MatchWork + len(what.Words)*(1+len(c.Argument)/4)/64)
		return (c.owner.Monster == nil || isAwake(e, c.owner.Monster)) && c.MatchesWords(what.Words)
	}
	e.fireAll(all.having(dg.Speech), matches, "actor", e.actorRef(what.Actor), "speech", what.Words)
	see(e, what, nameOf(what.Actor)+" says, '"+what.Words+"'", all)
}

// see fires the triggers of the monsters that watch for a line. The line is in tbaMUD's words, and not in those that heroes are shown.
func see(e *Engine, what actions.Happening, line string, all candidates) {
	matches := func(c candidate) bool {
		e.realm.Charge(state.MatchWork + len(line)*(1+len(c.Argument)/4)/64)
		return c.owner.Monster != nil && (what.Target.Monster == nil || what.Target == c.owner.Actor) && c.MatchesWords(line)
	}
	e.fireAll(all.having(dg.Act), matches, "actor", e.actorRef(what.Actor), "victim", e.actorRef(what.Target), "arg", line)
}

func fight(e *Engine, all candidates) {
	var fought, hurt subject
	for _, c := range all {
		if e.isSwamped() {
			return
		}
		m := c.owner.Monster
		foe := foeOf(e, c.owner.Actor)
		switch {
		case foe == (actions.Actor{}) || !e.isReady(c):
			continue
		case c.events.Has(dg.Fight) && c.owner != fought && e.isLucky(c):
			fought = c.owner
		case c.events.Has(dg.LowHealth) && c.owner != hurt && 100*m.Health/m.MaxHealth <= c.Number:
			hurt = c.owner
		default:
			continue
		}
		e.startSoon(c, []string{"actor", e.actorRef(foe)})
	}
}

// foeOf returns whom an actor is fighting, or the zero Actor.
func foeOf(e *Engine, a actions.Actor) actions.Actor {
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

func die(e *Engine, what actions.Happening, all candidates) {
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
