package game

// An Input is one thing that happens to a zone. It is plain data, and its JSON
// is the journal's format.
type Input struct {
	Kind   InputKind `json:"do"`
	Hero   HeroID    `json:"hero,omitempty"`
	Text   string    `json:"text,omitempty"`   // a name, a way, an object or words
	Friend HeroID    `json:"friend,omitempty"` // Invite
	Until  Tick      `json:"until,omitempty"`  // Away: when the place is given up; 0 is never
	Seed   int64     `json:"seed,omitempty"`   // Reseed
	Number int       `json:"number,omitempty"` // Reseed: the size

	// Layout is for Reload. It cannot be journalled, so a snapshot must follow.
	Layout *Layout `json:"-"`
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
)

// What the world does.
const (
	Enter  InputKind = "enter"
	Away   InputKind = "away" // the hero's link is gone
	Back   InputKind = "back"
	Wake   InputKind = "wake" // a timer is due
	Reseed InputKind = "reseed"
	Reload InputKind = "reload" // an adventure has been edited
)

func (k InputKind) waitsForFight() bool {
	return k.IsMove() || k == Leave
}

// IsMove reports whether the input makes sense only in the run it was meant for.
func (k InputKind) IsMove() bool { return k == Go || k == Take || k == Drop }
