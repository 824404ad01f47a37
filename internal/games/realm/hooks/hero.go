package hooks

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
	"catacomb/internal/script"
)

// MaxCoins is the most that a script can bring a hero's coins up to.
const MaxCoins = 1_000_000_000

type heroObject struct {
	run  *run
	hero *game.Hero
}

func (x *run) heroValue(h *game.Hero) script.Value {
	if h == nil {
		return nil
	}
	return script.Object{Class: heroClass, Self: heroObject{x, h}}
}

// heroOf returns the hero that an argument is, or nil if it is None.
func heroOf(v script.Value) (*game.Hero, error) {
	object, _ := v.(script.Object)
	hero, isHero := object.Self.(heroObject)
	if v != nil && !isHero {
		return nil, errors.New("that must be a hero, not a " + object.Class.Name)
	}
	return hero.hero, nil
}

// A pendingHero is what a hero will have once a run's effects are done.
type pendingHero struct {
	hero          *game.Hero
	coins, health int
	pendingThings
}

// pendingThings are the kinds of the things that a run will add and remove, with one entry for each thing.
type pendingThings struct {
	gained, lost []string
}

func (p *pendingThings) netGain(kind string) (count int) {
	for _, other := range p.gained {
		if other == kind {
			count++
		}
	}
	for _, other := range p.lost {
		if other == kind {
			count--
		}
	}
	return count
}

func (o heroObject) pending() *pendingHero {
	for _, pending := range o.run.heroes {
		if pending.hero == o.hero {
			return pending
		}
	}
	return &pendingHero{hero: o.hero, coins: o.hero.Gold, health: o.hero.Health}
}

// change returns the pendingHero for a hero who is about to be changed, and charges the script for saving them.
func (x *run) change(h *game.Hero) (*pendingHero, error) {
	pending := heroObject{x, h}.pending()
	if slices.Contains(x.heroes, pending) {
		return pending, nil
	}
	x.heroes = append(x.heroes, pending)
	if h.ID != x.Hero || x.Handler == content.OnTimer {
		return pending, x.charge(heroSteps)
	}
	return pending, nil
}

func (o heroObject) count(id script.Value) (*content.Item, int, error) {
	item, err := o.run.itemNamed(id)
	if err != nil {
		return nil, 0, err
	}
	count := len(state.HeldOfKind(o.hero, item.ID)) + o.pending().netGain(item.ID)
	return item, count, o.run.charge(2 * (len(o.hero.Pack) + len(o.hero.Worn)))
}

// amount reads an argument by which the hero is to be changed.
func (o heroObject) amount(v script.Value) (int, *pendingHero, error) {
	amount, err := amountOf(v)
	if err != nil {
		return 0, nil, err
	}
	pending, err := o.run.change(o.hero)
	return amount, pending, err
}

func (o heroObject) tell(args []script.Value) (script.Value, error) {
	words, err := o.run.speech(args[0], 1)
	o.run.laterFor(o.hero, func() { o.run.realm.Show(o.hero, view.Narration{Words: words}) })
	return nil, err
}

func (o heroObject) has(args []script.Value) (script.Value, error) {
	_, count, err := o.count(args[0])
	return count, err
}

func (o heroObject) wears(args []script.Value) (script.Value, error) {
	item, err := o.run.itemNamed(args[0])
	if err != nil {
		return nil, err
	}
	_, isWorn := firstOfKind(o.hero.Worn, item.ID)
	return isWorn, o.run.charge(len(o.hero.Worn))
}

func (x *run) itemValues(things []game.Thing) (script.Value, error) {
	items := make([]script.Value, len(things))
	for i := range things {
		items[i] = x.itemValue(things[i].Kind)
	}
	return items, x.charge(8 * len(items))
}

// give gives a hero an item. It overfills their pack rather than lose a reward, but only up to State.PackLimit.
func (o heroObject) give(args []script.Value) (script.Value, error) {
	r := o.run.realm
	h := o.hero
	item, err := o.run.itemNamed(args[0])
	if err != nil {
		return nil, err
	}
	pending, err := o.run.change(h)
	switch {
	case err != nil:
		return nil, err
	case item.Coins > 0:
		return o.giveCoins([]script.Value{item.Coins})
	case len(h.Pack)+len(pending.gained) >= r.PackLimit():
		return nil, fmt.Errorf("%s cannot be given %s: their pack has twice what it holds", h.Name, item.Name)
	}
	pending.gained = append(pending.gained, item.ID)
	isBound := args[1].(bool)
	o.run.laterFor(h, func() {
		thing := r.NewThing(item.ID)
		thing.Bound = isBound
		actions.Receive(r, h, thing)
		r.SaveFirst(h)
	})
	return nil, nil
}

func (o heroObject) take(args []script.Value) (script.Value, error) {
	item, count, err := o.count(args[0])
	if err != nil {
		return nil, err
	}
	pending, err := o.run.change(o.hero)
	if err != nil || count == 0 {
		return false, err
	}
	pending.lost = append(pending.lost, item.ID)
	o.run.laterFor(o.hero, func() {
		things := state.HeldOfKind(o.hero, item.ID)
		// Of several that are alike, the one that the hero is offering or using is meant.
		meant := max(0, slices.IndexFunc(things, func(t game.Thing) bool { return t.ID == o.run.Thing }))
		if len(things) > 0 {
			actions.Confiscate(o.run.realm, o.hero, things[meant])
		}
	})
	return true, nil
}

func (o heroObject) giveCoins(args []script.Value) (script.Value, error) {
	amount, pending, err := o.amount(args[0])
	if err != nil {
		return nil, err
	}
	amount = min(amount, MaxCoins-pending.coins)
	if amount > 0 {
		pending.coins += amount
		o.run.laterFor(o.hero, func() { actions.Pay(o.run.realm, o.hero, amount) })
	}
	return nil, nil
}

func (o heroObject) takeCoins(args []script.Value) (script.Value, error) {
	amount, pending, err := o.amount(args[0])
	if err != nil || amount > pending.coins {
		return false, err
	}
	if amount > 0 {
		pending.coins -= amount
		o.run.laterFor(o.hero, func() { actions.TakeCoins(o.run.realm, o.hero, amount) })
	}
	return true, nil
}

func (o heroObject) hurt(args []script.Value) (script.Value, error) {
	amount, pending, err := o.amount(args[0])
	if err != nil {
		return nil, err
	}
	if amount >= pending.health { // A death is a move to the start.
		start := o.run.realm.Layout.Start()
		err = cmp.Or(o.run.chargeVisit(start), o.run.chargeShowing(start), o.run.charge(moveSteps))
	}
	pending.health = max(0, pending.health-amount)
	o.changeHealth(actions.Hurt, amount)
	return nil, err
}

func (o heroObject) heal(args []script.Value) (script.Value, error) {
	amount, _, err := o.amount(args[0])
	o.changeHealth(actions.Heal, amount)
	return nil, err
}

// changeHealth hurts or heals a hero. It then repeats the prompt, which shows their health, unless their own command is about to.
func (o heroObject) changeHealth(change func(*actions.Realm, actions.Actor, int), amount int) {
	x := o.run
	h := o.hero
	x.laterFor(h, func() {
		before := h.Health
		change(x.realm, actions.Hero(h), amount)
		hasNoCommand := slices.Contains([]string{content.OnSay, content.OnTimer, content.OnDeath, content.OnVictory, content.OnFall}, x.Handler)
		if h.Health != before && (h.ID != x.Hero || hasNoCommand) {
			x.realm.Prompt(h)
		}
	})
}

func (o heroObject) move(args []script.Value) (script.Value, error) {
	to, err := o.run.roomNamed(args[0])
	if err != nil || state.IsFighting(o.hero) {
		return false, err
	}
	o.run.steer(o.hero)
	o.run.laterFor(o.hero, func() {
		if o.run.leadsFollowers() {
			actions.MoveWithFollowers(o.run.realm, o.hero, to.ID)
			return
		}
		_ = actions.Teleport(o.run.realm, actions.Hero(o.hero), to.ID, nil) // An earlier effect may have started a fight.
	})
	return true, cmp.Or(o.run.chargeVisit(to), o.run.chargeShowing(to))
}

func (o heroObject) questNamed(id script.Value) (*content.Quest, error) {
	q := o.run.realm.Layout.Realm.Quest(o.run.fullID(id))
	if q == nil {
		return nil, errors.New("there is no quest " + id.(string))
	}
	return q, o.run.charge(2*min(len(state.Of(o.hero).Quests.All()), state.MaxActiveQuests) + 2*len(q.Stages))
}

func (o heroObject) quest(args []script.Value) (script.Value, error) {
	q, err := o.questNamed(args[0])
	switch log := &state.Of(o.hero).Quests; {
	case err != nil:
		return nil, err
	case log.IsDone(q.ID):
		return "done", nil
	case log.IsStarted(q.ID):
		return "active", nil
	}
	return "new", nil
}

func (o heroObject) stage(args []script.Value) (script.Value, error) {
	q, err := o.questNamed(args[0])
	if err != nil {
		return nil, err
	}
	if p := state.Of(o.hero).Quests.Active(q.ID); p != nil {
		return p.StageIndex(q) + 1, nil
	}
	return 0, nil
}

// overcome counts for the hero's company too. A handler that calls it for each of them still counts it once for each.
func (o heroObject) overcome(args []script.Value) (script.Value, error) {
	r := o.run.realm
	kind := o.run.fullID(args[0])
	if r.Catalog.Monsters[kind] == nil {
		return nil, errors.New("there is no monster " + args[0].(string))
	}
	x := o.run
	experience := ruleset.Clamp(args[1].(int))
	called := "overcome by " + kind
	counted := "overcome for " + kind
	calls := x.expected(actions.Hero(o.hero), called, 0) + 1
	x.expect(actions.Hero(o.hero), called, calls)
	company := actions.Company(r, o.hero)
	for _, h := range company {
		if x.expected(actions.Hero(h), counted, 0) >= calls {
			continue
		}
		x.expect(actions.Hero(h), counted, calls)
		x.laterFor(h, func() {
			if actions.NoteGoal(r, h, content.Slay, kind) && experience > 0 {
				actions.AwardExperience(r, h, experience)
			}
			if h.ID != x.Hero && r.LastShown(h) != nil {
				r.Prompt(h)
			}
		})
	}
	return nil, x.charge(talkSteps * (len(company) - 1))
}

func (o heroObject) group() (script.Value, error) {
	var heroes []script.Value
	for _, h := range actions.Company(o.run.realm, o.hero) {
		heroes = append(heroes, o.run.heroValue(h))
	}
	return heroes, o.run.charge(readSteps + 8*len(heroes) + len(o.run.realm.Near(o.hero.Room))/8)
}
