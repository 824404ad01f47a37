package game

import (
	"fmt"

	"catacomb/internal/content"
	"catacomb/internal/content/wording"
)

// An Input is one thing that happens to a zone. It is plain data, and its JSON
// is the journal's format.
type Input struct {
	Kind InputKind `json:"do"`
	Hero HeroID    `json:"hero,omitempty"`
	// Text is a verb's argument, or the hero's name for Enter.
	Text string `json:"text,omitempty"`
	// Role is what the session has just found the hero to be. A zone never remembers it, so it covers only this input.
	Role Role `json:"role,omitempty"`
	// Friend is the hero whom Invite invites.
	Friend HeroID `json:"friend,omitempty"`
	// Until is when Away gives up the hero's place. At 0 the place is held for ever.
	Until Tick `json:"until,omitempty"`
	// Seed and Number are the new seed and size for Reseed. Number is also the note for Unpost.
	Seed   int64 `json:"seed,omitempty"`
	Number int   `json:"number,omitempty"`

	// CallingChoice is what the hero brings, for Enter.
	CallingChoice *CallingChoice `json:"loadout,omitempty"`

	// WaitsForOrders is true if the hero wants a solo fight to wait for each order. Like Saved, it is used only in a zone
	// that saves characters, which has no journal.
	WaitsForOrders bool `json:"-"`
	// Gender is the one that the hero's player has chosen for phrases about them.
	Gender wording.Gender `json:"-"`
	// Saved is the hero's character, for Enter. It is nil for a new hero.
	Saved *SavedCharacter `json:"-"`
	// Resumes is set for an Enter by a hero who was in the lobby, or in a zone that saves characters, until a restart.
	Resumes bool `json:"-"`
	// Rollback and History are for the input Rollback, which also needs Saved unless its hero is in the zone.
	Rollback *RollbackRequest `json:"-"`
	History  *History         `json:"-"`

	// Layout is for Reload, and Traveller is for Rejoin. The journal cannot hold either, so a snapshot must follow such an input.
	Layout    *content.Layout `json:"-"`
	Traveller *Hero           `json:"-"`
}

// InputKind is the Name of a verb, or one of the inputs that this package handles itself.
type InputKind string

// These are the verbs that a session needs to know by name.
const (
	// Go takes an exit. It is also sent for any word that is not a command.
	Go   InputKind = "go"
	Look InputKind = "look"
	// Stop cancels the orders that are in force.
	Stop InputKind = "stop"

	Follow   InputKind = "follow"
	Unfollow InputKind = "unfollow"

	// Custom carries a line that starts with one of the Verbs in the hero's InputState.
	Custom InputKind = "custom"
	// Attempt carries a whole line that starts with one of the Watched words in the hero's InputState.
	Attempt InputKind = "attempt"
	// MutedAttempt is an Attempt by a hero who may not talk.
	MutedAttempt InputKind = "muted-attempt"
	// Address carries a tell that may be meant for a monster. If it is, the hero's InputState is then Intercepted.
	Address InputKind = "address"
	// Interpret carries a line that may be plain speech rather than a command. If it is, the InputState is then Intercepted.
	Interpret InputKind = "interpret"
	// Social carries a line that starts with a social, such as "bow".
	Social InputKind = "social"
	// Top shows a hero one of their realm's boards, or all of them.
	Top InputKind = "show boards"
	// Vitals has a hero in a realm say how they are doing.
	Vitals InputKind = "vitals"
	// Refollow is a Follow that a session sends by itself. It does nothing if the zone has put the group together meanwhile.
	Refollow InputKind = "refollow"
	// Reveal ends the hiding of an unseen hero. A session also sends it for one who is no longer staff.
	Reveal InputKind = StaffPrefix + "vis"
)

// This package handles these inputs itself, so no verb may have one of them as its InputKind.
const (
	Enter  InputKind = "enter"
	Invite InputKind = "invite"
	Leave  InputKind = "leave"
	// Prefer only brings the settings that every Input carries.
	Prefer InputKind = "prefer settings"
	// Expel makes the hero leave at once, even from a fight.
	Expel InputKind = "expel"
	// Away says that the hero's player has lost their connection, and Back says that they have returned.
	Away InputKind = "away"
	Back InputKind = "back"
	// Wake says that a timer is due.
	Wake   InputKind = "wake"
	Reseed InputKind = "reseed"
	// Reload says that the rooms have been edited.
	Reload InputKind = "reload"

	// Suspend says that the server is about to stop. Only a zone that saves characters is given it.
	Suspend InputKind = "suspend zone"

	// Unpost removes the note that has the Number, or all the notes and standings of the Hero.
	Unpost InputKind = "unpost"
	// Rename says that the Hero, who need not be in the zone, is now called Text.
	Rename InputKind = "rename hero"
	// Unrank keeps the name in Text off the boards until the tick Until, or for ever if that is 0.
	Unrank InputKind = "unrank name"
	// Rollback puts a character back to an earlier time.
	Rollback InputKind = "roll back"

	// Withdraw takes a hero out of the zone without ending their run.
	Withdraw InputKind = "withdraw"
	// Rejoin takes in a hero who was withdrawn from another zone.
	Rejoin InputKind = "rejoin"
)

// An InputState is what a session must know about its hero to parse and queue their commands. Players are not shown
// it. They are shown a Status.
type InputState struct {
	Spec Spec `json:"spec"`
	RulesInputState
	// Busy is true if a move would have to wait.
	Busy     bool `json:"busy,omitempty"`
	Fighting bool `json:"fighting,omitempty"`
	// TurnBased is true in a fight that waits for orders.
	TurnBased bool `json:"turns,omitempty"`
	// Timed is true in a fight that accepts orders but does not wait for them.
	Timed bool `json:"clocked,omitempty"`
	// Moved is true once the hero has made a move in this run.
	Moved bool `json:"moved,omitempty"`
	// Closed is true if nobody can join the zone, even by invitation.
	Closed bool `json:"closed,omitempty"`
	Owner  bool `json:"owner,omitempty"`
	// Follows is true if the hero follows another hero in this zone.
	Follows bool `json:"follows,omitempty"`
	Unseen  bool `json:"unseen,omitempty"`
	// Gold is the gold that the hero would lose by leaving.
	Gold int `json:"gold,omitempty"`

	Calling string `json:"calling,omitempty"`
	// Room is set only in a draft.
	Room content.RoomID `json:"room,omitempty"`
}

// A RulesInputState is the part of an InputState that only the game knows.
type RulesInputState struct {
	// Ordered is true while an order is in force that Stop would cancel.
	Ordered bool `json:"ordered,omitempty"`
	// Words are the sorted words that Go accepts. The list is shared, and must not be changed. Nil means the room's exits.
	Words []string `json:"words,omitempty"`
	// Verbs are the builders' own verbs that the hero can use here. The session sends them as Custom.
	Verbs []string `json:"verbs,omitempty"`
	// VerbHelp describes those of the Verbs that are no secret, and that are not in the zone's table of verbs.
	VerbHelp []Topic `json:"verb_help,omitempty"`
	// Watched has the starts of the words that DG triggers near the hero listen for. The session sends such a line as Attempt first.
	Watched []string `json:"watched,omitempty"`
	// Intercepted is true if the zone has taken the hero's latest Attempt, Address or Interpret. Its command must not then run.
	Intercepted bool `json:"intercepted,omitempty"`
	// TriggerRoom is the hero's room, by which a session tells whether a DG trigger has moved them. It is empty without triggers.
	TriggerRoom content.RoomID `json:"trigger_room,omitempty"`
	// AtPost and AtInn are true beside a postmaster and an innkeeper, some of whose commands the session runs.
	AtPost bool `json:"at_post,omitempty"`
	AtInn  bool `json:"at_inn,omitempty"`
	// Items counts the items that the hero has picked up and still has.
	Items int `json:"items,omitempty"`
	// Progress says how far the hero has come, in the game's own measure.
	Progress int `json:"progress,omitempty"`
	// Pending is true while an order waits for its round. Another order would replace it, and Stop would take it back.
	Pending bool `json:"pending,omitempty"`
}

// InputState returns the current InputState of a hero.
func (z *Zone) InputState(h *Hero) InputState {
	fight := z.Fights.Of(h)
	s := InputState{
		Spec:            z.Spec,
		RulesInputState: z.Rules.InputState(z, h),
		Fighting:        fight != nil,
		TurnBased:       fight != nil && fight.TurnBased,
		Timed:           fight != nil && fight.Tactics && !fight.TurnBased,
		Moved:           h.Moves > 0,
		Closed:          z.Rules.ClosedReason(z) != "" || z.Spec.Event != 0,
		Owner:           z.Owner == h.ID,
		Follows:         h.Leader != 0,
		Unseen:          h.Unseen,
		Gold:            h.Gold,
		Calling:         h.Calling,
	}
	s.Busy = s.Ordered || (s.Fighting && !s.TurnBased)
	if z.policy.SavesCharacters {
		s.Gold = 0 // A saved character keeps its gold when the hero leaves.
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
		return s.Fighting && !s.TurnBased && !s.Timed
	}
	return s.Busy
}

// MustFinishFight reports whether the hero is in a turn-based fight that must end before they can leave.
func (s InputState) MustFinishFight() bool { return s.TurnBased && !s.Spec.Policy().Pauses }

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

// AidVerb starts the line of an Interpret that asks a realm about a subject on which there is no help.
const AidVerb = "aid"
