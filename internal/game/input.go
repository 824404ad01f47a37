package game

// An Input is one thing that happens to a zone. It is plain data, and its JSON
// is the journal's format.
type Input struct {
	Kind   InputKind `json:"do"`
	Hero   HeroID    `json:"hero,omitempty"`
	Text   string    `json:"text,omitempty"`   // a name, a way, an object, a target or words
	Friend HeroID    `json:"friend,omitempty"` // Invite
	Until  Tick      `json:"until,omitempty"`  // Away: when the place is given up; 0 is never
	Seed   int64     `json:"seed,omitempty"`   // Reseed
	Number int       `json:"number,omitempty"` // Reseed: the size

	// These cannot be journalled, so a snapshot must follow.
	Layout    *Layout `json:"-"` // Reload
	Traveller *Hero   `json:"-"` // Rejoin
}

// InputKind says what an Input does.
type InputKind string

// What heroes do.
const (
	Go     InputKind = "go"
	Look   InputKind = "look"
	Map    InputKind = "map"
	Say    InputKind = "say"
	Emote  InputKind = "emote"
	Invite InputKind = "invite"
	Leave  InputKind = "leave"

	Take      InputKind = "take"
	Drop      InputKind = "drop"
	Inventory InputKind = "inventory"

	Attack InputKind = "attack"
	Next   InputKind = "next"
	Auto   InputKind = "auto"
	Stop   InputKind = "stop" // calls off Auto
	Retire InputKind = "retire"
)

// What the world does.
const (
	Enter  InputKind = "enter"
	Away   InputKind = "away" // the hero's link is gone
	Back   InputKind = "back"
	Wake   InputKind = "wake" // a timer is due
	Reseed InputKind = "reseed"
	Reload InputKind = "reload" // an adventure has been edited

	Withdraw InputKind = "withdraw"
	Rejoin   InputKind = "rejoin"
)

// isOrder reports whether the arena has its own meaning for the input.
func (k InputKind) isOrder() bool {
	return k == Go || k == Attack || k == Next || k == Auto || k == Stop || k == Retire
}

// IsMove reports whether the input makes sense only in the run it was meant for.
func (k InputKind) IsMove() bool { return k == Take || k == Drop || k.isOrder() && k != Stop }

// IsIdle reports whether the input only looks or talks.
func (k InputKind) IsIdle() bool {
	return k == Look || k == Map || k == Say || k == Emote || k == Inventory
}
