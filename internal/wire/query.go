package wire

import (
	"math"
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
	// NewName, with Kick, is what the world must call the hero from now on, whether or not they are online.
	// The Asker is then that hero.
	NewName string `json:"new_name,omitempty"`
	Seed    *int64 `json:"seed,omitempty"`
	Size    int    `json:"size,omitempty"`

	// World limits a Reload to one world that has been built in the game. It is also the realm for Unpost and RollBack.
	World string `json:"world,omitempty"`
	Note  int    `json:"note,omitempty"`
	// Until is for Unrank.
	Until game.Tick `json:"until,omitempty"`
	// Expel is a hero whom the Reload must put out of the World.
	Expel game.HeroID `json:"expel,omitempty"`
	// Erased means that nothing of the World is to be kept.
	Erased bool `json:"erased,omitempty"`

	Rollback *game.RollbackRequest `json:"rollback,omitempty"`

	Entry *Entry `json:"entry,omitempty"`
	// ForRun means that a node has the best claim only if it holds the Asker's run, and not just the Asker.
	ForRun       bool     `json:"for_run,omitempty"`
	CutOff       bool     `json:"cut_off,omitempty"`
	AdoptZonesOf []NodeID `json:"adopt,omitempty"`
}

// QueryOp says what a Query does, and so which of its fields matter.
type QueryOp uint8

// These are the queries.
const (
	// Who returns the first Limit heroes online, in order of name, and the Count of them all. See Everyone.
	Who QueryOp = iota + 1
	// Locate returns the hero called Name, with a Refusal if the Asker cannot join them. To an Asker, unseen staff are offline.
	Locate
	// LocateToWatch returns the hero called Name, with a Refusal if they cannot be watched.
	LocateToWatch
	// Tell sends the Message to the hero called Name, and returns that hero.
	Tell
	// Kick disconnects the hero called Name with the Farewell, and returns that hero.
	Kick
	// Broadcast sends the Message to every hero online except the Asker.
	Broadcast
	// GetHealth returns the Count of heroes online, the number of zones, the length of the queue and the state of the journal.
	GetHealth
	// GetOverview returns the world's health and its Catacombs.
	GetOverview
	// Reseed replaces the shared catacombs, with the Seed and the Size if they are set. It returns the Count of heroes who were moved,
	// and the new Catacombs.
	Reseed
	// Reload moves zones onto the worlds that are now on the shelf. Any Message goes to everyone in the World except the Asker.
	Reload
	// GetClaim returns a node's Load and its Claim. The claim is on the Entry if there is one, and otherwise on the Asker or their Name.
	GetClaim
	// Heartbeat returns a node's Load. The node stops its clock while it is CutOff, and takes over the zones of the nodes in Adopt.
	Heartbeat
	// Unpost removes the Note from a board in the World. Running is 1 if that realm is in memory, and Count is 1 if it had the note.
	Unpost
	// EraseNotes removes all the notes and standings of the Asker from the realms that are in memory.
	EraseNotes
	// Save is answered once all that has happened so far is on disk, or at once with a SaveError.
	Save
	// RollBack carries out the Rollback in the World. The node that runs that realm returns a report, once the result is on disk.
	RollBack
	// Unrank keeps the Name off the boards of the realms that are in memory until the tick Until, or for ever if that is 0.
	Unrank
)

// Everyone is the Limit of a Who for admins. It is the only one that takes in unseen staff.
const Everyone = math.MaxInt

// WaitsForDisk reports whether the answer to a query has to wait for a commit.
func (op QueryOp) WaitsForDisk() bool { return op == Save || op == RollBack }

// An Answer is what a Query found.
type Answer struct {
	Count  int          `json:"count,omitempty"`
	Heroes []OnlineHero `json:"heroes,omitempty"`
	// Catacombs lists only the shared catacombs.
	Catacombs []ZoneInfo `json:"catacombs,omitempty"`
	// Running counts the zones that are in memory.
	Running int `json:"running,omitempty"`
	// Queue counts the requests and queries that wait for the world's goroutine.
	Queue int `json:"queue,omitempty"`
	// Lag is how far the journal is behind the game.
	Lag time.Duration `json:"lag,omitempty"`
	// SaveError says why nothing is being saved. It is empty while saving works.
	SaveError string `json:"trouble,omitempty"`
	Refusal   string `json:"refusal,omitempty"`

	Rollback *game.RollbackReport `json:"rollback,omitempty"`

	// Load counts the heroes who are in zones.
	Load  int   `json:"load,omitempty"`
	Claim Claim `json:"claim,omitempty"`
	// Nodes lists the nodes that answered, in a cluster.
	Nodes []NodeInfo `json:"nodes,omitempty"`
}

// A Claim is how well one node among several suits a request. The highest is chosen.
type Claim uint8

// These are the claims, from the weakest to the strongest.
const (
	NoClaim Claim = iota
	// HasSpace means that the node has an open zone of that game, with space for the hero.
	HasSpace
	// HasName means that the node holds the name for another hero, or for this hero but without their run.
	HasName
	// HasTarget means that the node holds the very hero or zone that was asked for.
	HasTarget
)

// NodeInfo describes a world node to an admin.
type NodeInfo struct {
	ID      NodeID `json:"id"`
	Players int    `json:"players"`
	Zones   int    `json:"zones"`
}

// An OnlineHero is a connected hero, together with the zone that they are in.
type OnlineHero struct {
	Hero
	Zone ZoneID    `json:"zone"`
	Spec game.Spec `json:"spec"`
	// Repute is set only in a realm.
	Repute game.Repute `json:"repute,omitzero"`
}

// ZoneInfo describes a zone to an admin. A shared catacomb with no heroes is
// the one that the next hero will open.
type ZoneInfo struct {
	Spec     game.Spec `json:"game"`
	Seed     int64     `json:"seed"`
	Heroes   int       `json:"heroes"`
	Monsters int       `json:"monsters"`
}
