package realm

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
)

const (
	pulseTimer game.TimerKind = "pulse"
	// Each hero, and the rooms around them, is tended once in pulseEvery. So few
	// share one pulse that a full realm makes more pulses, and not longer ones.
	pulseEvery     = 3 * game.Second
	heroesPerPulse = 16

	wanderOdds = 8 // one pulse in so many
	// Percent of their health that a pulse gives back.
	standingRegain, restingRegain, monsterRegain = 1, 8, 5
)

func init() {
	Game.Add(game.Verb{
		Name: "rest", Aliases: []string{"sleep", "sit"}, Group: "Fight", When: game.AfterFight, Do: verb(rest).atLeisure,
		Help: "Sits down, so that health comes back eight times as fast, until you move or fight.",
		Button: func(_ *game.Zone, h *game.Hero) string {
			if h.Aloof && h.Health < h.MaxHealth && !own(h).resting {
				return "Rest"
			}
			return ""
		},
	}, game.Verb{
		Name: "stand", Aliases: []string{"wake"}, Group: "Fight", When: game.AfterFight, Do: verb(stand).atLeisure,
		Help: "Ends a rest. So does a step.",
	})
}

func rest(_ *rules, z *game.Zone, h *game.Hero, _ string) {
	switch {
	case h.Health == h.MaxHealth:
		z.Refuse(h, "You are fully rested.")
	case own(h).resting:
		z.Refuse(h, "You are resting already.")
	default:
		z.Changed()
		own(h).resting = true
		z.ShowAll(h, Act{Hero: h.Name, Own: "You sit down to rest.", Seen: "sits down to rest."})
		z.Ask(h)
	}
}

func stand(_ *rules, z *game.Zone, h *game.Hero, _ string) {
	if !own(h).resting {
		z.Refuse(h, "You are on your feet already.")
		return
	}
	z.Changed()
	own(h).resting = false
	z.ShowAll(h, Act{Hero: h.Name, Own: "You get up.", Seen: "gets up."})
	z.Ask(h)
}

func (r *rules) keepPulsing(z *game.Zone) {
	if !r.pulsing {
		pulses := (len(z.Heroes) + heroesPerPulse - 1) / heroesPerPulse
		z.Timers.Schedule(game.Timer{At: z.Now + max(1, pulseEvery/game.Tick(pulses)), Kind: pulseTimer})
		r.pulsing = true
	}
}

func (r *rules) pulse(z *game.Zone) {
	if r.nextPulse >= len(z.Heroes) {
		r.nextPulse = 0
	}
	due := z.Heroes[r.nextPulse:min(len(z.Heroes), r.nextPulse+heroesPerPulse)]
	r.nextPulse += len(due)
	for _, h := range due {
		if own(h).edition != r.edition {
			own(h).edition = r.edition
			z.Alter(h)
		}
		rm := r.stir(z, h.Room)
		for i := range rm.Exits {
			r.stir(z, rm.Exits[i].To)
		}
		if h.Aloof && !ambush(z, h, rm) {
			regain(z, h)
		}
	}
	r.pulsing = false
	r.keepPulsing(z)
}

func regain(z *game.Zone, h *game.Hero) {
	if h.Health == h.MaxHealth && h.Breath == h.MaxBreath() {
		return
	}
	me, percent := own(h), standingRegain
	if me.resting {
		percent = restingRegain
	}
	h.Heal(max(1, h.MaxHealth*percent/100))
	h.Breath = min(h.MaxBreath(), h.Breath+1)
	z.Alter(h)
	if me.resting && h.Health == h.MaxHealth {
		me.resting = false
		z.Show(h, Note{"You are fully rested, and get up."})
		z.Ask(h)
	}
}

// stir gives a room's monsters the time that has passed, however many heroes are near it.
func (g *ground) stir(z *game.Zone, id content.RoomID) *room {
	rm := g.room(z, id)
	pulses := int((z.Now - rm.stirred + pulseEvery/3) / pulseEvery)
	if pulses == 0 {
		return rm
	}
	rm.stirred = z.Now
	for _, d := range slices.Clone(rm.dwellers) {
		if d.isFighting() {
			continue
		}
		d.Heal(min(pulses, 100) * max(1, d.MaxHealth*monsterRegain/100))
		if d.Health == d.MaxHealth {
			d.Cornered, d.Step = false, 0
		}
		if d.Creature().Wanders && z.Now-d.moved >= pulseEvery && z.Dice.Roll(1, wanderOdds) == 1 {
			if exit := g.wayOut(z, d, rm); exit != nil {
				g.moveDweller(z, d, rm, exit)
			}
		}
	}
	return rm
}
