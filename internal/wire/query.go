package wire

import (
	"time"

	"catacomb/internal/game"
)

// A Query concerns the whole world rather than one hero's zone.
type Query struct {
	Op       QueryOp     `json:"op"`
	Name     string      `json:"name,omitempty"`
	Asker    game.HeroID `json:"asker,omitempty"`
	Limit    int         `json:"limit,omitempty"`
	Message  *Message    `json:"message,omitempty"`
	Farewell Farewell    `json:"farewell,omitempty"`
	NewName  string      `json:"new_name,omitempty"` // Kick: what the world is to call them from now on, online or not
	Seed     *int64      `json:"seed,omitempty"`
	Size     int         `json:"size,omitempty"`

	World  string      `json:"world,omitempty"`  // Reload: only this one, which has been built in the game
	Expel  game.HeroID `json:"expel,omitempty"`  // from that
	Erased bool        `json:"erased,omitempty"` // nothing of it is to be kept

	Entry  *Entry   `json:"entry,omitempty"`
	ForRun bool     `json:"for_run,omitempty"` // Seek: the Asker alone is not enough
	CutOff bool     `json:"cut_off,omitempty"`
	Adopt  []NodeID `json:"adopt,omitempty"`
}

// QueryOp says what a Query does, and so which of its fields matter.
type QueryOp uint8

// The queries.
const (
	Who           QueryOp = iota + 1 // the first Limit heroes online, by name, and the Count of all
	Locate                           // the hero called Name, with a Refusal if Asker cannot join them
	LocateToWatch                    // the same, with a Refusal if they cannot be watched
	Tell                             // Message to the hero called Name, who is returned
	Kick                             // disconnect the hero called Name, who is returned, with Farewell
	Broadcast                        // Message to every hero online but Asker
	Pulse                            // the Count of heroes online, and from Running to Trouble
	Survey                           // the same, and the Catacombs
	Reseed                           // with Seed and Size if set; the Count of heroes moved, and the new Catacombs
	Reload                           // move zones onto the worlds now on the shelf; any Message is for all in the World but Asker
	Seek                             // a node's Load, and its Claim on an Entry, or else on Asker or their Name
	Tend                             // a node's Load; it stops its clock while CutOff, and takes the zones of the nodes in Adopt
)

// An Answer is what a Query found.
type Answer struct {
	Count     int           `json:"count,omitempty"`
	Heroes    []OnlineHero  `json:"heroes,omitempty"`
	Catacombs []ZoneInfo    `json:"catacombs,omitempty"` // the shared ones
	Running   int           `json:"running,omitempty"`   // zones in memory
	Queue     int           `json:"queue,omitempty"`     // letters waiting for the actor
	Lag       time.Duration `json:"lag,omitempty"`       // of the journal
	Trouble   string        `json:"trouble,omitempty"`   // why nothing is being saved
	Refusal   string        `json:"refusal,omitempty"`

	Load  int        `json:"load,omitempty"` // heroes in zones
	Claim Claim      `json:"claim,omitempty"`
	Nodes []NodeInfo `json:"nodes,omitempty"` // those that answered, if there can be several
}

// A Claim is how well one node among several suits a request. The highest is chosen.
type Claim uint8

// The claims.
const (
	NoClaim Claim = iota
	HasRoom       // in an open zone of that game
	HasName       // for another hero, or for this one without their run
	HasIt         // the very hero or zone
)

// NodeInfo describes a world node to an admin.
type NodeInfo struct {
	ID      NodeID `json:"id"`
	Players int    `json:"players"`
	Zones   int    `json:"zones"`
}

// An OnlineHero is a hero who is online.
type OnlineHero struct {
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
