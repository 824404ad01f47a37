package descent

import (
	"slices"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/game/grid"
	"catacomb/internal/game/orders"
	"catacomb/internal/game/social"
)

// rules implements combat.Rules for one Descent. Its exported fields are saved in the zone's snapshot.
type rules struct {
	combat.Base
	// Floor is the floor that the party is on, counted from 1.
	Floor  int        `json:"floor"`
	Rooms  roomStates `json:"sites"`
	Offers offers     `json:"offers,omitempty"`
	// LastDescription goes up by one for each room that is discovered, so that rooms take the descriptions in turn.
	LastDescription int `json:"prose"`
	// Joined lists every hero who has ever entered. None may enter twice, or they would find all the gold and items
	// again.
	Joined []game.HeroID `json:"joined"`
	// WaitingSince is when a hero began to wait on the stairs for the others, or 0 if nobody waits.
	WaitingSince game.Tick `json:"waiting,omitempty"`
	Ghosts       []ghost   `json:"ghosts,omitempty"`

	// SparesFriends makes a fight wait for a hero who has lost their connection, and makes escape warn of fallen
	// friends. It is false in a run that snapshot format 4 or earlier stored, because the saved steps of that run must
	// replay as they were played.
	SparesFriends bool `json:"spares_friends,omitempty"`
	// HasKeepers puts monsters on the first stairs, and SharesCallings lets a party take any calling.
	// Both are false in a run that an earlier release began.
	HasKeepers     bool `json:"has_keepers,omitempty"`
	SharesCallings bool `json:"shares_callings,omitempty"`
}

// heroData is what the Descent keeps for each hero, in Hero.GameData.
type heroData struct {
	// KnownMonsters lists the kinds of monster that have been described to the hero.
	KnownMonsters []string `json:"met,omitempty"`
	// WantsToDescend means that the hero is waiting on the stairs for the others.
	WantsToDescend bool `json:"descends,omitempty"`
	// WarnedOfDescent and WarnedOfEscape mean that the hero has been told that the command would leave a fallen friend
	// to die.
	WarnedOfDescent bool `json:"warned,omitempty"`
	WarnedOfEscape  bool `json:"warned_of_escape,omitempty"`
	// Killer names what brought the hero down, while they are Fallen.
	Killer string `json:"felled_by,omitempty"`

	// turnDue asks AfterChange to show the hero a turn once everyone has moved, and roomIsNew adds the room's
	// description. Both are cleared within the step, so neither is saved.
	turnDue, roomIsNew bool
}

func rulesOf(z *game.Zone) *rules { return z.Rules.(*rules) }

func dataOf(h *game.Hero) *heroData { return h.GameData.(*heroData) }

func (r *rules) floorPlan() *floor { return floors[r.Floor-1] }

func (r *rules) NewHero() any { return new(heroData) }

func (r *rules) Start(z *game.Zone, fallen []game.Run) {
	r.SparesFriends = true
	r.HasKeepers = true
	r.SharesCallings = true
	r.Ghosts = ghostsOf(fallen)
	r.LastDescription = z.Dice.Roll(0, 1000)
	r.generateFloor(z, 1)
}

func (r *rules) ClosedReason(z *game.Zone) string {
	switch {
	case z.Spec.Kind == Daily:
		return "The daily is played alone. Type play descent daily for your own try."
	case r.Floor > 1:
		return "That party has gone below the first floor, and nobody can catch it up."
	case len(r.Joined) == maxParty:
		return "That Descent has had its four heroes."
	}
	return ""
}

func (r *rules) RefusalFor(id game.HeroID) string {
	if slices.Contains(r.Joined, id) {
		return "You have had your run in that Descent, and cannot go back in."
	}
	return ""
}

func (r *rules) Enter(z *game.Zone, h *game.Hero) {
	r.Joined = append(r.Joined, h.ID)
	calling := catalog.Rules.Callings.Get(h.WantedCalling)
	if calling == nil || !mayBe(z, h, calling.ID) {
		calling = catalog.Rules.Callings.Get(defaultCalling)
	}
	h.SetCalling(z, calling)
	r.removeOwnGhost(h)
	z.Show(h, r.floorEvent(0))
	z.Show(h, callingEvent(z, h))
	if owner := z.Hero(z.Owner); owner != nil && owner != h {
		social.Join(z, h, owner)
		if len(r.Joined) == 2 && r.SharesCallings && otherCallings(z, owner) != nil {
			z.Show(owner, callingEvent(z, owner))
		}
	}
	r.arrive(z, h)
}

// isUnlocked reports whether a hero may have a calling or a relic. Where all play the same seed, everything is unlocked.
func isUnlocked(z *game.Zone, h *game.Hero, id string, price int) bool {
	return price == 0 || z.Spec.Kind != Kind || slices.Contains(h.Unlocks, id)
}

func (r *rules) Question(z *game.Zone, h *game.Hero) string {
	switch {
	case h.Fallen:
		return "You lie where you fell. What next (look, say, group)?"
	case z.Fights.Of(h) != nil:
		return orders.Question(z, h)
	case isOnStairs(z, h):
		return "Do you descend or escape?"
	}
	return grid.Question
}

func (r *rules) InputState(_ *game.Zone, h *game.Hero) game.RulesInputState {
	state := game.RulesInputState{Pending: h.Order.Kind != "" || dataOf(h).WantsToDescend}
	if h.Moves > 0 {
		state.Progress = r.Floor
	}
	return state
}

func (r *rules) PlayerGone(z *game.Zone, h *game.Hero) {
	if r.SparesFriends && h.Away && len(z.Heroes) > 1 && z.Fights.Of(h) != nil {
		z.AwaitReturn(h)
	}
}

// Wake handles the end of the wait for orders. AfterChange runs after every timer, and deals with the other kinds.
func (r *rules) Wake(z *game.Zone, t game.Timer) {
	if t.Kind == orders.WaitTimer {
		orders.Expire(z, t)
	}
}

func (r *rules) AfterChange(z *game.Zone) {
	orders.Advance(z)
	r.endRunsIfWon(z)
	r.descendIfReady(z)
	endRunsIfAllFallen(z)
	for _, h := range z.Heroes {
		data := dataOf(h)
		if data.turnDue {
			r.showTurn(z, h, data.roomIsNew)
			data.turnDue = false
			data.roomIsNew = false
		}
	}
}

// FightOver gives each survivor a level, so that a fight is worth choosing and is not only a cost.
func (r *rules) FightOver(z *game.Zone, f *game.Fight, fought, standing []*game.Hero) {
	for _, h := range standing {
		h.GainLevels(1)
		z.Show(h, game.ActionReport{Act: "harden", Colour: event.Triumph, Amount: h.Sheet().Force, Left: h.MaxHealth}.By(h))
	}
	r.Base.FightOver(z, f, fought, standing)
	for _, h := range z.HeroesIn(f.Room) {
		// Fallen heroes are shown the turn too.
		dataOf(h).turnDue = true
	}
}

// End counts it as a death when a fallen hero leaves.
func (r *rules) End(z *game.Zone, h *game.Hero, outcome game.Outcome) {
	if h.Fallen && outcome == game.Left {
		outcome = game.Died
		h.Killer = dataOf(h).Killer
	}
	z.Finish(h, outcome)
	r.Offers = slices.DeleteFunc(r.Offers, func(o offer) bool { return o.For == h.ID })
}

// Record gives salvage for a death below the first boss. It is far less than an escape from the same floor would bank.
func (r *rules) Record(_ *game.Zone, h *game.Hero, run *game.Run) {
	run.Floor = r.Floor
	if run.IsRememberedDeath() {
		run.Keepsake = keepsake(h)
	}
	if run.Outcome == game.Died && !run.Spec.Practice {
		run.Salvage = salvagePerFloor * max(0, r.Floor-lastFloorWithoutSalvage)
	}
}
