package game

import (
	"fmt"

	"catacomb/internal/content"
	"catacomb/internal/text"
)

// Outcome says how a run ended.
type Outcome string

// These are the ways in which a run can end.
const (
	Escaped  Outcome = "escaped"
	Died     Outcome = "died"
	Left     Outcome = "left"
	Reseeded Outcome = "reseeded"
	Won      Outcome = "won"
	Retired  Outcome = "retired"
	// Failed is an ending that is not a victory.
	Failed Outcome = "failed"
	// Finished is an ending in a world that does not say which endings are victories.
	Finished Outcome = "finished"
)

func (o Outcome) banksGold() bool { return o != Died && o != Left && o != Failed }

// IsEnding reports whether the hero came to the end of a story.
func (o Outcome) IsEnding() bool { return o == Won || o == Failed || o == Finished }

// MaxFallen is the most runs that Rules.Start is given in a zone whose Policy has KeepsFallen.
const MaxFallen = 8

// A Run is the record of one hero's finished game.
type Run struct {
	// ID is 0 until the run has been stored.
	ID      int64   `json:"run"`
	Hero    HeroID  `json:"-"`
	Name    string  `json:"hero"`
	Spec    Spec    `json:"game"`
	Outcome Outcome `json:"outcome"`
	// Gold is the gold that the run banked, and Lost is the gold that the hero carried but did not bank.
	Gold   int `json:"gold"`
	Lost   int `json:"lost_gold"`
	Health int `json:"health"`
	Moves  int `json:"moves"`
	Kills  int `json:"kills"`
	// Rounds counts the rounds that the hero survived.
	Rounds int `json:"rounds"`
	// HadCompany is true if the hero had company.
	HadCompany bool `json:"party"`
	// Room and Killer say where and how the hero died. They are set only if later zones are told of the death.
	Room   content.RoomID `json:"room,omitempty"`
	Killer string         `json:"killer,omitempty"`
	Began  Tick           `json:"began_ms"`
	Ended  Tick           `json:"ended_ms"`

	// Recounted is the part of Gold that the hero has already had from this zone in an earlier run.
	Recounted int `json:"recounted_gold,omitempty"`
	// Abandoned marks a run that began with a random roll, and that the hero did not play to its end.
	Abandoned bool `json:"abandoned,omitempty"`

	// Floor is the deepest floor that the hero reached.
	Floor   int    `json:"floor,omitempty"`
	Calling string `json:"calling,omitempty"`
	// Salvage is what a death has earned. It is spent like banked gold, but counts on no board.
	Salvage int `json:"salvage,omitempty"`
	// Keepsake is the ID of an item that the hero's ghost carries.
	Keepsake string `json:"keepsake,omitempty"`
}

// Counts reports whether enough happened for the run to be worth a record.
func (r Run) Counts() bool {
	return !r.Spec.Policy().Lobby && (r.Moves > 0 || r.Gold > 0 || r.Abandoned)
}

// IsRememberedDeath reports whether the run ended in a death that later zones are told of.
func (r Run) IsRememberedDeath() bool { return r.Outcome == Died && r.Spec.Policy().KeepsFallen }

// Describe says in a phrase how the run went. It does not mention gold.
func (r Run) Describe() string {
	if describe := r.Spec.Game().Scoring.Describe; describe != nil {
		return describe(r)
	}
	phrase := fmt.Sprintf("%s after %s", r.Outcome, text.Count(r.Moves, "move", "moves"))
	if r.Kills > 0 {
		phrase += ", " + text.Count(r.Kills, "monster", "monsters") + " defeated"
	}
	return phrase
}

// Scores returns the run's scores on its game's boards.
func (r Run) Scores() []Score {
	switch rank := r.Spec.Game().Scoring.Rank; {
	case rank == nil, r.IsLate():
		return nil
	case r.Spec.Event != 0:
		// A try at an event is ranked like a daily, by the first score that the game gives it.
		r.Spec.Day = "event"
		score := rank(r)[0]
		return []Score{{Key: EventKey(r.Spec.Event), Points: score.Points, Tiebreak: score.Tiebreak}}
	default:
		return rank(r)
	}
}

// IsLate reports whether the run was a try at an event that ended after the deadline.
func (r Run) IsLate() bool { return r.Spec.Event != 0 && r.Ended >= r.Spec.Deadline }

// IsNewsworthy reports whether the run is worth a line in the news.
func (r Run) IsNewsworthy() bool {
	hasBanked := r.Gold > 0 && r.Outcome != Reseeded
	if !hasBanked && r.Outcome != Won {
		return false
	}
	isMinor := r.Spec.Game().Scoring.IsMinor
	return isMinor == nil || !isMinor(r)
}

// Headline returns the line of news for a successful run.
func (r Run) Headline() string {
	if headline := r.Spec.Game().Scoring.Headline; headline != nil && headline(r) != "" {
		return headline(r)
	}
	return fmt.Sprintf("%s %s in %s", r.Name, r.Outcome, r.Spec)
}

// Finish ends a hero's run and takes them out of the zone.
func (z *Zone) Finish(h *Hero, outcome Outcome) {
	z.RecordRun(h, outcome)
	z.remove(h)
}

// RecordRun ends a hero's run, and leaves them in the zone.
func (z *Zone) RecordRun(h *Hero, outcome Outcome) {
	run := Run{
		Hero:       h.ID,
		Name:       h.Name,
		Spec:       z.Spec,
		Outcome:    outcome,
		Health:     h.Health,
		Moves:      h.Moves,
		Kills:      h.Kills,
		HadCompany: h.HadCompany,
		Began:      h.Began,
		Ended:      z.Now,
		Calling:    h.Calling,
	}
	if run.IsRememberedDeath() {
		run.Room = h.Room
		run.Killer = h.Killer
	}
	if outcome.banksGold() && !z.Spec.Practice {
		run.Gold = h.Gold
	} else {
		run.Lost = h.Gold
	}
	z.Rules.Record(z, h, &run)
	z.result.Ended = append(z.result.Ended, EndedRun{Run: run, After: len(z.result.Events)})
}

// Die ends the run of a hero who has no health left. The killer is empty if the hero died of exhaustion.
func (z *Zone) Die(h *Hero, killer string) {
	h.Killer = killer
	death := Death{Hero: h.Name, Killer: killer, Game: z.Spec.Kind}
	z.Show(h, death)
	z.ShowZone(h, death)
	z.Rules.End(z, h, Died)
}

// Scoring says how a game's finished runs are ranked and described.
type Scoring struct {
	Boards []Board
	// Rank returns the run's score on each board that it qualifies for.
	Rank func(Run) []Score
	// Describe says in a phrase how a run went.
	Describe func(Run) string
	// IsMinor reports whether a successful run is too small for the news.
	IsMinor func(Run) bool
	// Headline returns the line of news for a successful run, or "" for the usual line.
	Headline func(Run) string
	// Card returns a summary of a ranked daily run, which a player can paste anywhere.
	Card func(r Run, art bool) string
}

// A Board is a leaderboard.
type Board struct {
	Name, Title, Unit string
	// Key identifies the board in the store.
	Key string
	// Daily marks a board that starts empty each day.
	Daily bool
	// Weekly marks a board that starts empty each week.
	Weekly bool
}

// A Score is a run's result on the board that has the same Key. Higher is better.
type Score struct {
	Key              string
	Points, Tiebreak int
	// Rolled marks a run that began with a random roll. The runs that its hero has abandoned count against it.
	Rolled bool
}
