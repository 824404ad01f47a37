package actions

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/state"
)

// PulseTimer wakes the realm to tend some of its heroes, and the rooms around them.
const PulseTimer game.TimerKind = "pulse"

const (
	// Each hero is tended once in pulsePeriod. So few share one pulse that a full realm has more pulses, and not longer ones.
	pulsePeriod    = 3 * game.Second
	heroesPerPulse = 16
	// A monster that wanders does so at one pulse in this many.
	wanderOdds = 8
	// A pulse gives back these percents of health.
	standingRegain, restingRegain, monsterRegain = 1, 8, 5
)

func (r *Realm) schedulePulse() {
	if r.isPulsing {
		return
	}
	pulses := (len(r.Heroes) + heroesPerPulse - 1) / heroesPerPulse
	r.Timers.Schedule(game.Timer{At: r.Now + max(1, pulsePeriod/game.Tick(pulses)), Kind: PulseTimer})
	r.isPulsing = true
}

// Pulse answers the PulseTimer. If the step runs out of budget, the rest of its heroes are tended a moment later.
func Pulse(r *Realm) {
	if r.nextPulse >= len(r.Heroes) {
		r.nextPulse = 0
	}
	end := min(len(r.Heroes), (r.nextPulse/heroesPerPulse+1)*heroesPerPulse)
	for ; r.nextPulse < end; r.nextPulse++ {
		if r.OverBudget() {
			r.Timers.Schedule(game.Timer{At: r.Now + ScriptPause, Kind: PulseTimer})
			return
		}
		r.tendHero(r.Heroes[r.nextPulse])
	}
	r.Sweep()
	r.isPulsing = false
	r.schedulePulse()
}

func (r *Realm) tendHero(h *game.Hero) {
	c := state.Of(h)
	if c.ShownEdition != r.Edition {
		c.ShownEdition = r.Edition
		r.HeroChanged(h)
	}
	room := r.tend(h.Room)
	endMetStages(r, h)
	r.receiveOverflow(h)
	if !state.IsFighting(h) && !r.ambush(h, room) {
		c.RoundsFought = 0
		r.regain(h)
	}
	for i := 0; i < len(room.Exits) && !r.OverBudget(); i++ {
		r.tend(room.Exits[i].To)
	}
}

func (r *Realm) regain(h *game.Hero) {
	if h.Health == h.MaxHealth && h.Breath == h.MaxBreath() {
		return
	}
	c := state.Of(h)
	percent := standingRegain
	if c.Resting {
		percent = restingRegain
	}
	h.Heal(max(1, h.MaxHealth*percent/100))
	h.Breath = min(h.MaxBreath(), h.Breath+1)
	r.HeroChanged(h)
	if c.Resting && h.Health == h.MaxHealth {
		c.Resting = false
		r.Note(h, "You are fully rested, and get up.")
		r.Ask(h)
	}
}

// Peer returns a room next to a hero's, as it would be if they walked in.
func Peer(r *Realm, id content.RoomID) *state.Room { return r.tend(id) }

// tend is Room, and also gives the room's monsters the time that has passed, however many heroes are near it.
func (r *Realm) tend(id content.RoomID) *state.Room {
	room := r.Room(id)
	pulses := int((r.Now - room.LastPulse + pulsePeriod/3) / pulsePeriod)
	if pulses == 0 {
		return room
	}
	room.LastPulse = r.Now
	r.Charge(2 * len(room.Monsters))
	for _, m := range slices.Clone(room.Monsters) {
		if m.IsFighting() || m.IsGone() {
			continue
		}
		m.Heal(min(pulses, 100) * max(1, m.MaxHealth*monsterRegain/100))
		if m.Health == m.MaxHealth {
			m.Cornered = false
			m.Step = 0
		}
		if m.Prototype().Wanders && r.Now-m.MovedAt >= pulsePeriod && r.Dice.Roll(1, wanderOdds) == 1 {
			if exit := r.PickExit(m, room); exit != nil {
				_ = Go(r, Monster(m), exit) // A monster that cannot go stays where it is.
			}
		}
	}
	return room
}
