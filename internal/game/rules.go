package game

import (
	"catacomb/internal/event"
)

// Rules are one game in one zone. Their exported fields are their part of the
// zone's snapshot, and share one JSON object with the Zone's own fields.
//
// A game embeds Base, or combat.Base if it has fights. It writes Turn and Question, and then whatever it does differently.
type Rules interface {
	// Start fills a new zone. If its Policy KeepsFallen, it is given the runs of those who lately died, oldest first.
	Start(z *Zone, fallen []Run)
	// NewHero returns an empty Hero.Own.
	NewHero() any
	// ClosedReason says why nobody at all can join, or is empty.
	ClosedReason(*Zone) string
	// RefusalFor says why one hero cannot join, or is empty.
	RefusalFor(HeroID) string
	// Enter meets a hero who has just been added to the zone.
	Enter(*Zone, *Hero)
	// PlayerGone is called when a hero's player will give no more orders.
	PlayerGone(*Zone, *Hero)
	// End ends the run of a hero who has died or left.
	End(*Zone, *Hero, Outcome)
	// Record adds the game's own figures to the record of a run.
	Record(*Zone, *Hero, *Run)
	// Removed is called just after a hero has been taken out of the zone.
	Removed(*Zone, *Hero)

	// ShowTurn shows a hero what is around them, and ends with Zone.Ask.
	ShowTurn(*Zone, *Hero)
	// Look shows all that Turn may leave out for a hero who has seen it before.
	Look(*Zone, *Hero)
	// Question returns the prompt that ends every turn.
	Question(*Zone, *Hero) string
	// Describe adds the game's own parts to a hero's status. It changes nothing else.
	Describe(*Zone, *Hero, *Status)
	// InputState is asked for at every delivery, so it must be cheap.
	InputState(*Zone, *Hero) RulesInputState

	// Wake handles a timer that the game has set.
	Wake(*Zone, Timer)
	// AfterChange is called after each step and each timer that changed the zone.
	AfterChange(*Zone)
	// LayoutChanged is called after an edit of the rooms. The displaced heroes have lost their room, and are now at the start.
	LayoutChanged(z *Zone, displaced []*Hero)
}

// Base is what most games do.
type Base struct{}

func (Base) Start(*Zone, []Run)                      {}
func (Base) NewHero() any                            { return nil }
func (Base) Enter(z *Zone, h *Hero)                  { z.Rules.ShowTurn(z, h) }
func (Base) Removed(*Zone, *Hero)                    {}
func (Base) LayoutChanged(*Zone, []*Hero)            {}
func (Base) Look(z *Zone, h *Hero)                   { z.Rules.ShowTurn(z, h) }
func (Base) Describe(*Zone, *Hero, *Status)          {}
func (Base) InputState(*Zone, *Hero) RulesInputState { return RulesInputState{} }
func (Base) ClosedReason(*Zone) string               { return "" }
func (Base) RefusalFor(HeroID) string                { return "" }
func (Base) PlayerGone(*Zone, *Hero)                 {}
func (Base) Record(*Zone, *Hero, *Run)               {}
func (Base) Wake(*Zone, Timer)                       {}
func (Base) AfterChange(*Zone)                       {}

func (Base) End(z *Zone, h *Hero, outcome Outcome) { z.Finish(h, outcome) }

// Ask puts the turn's question, unless the hero is in no position to answer.
func (z *Zone) Ask(h *Hero) {
	if !z.InputState(h).Busy {
		z.Show(h, event.Question{Prompt: z.Rules.Question(z, h), Routine: true})
	}
}

// Refuse says why nothing happened, and asks the turn's question again.
func (z *Zone) Refuse(h *Hero, reason string) {
	z.Show(h, event.Refused{Reason: reason})
	z.Ask(h)
}
