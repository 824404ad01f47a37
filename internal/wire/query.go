package wire

import "catacomb/internal/game"

// A Query concerns the whole world rather than one hero's zone.
type Query struct {
	Op      QueryOp     `json:"op"`
	Name    string      `json:"name,omitempty"`
	Asker   game.HeroID `json:"asker,omitempty"`
	Limit   int         `json:"limit,omitempty"`
	Message *Message    `json:"message,omitempty"`
	Seed    *int64      `json:"seed,omitempty"`
	Size    int         `json:"size,omitempty"`
}

// QueryOp says what a Query does, and so which of its fields matter.
type QueryOp uint8

// The queries.
const (
	Who       QueryOp = iota + 1 // the first Limit heroes online, by name, and the Count of all
	Locate                       // the hero called Name, with a Refusal if Asker cannot join them
	Tell                         // Message to the hero called Name, who is returned
	Broadcast                    // Message to every hero online but Asker
	Survey                       // the Count of heroes online, and every zone
	Reseed                       // with Seed and Size if set; the Count of heroes moved, and the new zones
	Reload                       // move adventures onto the worlds now on the shelf
)

// An Answer is what a Query found.
type Answer struct {
	Count   int        `json:"count,omitempty"`
	Heroes  []Presence `json:"heroes,omitempty"`
	Zones   []ZoneInfo `json:"zones,omitempty"`
	Refusal string     `json:"refusal,omitempty"`
}

// A Presence is a hero who is online.
type Presence struct {
	Hero
	Zone ZoneID    `json:"zone"`
	Spec game.Spec `json:"spec"`
}

// ZoneInfo describes a zone to an admin. A shared catacomb with no heroes is
// the one that the next hero will open.
type ZoneInfo struct {
	Spec     game.Spec `json:"game"`
	Seed     int64     `json:"seed"`
	Heroes   int       `json:"heroes"`
	Monsters int       `json:"monsters"`
}
