package arena

import (
	"slices"

	"catacomb/internal/game"
)

// readyWait is how long the first hero who is ready waits for the rest.
const readyWait = 20 * game.Second

// Both timers start the next bout.
const (
	readyTimer game.TimerKind = "ready" // ready or not
	autoTimer  game.TimerKind = "auto"  // which all have left to auto
)

func hasOrdered(h *game.Hero) bool { return own(h).Ready || own(h).Auto }

// unready lists the heroes for whom a bout would wait.
func unready(z *game.Zone) (waiting []*game.Hero) {
	for _, h := range z.Heroes {
		if !hasOrdered(h) && !z.IsGone(h) && !h.Fallen {
			waiting = append(waiting, h)
		}
	}
	return waiting
}

// allAuto reports whether nobody wants to follow the next bout blow by blow.
func allAuto(z *game.Zone) bool {
	return !slices.ContainsFunc(z.Heroes, func(h *game.Hero) bool { return !own(h).Auto && !h.Away && !h.Fallen })
}

// Wake leaves the end of the wait for an absent hero to AfterChange.
func (a *rules) Wake(z *game.Zone, t game.Timer) {
	switch t.Kind {
	case game.RoundTimer:
		a.Base.Wake(z, t)
	case game.ReturnTimer:
	default:
		a.bout(z)
	}
}

// AfterChange starts the bouts that are due, and sets the one timer that fits who is ready.
func (a *rules) AfterChange(z *game.Zone) {
	for _, h := range z.Heroes {
		if z.IsGone(h) {
			fightOnFor(z, h)
		}
	}
	stockBattle(z)
	due, now := nextBout(z)
	for ; now; due, now = nextBout(z) {
		a.bout(z)
	}
	if !slices.ContainsFunc(z.Heroes, func(h *game.Hero) bool { return !h.Fallen }) {
		for _, watcher := range z.HeroesIn(game.Floor) {
			z.Finish(watcher, game.Left)
		}
	}
	for _, kind := range []game.TimerKind{readyTimer, autoTimer} {
		if kind != due.Kind {
			z.Timers.Cancel(game.Timer{Kind: kind})
		} else if !z.Timers.Has(kind) {
			z.Timers.Schedule(due)
		}
	}
}

// nextBout says whether a bout starts now, or else by which timer, if any.
func nextBout(z *game.Zone) (due game.Timer, now bool) {
	switch fight := z.Fights.In(game.Floor); {
	case fight != nil && !fight.Turns, !slices.ContainsFunc(z.Heroes, hasOrdered):
		return game.Timer{}, false
	case len(unready(z)) > 0:
		return game.Timer{At: z.Now + readyWait, Kind: readyTimer}, false
	case z.Pace > 0 && allAuto(z):
		return game.Timer{At: z.Now + z.Pace, Kind: autoTimer}, false
	}
	return game.Timer{}, true
}

func (a *rules) bout(z *game.Zone) {
	z.Timers.Cancel(game.Timer{Kind: readyTimer})
	for _, h := range z.FightersIn(game.Floor) {
		if h.Away && z.Fights.In(game.Floor) == nil {
			retire(z, h) // the party goes on, and must not get an absent friend killed
		}
	}
	stockBattle(z)
	a.Contest.Bouts++
	for _, h := range z.FightersIn(game.Floor) {
		own(h).Ready = false
		own(h).Fresh = h.Health
		h.Moves++
	}
	if z.Spec.Mode == Standard {
		battleTurn(z)
	} else {
		survivalRound(z)
	}
}
