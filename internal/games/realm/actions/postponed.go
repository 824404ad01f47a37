package actions

import (
	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/script/dg"
)

// Some actions can end a fight or ask a script, so they cannot run inside a round or inside a script's effects. They are postponed
// until the current action is over.

type postponedAction struct {
	act func()
	// chain counts the handlers that led to the action.
	chain int
	// isScripted is true if a script ran in the step that postponed the action.
	isScripted bool
}

// Postpone has an action carried out soon, and reports whether it will be.
func (r *Realm) Postpone(act func()) bool {
	chain := r.Scripts.chain + 1
	if r.Scripts.running != nil {
		chain = r.Scripts.running.chain + 1
	}
	if chain >= MaxChain || len(r.postponed) >= MaxQueued {
		r.Scripts.cutChain()
		return false
	}
	r.postponed = append(r.postponed, postponedAction{act, chain, r.History.HasScriptRun(r.State)})
	r.MarkStepChanged()
	return true
}

// PostponeFor postpones an action of a hero, and their next prompt with it. It is skipped if they have left by then.
func (r *Realm) PostponeFor(h *game.Hero, act func()) bool {
	c := state.Of(h)
	isPostponed := r.Postpone(func() {
		c.Postponed = max(0, c.Postponed-1)
		if r.IsPresent(Hero(h)) {
			act()
			r.Prompt(h)
		}
	})
	if isPostponed {
		c.Postponed++
	}
	return isPostponed
}

// runPostponed carries out as many of the waiting actions as the budget allows. Any that they postpone in turn must wait.
func (r *Realm) runPostponed() {
	for waiting := len(r.postponed); waiting > 0 && len(r.postponed) > 0 && r.HasBudget(); waiting-- {
		next := r.postponed[0]
		r.postponed = r.postponed[1:]
		r.Scripts.chain = next.chain
		if next.isScripted {
			r.History.NoteScript(r.State)
		}
		next.act()
		r.Scripts.chain = 0
	}
}

// send has a hero leave any fight and go to a room, once the current action is over.
func (r *Realm) send(h *game.Hero, to content.RoomID) {
	c := state.Of(h)
	if c.SentTo != "" || c.IsDying || r.PostponeFor(h, func() { r.moveSentHero(h) }) {
		c.SentTo = to
	}
}

func (r *Realm) moveSentHero(h *game.Hero) {
	c := state.Of(h)
	to := r.Layout.Room(c.SentTo)
	c.SentTo = ""
	if to != nil {
		combat.Disengage(r.Zone, h)
		_ = Teleport(r, Hero(h), to.ID, nil) // Only a fight could stop this.
	}
}

// Slay kills an actor outright. The heroes who are fighting a monster get its reward. It must be postponed.
func Slay(r *Realm, a Actor) {
	die := ruleset.Outcome{Kind: ruleset.Die, Amount: ruleset.Constant(1)}
	switch m := a.Monster; {
	case !r.IsPresent(a):
	case m == nil:
		combat.Apply(r.Zone, a.Hero, a.Hero, die)
	case m.IsFighting():
		combat.Apply(r.Zone, r.FightersIn(m.Room)[0], m.Monster, die)
	default:
		r.RemoveMonster(m)
		r.announce(r.Peek(m.Room), r.Words.Text("monster_dies", "monster", m.Noun()))
		r.dropLoot(m, nil)
		TellTriggers(r, Happening{Event: dg.Death, Room: m.Room, Target: a})
		for _, h := range r.Near(m.Room)[:min(len(r.Near(m.Room)), game.CrowdSize)] {
			r.HeroChanged(h)
		}
	}
}
