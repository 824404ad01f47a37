package descent

import (
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/game/grid"
	"catacomb/internal/game/orders"
	"catacomb/internal/game/social"
)

type rules struct {
	combat.Base
	Floor   int           `json:"floor"` // from 1
	Sites   sites         `json:"sites"`
	Offers  offers        `json:"offers,omitempty"`
	Prose   int           `json:"prose"`             // counts through the depth's rooms
	Joined  []game.HeroID `json:"joined"`            // ever, since to go and come back would find everything again
	Waiting game.Tick     `json:"waiting,omitempty"` // since when someone has stood ready on the stairs
	Ghosts  []ghost       `json:"ghosts,omitempty"`

	// SparesFriends has fights wait for a lost link, and escape warn of the fallen. It is unset in a run
	// that format 4 or earlier stored, whose saved steps must play as they did.
	SparesFriends bool `json:"spares_friends,omitempty"`
}

// A delver is what a hero keeps here.
type delver struct {
	Met            []string `json:"met,omitempty"`              // kinds of monster that need no introduction
	Descends       bool     `json:"descends,omitempty"`         // and waits on the stairs
	Warned         bool     `json:"warned,omitempty"`           // that descending leaves a fallen friend
	WarnedOfEscape bool     `json:"warned_of_escape,omitempty"` // that escaping does too
	FelledBy       string   `json:"felled_by,omitempty"`        // if Fallen

	// Only within a step, whose end shows a turn once everyone has moved.
	turnDue, roomIsNew bool
}

func rulesOf(z *game.Zone) *rules { return z.Rules.(*rules) }
func own(h *game.Hero) *delver    { return h.GameData.(*delver) }

func (d *rules) plan() *floor { return floors[d.Floor-1] }

func (d *rules) NewHero() any { return new(delver) }

func (d *rules) Start(z *game.Zone, fallen []game.Run) {
	d.SparesFriends = true
	d.Ghosts = ghostsOf(fallen)
	d.Prose = z.Dice.Roll(0, 1000)
	d.open(z, 1)
}

func (d *rules) ClosedReason(z *game.Zone) string {
	switch {
	case z.Spec.Kind == Daily:
		return "The daily is played alone. Type play descent daily for your own try."
	case d.Floor > 1:
		return "That party has gone below the first floor, and nobody can catch it up."
	case len(d.Joined) == maxParty:
		return "That Descent has had its four heroes."
	}
	return ""
}

func (d *rules) RefusalFor(id game.HeroID) string {
	if slices.Contains(d.Joined, id) {
		return "You have had your run in that Descent, and cannot go back in."
	}
	return ""
}

func (d *rules) Enter(z *game.Zone, h *game.Hero) {
	d.Joined = append(d.Joined, h.ID)
	calling := catalog.Callings[h.WantedCalling]
	if calling == nil || !mayHave(z, h, calling.ID, calling.Unlock) {
		calling = catalog.Callings[defaultCalling]
	}
	h.SetCalling(catalog, calling)
	d.spareOwnGhost(h)
	z.Show(h, d.opening(0))
	z.Show(h, called(z, h))
	if owner := z.Hero(z.Owner); owner != nil && owner != h {
		social.Join(z, h, owner)
	}
	d.arrive(z, h)
}

// mayHave reports whether a calling or a relic is open to a hero. A daily gives everyone the same.
func mayHave(z *game.Zone, h *game.Hero, id string, price int) bool {
	return price == 0 || z.Spec.Kind == Daily || slices.Contains(h.Unlocks, id)
}

func (d *rules) Question(z *game.Zone, h *game.Hero) string {
	switch {
	case h.Fallen:
		return "You lie where you fell. What next (look, say, group)?"
	case z.Fights.Of(h) != nil:
		return orders.Question(h)
	case isOnStairs(z, h):
		return "Do you descend or escape?"
	}
	return grid.Question
}

func (d *rules) InputState(_ *game.Zone, h *game.Hero) game.RulesInputState {
	stance := game.RulesInputState{Pending: h.Order.Kind != "" || own(h).Descends}
	if h.Moves > 0 {
		stance.Progress = d.Floor
	}
	return stance
}

func (d *rules) PlayerGone(z *game.Zone, h *game.Hero) {
	if d.SparesFriends && h.Away && len(z.Heroes) > 1 && z.Fights.Of(h) != nil {
		z.AwaitReturn(h)
	}
}

// Wake leaves the other timers to AfterChange.
func (d *rules) Wake(z *game.Zone, t game.Timer) {
	if t.Kind == orders.WaitTimer {
		orders.Expire(z, t)
	}
}

func (d *rules) AfterChange(z *game.Zone) {
	orders.Advance(z)
	d.conquer(z)
	d.takeStairs(z)
	buryTheFallen(z)
	for _, h := range z.Heroes {
		if hero := own(h); hero.turnDue {
			d.showTurn(z, h, hero.roomIsNew)
			hero.turnDue = false
			hero.roomIsNew = false
		}
	}
}

func (d *rules) FightOver(z *game.Zone, f *game.Fight, fought, standing []*game.Hero) {
	for _, h := range standing { // so that a fight is worth picking, and not only a toll
		h.GainLevels(1)
		z.Show(h, game.ActionReport{Act: "harden", Who: h.Name, Amount: h.Sheet().Force, Left: h.MaxHealth})
	}
	d.Base.FightOver(z, f, fought, standing)
	for _, h := range z.HeroesIn(f.Room) {
		own(h).turnDue = true // the fallen too
	}
}

func (d *rules) End(z *game.Zone, h *game.Hero, outcome game.Outcome) {
	if h.Fallen && outcome == game.Left {
		outcome = game.Died
		h.Killer = own(h).FelledBy
	}
	z.Finish(h, outcome)
	d.Offers = slices.DeleteFunc(d.Offers, func(o offer) bool { return o.For == h.ID })
}

func (d *rules) Record(_ *game.Zone, h *game.Hero, run *game.Run) {
	run.Floor = d.Floor
	if run.IsKept() {
		run.Keepsake = keepsake(h)
	}
}
