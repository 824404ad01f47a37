package combat

import (
	"cmp"
	"slices"

	"catacomb/internal/content/ruleset"
	"catacomb/internal/event"
	"catacomb/internal/game"
)

// A builder's outcomes can set each other off for ever, so they stop at either of these limits. The default rules reach neither.
const (
	maxNesting = 40
	// outcomeWorkLimit leaves enough of game.MaxWork for the rest of a step.
	outcomeWorkLimit = 36_000
	// outcomeWork is the price of one outcome, apart from its formulas and its messages.
	outcomeWork = 3
)

func (r *round) isOverLimit() bool {
	z := r.zone
	return z.Nesting >= maxNesting || z.Policy().BuilderText && (z.Work() >= outcomeWorkLimit || z.Output() >= 2*game.OutputBudget)
}

// trigger carries out a user's outcomes for a trigger: those of every hero, then of their calling, and then of their effects.
func (r *round) trigger(trigger ruleset.Trigger, s scene) {
	rules := r.zone.Catalog.Rules
	stats := s.user.RuleStats()
	if _, isHero := s.user.(*game.Hero); isHero {
		r.run(rules.Heroes.Triggers[trigger], s)
		if calling := stats.Calling(); calling != nil {
			r.run(calling.Triggers[trigger], s)
		}
	}
	r.zone.Charge(len(rules.Triggered[trigger]) / 16)
	for _, effect := range rules.Triggered[trigger] {
		if amount := stats.Amount(effect); amount != 0 {
			s.effect = effect
			s.Amount = amount
			r.run(effect.Triggers[trigger], s)
		}
	}
}

// run carries out a list of outcomes. Each goes to all of its recipients before the next begins.
func (r *round) run(outcomes []ruleset.Outcome, s scene) {
	if len(outcomes) == 0 {
		return
	}
	r.zone.Nesting++
	for i := 0; i < len(outcomes) && (s.isOrdered || !r.isOverLimit()); i++ {
		o := &outcomes[i]
		var buffer [4]game.Combatant
		recipients := r.appendRecipients(buffer[:0], s, o.On)
		if len(recipients) == 0 {
			r.run(o.Otherwise, s)
		}
		for _, subject := range recipients {
			if r.isPresent(s, subject) && (s.isOrdered || !r.isOverLimit()) {
				r.runOn(o, s, subject)
			}
		}
		if o.Kind == ruleset.Attack && len(recipients) > 0 {
			r.trigger(ruleset.OnAttack, r.sceneOf(s.user, s.foe))
		}
	}
	r.zone.Nesting--
}

// isPresent reports whether an outcome can reach someone. A monster's skill goes on after the monster has died by it, as a burst does.
func (r *round) isPresent(s scene, subject game.Combatant) bool {
	if _, isMonster := subject.(*game.Monster); isMonster && subject == s.user {
		return true
	}
	return r.isStanding(subject)
}

// runOn carries out one outcome on one recipient, and then whatever follows from it.
func (r *round) runOn(o *ruleset.Outcome, s scene, subject game.Combatant) {
	z := r.zone
	z.Charge(outcomeWork)
	if h, isHero := subject.(*game.Hero); isHero && s.subject == nil && !areAllies(s.user, h) && s.Skill != nil {
		subject = r.protector(h)
	}
	s.Context = r.contextOn(s, subject)
	s.subject = subject
	s.isOrdered = false
	amount := 0
	isDone := false
	if z.Holds(o.If, s.Context) {
		amount, isDone = r.do(o, &s, z.Eval(o.Amount, s.Context))
	}
	if !isDone {
		// A killing blow has no victim for what would follow it, but it has not failed.
		if r.isPresent(s, subject) {
			r.run(o.Otherwise, s)
		}
		return
	}
	s.Amount = amount
	r.run(o.Then, s)
	if o.Kind == ruleset.Attack && r.isStanding(subject) {
		r.trigger(ruleset.OnStruck, r.sceneOf(subject, s.user))
	}
}

// do carries out an outcome on the scene's subject, and tells of it. It returns how much it did, and whether that was anything.
func (r *round) do(o *ruleset.Outcome, s *scene, amount int) (done int, isDone bool) {
	report := game.ActionReport{Act: o.Deed, Colour: o.Tone, With: s.with}
	switch o.Kind {
	case ruleset.Attack:
		done, isDone = r.attack(*s, s.subject, max(0, amount), report)
	case ruleset.Hit:
		s.Power = 0
		done = max(0, amount)
		isDone = r.landBlow(*s, s.subject, done, report)
	case ruleset.Damage:
		done = max(0, amount)
		isDone = r.damage(*s, s.subject, done, report)
	case ruleset.Die:
		// The words come first, since a hero who dies is somewhere else afterwards.
		r.report(o, *s, 0)
		return 1, r.die(*s)
	default:
		done = r.doQuietly(o, s, amount)
		if done != 0 {
			r.report(o, *s, done)
		}
		r.afterChange(o, *s, done)
		return done, done != 0
	}
	r.tellMessage(o, *s, done)
	return done, isDone
}

// doQuietly carries out an outcome that has no report of its own, and returns how much it did.
func (r *round) doQuietly(o *ruleset.Outcome, s *scene, amount int) (done int) {
	z := r.zone
	h, isHero := s.subject.(*game.Hero)
	m, isMonster := s.user.(*game.Monster)
	if o.Value != nil && !o.Value.IsOfFighters() {
		return RulesOf(z).Outcome(z, o, Outcome{User: s.user, Subject: s.subject, Amount: amount})
	}
	switch o.Kind {
	case ruleset.Tell:
		return 1
	case ruleset.ChangeValue:
		return r.adjust(s.subject, o.Value, amount)
	case ruleset.SetValue:
		return r.adjust(s.subject, o.Value, amount-stored(s.subject, o.Value))
	case ruleset.AddEffect:
		return r.addEffect(*s, o.Effect, amount)
	case ruleset.EndEffect:
		r.markChanged(s.subject)
		return z.EndEffects(s.subject, func(e *ruleset.Effect) bool { return e.Is(o.Word) })
	case ruleset.DoAction:
		action := *s
		action.Amount = amount
		action.with = cmp.Or(o.Action.Name, s.with)
		r.run(o.Action.Outcomes, action)
		return amount
	case ruleset.Refuse:
		r.refusal = z.Render(o.Message, s.Context)
		return 0
	case ruleset.Steal:
		if isHero && isMonster && m.Bond == nil {
			done = min(max(amount, 0), h.Gold)
			h.Gold -= done
			h.Robbed += done
			m.Stolen += done
			if done > 0 && z.Spec.Policy().SavesCharacters {
				m.NoteTheft(h, done)
			}
			r.markChanged(h)
			s.with = z.Catalog.Money
		}
	case ruleset.Flee, ruleset.Vanish:
		if isHero && r.flee(h, o.Kind == ruleset.Vanish) {
			done = 1
		}
	case ruleset.Escape:
		if !isOnHeroesSide(s.subject) && r.isStanding(s.subject) && !r.isJoining && !r.isPeaceful {
			r.monsterLeaves(s.subject.(*game.Monster), true)
			done = 1
		}
	case ruleset.Summon:
		return r.summon(s)
	case ruleset.Rescue:
		return rescue(r, *s)
	case ruleset.Break:
		return r.breakItem(s)
	case ruleset.Teach:
		if isHero {
			h.Stats.Teach(o.Skill, amount)
			h.Recalculate(z)
			z.HeroChanged(h)
			done = amount
		}
	default:
		return RulesOf(z).Outcome(z, o, Outcome{User: s.user, Subject: s.subject, Amount: amount, Words: s.words})
	}
	return done
}

// report tells of an outcome, in its deed and in its message.
func (r *round) report(o *ruleset.Outcome, s scene, done int) {
	if o.TellsChange && o.Value != nil {
		r.tellChange(s.subject, o.Value, done)
	}
	if o.Deed != "" {
		report := game.ActionReport{Act: o.Deed, Colour: o.Tone, With: s.with, Amount: max(done, -done), Left: s.subject.Body().Health}
		if o.Kind == ruleset.Tell || o.Kind == ruleset.Summon {
			report.Amount = 0
			report.Left = 0
		}
		if !o.Shows.IsEmpty() {
			report.Amount = r.zone.Eval(o.Shows, s.Context)
		}
		if o.IsAboutTarget || s.subject == s.user {
			r.tell(s.subject, nil, report)
		} else {
			r.tell(s.user, s.subject, report)
		}
	}
	r.tellMessage(o, s, done)
}

// tellMessage tells an outcome's message to the hero whom it is on. If that is a monster, the hero who caused it is told.
func (r *round) tellMessage(o *ruleset.Outcome, s scene, done int) {
	if o.Message.IsEmpty() {
		return
	}
	reader, isHero := s.subject.(*game.Hero)
	if !isHero {
		reader, isHero = s.user.(*game.Hero)
	}
	if o.Kind != ruleset.Tell {
		s.Amount = done
	}
	if words := r.zone.Render(o.Message, s.Context); isHero && words != "" {
		r.zone.MarkStepChanged()
		r.zone.Show(reader, Told{Words: words, colour: o.Tone})
	}
}

func (r *round) tellChange(who game.Combatant, v *ruleset.Value, change int) {
	h, isHero := who.(*game.Hero)
	if !isHero {
		return
	}
	if change > 0 {
		r.zone.Show(h, Told{Words: r.zone.Words.Text("value_gained", "n", change, "value", v.Name), colour: event.Gain})
	} else {
		r.zone.Show(h, Told{Words: r.zone.Words.Text("value_lost", "n", -change, "value", v.Name), colour: event.Harm})
	}
}

// die kills the scene's subject outright. A monster that dies by its own skill gives no reward.
func (r *round) die(s scene) (isDone bool) {
	switch victim := s.subject.(type) {
	case *game.Hero:
		if victim.Health == 0 || r.leastHealth(victim) > 0 {
			return false
		}
		r.fall(victim, s.killer(victim))
	case *game.Monster:
		switch {
		case victim.Health == 0 || r.leastHealth(victim) > 0:
			return false
		case s.user == victim && victim.Bond == nil:
			r.monsterLeaves(victim, false)
		default:
			r.defeat(r.creditFor(s), victim)
		}
	}
	return true
}

// maxSummoned is the number of monsters in a fight at which no more can be summoned.
const maxSummoned = 40

// summon brings the monster that the user's kind calls, and makes it the scene's subject.
func (r *round) summon(s *scene) (count int) {
	caller, isMonster := s.user.(*game.Monster)
	if !isMonster || caller.Bond != nil || r.isPeaceful {
		return 0
	}
	z := r.zone
	// An edit may have removed that kind of monster during the fight.
	kind := z.Catalog.Monsters[caller.Prototype().Calls]
	z.Charge(len(z.Monsters))
	if kind == nil || len(z.Monsters.In(caller.Room)) >= maxSummoned {
		return 0
	}
	called := game.NewMonster(kind, caller.PartyBonus, caller.Dice.Split())
	// Otherwise a boss that calls for help would be an endless source of gold.
	called.Gold = 0
	z.Monsters.Spawn(called, caller.Room)
	s.subject = called
	return 1
}

// breakItem destroys the first worn item that gives the effect whose trigger this is, and returns how much of it the item gave.
func (r *round) breakItem(s *scene) (amount int) {
	h, isHero := s.user.(*game.Hero)
	if !isHero || s.effect == nil {
		return 0
	}
	i := slices.IndexFunc(h.Worn, func(t game.Thing) bool {
		return h.Item(t).Traits[s.effect.ID] != 0 && (t.Bag == nil || len(t.Bag.Things) == 0)
	})
	if i < 0 {
		return 0
	}
	item := h.Item(h.Worn[i])
	h.TakeOff(h.Worn[i])
	s.with = item.Name
	return item.Traits[s.effect.ID]
}

// rescue turns the monsters that are aiming at the scene's subject against its user, and returns how many there were.
func rescue(r *round, s scene) (turned int) {
	rescuer, isHero := s.user.(*game.Hero)
	friend, isFriend := s.subject.(*game.Hero)
	for _, m := range r.monsters {
		if isHero && isFriend && friend != rescuer && m.Health > 0 && m.Aim == friend.ID {
			m.Rival = nil
			m.Aim = rescuer.ID
			turned++
		}
	}
	return turned
}
