// Package wire defines what sessions and the world say to each other. A session sends a Request or a Query, and the world sends back
// Deliveries over a Link. All of it is plain data that survives JSON, so a cluster can carry it between nodes.
package wire

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"errors"

	"catacomb/internal/content/wording"
	"catacomb/internal/game"
)

// A World is where heroes play. It is either the world in this process, or a gateway to several world nodes.
type World interface {
	// Send queues a request, whose reply will come down the link.
	Send(ctx context.Context, link *Link, request Request) error
	// Ask sends a query and waits for the answer.
	Ask(ctx context.Context, query Query) (Answer, error)
}

// ErrOutOfReach means that no world received a query, so it is safe to ask again.
var ErrOutOfReach = errors.New("the world is paused: no world node can be reached")

// ZoneID names a running zone. Zero is no zone.
type ZoneID int64

// NodeID names one run of one server process. Zero is no node.
type NodeID int64

// NewID returns a positive number that nobody can guess and JSON holds exactly.
// It serves for heroes, zones, connections and seeds.
func NewID() int64 {
	var b [8]byte
	// This Read is documented never to fail.
	_, _ = rand.Read(b[:])
	return int64(binary.LittleEndian.Uint64(b[:])>>12) + 1
}

// A Request is one thing that a hero's session asks of the world. Each is
// answered by exactly one Delivery that has a Reply, except Detach.
type Request struct {
	Op Op `json:"op"`
	// Hero is needed by Attach and Update. If it is given with Enter, the hero is attached first.
	Hero *Hero `json:"hero,omitempty"`
	// Resume makes Attach look for a saved run.
	Resume bool `json:"resume,omitempty"`
	// HoldPlace makes Detach keep even a guest's place, so that they can come back with their Ticket.
	HoldPlace bool `json:"hold,omitempty"`
	// KeepPresent makes Detach leave the hero in play for a moment, because their session is moving to another process.
	KeepPresent bool `json:"keep_present,omitempty"`
	// Reattach marks an Attach for a player who never left, and whose session will therefore not send game.Back.
	Reattach bool `json:"again,omitempty"`
	// NoTakeover makes Attach refuse, rather than take the hero over from another connection.
	NoTakeover bool `json:"gently,omitempty"`
	// Replaces is the Hero.Link of one connection that may be taken over in spite of NoTakeover.
	Replaces int64 `json:"replaces,omitempty"`
	// Entry is needed by Enter.
	Entry *Entry `json:"entry,omitempty"`
	// Input is needed by Act.
	Input game.Input `json:"input,omitzero"`
	// Epoch, if it is given with Act, has a move Deferred unless the hero's Location still has the same Epoch.
	Epoch int64 `json:"epoch,omitempty"`
}

// Op says what a Request does.
type Op uint8

// These are the requests.
const (
	// Attach claims a name. From then on, the link speaks for that hero.
	Attach Op = iota + 1
	// Enter starts a run. The hero must be in no zone.
	Enter
	// Act plays an Input in the hero's zone.
	Act
	// Update says that the hero has registered, or has changed a setting.
	Update
	// Detach says that the connection is gone.
	Detach
	// Return says that the hero has left a realm. The world looks for any run that they had, as it does for Attach.
	Return
)

// A Hero is who a connection speaks for.
type Hero struct {
	ID    game.HeroID `json:"id"`
	Name  string      `json:"name"`
	Title string      `json:"title,omitempty"`
	// AFK is the player's message while they are away from the keyboard.
	AFK string `json:"afk,omitempty"`
	// Link is the ID of the connection, as its session knows it.
	Link      int64  `json:"link"`
	Transport string `json:"transport"`
	Address   string `json:"address"`
	// Key is the fingerprint of the player's SSH key.
	Key        string `json:"key,omitempty"`
	Registered bool   `json:"lasting,omitempty"`
	NoWatchers bool   `json:"shy,omitempty"`
	// WaitsForOrders is the player's setting that game.Input also carries.
	WaitsForOrders bool `json:"patient,omitempty"`
	// Gender is empty if it is neutral.
	Gender wording.Gender `json:"gender,omitempty"`
	// WantsStatus asks for a Status with the hero's deliveries.
	WantsStatus bool `json:"panel,omitempty"`
}

// An Entry says where a hero wants to play: in Zone, or failing that, any
// zone that fits Spec. Either may be left out.
type Entry struct {
	Zone ZoneID    `json:"zone,omitempty"`
	Spec game.Spec `json:"spec,omitzero"`
	// Seed is for a new zone. If it is nil, the seed is random.
	Seed *int64 `json:"seed,omitempty"`

	CallingChoice *game.CallingChoice `json:"loadout,omitempty"`

	// Series and After ask for the next zone of a game that is played by invitation. If a friend from the zone After has already
	// opened one, the hero joins it. Otherwise a new zone is opened, which those friends will find.
	Series ZoneID `json:"series,omitempty"`
	After  ZoneID `json:"after,omitempty"`

	// ExistingOnly has the request Deferred if a new zone would have to be opened.
	ExistingOnly bool `json:"existing,omitempty"`

	// Resumes means that the hero was here until a server restarted, and should go on without arriving anew.
	Resumes bool `json:"resumes,omitempty"`

	// Watch is the hero whose run is to be watched from the camp.
	Watch game.HeroID `json:"watch,omitempty"`
	// WatchZone is the zone of the watched run, so that a later run of the same hero is not watched by mistake.
	WatchZone ZoneID `json:"beside,omitempty"`
}
