package game

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/event"
)

// Rules are one game in one zone. Their exported fields are their part of the
// zone's snapshot, and share one JSON object with the Zone's own.
//
// A game embeds Base, writes Turn and Question, and then whatever it does differently.
type Rules interface {
	// Start stocks a new zone. The fallen are for a Policy that KeepsFallen, oldest first.
	Start(z *Zone, fallen []Run)
	// NewHero returns an empty Hero.Own.
	NewHero() any
	// Enter meets a hero who has just been added to the zone.
	Enter(*Zone, *Hero)
	// Explore gives a hero the run of a room that has no monster in it.
	Explore(*Zone, *Hero)

	// Turn shows a hero what is around them, and ends with Zone.Ask.
	Turn(*Zone, *Hero)
	// Look is Turn, in full.
	Look(*Zone, *Hero)
	// Question ends every turn.
	Question(*Zone, *Hero) string
	// Describe adds to what every game's panel shows. It changes nothing else.
	Describe(*Zone, *Hero, *Status)
	// Stance is asked for at every delivery, so it must be cheap.
	Stance(*Zone, *Hero) Stance
	// Closed says why nobody at all can join, if that is so.
	Closed(*Zone) string
	// Bars says why one hero cannot, if that is so.
	Bars(HeroID) string

	// Confront opens a hero's fight with one monster.
	Confront(*Zone, *Hero, *Monster)
	// Provoke may start a fight for a hero who gives an order outside one. If not, it says why.
	Provoke(z *Zone, h *Hero, target string) (started bool)
	// Retreat returns the way that a hero would flee, or nil.
	Retreat(*Zone, *Hero) *content.Exit
	// Reward follows a monster's defeat.
	Reward(z *Zone, m *Monster, victors []*Hero)
	// Lose comes just before a monster leaves a fight by a move of its own.
	Lose(*Zone, *Monster, content.Move)
	// FightOver sees to those who are left standing.
	FightOver(z *Zone, f *Fight, fought, standing []*Hero)
	// Fall sees to a hero who has lost the last of their health. An empty killer means exhaustion.
	Fall(z *Zone, h *Hero, killer string)
	// Unattended says that a hero's player will give no more orders.
	Unattended(*Zone, *Hero)
	// End ends the run of a hero who has died or left.
	End(*Zone, *Hero, Outcome)
	// Record completes the record of a run.
	Record(*Zone, *Hero, *Run)

	// Hear follows a hero's say.
	Hear(z *Zone, h *Hero, words string)
	// BeforeRound may change the orders for the round that is about to be fought. It must not end the fight.
	BeforeRound(*Zone, *Fight)
	// AfterRound follows each round of a fight with Tactics, even the last. It must not end the fight.
	AfterRound(*Zone, *Fight)

	// Wake handles a timer of the game's own.
	Wake(*Zone, Timer)
	// AfterChange follows each step and each timer that changed the zone.
	AfterChange(*Zone)
	// Refit follows an edit of the rooms. The displaced have been put at the start.
	Refit(z *Zone, displaced []*Hero)
	// Reseed replaces a zone whose Policy Reseeds.
	Reseed(z *Zone, seed int64, size int)
}

// Base is what most games do.
type Base struct{}

func (Base) Start(*Zone, []Run)             {}
func (Base) NewHero() any                   { return nil }
func (Base) Enter(z *Zone, h *Hero)         { z.Arrive(h) }
func (Base) Look(z *Zone, h *Hero)          { z.Rules.Turn(z, h) }
func (Base) Describe(*Zone, *Hero, *Status) {}
func (Base) Stance(*Zone, *Hero) Stance     { return Stance{} }
func (Base) Closed(*Zone) string            { return "" }
func (Base) Bars(HeroID) string             { return "" }
func (Base) Unattended(*Zone, *Hero)        {}
func (Base) Record(*Zone, *Hero, *Run)      {}
func (Base) Hear(*Zone, *Hero, string)      {}
func (Base) BeforeRound(*Zone, *Fight)      {}
func (Base) AfterRound(*Zone, *Fight)       {}
func (Base) Wake(*Zone, Timer)              {}
func (Base) AfterChange(*Zone)              {}
func (Base) Reseed(*Zone, int64, int)       {}

func (Base) Fall(z *Zone, h *Hero, killer string)  { z.Die(h, killer) }
func (Base) End(z *Zone, h *Hero, outcome Outcome) { z.Finish(h, outcome) }
func (Base) Confront(z *Zone, h *Hero, m *Monster) { z.Show(h, Matchup(h, m, string(h.Room))) }

func (Base) Lose(*Zone, *Monster, content.Move) {}

func (Base) Provoke(z *Zone, h *Hero, _ string) bool {
	z.Refuse(h, "There is nothing here to fight.")
	return false
}

func (Base) Retreat(z *Zone, h *Hero) *content.Exit {
	exits := z.Layout.Room(h.Room).Exits
	if i := slices.IndexFunc(exits, func(exit content.Exit) bool { return exit.To == h.From }); i >= 0 {
		return &exits[i]
	}
	return nil
}

func (Base) Reward(z *Zone, m *Monster, victors []*Hero) {
	share := (m.Gold + m.Stolen + len(victors) - 1) / len(victors)
	for _, h := range victors {
		h.Kills++
		h.Gold += share
		if share > 0 {
			z.Show(h, Looted{Monster: m.Name, Amount: share})
		}
	}
}

func (Base) Explore(z *Zone, h *Hero) {
	if h.Leaving {
		z.Leave(h)
		return
	}
	z.Rules.Turn(z, h)
}

func (Base) FightOver(z *Zone, f *Fight, fought, standing []*Hero) {
	if hasFled := func(h *Hero) bool { return h.Room != f.Room }; !slices.ContainsFunc(fought, hasFled) {
		z.showNeighbours(f.Room, Heard{Heroes: Names(fought), Over: true})
	}
	for _, h := range standing {
		z.Rules.Explore(z, h)
	}
}

func (Base) Refit(z *Zone, displaced []*Hero) {
	for _, h := range displaced {
		z.Show(h, Rebuilt{Moved: true})
		z.Arrive(h)
	}
}

// Ask puts the turn's question, unless the hero is in no position to answer.
func (z *Zone) Ask(h *Hero) {
	if !z.Standing(h).Busy {
		z.Show(h, event.Question{Prompt: z.Rules.Question(z, h), Routine: true})
	}
}

// Refuse says why nothing happened, and asks the turn's question again.
func (z *Zone) Refuse(h *Hero, reason string) {
	z.Show(h, event.Refused{Reason: reason})
	z.Ask(h)
}
