package arena

import (
	"slices"

	"catacomb/internal/game"
)

// readyWait is how long the first hero who is ready waits for the rest.
const readyWait = 20 * game.Second

const (
	// readyTimer starts the next bout even though some heroes are not ready.
	readyTimer game.TimerKind = "ready"
	// autoTimer paces the bouts while every hero is on auto.
	autoTimer game.TimerKind = "auto"
)

func hasOrdered(h *game.Hero) bool { return dataOf(h).Ready || dataOf(h).Auto }

// heroesNotReady lists the heroes for whom a bout would wait.
func heroesNotReady(z *game.Zone) (waiting []*game.Hero) {
	for _, h := range z.Heroes {
		if !hasOrdered(h) && !z.IsGone(h) && !h.Fallen {
			waiting = append(waiting, h)
		}
	}
	return waiting
}

// allAuto reports whether every hero is on auto, away or fallen, so that nobody needs to see the next bout blow by blow.
func allAuto(z *game.Zone) bool {
	return !slices.ContainsFunc(z.Heroes, func(h *game.Hero) bool { return !dataOf(h).Auto && !h.Away && !h.Fallen })
}

// Wake fights the next blows of a round, or starts the bout that a timer was waiting for.
func (r *rules) Wake(z *game.Zone, t game.Timer) {
	switch t.Kind {
	case game.RoundTimer:
		r.Base.Wake(z, t)
	case game.ReturnTimer:
		// AfterChange runs next, and finds that the absent hero is gone.
	default:
		r.startBout(z)
	}
}

// AfterChange starts any bouts that are due, and sets a timer for the next one if it must wait.
func (r *rules) AfterChange(z *game.Zone) {
	for _, h := range z.Heroes {
		if z.IsGone(h) {
			autoFinishBattle(z, h)
		}
	}
	spawnBattleEnemies(z)
	timer, startNow := nextBout(z)
	for startNow {
		r.startBout(z)
		timer, startNow = nextBout(z)
	}
	dismissWatchers(z)
	setBoutTimer(z, timer)
}

// dismissWatchers sends the fallen heroes out once nobody is left to watch.
func dismissWatchers(z *game.Zone) {
	if slices.ContainsFunc(z.Heroes, func(h *game.Hero) bool { return !h.Fallen }) {
		return
	}
	for _, watcher := range z.HeroesIn(game.OnlyRoom) {
		z.Finish(watcher, game.Left)
	}
}

// setBoutTimer leaves at most one bout timer running. A timer of the wanted kind that is already running keeps its time.
func setBoutTimer(z *game.Zone, wanted game.Timer) {
	for _, kind := range []game.TimerKind{readyTimer, autoTimer} {
		if kind != wanted.Kind {
			z.Timers.Cancel(game.Timer{Kind: kind})
		} else if !z.Timers.Has(kind) {
			z.Timers.Schedule(wanted)
		}
	}
}

// nextBout reports whether a bout should start now. If not, it returns the timer that will start one, or the zero Timer.
func nextBout(z *game.Zone) (timer game.Timer, startNow bool) {
	fight := z.Fights.In(game.OnlyRoom)
	roundInProgress := fight != nil && !fight.TurnBased
	switch {
	case roundInProgress, !slices.ContainsFunc(z.Heroes, hasOrdered):
		return game.Timer{}, false
	case len(heroesNotReady(z)) > 0:
		return game.Timer{At: z.Now + readyWait, Kind: readyTimer}, false
	case z.Pace > 0 && allAuto(z):
		return game.Timer{At: z.Now + z.Pace, Kind: autoTimer}, false
	}
	return game.Timer{}, true
}

func (r *rules) startBout(z *game.Zone) {
	z.Timers.Cancel(game.Timer{Kind: readyTimer})
	for _, h := range z.FightersIn(game.OnlyRoom) {
		if h.Away && z.Fights.In(game.OnlyRoom) == nil {
			// The party goes on without an absent friend, who could otherwise be killed.
			retire(z, h, "")
		}
	}
	spawnBattleEnemies(z)
	r.Match.Bouts++
	for _, h := range z.FightersIn(game.OnlyRoom) {
		dataOf(h).Ready = false
		dataOf(h).StartHealth = h.Health
		h.Moves++
	}
	if z.Spec.Mode == Standard {
		battleTurn(z)
	} else {
		startSurvivalRound(z)
	}
}
