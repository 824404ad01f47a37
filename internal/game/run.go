package game

import "fmt"

// Outcome says how a run ended.
type Outcome string

// The ways a run can end.
const (
	Escaped  Outcome = "escaped"
	Died     Outcome = "died"
	Left     Outcome = "left"
	Reseeded Outcome = "reseeded"
	Won      Outcome = "won"
	Retired  Outcome = "retired"
	Failed   Outcome = "failed"   // an ending that is not a victory
	Finished Outcome = "finished" // an ending in a world that names no victories
)

func (o Outcome) banksGold() bool { return o != Died && o != Left && o != Failed }

// A Run is the record of one hero's finished game.
type Run struct {
	ID      int64   `json:"run"` // 0 until the run is on disk
	Hero    HeroID  `json:"-"`
	Name    string  `json:"hero"`
	Spec    Spec    `json:"game"`
	Outcome Outcome `json:"outcome"`
	Gold    int     `json:"gold"` // banked
	Lost    int     `json:"lost_gold"`
	Health  int     `json:"health"`
	Moves   int     `json:"moves"`
	Kills   int     `json:"kills"`
	Rounds  int     `json:"rounds"` // survived in the arena
	Party   bool    `json:"party"`
	Room    RoomID  `json:"room,omitempty"` // of a death in the shared catacomb
	Killer  string  `json:"killer,omitempty"`
	Began   Tick    `json:"began_ms"`
	Ended   Tick    `json:"ended_ms"`
}

// Counts reports whether enough happened for the run to be worth a record.
func (r Run) Counts() bool {
	return r.Spec.Kind != Camp && (r.Moves > 0 || r.Gold > 0)
}

// finish ends a hero's run and takes them out of the zone.
func (z *Zone) finish(h *Hero, outcome Outcome) {
	z.record(h, outcome)
	z.remove(h)
}

func (z *Zone) record(h *Hero, outcome Outcome) {
	run := Run{
		Hero: h.ID, Name: h.Name, Spec: z.Spec, Outcome: outcome,
		Health: h.Health, Moves: h.Moves, Kills: h.Kills, Rounds: h.Rounds, Party: h.Party,
		Began: h.Began, Ended: z.now,
	}
	if outcome == Died && z.Spec.Kind == Shared {
		run.Room, run.Killer = h.Room, h.Killer
	}
	if outcome.banksGold() && !z.Spec.Practice {
		run.Gold = h.Gold
	} else {
		run.Lost = h.Gold
	}
	z.Graves = Bury(z.Graves, run)
	z.result.Ended = append(z.result.Ended, run)
}

// die ends the run of a hero at 0 health. An empty killer means exhaustion.
func (z *Zone) die(h *Hero, killer string) {
	h.Killer = killer
	death := Death{Hero: h.Name, Killer: killer, Game: z.Spec.Kind}
	z.show(h, death)
	z.showZone(h, death)
	if z.Arena != nil {
		z.conclude(h, Died)
	} else {
		z.finish(h, Died)
	}
}

// Describe tells the run in a phrase, without its gold.
func (r Run) Describe() string {
	switch r.Spec.Mode {
	case Survival:
		return fmt.Sprintf("%s after %s", r.Outcome, Count(r.Rounds, "round", "rounds"))
	case Standard:
		return fmt.Sprintf("%s after %s", r.Outcome, Count(r.Moves, "turn", "turns"))
	}
	phrase := fmt.Sprintf("%s after %s", r.Outcome, Count(r.Moves, "move", "moves"))
	if r.Kills > 0 {
		phrase += ", " + Count(r.Kills, "monster", "monsters") + " defeated"
	}
	return phrase
}
