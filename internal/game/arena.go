package game

import (
	"cmp"
	"slices"
	"strconv"
)

// A Contest is what an arena keeps beyond any other zone. It moves in bouts: a
// turn of the Standard battle, or a whole round of Survival.
type Contest struct {
	Bouts    int  `json:"bouts,omitempty"`    // begun so far
	Die      int  `json:"die,omitempty"`      // the Bonus die's face
	Dice     Dice `json:"dice"`               // for the enemies, who so do not depend on the party
	Enemies  int  `json:"enemies,omitempty"`  // in this round's group
	Rotation int  `json:"rotation,omitempty"` // Fight.Next, carried from round to round
}

// A Contender is what a hero keeps in the arena.
type Contender struct {
	Ready  bool `json:"ready,omitempty"`  // for the next bout
	Auto   bool `json:"auto,omitempty"`   // ready for every bout
	Target int  `json:"target,omitempty"` // a Monster.Number; 0 is the first alive
	Rounds int  `json:"rounds,omitempty"` // survived
	Fresh  int  `json:"fresh,omitempty"`  // health when this round began
	Fallen bool `json:"fallen,omitempty"` // the run is over, and the hero watches
}

// readyWait is how long the first hero who is ready waits for the rest.
const readyWait Tick = 20_000

func (z *Zone) openArena() {
	z.Arena = &Contest{Dice: z.Dice.split()}
	if z.Spec.Difficulty == "bonus" {
		z.Arena.Die = z.Dice.roll(1, 6)
	}
}

func (z *Zone) enterArena(h *Hero) {
	t := z.terms()
	h.Health = cmp.Or(t.health, z.Dice.roll(900, 1000))
	h.Attack = cmp.Or(t.attack, z.Dice.roll(30, 40)) * whole
	h.Armor = cmp.Or(t.armor, z.Dice.roll(10, 20)) * whole
	h.MaxHealth, h.Spread = h.Health, 0
	z.stockBattle()
	z.showTerms(h)
	for _, member := range z.Heroes {
		z.turn(member)
	}
}

func (z *Zone) showArena(h *Hero) {
	lineup := Lineup{}
	for _, other := range z.fighters(h.Room) {
		lineup.Heroes = append(lineup.Heroes, other.stats(0))
	}
	for _, m := range z.Monsters {
		lineup.Enemies = append(lineup.Enemies, m.stats(m.Number))
	}
	z.show(h, lineup)
}

func (z *Zone) arenaQuestion(h *Hero) string {
	switch {
	case h.Fallen:
		return "You watch from the stands. What next (look, retire)?"
	case z.Spec.Mode == Standard:
		return "Which enemy do you attack (" + z.targets() + ", auto)?"
	}
	return "Ready for round " + strconv.Itoa(z.Arena.Bouts+1) + " (next, auto, retire)?"
}

// order carries out what a hero types in the arena.
func (z *Zone) order(h *Hero, in Input) {
	switch {
	case in.Kind == Retire:
		z.retire(h)
	case in.Kind == Stop:
		z.standDown(h)
	case h.Fallen:
		z.refuse(h, "You have fallen, and can only watch. Type retire to leave.")
	case in.Kind == Auto:
		z.changed()
		h.Auto, h.Target = true, 0
		z.callParty(h)
	case z.Spec.Mode == Standard:
		z.aim(h, in.Text)
	case in.Kind == Next || in.Kind == Attack:
		z.getReady(h)
	default:
		z.refuse(h, "The choices are next, auto and retire.")
	}
}

func (z *Zone) getReady(h *Hero) {
	z.changed()
	h.Ready = true
	z.callParty(h)
}

// callParty tells everyone, if a hero who is ready has anyone to wait for.
func (z *Zone) callParty(h *Hero) {
	if waiting := z.unready(); len(waiting) > 0 {
		ready := Readied{Hero: h.Name, Waiting: names(waiting), Seconds: int(readyWait / 1000)}
		z.show(h, ready)
		z.showOthers(h, ready)
	}
}

func (z *Zone) standDown(h *Hero) {
	z.changed()
	h.Auto, h.Ready = false, false
	z.turn(h)
}

func (z *Zone) retire(h *Hero) {
	switch {
	case h.Fallen || z.Arena.Bouts == 0:
		z.leave(h)
	case z.Spec.Mode == Standard:
		z.refuse(h, "Nobody retires from a battle that has begun.")
	default:
		z.conclude(h, Retired)
	}
}

// unready lists the heroes for whom a bout would wait.
func (z *Zone) unready() (waiting []*Hero) {
	for _, h := range z.Heroes {
		if !h.Ready && !h.Auto && !h.Away && !h.Fallen {
			waiting = append(waiting, h)
		}
	}
	return waiting
}

// allAuto reports whether nobody wants to follow the next bout blow by blow.
func (z *Zone) allAuto() bool {
	return !slices.ContainsFunc(z.Heroes, func(h *Hero) bool { return !h.Auto && !h.Away && !h.Fallen })
}

// muster ends every step that changes an arena. It starts the bouts that are
// due, and sets the one timer that fits who is ready.
func (z *Zone) muster() {
	for {
		var due Timer
		switch fight := z.fightIn(arenaFloor); {
		case !slices.ContainsFunc(z.Heroes, func(h *Hero) bool { return !h.Fallen }):
			for _, watcher := range z.heroesIn(arenaFloor) {
				z.finish(watcher, Left)
			}
		case fight != nil && !fight.Turns:
		case !slices.ContainsFunc(z.Heroes, func(h *Hero) bool { return h.Ready || h.Auto }):
		case len(z.unready()) > 0:
			due = Timer{At: z.now + readyWait, Kind: readyTimer}
		case z.Pace > 0 && z.allAuto():
			due = Timer{At: z.now + z.Pace, Kind: autoTimer}
		default:
			z.bout()
			continue
		}
		for _, kind := range []timerKind{readyTimer, autoTimer} {
			if kind != due.Kind {
				z.cancel(Timer{Kind: kind})
			} else if !slices.ContainsFunc(z.Timers, func(t Timer) bool { return t.Kind == kind }) {
				z.schedule(due)
			}
		}
		return
	}
}

func (z *Zone) bout() {
	z.cancel(Timer{Kind: readyTimer})
	for _, h := range z.fighters(arenaFloor) {
		if h.Away && z.fightIn(arenaFloor) == nil {
			z.retire(h) // the party goes on, and must not get an absent friend killed
		}
	}
	z.Arena.Bouts++
	for _, h := range z.fighters(arenaFloor) {
		h.Ready, h.Fresh = false, h.Health
		h.Moves++
	}
	if z.Spec.Mode == Standard {
		z.battleTurn()
	} else {
		z.survivalRound()
	}
}

// afterArenaFight sees to those left standing when a battle or a round ends.
func (z *Zone) afterArenaFight(fight *Fight, standing []*Hero) {
	z.Arena.Rotation = fight.Next
	for _, h := range standing {
		if z.Spec.Mode == Standard {
			z.conclude(h, Won)
		} else {
			z.surviveRound(h)
		}
	}
	if i := slices.IndexFunc(z.Heroes, func(h *Hero) bool { return h.Auto }); i >= 0 {
		z.callParty(z.Heroes[i])
	}
}

// conclude ends a hero's run. One who falls stays to watch the rest.
func (z *Zone) conclude(h *Hero, outcome Outcome) {
	verdict := Verdict{Hero: h.Name, Mode: z.Spec.Mode, Outcome: outcome, Rounds: h.Rounds}
	z.show(h, verdict)
	z.showOthers(h, verdict)
	if outcome != Died || h.Away || len(z.fighters(h.Room)) == 1 {
		z.finish(h, outcome)
		return
	}
	z.record(h, outcome)
	h.Contender, h.Moves, h.Gold = Contender{Fallen: true}, 0, 0 // so that leaving is no second run
	z.ask(h)
}
