package realm

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/script"
)

func init() {
	heroClass.Show = func(self any) string { return self.(heroRef).h.Name }
	heroClass.Fields = fields(map[string]func(heroRef) script.Value{
		"name":       func(o heroRef) script.Value { return o.h.Name },
		"level":      func(o heroRef) script.Value { return level(o.h) },
		"calling":    func(o heroRef) script.Value { return o.h.Calling },
		"health":     func(o heroRef) script.Value { return o.h.Health },
		"max_health": func(o heroRef) script.Value { return o.h.MaxHealth },
		"coins":      func(o heroRef) script.Value { return o.purse().coins },
		"fighting":   func(o heroRef) script.Value { return !o.h.Aloof },
		"room":       func(o heroRef) script.Value { return o.x.roomValue(o.h.Room) },
	})
	item, count := needs("item", script.String), needs("amount", script.Int)
	addFlags(heroClass, func(o heroRef) (*run, holder) { return o.x, holder{hero: o.h} })
	addMethods(heroClass,
		method("tell", talkSteps, heroRef.tell, needs("words", script.Shown)),
		method("has", readSteps, heroRef.has, item),
		method("give", thingSteps+talkSteps, heroRef.give, item, optional("bound", script.Truth, false)),
		method("take", thingSteps+talkSteps, heroRef.take, item),
		method("give_coins", talkSteps, heroRef.giveCoins, count),
		method("take_coins", talkSteps, heroRef.takeCoins, count),
		method("hurt", talkSteps, heroRef.hurt, count),
		method("heal", talkSteps, heroRef.heal, count),
		method("move", moveSteps, heroRef.move, needs("room", script.String)),
		method("quest", readSteps, heroRef.quest, needs("id", script.String)),
		method("stage", readSteps, heroRef.stage, needs("id", script.String)),
	)
}

// maxCoins is the most that a script brings a hero's up to.
const maxCoins = 1_000_000_000

type heroRef struct {
	x *run
	h *game.Hero
}

func (x *run) heroValue(h *game.Hero) script.Value {
	if h == nil {
		return nil
	}
	return script.Object{Class: heroClass, Self: heroRef{x, h}}
}

// A purse is what a hero will have once a run commits, so that it cannot take one thing twice.
type purse struct {
	hero         *game.Hero
	coins        int
	health       int
	gained, lost []string
}

// purseOf is for a hero who is to be changed.
func (x *run) purseOf(h *game.Hero) (*purse, error) {
	p := heroRef{x, h}.purse()
	if slices.Contains(x.purses, p) {
		return p, nil
	}
	if x.purses = append(x.purses, p); h.ID != x.hero || x.handler == content.OnTimer {
		return p, x.charge(heroSteps)
	}
	return p, nil
}

func (o heroRef) purse() *purse {
	if i := slices.IndexFunc(o.x.purses, func(p *purse) bool { return p.hero == o.h }); i >= 0 {
		return o.x.purses[i]
	}
	return &purse{hero: o.h, coins: o.h.Gold, health: o.h.Health}
}

func countOf(kinds []string, kind string) (n int) {
	for _, other := range kinds {
		if other == kind {
			n++
		}
	}
	return n
}

func (o heroRef) count(id script.Value) (*content.Item, int, error) {
	item, err := o.x.itemNamed(id)
	if err = cmp.Or(err, o.x.charge(2*(len(o.h.Pack)+len(o.h.Worn)))); err != nil {
		return nil, 0, err
	}
	p := o.purse()
	return item, len(carried(o.h, item.ID)) + countOf(p.gained, item.ID) - countOf(p.lost, item.ID), nil
}

func (o heroRef) tell(args []script.Value) (script.Value, error) {
	words, err := o.x.words(args[0], 1)
	if err != nil {
		return nil, err
	}
	return o.x.laterFor(o.h, func() { o.x.zone.Show(o.h, Narration{words}) })
}

func (o heroRef) has(args []script.Value) (script.Value, error) {
	_, n, err := o.count(args[0])
	return n, err
}

// give overfills a pack rather than lose a reward, but only so far.
func (o heroRef) give(args []script.Value) (script.Value, error) {
	z, h := o.x.zone, o.h
	item, err := o.x.itemNamed(args[0])
	p, tooMuch := o.x.purseOf(h)
	switch {
	case err != nil || tooMuch != nil:
		return nil, cmp.Or(err, tooMuch)
	case item.Coins > 0:
		return o.giveCoins([]script.Value{item.Coins})
	case len(h.Pack)+len(p.gained) >= 2*z.Catalog.PackSize:
		return nil, fmt.Errorf("%s cannot be given %s: their pack has twice what it holds", h.Name, item.Name)
	}
	p.gained = append(p.gained, item.ID)
	return o.x.laterFor(h, func() {
		thing := newThing(z, item.ID)
		thing.Bound = args[1].(bool)
		receive(z, h, thing)
		z.SaveFirst(h)
	})
}

func (o heroRef) take(args []script.Value) (script.Value, error) {
	z, h := o.x.zone, o.h
	item, n, err := o.count(args[0])
	p, tooMuch := o.x.purseOf(h)
	if err != nil || tooMuch != nil || n == 0 {
		return false, cmp.Or(err, tooMuch)
	}
	p.lost = append(p.lost, item.ID)
	_, err = o.x.laterFor(h, func() {
		thing := carried(h, item.ID)[0]
		h.Lose(thing)
		z.Alter(h)
		z.Show(h, Note{"You no longer have " + content.Definite(item.Name) + "."})
		if len(contents(thing)) > 0 {
			h.Pack = append(h.Pack, contents(thing)...)
			z.Show(h, Note{"What was in it is in your pack."})
		}
		if h.Order.Do == game.UseItem && h.Order.With == item.ID {
			h.Order = game.Order{}
		}
		h.Health = min(h.Health, h.MaxHealth)
	})
	return true, err
}

func (o heroRef) amount(v script.Value) (int, *purse, error) {
	n, err := amount(v)
	p, tooMuch := o.x.purseOf(o.h)
	return n, p, cmp.Or(err, tooMuch)
}

func (o heroRef) giveCoins(args []script.Value) (script.Value, error) {
	n, p, err := o.amount(args[0])
	if n = min(n, maxCoins-p.coins); err != nil || n <= 0 {
		return nil, err
	}
	p.coins += n
	return o.x.laterFor(o.h, func() {
		o.h.Gold += n
		o.x.zone.SaveFirst(o.h)
		o.x.zone.Show(o.h, Spoils{Coins: n})
	})
}

func (o heroRef) takeCoins(args []script.Value) (script.Value, error) {
	n, p, err := o.amount(args[0])
	if err != nil || n > p.coins || n == 0 {
		return n == 0, err
	}
	p.coins -= n
	_, err = o.x.laterFor(o.h, func() {
		o.h.Gold = max(0, o.h.Gold-n) // a death may have come between
		o.x.zone.Alter(o.h)
		o.x.zone.Show(o.h, Note{"You part with " + coins(n) + "."})
	})
	return true, err
}

// hurt leaves the last point of a hero who is fighting, since only a round can end a fight.
func (o heroRef) hurt(args []script.Value) (script.Value, error) {
	z, h := o.x.zone, o.h
	n, p, err := o.amount(args[0])
	if err == nil && n >= p.health {
		err = o.x.chargeMove(z.Layout.Start())
		err = cmp.Or(err, o.x.charge(moveSteps))
	}
	if err != nil {
		return nil, err
	}
	p.health = max(0, p.health-n)
	return o.x.laterFor(h, func() {
		lost := min(n, h.Health-rank(h.Aloof))
		if lost == 0 {
			return
		}
		h.Health -= lost
		z.Alter(h)
		if z.Show(h, Threat{"You lose " + strconv.Itoa(lost) + " health."}); h.Health == 0 {
			o.x.rules.Fall(z, h, "")
		} else {
			o.x.askAgain(h)
		}
	})
}

func (o heroRef) heal(args []script.Value) (script.Value, error) {
	n, _, err := o.amount(args[0])
	if err != nil {
		return nil, err
	}
	return o.x.laterFor(o.h, func() {
		if healed := o.h.Heal(n); healed > 0 {
			o.x.zone.Alter(o.h)
			o.x.zone.Show(o.h, Note{"You regain " + strconv.Itoa(healed) + " health."})
			o.x.askAgain(o.h)
		}
	})
}

// askAgain follows a change of health, which the question states, unless one is on its way.
func (x *run) askAgain(h *game.Hero) {
	if h.ID != x.hero || x.handler == content.OnSay || x.handler == content.OnTimer || x.handler == content.OnDeath || x.handler == content.OnFall {
		x.zone.Ask(h)
	}
}

// chargeMove pays for showing a room, and for telling those in it.
func (x *run) chargeMove(to *content.Room) error {
	steps := stirSteps(to) + 20*min(len(x.zone.Near(to.ID)), game.Throng)
	if rm := x.rules.rooms[to.ID]; rm != nil {
		steps += 8 * (len(rm.Floor) + len(rm.dwellers))
	}
	return x.charge(steps)
}

func (o heroRef) move(args []script.Value) (script.Value, error) {
	z, h := o.x.zone, o.h
	to, err := o.x.roomNamed(args[0])
	if err != nil || !h.Aloof {
		return false, err
	} else if err := o.x.chargeMove(to); err != nil {
		return nil, err
	}
	_, err = o.x.laterFor(h, func() {
		if h.Aloof {
			own(h).route = nil
			z.Alter(h)
			o.x.rules.stir(z, to.ID)
			z.ShowOthers(h, game.Departure(h, ""))
			z.Put(h, to.ID)
			o.x.rules.Explore(z, h)
		}
	})
	return true, err
}

func (o heroRef) progress(id script.Value) (*content.Quest, *progress, error) {
	q := o.x.zone.Layout.Realm.Quest(o.x.whole(id.(string)))
	if q == nil {
		return nil, nil, errors.New("there is no quest " + id.(string))
	}
	return q, progressIn(o.h, q), o.x.charge(2*len(own(o.h).quests) + 20*len(q.Stages))
}

func (o heroRef) quest(args []script.Value) (script.Value, error) {
	switch _, p, err := o.progress(args[0]); {
	case p == nil:
		return "new", err
	case p.Done:
		return "done", err
	default:
		return "active", err
	}
}

func (o heroRef) stage(args []script.Value) (script.Value, error) {
	q, p, err := o.progress(args[0])
	if p == nil || p.Done {
		return 0, err
	}
	return p.place(q) + 1, err
}
