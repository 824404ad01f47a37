package actions

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/games/realm/history"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
)

// Hurt takes health from an actor. A monster keeps its last point, because only a hero's blow earns a kill. A hero who
// is fighting also keeps their last point, because only a round can end a fight.
func Hurt(r *Realm, a Actor, amount int) {
	if m := a.Monster; m != nil {
		m.Health = max(1, m.Health-amount)
		return
	}
	h := a.Hero
	lost := min(amount, h.Health)
	if state.IsFighting(h) {
		lost = min(amount, h.Health-1)
	}
	if lost == 0 {
		return
	}
	h.Health -= lost
	r.HeroChanged(h)
	r.Show(h, view.Threat{Words: r.Words.Text("health_lost", "n", lost)})
	if h.Health == 0 {
		Kill(r, h, "")
	}
}

// Heal gives an actor back some health.
func Heal(r *Realm, a Actor, amount int) {
	if a.Monster != nil {
		a.Monster.Heal(amount)
		return
	}
	healed := a.Hero.Heal(amount)
	if healed > 0 {
		r.HeroChanged(a.Hero)
		r.Note(a.Hero, r.Words.Text("health_regained", "n", healed))
	}
}

// Kill sends a dead hero back to the start, or wherever the rules' on_death moves them. They must already be out of any fight.
// The killer is empty for a deadly room or a script.
func Kill(r *Realm, h *game.Hero, killer string) {
	c := state.Of(h)
	if c.IsDying {
		return
	}
	c.Deaths++
	room := r.Peek(h.Room)
	forgive(room, h)
	start := r.Layout.Start()
	cost := min(max(r.Eval(r.Catalog.Rules.Heroes.DeathCost, r.Rolling(h, nil)), 0), h.Gold)
	r.ShowAll(h, view.NewDeath(r.State, h, killer, cost))
	explain(r, h, history.Died, "", func() { h.Gold -= cost })
	r.revive(h)
	// A deadly room would kill the hero again at once, and for ever.
	if sent := r.Layout.Room(c.SentTo); sent != nil && !sent.Deadly {
		start = sent
	}
	c.SentTo = ""
	for _, friend := range r.Group(h) {
		if friend.Room != h.Room && friend.Room != start.ID {
			r.Note(friend, r.Words.Text("friend_killed", "hero", h.Noun(), "room", room.Name, "start", start.Name))
		}
	}
	r.Scripts.queueEach(r.scriptedIn(room), content.OnFall, h, nil)
	r.HeroChanged(h)
	r.Interrupt(h)
	c.Route = nil
	r.startTruce(h)
	r.catchUp(start.ID)
	r.MoveHero(h, start.ID)
	Arrive(r, h)
}

// revive carries out the rules' on_death. If that gives the hero no health, they get all of it.
func (r *Realm) revive(h *game.Hero) {
	c := state.Of(h)
	c.IsDying = true
	c.SentTo = ""
	h.Health = 0
	r.EndEffects(h, func(e *ruleset.Effect) bool { return !e.Seconds.IsEmpty() })
	r.Refill(h, func(v *ruleset.Value) bool { return v.WhenEmpty != nil && v.Refills && v.ID != ruleset.HealthID })
	combat.Trigger(r.Zone, h, ruleset.OnDeath)
	c.IsDying = false
	if h.Health == 0 {
		h.Health = h.MaxHealth
	}
}

// GainExperience gives a hero experience, and any levels that it earns. A negative amount takes experience, but never a level.
func GainExperience(r *Realm, h *game.Hero, amount int) {
	if r.Catalog.Rules.Advancement == nil {
		return
	}
	h.Experience = max(0, h.Experience+amount)
	r.HeroChanged(h)
	// A step that has no budget left gives only one level, and a pulse gives the rest.
	for isLevelDue(h) {
		r.gainLevel(h)
		if r.OverBudget() {
			return
		}
	}
}

func isLevelDue(h *game.Hero) bool {
	next := state.NextLevelAt(h)
	return next != 0 && h.Experience >= next
}

func (r *Realm) gainLevel(h *game.Hero) {
	known := h.Skills()
	h.GainLevels(1)
	var learnt []string
	for _, skill := range h.Skills() {
		if !slices.Contains(known, skill) {
			learnt = append(learnt, r.Words.Text("skill_learnt", "skill", skill.Command(), "does", r.SkillView(h, skill).Summary))
		}
	}
	r.SaveFirst(h)
	r.ShowAll(h, view.NewLevelled(r.State, h, learnt))
	combat.Trigger(r.Zone, h, ruleset.OnLevel)
	r.Scripts.queueEach(r.realmScript(), content.OnLevel, h, nil)
}
