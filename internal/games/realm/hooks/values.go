package hooks

import (
	"cmp"
	"fmt"

	"catacomb/internal/content/ruleset"
	"catacomb/internal/game/combat"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/script"
)

// This file has the members through which heroes and monsters alike reach the realm's rules.

// An actorObject is a hero or a monster.
type actorObject interface {
	actor() (*run, actions.Actor)
}

func (o heroObject) actor() (*run, actions.Actor)    { return o.run, actions.Hero(o.hero) }
func (o monsterObject) actor() (*run, actions.Actor) { return o.run, actions.Monster(o.monster) }

// A pendingValue identifies a value or an effect that a run will change.
type pendingValue struct {
	actions.Actor
	id string
}

// expected returns what a value or an effect will be once the run's effects are done, given what it is now.
func (x *run) expected(a actions.Actor, id string, now int) int {
	if n, isChanged := x.values[pendingValue{a, id}]; isChanged {
		return n
	}
	return now
}

func (x *run) expect(a actions.Actor, id string, n int) {
	if x.values == nil {
		x.values = make(map[pendingValue]int)
	}
	x.values[pendingValue{a, id}] = n
}

func (x *run) valueNamed(id script.Value) (*ruleset.Value, error) {
	values := &x.realm.Catalog.Rules.Values
	v := values.Get(id.(string))
	if v == nil {
		return nil, fmt.Errorf("there is no value %.80q%s", id, script.Suggest(id.(string), values.IDs()))
	}
	return v, x.charge(v.Derived.Cost + v.Min.Cost + v.Max.Cost)
}

func (x *run) effectNamed(id script.Value) (*ruleset.Effect, error) {
	effects := &x.realm.Catalog.Rules.Effects
	if e := effects.Get(id.(string)); e != nil {
		return e, nil
	}
	return nil, fmt.Errorf("there is no effect %.80q%s", id, script.Suggest(id.(string), effects.IDs()))
}

// applyLater queues an outcome on a hero or a monster. What it sets off is limited by the step's own budget.
func (x *run) applyLater(a actions.Actor, outcome ruleset.Outcome, amount int) (err error) {
	if a.Hero != nil {
		_, err = x.change(a.Hero)
	}
	outcome.Amount = ruleset.Constant(ruleset.Clamp(amount))
	x.later(func() {
		if x.realm.IsPresent(a) {
			combat.ApplyAlone(x.realm.Zone, a.Combatant(), outcome)
			x.redraw(a.Room())
		}
	})
	return err
}

func getValue(object actorObject, args []script.Value) (script.Value, error) {
	x, a := object.actor()
	v, err := x.valueNamed(args[0])
	if err != nil {
		return nil, err
	}
	if v.IsStoredInRooms() {
		return roomObject{x, a.Room()}.value(args)
	}
	return x.expected(a, v.ID, x.realm.ValueOf(a.Combatant(), v)), nil
}

func getMaxValue(object actorObject, args []script.Value) (script.Value, error) {
	x, a := object.actor()
	v, err := x.valueNamed(args[0])
	if err != nil {
		return nil, err
	}
	return x.realm.MaxOf(a.Combatant(), v), nil
}

// changeValue returns the method with which a script adds to, or sets, one of the values that the rules give a hero or a monster.
func changeValue(kind ruleset.OutcomeKind) func(actorObject, []script.Value) (script.Value, error) {
	return func(object actorObject, args []script.Value) (script.Value, error) {
		x, a := object.actor()
		v, err := x.valueNamed(args[0])
		if err != nil {
			return nil, err
		}
		if v.OfRoom {
			return changeRoomValue(kind)(roomObject{x, a.Room()}, args)
		}
		if v.OfItem {
			return nil, fmt.Errorf("%s is a value of items, which only an outcome can change", v.ID)
		}
		if !v.Derived.IsEmpty() {
			return nil, hasFormula(v)
		}
		who := a.Combatant()
		amount := ruleset.Clamp(args[1].(int))
		result := amount
		if kind == ruleset.ChangeValue {
			result += x.expected(a, v.ID, x.realm.ValueOf(who, v))
		}
		least := x.realm.Eval(v.Min, x.realm.Context(who, nil))
		x.expect(a, v.ID, max(least, min(result, x.realm.MaxOf(who, v))))
		return nil, x.applyLater(a, ruleset.Outcome{Kind: kind, Value: v}, amount)
	}
}

func hasFormula(v *ruleset.Value) error {
	return fmt.Errorf("%s cannot be changed, since it has a formula", v.ID)
}

func getEffect(object actorObject, args []script.Value) (script.Value, error) {
	x, a := object.actor()
	e, err := x.effectNamed(args[0])
	if err != nil {
		return nil, err
	}
	return x.expected(a, e.ID, a.Combatant().RuleStats().Amount(e)), nil
}

func addEffect(object actorObject, args []script.Value) (script.Value, error) {
	x, a := object.actor()
	e, err := x.effectNamed(args[0])
	if err != nil {
		return nil, err
	}
	amount := args[1].(int)
	x.expect(a, e.ID, amount)
	return nil, x.applyLater(a, ruleset.Outcome{Kind: ruleset.AddEffect, Effect: e}, amount)
}

func endEffect(object actorObject, args []script.Value) (script.Value, error) {
	x, a := object.actor()
	e, err := x.effectNamed(args[0])
	if err != nil {
		return nil, err
	}
	x.expect(a, e.ID, 0)
	return nil, x.applyLater(a, ruleset.Outcome{Kind: ruleset.EndEffect, Word: e.ID}, 1)
}

func kill(object actorObject, _ []script.Value) (script.Value, error) {
	x, a := object.actor()
	slay := func() { actions.Slay(x.realm, a) }
	if a.Hero != nil {
		x.laterFor(a.Hero, func() { x.realm.PostponeFor(a.Hero, slay) })
	} else {
		x.later(func() { x.realm.Postpone(slay) })
	}
	return nil, nil
}

func (x *run) skillNamed(id script.Value) (*ruleset.Skill, error) {
	skills := &x.realm.Catalog.Rules.Skills
	if skill := skills.Get(id.(string)); skill != nil {
		return skill, nil
	}
	return nil, fmt.Errorf("there is no skill %.80q%s", id, script.Suggest(id.(string), skills.IDs()))
}

func (o heroObject) knows(args []script.Value) (script.Value, error) {
	skill, err := o.run.skillNamed(args[0])
	return err == nil && o.hero.Knows(skill), cmp.Or(err, o.run.charge(len(o.hero.Skills())))
}

func (o heroObject) teach(args []script.Value) (script.Value, error) {
	skill, err := o.run.skillNamed(args[0])
	if err != nil {
		return nil, err
	}
	return nil, o.run.applyLater(actions.Hero(o.hero), ruleset.Outcome{Kind: ruleset.Teach, Skill: skill}, args[1].(int))
}

func (o heroObject) giveExperience(args []script.Value) (script.Value, error) {
	amount, _, err := o.amount(args[0])
	o.run.laterFor(o.hero, func() { actions.AwardExperience(o.run.realm, o.hero, ruleset.Clamp(amount)) })
	return nil, err
}
