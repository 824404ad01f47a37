package game

import (
	"fmt"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/wording"
	"catacomb/internal/event"
)

// A Result is what one step did. It is valid until the zone's next step.
type Result struct {
	Events []ShownEvent
	// Ended has the runs that ended. Their heroes have left the zone, unless they have fallen or the zone was reseeded.
	Ended []EndedRun
	// Awaiting has the heroes who must hear nothing more until the step is saved.
	Awaiting []HeroID
	// Interrupted has the heroes whose queued moves no longer make sense.
	Interrupted []HeroID
	// ChangedHeroes has the heroes whose characters must be saved. A hero may be listed twice. Only a Crowded zone fills it.
	ChangedHeroes []*Hero
	// History has what those heroes gained and lost.
	History []HistoryEntry
	// Rollback is set by the input of that name.
	Rollback *RollbackReport
	// Departed has the heroes who left by Zone.Depart.
	Departed []HeroID
	// ScriptErrors are for the realm's builders. A realm reports only a few each second.
	ScriptErrors []ScriptError
	// Work is the work that the step did, in the units of WorkBudget.
	Work int
	// Output estimates the bytes that the step showed. It counts each event once.
	Output int
	// Changed is true if the step must be written to the journal.
	Changed bool
	// Deferred is true if the hero was busy, so that the input must be sent again later.
	Deferred bool
}

// A ScriptError reports a script that has failed or been skipped.
type ScriptError struct {
	// Thing names the owner of the script, such as "room village/hall".
	Thing string
	// Line is the line of the script, counted from 1.
	Line int
	// Cause is one line of clean text, which may contain a builder's words.
	Cause string
	// SwitchedOff is true if the script will not run again until it is edited or the realm is next opened.
	SwitchedOff bool
}

func (f ScriptError) String() string {
	words := fmt.Sprintf("%s, line %d of the script: %s", f.Thing, f.Line, f.Cause)
	if f.SwitchedOff {
		words += "; it is switched off until it is edited"
	}
	return words
}

// A ShownEvent is one view of an event, with the heroes who are shown that view.
type ShownEvent struct {
	Event    event.Event
	View     event.View
	Audience []HeroID
}

// An EndedRun is a run that ended during a step.
type EndedRun struct {
	Run
	// After is how many of the step's events came before the end of the run.
	After int
}

// A StepRecorder builds the Result of the step in progress. Zone embeds it, so games call these methods on the zone.
type StepRecorder struct {
	occupants *Occupants
	// Words is the wording of the zone's Catalog. It is nil, which is English, in a game that has none.
	Words  *wording.Catalog `json:"-"`
	steps  int64
	result Result
	// audience is one buffer for the Audience of every event in the step, which saves an allocation for each event.
	audience []HeroID
	// movingGroup has the heroes who are moving as a group. They are not told of each other's arrivals and departures.
	movingGroup []*Hero
}

func (s *StepRecorder) beginStep() {
	s.steps++
	s.audience = s.audience[:0]
	clear(s.result.Events)
	clear(s.result.ChangedHeroes)
	s.result = Result{Events: s.result.Events[:0], ChangedHeroes: s.result.ChangedHeroes[:0]}
}

// StepNumber returns a number that is different for each step, so that a budget can tell when a new step has begun.
func (s *StepRecorder) StepNumber() int64 { return s.steps }

// Report passes a script's error to the realm's builders.
func (s *StepRecorder) Report(scriptError ScriptError) {
	s.result.ScriptErrors = append(s.result.ScriptErrors, scriptError)
}

// MarkStepChanged marks the step as one that must be saved. Any code that changes a zone must call it.
func (s *StepRecorder) MarkStepChanged() { s.result.Changed = true }

// HeroChanged calls MarkStepChanged. In a Crowded zone it also has the hero's character saved and their panel redrawn. This package
// calls it for the hero who acts, and for the heroes in a fight.
func (s *StepRecorder) HeroChanged(h *Hero) {
	s.MarkStepChanged()
	changed := s.result.ChangedHeroes
	isRepeat := len(changed) > 0 && changed[len(changed)-1] == h
	if s.occupants.byRoom != nil && !isRepeat {
		s.result.ChangedHeroes = append(changed, h)
	}
}

// Interrupt drops the moves that a hero has typed ahead.
func (s *StepRecorder) Interrupt(h *Hero) { s.result.Interrupted = append(s.result.Interrupted, h.ID) }

// SaveFirst has the step saved before a hero hears of it, so that no crash takes back what they were told.
func (s *StepRecorder) SaveFirst(h *Hero) {
	s.HeroChanged(h)
	s.result.Awaiting = append(s.result.Awaiting, h.ID)
}

// Show shows a hero an event in which they are the actor.
func (s *StepRecorder) Show(h *Hero, e event.Event) { s.ShowAs(h, event.Actor, e) }

// ShowAs shows one hero an event, from the given point of view.
func (s *StepRecorder) ShowAs(h *Hero, view event.View, e event.Event) {
	from := len(s.audience)
	s.audience = append(s.audience, h.ID)
	s.recordEvent(e, view, from)
}

// ShowOthers shows an event to everyone else in a hero's room.
func (s *StepRecorder) ShowOthers(h *Hero, e event.Event) { s.ShowRoom(h.Room, h, e) }

// ShowAll shows an event to a hero as its actor, and then to everyone else in their room.
func (s *StepRecorder) ShowAll(h *Hero, e event.Event) {
	s.Show(h, e)
	s.ShowOthers(h, e)
}

// ShowRoom shows an event to everyone in a room except one hero, who may be nil.
func (s *StepRecorder) ShowRoom(room content.RoomID, except *Hero, e event.Event) {
	s.ShowBystanders(room, e, except, nil)
}

// CrowdSize is the most heroes that a room of a Crowded zone can hold while all of them see everything. Above it they see
// only talk and their own fights, because otherwise every step there would cost a write to every connection.
const CrowdSize = 40

// ShowBystanders shows an event to everyone in a room except two heroes, either of whom may be nil. If one of them is unseen, the
// event would give them away, so it is shown only if it is talk. An unseen hero hears no talk, since the speaker does not know of them.
func (s *StepRecorder) ShowBystanders(room content.RoomID, e event.Event, except, andExcept *Hero) {
	from := len(s.audience)
	near := s.occupants.Near(room)
	_, isTalk := e.(event.Talk)
	if !isTalk && (isUnseen(except) || isUnseen(andExcept)) {
		return
	}
	unnoticed := s.occupants.byRoom != nil && len(near) > CrowdSize && !isTalk
	if unnoticed && event.TypeOf(e).Reach == event.Movement {
		return
	}
	for _, h := range near {
		switch {
		case h == except || h == andExcept || h.Room != room:
		case unnoticed && h.Noncombatant, isTalk && h.Unseen:
		case s.movingGroup != nil && s.isAboutOwnGroup(h, e):
		default:
			s.audience = append(s.audience, h.ID)
		}
	}
	s.recordEvent(e, event.Bystander, from)
}

// isAboutOwnGroup reports whether an event only tells a hero what their own moving group is doing.
func (s *StepRecorder) isAboutOwnGroup(h *Hero, e event.Event) bool {
	_, isFight := e.(FightHeard)
	return slices.Contains(s.movingGroup, h) && (isFight || event.TypeOf(e).Reach == event.Movement)
}

// ShowZone shows an event to everyone in the zone except one hero, who may be nil.
func (s *StepRecorder) ShowZone(except *Hero, e event.Event) {
	from := len(s.audience)
	for _, h := range s.occupants.Heroes {
		if h != except {
			s.audience = append(s.audience, h.ID)
		}
	}
	s.recordEvent(e, event.Bystander, from)
}

// ShowWhere shows an event to each hero in the zone who passes a test.
func (s *StepRecorder) ShowWhere(e event.Event, passes func(*Hero) bool) {
	from := len(s.audience)
	for _, h := range s.occupants.Heroes {
		if passes(h) {
			s.audience = append(s.audience, h.ID)
		}
	}
	s.recordEvent(e, event.Bystander, from)
}

// recordEvent records an event for the heroes in s.audience[from:].
func (s *StepRecorder) recordEvent(e event.Event, view event.View, from int) {
	if audience := s.audience[from:]; len(audience) > 0 {
		if translatable, ok := e.(wording.Translatable); ok && !s.Words.IsDefault() {
			e = translatable.In(s.Words)
		}
		s.result.Events = append(s.result.Events, ShownEvent{Event: e, View: view, Audience: slices.Clip(audience)})
		s.result.Work += eventWork + len(audience)
		s.result.Output += event.SizeOf(e)
	}
}

// LastShown returns the last event that a hero has been shown in this step, or nil.
func (s *StepRecorder) LastShown(h *Hero) event.Event {
	for _, shown := range slices.Backward(s.result.Events) {
		if slices.Contains(shown.Audience, h.ID) {
			return shown.Event
		}
	}
	return nil
}

// IsTravelling reports whether a hero is one of a group that is on the move together in this step.
func (s *StepRecorder) IsTravelling(h *Hero) bool { return slices.Contains(s.movingGroup, h) }
