package combat

import (
	"slices"

	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
)

// stored returns what someone has of a value, without what effects add to it. A nil value stands for money.
func stored(who game.Combatant, v *ruleset.Value) int {
	switch {
	case v == nil:
		return who.Fact(ruleset.FactCoins)
	case v.ID == ruleset.HealthID:
		return who.Body().Health
	}
	return who.RuleStats().Stored(v)
}

func (r *round) markChanged(who game.Combatant) {
	if h, isHero := who.(*game.Hero); isHero {
		r.zone.HeroChanged(h)
	} else if game.IsPet(who) {
		r.zone.HeroChanged(who.(*game.Monster).Bond.Master)
	}
}

// adjust adds to a value within its bounds, and returns the change. It sets nothing off.
func (r *round) adjust(who game.Combatant, v *ruleset.Value, by int) (change int) {
	if by == 0 {
		return 0
	}
	before := stored(who, v)
	h, isHero := who.(*game.Hero)
	switch body := who.Body(); {
	case v == nil && isHero:
		// A hero may have more coins than any outcome could give, and must not lose them to that limit.
		h.Gold = max(0, before+by)
	case v == nil:
		who.(*game.Monster).Gold = max(0, ruleset.Clamp(before+by))
	case v.ID != ruleset.HealthID:
		r.zone.Store(who, v, before+by)
	case isHero || before > 0:
		body.Health = min(max(before+by, min(before, r.leastHealth(who))), body.MaxHealth)
	}
	change = stored(who, v) - before
	if change != 0 {
		r.markChanged(who)
	}
	return change
}

// change adds to a value, and sets off whatever follows from its being empty or full.
func (r *round) change(s scene, who game.Combatant, v *ruleset.Value, by int) (change int) {
	change = r.adjust(who, v, by)
	r.afterValueChange(s, who, v, change)
	return change
}

func (r *round) afterChange(o *ruleset.Outcome, s scene, done int) {
	if o.Kind == ruleset.ChangeValue || o.Kind == ruleset.SetValue {
		r.afterValueChange(s, s.subject, o.Value, done)
	}
}

func (r *round) afterValueChange(s scene, who game.Combatant, v *ruleset.Value, change int) {
	z := r.zone
	switch {
	case v == nil || change == 0 || v.OfItem:
	case v.ID == ruleset.HealthID && who.Body().Health == 0:
		r.survives(s, who)
	case change < 0 && v.WhenEmpty != nil && stored(who, v) <= z.Eval(v.Min, z.Context(who, nil)):
		r.run(v.WhenEmpty, r.sceneOf(who, nil))
	case change > 0 && v.WhenFull != nil && stored(who, v) >= z.MaxOf(who, v):
		r.run(v.WhenFull, r.sceneOf(who, nil))
	}
}

// addEffect puts an effect on the scene's subject, and returns the amount that it added.
func (r *round) addEffect(s scene, e *ruleset.Effect, amount int) (added int) {
	z := r.zone
	if amount == 0 || s.subject.Body().Health == 0 {
		return 0
	}
	s.Amount = amount
	active := ruleset.Active{ID: e.ID, Amount: amount}
	if !e.Seconds.IsEmpty() {
		active.Seconds = max(1, z.Eval(e.Seconds, s.Context))
	}
	if !e.Rounds.IsEmpty() {
		active.Rounds = max(1, z.Eval(e.Rounds, s.Context))
	}
	if e.Ends != nil {
		z.EndEffects(s.subject, func(other *ruleset.Effect) bool { return other.ID != e.ID && slices.ContainsFunc(e.Ends, other.Is) })
	}
	if !s.subject.RuleStats().AddEffect(e, active) {
		return 0
	}
	z.Retotal(s.subject)
	r.markChanged(s.subject)
	return amount
}

// countDown ends the effects that last for a duration, and counts down those that have a timer. ForRound counts one round.
func (r *round) countDown(who game.Combatant, duration ruleset.Duration, seconds int) {
	stats := who.RuleStats()
	if len(stats.Effects()) == 0 {
		return
	}
	r.zone.Charge(len(stats.Effects()))
	ended, isChanged := stats.Update(func(e *ruleset.Effect, active ruleset.Active) ruleset.Active {
		hasRunOut := e.Lasts == duration && active.Seconds+active.Rounds == 0
		if hasRunOut && duration == ruleset.ForTurn {
			// An effect that a fighter gains during their own turn, such as lag, lasts for their next one.
			hasRunOut = slices.ContainsFunc(r.heldBeforeTurn, func(held ruleset.Active) bool { return held.ID == e.ID })
		}
		if active.Rounds > 0 && duration == ruleset.ForRound {
			active.Rounds--
			hasRunOut = active.Rounds == 0
		}
		if active.Seconds > 0 && seconds > 0 {
			active.Seconds = max(0, active.Seconds-seconds)
			hasRunOut = active.Seconds == 0
		}
		if hasRunOut {
			active.Amount = 0
		}
		return active
	})
	if !isChanged {
		return
	}
	r.zone.Retotal(who)
	r.markChanged(who)
	for _, active := range ended {
		s := r.sceneOf(who, nil)
		s.effect = r.zone.Catalog.Rules.Effects.Get(active.ID)
		s.Amount = active.Amount
		h, isHero := who.(*game.Hero)
		if onEnd := s.effect.Triggers[ruleset.OnEnd]; onEnd != nil {
			r.run(onEnd, s)
		} else if isHero && active.Seconds > 0 && s.effect.Shown != "" {
			r.zone.Show(h, Told{Words: r.zone.Words.Text("effect_ended", "effect", s.effect.Name)})
		}
	}
}
