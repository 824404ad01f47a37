package game

import (
	"fmt"

	"catacomb/internal/content"
	"catacomb/internal/text"
)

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

// IsEnding reports whether the hero came to the end of a story.
func (o Outcome) IsEnding() bool { return o == Won || o == Failed || o == Finished }

// MaxFallen is how many of its game's latest dead a zone that KeepsFallen is told of.
const MaxFallen = 8

// A Run is the record of one hero's finished game.
type Run struct {
	ID      int64          `json:"run"` // 0 until the run is on disk
	Hero    HeroID         `json:"-"`
	Name    string         `json:"hero"`
	Spec    Spec           `json:"game"`
	Outcome Outcome        `json:"outcome"`
	Gold    int            `json:"gold"` // banked
	Lost    int            `json:"lost_gold"`
	Health  int            `json:"health"`
	Moves   int            `json:"moves"`
	Kills   int            `json:"kills"`
	Rounds  int            `json:"rounds"` // survived
	Party   bool           `json:"party"`
	Room    content.RoomID `json:"room,omitempty"` // where the hero fell, if that IsKept
	Killer  string         `json:"killer,omitempty"`
	Began   Tick           `json:"began_ms"`
	Ended   Tick           `json:"ended_ms"`

	Recounted int  `json:"recounted_gold,omitempty"` // of Gold, which the hero has had from this zone before
	Abandoned bool `json:"abandoned,omitempty"`      // its start was a roll, and the hero has not played it out

	Floor    int    `json:"floor,omitempty"` // the deepest reached
	Calling  string `json:"calling,omitempty"`
	Keepsake string `json:"keepsake,omitempty"` // the ID of an item that the hero's ghost has
}

// Counts reports whether enough happened for the run to be worth a record.
func (r Run) Counts() bool {
	return !r.Spec.Policy().Lobby && (r.Moves > 0 || r.Gold > 0 || r.Abandoned)
}

// IsKept reports whether the run is among the fallen that later zones are told of.
func (r Run) IsKept() bool { return r.Outcome == Died && r.Spec.Policy().KeepsFallen }

// Describe tells the run in a phrase, without its gold.
func (r Run) Describe() string {
	if tell := r.Spec.Game().Scoring.Tell; tell != nil {
		return tell(r)
	}
	phrase := fmt.Sprintf("%s after %s", r.Outcome, text.Count(r.Moves, "move", "moves"))
	if r.Kills > 0 {
		phrase += ", " + text.Count(r.Kills, "monster", "monsters") + " defeated"
	}
	return phrase
}

// Scores returns the run's places on its game's boards.
func (r Run) Scores() []Score {
	switch rank := r.Spec.Game().Scoring.Rank; {
	case rank == nil, r.IsLate():
		return nil
	case r.Spec.Event != 0:
		r.Spec.Day = "event" // it is ranked as a daily is, by the game's first score
		score := rank(r)[0]
		return []Score{{Key: EventKey(r.Spec.Event), Points: score.Points, Tiebreak: score.Tiebreak}}
	default:
		return rank(r)
	}
}

// IsLate reports whether the run was a try at an event, and outlasted it.
func (r Run) IsLate() bool { return r.Spec.Event != 0 && r.Ended >= r.Spec.Deadline }

// IsFeat reports whether the run is worth a line in the news.
func (r Run) IsFeat() bool {
	modest := r.Spec.Game().Scoring.Modest
	return (r.Gold > 0 && r.Outcome != Reseeded || r.Outcome == Won) && (modest == nil || !modest(r))
}

// Feat tells a successful run as news.
func (r Run) Feat() string {
	if boast := r.Spec.Game().Scoring.Boast; boast != nil && boast(r) != "" {
		return boast(r)
	}
	return fmt.Sprintf("%s %s in %s", r.Name, r.Outcome, r.Spec)
}

// Finish ends a hero's run and takes them out of the zone.
func (z *Zone) Finish(h *Hero, outcome Outcome) {
	z.Record(h, outcome)
	z.remove(h)
}

// Record ends a hero's run, and leaves them in the zone.
func (z *Zone) Record(h *Hero, outcome Outcome) {
	run := Run{
		Hero: h.ID, Name: h.Name, Spec: z.Spec, Outcome: outcome,
		Health: h.Health, Moves: h.Moves, Kills: h.Kills, Party: h.Party, Began: h.Began, Ended: z.Now, Calling: h.Calling,
	}
	if run.IsKept() {
		run.Room = h.Room
		run.Killer = h.Killer
	}
	if outcome.banksGold() && !z.Spec.Practice {
		run.Gold = h.Gold
	} else {
		run.Lost = h.Gold
	}
	z.Rules.Record(z, h, &run)
	z.result.Ended = append(z.result.Ended, EndedRun{run, len(z.result.Events)})
}

// Die ends the run of a hero at 0 health. An empty killer means exhaustion.
func (z *Zone) Die(h *Hero, killer string) {
	h.Killer = killer
	death := Death{Hero: h.Name, Killer: killer, Game: z.Spec.Kind}
	z.Show(h, death)
	z.ShowZone(h, death)
	z.Rules.End(z, h, Died)
}
