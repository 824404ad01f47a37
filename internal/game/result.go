package game

import (
	"fmt"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/event"
)

// A Result is what one step did. It is valid until the zone's next step.
type Result struct {
	Events        []ShownEvent
	Ended         []EndedRun    // their heroes have left the zone, unless reseeded or fallen
	Awaiting      []HeroID      // heroes who must hear nothing more until the step is saved
	Interrupted   []HeroID      // heroes whose waiting moves no longer make sense
	ChangedHeroes []*Hero       // in a Persistent zone: heroes whose characters have changed, some perhaps twice
	Departed      []HeroID      // from a Persistent zone
	ScriptErrors  []ScriptError // of a realm's scripts, for its builders; a few a second at most
	Work          int           // This is the work that the step did, in the units of WorkBudget.
	Output        int           // This is the bytes that the step showed, counting each event once.
	Changed       bool          // the step belongs in the journal
	Deferred      bool          // the hero is busy: ask again later
}

// A ScriptError is a script that has failed or been skipped.
type ScriptError struct {
	Thing       string // such as "room village/hall"
	Line        int    // of its script, from 1
	Cause       string // one clean line, which may have a builder's words in it
	SwitchedOff bool   // until the script is edited, or the realm is next opened
}

func (f ScriptError) String() string {
	words := fmt.Sprintf("%s, line %d of the script: %s", f.Thing, f.Line, f.Cause)
	if f.SwitchedOff {
		words += "; it is switched off until it is edited"
	}
	return words
}

// A ShownEvent is one view of an event and the heroes who have it.
type ShownEvent struct {
	Event    event.Event
	View     event.View
	Audience []HeroID
}

// An EndedRun is a run, and how many of the step's sightings came before its end.
type EndedRun struct {
	Run
	After int
}

// A StepRecorder gathers the Result of the step in progress.
type StepRecorder struct {
	party    *Occupants
	steps    int64
	result   Result
	audience []HeroID // backs every Sighting.Audience
	together []*Hero  // are on the move as one, so need not hear of each other's coming and going
}

func (s *StepRecorder) clearScene() {
	s.steps++
	s.audience = s.audience[:0]
	clear(s.result.Events)
	clear(s.result.ChangedHeroes)
	s.result = Result{Events: s.result.Events[:0], ChangedHeroes: s.result.ChangedHeroes[:0]}
}

// StepNumber tells the step in progress from the one before, for a budget.
func (s *StepRecorder) StepNumber() int64 { return s.steps }

// Report has a fault passed on to the realm's builders.
func (s *StepRecorder) Report(f ScriptError) {
	s.result.ScriptErrors = append(s.result.ScriptErrors, f)
}

// Changed marks the step for the journal. Whatever alters a zone must call it.
func (s *StepRecorder) Changed() { s.result.Changed = true }

// HeroChanged is Changed, and in a Persistent zone has a hero's character saved and their panel drawn again.
// The kit calls it for the hero who acts, and for those in a fight.
func (s *StepRecorder) HeroChanged(h *Hero) {
	s.Changed()
	if altered := s.result.ChangedHeroes; s.party.byRoom != nil && (len(altered) == 0 || altered[len(altered)-1] != h) {
		s.result.ChangedHeroes = append(altered, h)
	}
}

// Interrupt drops the moves that a hero has typed ahead.
func (s *StepRecorder) Interrupt(h *Hero) { s.result.Interrupted = append(s.result.Interrupted, h.ID) }

// SaveFirst has the step saved before a hero hears of it, so that no crash takes back what they were told.
func (s *StepRecorder) SaveFirst(h *Hero) {
	s.HeroChanged(h)
	s.result.Awaiting = append(s.result.Awaiting, h.ID)
}

// Show tells a hero about their own doing.
func (s *StepRecorder) Show(h *Hero, e event.Event) { s.ShowAs(h, event.Actor, e) }

// ShowAs tells one hero.
func (s *StepRecorder) ShowAs(h *Hero, view event.View, e event.Event) {
	from := len(s.audience)
	s.audience = append(s.audience, h.ID)
	s.sight(e, view, from)
}

// ShowOthers tells everyone else in the hero's room.
func (s *StepRecorder) ShowOthers(h *Hero, e event.Event) { s.ShowRoom(h.Room, h, e) }

// ShowAll tells a hero, and then their room.
func (s *StepRecorder) ShowAll(h *Hero, e event.Event) {
	s.Show(h, e)
	s.ShowOthers(h, e)
}

// ShowRoom tells those in a room, except one who may be nil.
func (s *StepRecorder) ShowRoom(room content.RoomID, except *Hero, e event.Event) {
	s.ShowBystanders(room, e, except, nil)
}

// Throng is how many heroes a room of a Persistent zone can hold before they notice only
// talk, and the fights that they are in. Otherwise each step there would cost a write to them all.
const Throng = 40

func (s *StepRecorder) ShowBystanders(room content.RoomID, e event.Event, except, andExcept *Hero) {
	from := len(s.audience)
	near := s.party.Near(room)
	_, isTalk := e.(event.Talk)
	unnoticed := s.party.byRoom != nil && len(near) > Throng && !isTalk
	if unnoticed && event.TypeOf(e).Reach == event.Movement {
		return
	}
	for _, h := range near {
		if h != except && h != andExcept && h.Room == room && (!unnoticed || !h.Noncombatant) && (s.together == nil || !s.goesWithoutSaying(h, e)) {
			s.audience = append(s.audience, h.ID)
		}
	}
	s.sight(e, event.Bystander, from)
}

func (s *StepRecorder) goesWithoutSaying(h *Hero, e event.Event) bool {
	_, isFight := e.(Heard)
	return slices.Contains(s.together, h) && (isFight || event.TypeOf(e).Reach == event.Movement)
}

// ShowZone tells those in every room, except one who may be nil.
func (s *StepRecorder) ShowZone(except *Hero, e event.Event) {
	from := len(s.audience)
	for _, h := range s.party.Heroes {
		if h != except {
			s.audience = append(s.audience, h.ID)
		}
	}
	s.sight(e, event.Bystander, from)
}

// sight records an event for the heroes added to the audience since from.
func (s *StepRecorder) sight(e event.Event, view event.View, from int) {
	if audience := s.audience[from:]; len(audience) > 0 {
		s.result.Events = append(s.result.Events, ShownEvent{e, view, slices.Clip(audience)})
		s.result.Work += sightingWork + len(audience)
		s.result.Output += event.SizeOf(e)
	}
}

// LastShown returns the last event that a hero has been shown in this step, or nil.
func (s *StepRecorder) LastShown(h *Hero) event.Event {
	for _, sighting := range slices.Backward(s.result.Events) {
		if slices.Contains(sighting.Audience, h.ID) {
			return sighting.Event
		}
	}
	return nil
}

// IsTravelling reports whether a hero is one of a group that is on the move together in this step.
func (s *StepRecorder) IsTravelling(h *Hero) bool { return slices.Contains(s.together, h) }
