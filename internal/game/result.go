package game

import (
	"fmt"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/event"
)

// A Result is what one step did. It is valid until the zone's next step.
type Result struct {
	Sightings   []Sighting
	Ended       []EndedRun // their heroes have left the zone, unless reseeded or fallen
	Awaiting    []HeroID   // heroes who must hear nothing more until the step is saved
	Interrupted []HeroID   // heroes whose waiting moves no longer make sense
	Altered     []*Hero    // in a Persistent zone: heroes whose characters have changed, some perhaps twice
	Departed    []HeroID   // from a Persistent zone
	Faults      []Fault    // of a realm's scripts, for its builders; a few a second at most
	Work        int        // This is the work that the step did, in the units of WorkBudget.
	Output      int        // This is the bytes that the step showed, counting each event once.
	Changed     bool       // the step belongs in the journal
	Deferred    bool       // the hero is busy: ask again later
}

// A Fault is a script that has failed or been skipped.
type Fault struct {
	Thing       string // such as "room village/hall"
	Line        int    // of its script, from 1
	Cause       string // one clean line, which may have a builder's words in it
	SwitchedOff bool   // until the script is edited, or the realm is next opened
}

func (f Fault) String() string {
	words := fmt.Sprintf("%s, line %d of the script: %s", f.Thing, f.Line, f.Cause)
	if f.SwitchedOff {
		words += "; it is switched off until it is edited"
	}
	return words
}

// A Sighting is one view of an event and the heroes who have it.
type Sighting struct {
	Event    event.Event
	View     event.View
	Audience []HeroID
}

// An EndedRun is a run, and how many of the step's sightings came before its end.
type EndedRun struct {
	Run
	After int
}

// A Scene gathers the Result of the step in progress.
type Scene struct {
	party    *Party
	steps    int64
	result   Result
	audience []HeroID // backs every Sighting.Audience
	together []*Hero  // are on the move as one, so need not hear of each other's coming and going
}

func (s *Scene) clearScene() {
	s.steps++
	s.audience = s.audience[:0]
	clear(s.result.Sightings)
	clear(s.result.Altered)
	s.result = Result{Sightings: s.result.Sightings[:0], Altered: s.result.Altered[:0]}
}

// StepNumber tells the step in progress from the one before, for a budget.
func (s *Scene) StepNumber() int64 { return s.steps }

// Report has a fault passed on to the realm's builders.
func (s *Scene) Report(f Fault) { s.result.Faults = append(s.result.Faults, f) }

// Changed marks the step for the journal. Whatever alters a zone must call it.
func (s *Scene) Changed() { s.result.Changed = true }

// Alter is Changed, and in a Persistent zone has a hero's character saved and their panel drawn again.
// The kit calls it for the hero who acts, and for those in a fight.
func (s *Scene) Alter(h *Hero) {
	s.Changed()
	if altered := s.result.Altered; s.party.byRoom != nil && (len(altered) == 0 || altered[len(altered)-1] != h) {
		s.result.Altered = append(altered, h)
	}
}

// Interrupt drops the moves that a hero has typed ahead.
func (s *Scene) Interrupt(h *Hero) { s.result.Interrupted = append(s.result.Interrupted, h.ID) }

// SaveFirst has the step saved before a hero hears of it, so that no crash takes back what they were told.
func (s *Scene) SaveFirst(h *Hero) {
	s.Alter(h)
	s.result.Awaiting = append(s.result.Awaiting, h.ID)
}

// Show tells a hero about their own doing.
func (s *Scene) Show(h *Hero, e event.Event) { s.ShowAs(h, event.Actor, e) }

// ShowAs tells one hero.
func (s *Scene) ShowAs(h *Hero, view event.View, e event.Event) {
	from := len(s.audience)
	s.audience = append(s.audience, h.ID)
	s.sight(e, view, from)
}

// ShowOthers tells everyone else in the hero's room.
func (s *Scene) ShowOthers(h *Hero, e event.Event) { s.ShowRoom(h.Room, h, e) }

// ShowAll tells a hero, and then their room.
func (s *Scene) ShowAll(h *Hero, e event.Event) {
	s.Show(h, e)
	s.ShowOthers(h, e)
}

// ShowRoom tells those in a room, except one who may be nil.
func (s *Scene) ShowRoom(room content.RoomID, except *Hero, e event.Event) {
	s.ShowBystanders(room, e, except, nil)
}

// Throng is how many heroes a room of a Persistent zone can hold before they notice only
// talk, and the fights that they are in. Otherwise each step there would cost a write to them all.
const Throng = 40

func (s *Scene) ShowBystanders(room content.RoomID, e event.Event, except, andExcept *Hero) {
	from, near := len(s.audience), s.party.Near(room)
	_, isTalk := e.(event.Talk)
	unnoticed := s.party.byRoom != nil && len(near) > Throng && !isTalk
	if unnoticed && event.TypeOf(e).Reach == event.Movement {
		return
	}
	for _, h := range near {
		if h != except && h != andExcept && h.Room == room && (!unnoticed || !h.Aloof) && (s.together == nil || !s.goesWithoutSaying(h, e)) {
			s.audience = append(s.audience, h.ID)
		}
	}
	s.sight(e, event.Bystander, from)
}

func (s *Scene) goesWithoutSaying(h *Hero, e event.Event) bool {
	_, isFight := e.(Heard)
	return slices.Contains(s.together, h) && (isFight || event.TypeOf(e).Reach == event.Movement)
}

// ShowZone tells those in every room, except one who may be nil.
func (s *Scene) ShowZone(except *Hero, e event.Event) {
	from := len(s.audience)
	for _, h := range s.party.Heroes {
		if h != except {
			s.audience = append(s.audience, h.ID)
		}
	}
	s.sight(e, event.Bystander, from)
}

// sight records an event for the heroes added to the audience since from.
func (s *Scene) sight(e event.Event, view event.View, from int) {
	if audience := s.audience[from:]; len(audience) > 0 {
		s.result.Sightings = append(s.result.Sightings, Sighting{e, view, slices.Clip(audience)})
		s.result.Work += sightingWork + len(audience)
		s.result.Output += event.SizeOf(e)
	}
}

// LastShown returns the last event that a hero has been shown in this step, or nil.
func (s *Scene) LastShown(h *Hero) event.Event {
	for _, sighting := range slices.Backward(s.result.Sightings) {
		if slices.Contains(sighting.Audience, h.ID) {
			return sighting.Event
		}
	}
	return nil
}

// IsTravelling reports whether a hero is one of a group that is on the move together in this step.
func (s *Scene) IsTravelling(h *Hero) bool { return slices.Contains(s.together, h) }
