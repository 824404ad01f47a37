package game

import (
	"fmt"

	"catacomb/internal/content"
)

// An InputState is what a hero's session must know to read and time their commands.
// No player is shown it; that is a Status.
type InputState struct {
	Spec Spec `json:"spec"`
	RulesInputState
	Busy     bool `json:"busy,omitempty"` // a move would be deferred
	Fighting bool `json:"fighting,omitempty"`
	Turns    bool `json:"turns,omitempty"`   // in a fight that waits for orders
	Clocked  bool `json:"clocked,omitempty"` // in a fight that takes orders, and does not wait for them
	Moved    bool `json:"moved,omitempty"`   // at all, in this run
	Closed   bool `json:"closed,omitempty"`  // to newcomers, invited or not
	Owner    bool `json:"owner,omitempty"`
	Follows  bool `json:"follows,omitempty"` // a hero of this zone
	Gold     int  `json:"gold,omitempty"`

	Calling string         `json:"calling,omitempty"`
	Room    content.RoomID `json:"room,omitempty"` // in a draft
}

// A RulesInputState is the part of a Standing that only the game knows.
type RulesInputState struct {
	Ordered  bool     `json:"ordered,omitempty"`  // an order is in force, which Stop would call off
	Words    []string `json:"words,omitempty"`    // for Go; sorted and shared; nil is the room's exits
	Verbs    []string `json:"verbs,omitempty"`    // builders' own, for Custom
	Items    int      `json:"items,omitempty"`    // picked up and in hand
	Progress int      `json:"progress,omitempty"` // in the game's own measure
	Pending  bool     `json:"pending,omitempty"`  // an order waits for friends; another would replace it, and Stop take it back
}

// InputState reports on one hero.
func (z *Zone) InputState(h *Hero) InputState {
	fight := z.Fights.Of(h)
	s := InputState{
		Spec: z.Spec, RulesInputState: z.Rules.InputState(z, h), Fighting: fight != nil, Turns: fight != nil && fight.Turns,
		Closed: z.Rules.ClosedReason(z) != "" || z.Spec.Event != 0, Owner: z.Owner == h.ID, Gold: h.Gold, Calling: h.Calling, Moved: h.Moves > 0,
		Follows: h.Leader != 0,
	}
	s.Clocked = fight != nil && fight.Tactics && !fight.Turns
	s.Busy = s.Ordered || s.Fighting && !s.Turns
	if z.policy.Visited {
		s.Gold = 0 // it is never at stake
	}
	if z.policy.Editable {
		s.Room = h.Room
	}
	if s.Words == nil {
		s.Words = z.roomOf(h).Words()
	}
	return s
}

// Delays reports whether a verb with that timing has to wait.
func (s InputState) Delays(when Timing) bool {
	switch when {
	case Anytime:
		return false
	case BetweenRounds:
		return s.Fighting && !s.Turns && !s.Clocked
	}
	return s.Busy
}

// IsBound reports whether the hero is in a fight that waits for orders, and must be fought out before they can go.
func (s InputState) IsBound() bool { return s.Turns && !s.Spec.Policy().Pauses }

// Stakes names what the hero would lose by leaving the run.
func (s InputState) Stakes() (stakes []string) {
	if s.Gold > 0 {
		stakes = append(stakes, fmt.Sprintf("the %d gold you carry", s.Gold))
	}
	if s.Spec.Ranked() {
		stakes = append(stakes, "your one ranked try at the daily")
	}
	if s.Spec.Event != 0 {
		stakes = append(stakes, "your one try at the event")
	}
	if stake := s.Spec.Game().Leaving.Stake; stake != nil && stake(s) != "" {
		stakes = append(stakes, stake(s))
	}
	return stakes
}
