package game

import (
	"catacomb/internal/event"
)

// Rules are the code and state of one game in one zone. Their exported fields are saved in the zone's snapshot. They
// share one JSON object with the fields of Zone, so their JSON names must differ from those.
//
// A game embeds Base, or combat.Base if it has fights. It must write ShowTurn and Question, and may replace any other method.
type Rules interface {
	// Start fills a new zone. If the zone's Policy has KeepsFallen, fallen lists the runs of recently dead heroes, oldest first.
	Start(z *Zone, fallen []Run)
	// NewHero returns an empty value for Hero.GameData, or nil if the game keeps nothing more about a hero.
	NewHero() any
	// ClosedReason says why nobody at all can join. It returns "" if the zone is open.
	ClosedReason(*Zone) string
	// RefusalFor says why one hero cannot join. It returns "" if they can.
	RefusalFor(HeroID) string
	// Enter is called for a hero who has just been added to the zone.
	Enter(*Zone, *Hero)
	// PlayerGone is called when a hero's player will give no more orders.
	PlayerGone(*Zone, *Hero)
	// End ends the run of a hero who has died or left.
	End(*Zone, *Hero, Outcome)
	// Record adds the game's own figures to the record of a run.
	Record(*Zone, *Hero, *Run)
	// Removed is called just after a hero has been taken out of the zone.
	Removed(*Zone, *Hero)

	// ShowTurn shows a hero what is around them. It must end by calling Zone.Ask.
	ShowTurn(*Zone, *Hero)
	// Look is like ShowTurn, but includes whatever ShowTurn leaves out for a hero who has seen the room before.
	Look(*Zone, *Hero)
	// Question returns the prompt that ends every turn.
	Question(*Zone, *Hero) string
	// Describe adds the game's own parts to a hero's status. It changes nothing else.
	Describe(*Zone, *Hero, *Status)
	// InputState returns the game's part of a hero's InputState. It is called whenever a hero is sent events, so it must be cheap.
	InputState(*Zone, *Hero) RulesInputState

	// Wake handles a timer that the game has set.
	Wake(*Zone, Timer)
	// AfterChange is called after each step and each timer that changed the zone.
	AfterChange(*Zone)
	// LayoutChanged is called after the rooms have been edited. The displaced heroes have lost their room, and are now at
	// the start.
	LayoutChanged(z *Zone, displaced []*Hero)
}

// Base has the default for every method of Rules except ShowTurn and Question.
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

// Ask prompts a hero for their next command, unless they are busy.
func (z *Zone) Ask(h *Hero) {
	if !z.InputState(h).Busy {
		hasOwnRules := z.vocabulary != nil && z.Catalog.Rules != z.game.Catalog.Rules
		z.Show(h, event.Question{Prompt: z.Rules.Question(z, h), Routine: true, Built: hasOwnRules})
	}
}

// Refuse tells a hero why their command did nothing, and prompts them again.
func (z *Zone) Refuse(h *Hero, reason string) {
	z.Show(h, event.Refused{Reason: reason})
	z.Ask(h)
}
