package game

import "catacomb/internal/content"

// An Input is one thing that happens to a zone. It is plain data, and its JSON
// is the journal's format.
type Input struct {
	Kind   InputKind `json:"do"`
	Hero   HeroID    `json:"hero,omitempty"`
	Text   string    `json:"text,omitempty"`   // a verb's argument, or with Enter a name
	Friend HeroID    `json:"friend,omitempty"` // Invite
	Until  Tick      `json:"until,omitempty"`  // Away: when the place is given up; 0 is never
	Seed   int64     `json:"seed,omitempty"`   // Reseed
	Number int       `json:"number,omitempty"` // Reseed: the size

	Loadout *Loadout `json:"loadout,omitempty"` // Enter

	// In a Persistent zone, which has no journal of steps.
	WaitsForOrders bool            `json:"-"` // the hero wants a fight alone to wait for each order
	Saved          *SavedCharacter `json:"-"` // With Enter, this is the hero's character, unless they are new.

	// These cannot be journalled, so a snapshot must follow.
	Layout    *content.Layout `json:"-"` // Reload
	Traveller *Hero           `json:"-"` // Rejoin
}

// InputKind is the Name of a verb, or else one of the kit's own.
type InputKind string

// Verbs that a session sends by itself.
const (
	Go   InputKind = "go" // also for a word that is no command
	Look InputKind = "look"
	Stop InputKind = "stop" // calls off the orders in force

	Follow   InputKind = "follow"
	Unfollow InputKind = "unfollow"

	Custom InputKind = "custom" // a line that starts with one of a Stance's Verbs
	Social InputKind = "social" // a line that starts with one
)

// The kit's own, which no verb may be named.
const (
	Enter  InputKind = "enter"
	Invite InputKind = "invite"
	Leave  InputKind = "leave"
	Expel  InputKind = "expel" // The hero leaves at once, even from a fight.
	Away   InputKind = "away"  // the hero's link is gone
	Back   InputKind = "back"
	Wake   InputKind = "wake" // a timer is due
	Reseed InputKind = "reseed"
	Reload InputKind = "reload" // the rooms have been edited

	Withdraw InputKind = "withdraw" // takes a hero out, with no end to their run
	Rejoin   InputKind = "rejoin"   // takes in one who was withdrawn
)
