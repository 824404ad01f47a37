// Package wire is what sessions and the world say to each other. All of it is
// plain data that survives JSON, and heroes and zones are addressed by ID.
package wire

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"time"

	"catacomb/internal/game"
)

// A World is where heroes play: the actor itself, or a gateway to several.
type World interface {
	// Send queues a request, whose reply will come down the link.
	Send(ctx context.Context, link *Link, request Request) error
	// Ask puts a query and waits for the answer.
	Ask(ctx context.Context, query Query) (Answer, error)
}

// ErrOutOfReach means that a query was put to no world, and may be put again.
var ErrOutOfReach = errors.New("the world is paused: no world node can be reached")

// ZoneID names a running zone. Zero is no zone.
type ZoneID int64

// NodeID names one run of one server process. Zero is no node.
type NodeID int64

// NewID returns a positive number that nobody can guess and JSON holds exactly.
// It serves for heroes, zones, connections and seeds.
func NewID() int64 {
	var b [8]byte
	_, _ = rand.Read(b[:]) // never fails
	return int64(binary.LittleEndian.Uint64(b[:])>>12) + 1
}

// A Request is one thing that a hero's session asks of the world. Each is
// answered by exactly one Delivery that has a Reply, except Detach.
type Request struct {
	Op         Op         `json:"op"`
	Hero       *Hero      `json:"hero,omitempty"`     // Attach, Update; with Enter, attaches first
	Resume     bool       `json:"resume,omitempty"`   // Attach: look for a saved run
	Hold       bool       `json:"hold,omitempty"`     // Detach: keep even a guest's place, for their Ticket
	Again      bool       `json:"again,omitempty"`    // Attach: by a gateway, for a session that knows nothing of it
	NoTakeover bool       `json:"gently,omitempty"`   // Attach: refuse rather than take over another connection
	Replaces   int64      `json:"replaces,omitempty"` // with Gently: but for the one with this Hero.Link
	Entry      *Entry     `json:"entry,omitempty"`    // Enter
	Input      game.Input `json:"input,omitzero"`     // Act
	Epoch      int64      `json:"epoch,omitempty"`    // Act: if given, a move is Deferred unless the Situation still has it
}

// Op says what a Request does.
type Op uint8

// The requests.
const (
	Attach Op = iota + 1 // claim a name, and speak for that hero from now on
	Enter                // start a run; the hero must be in no zone
	Act                  // play in the hero's zone
	Update               // the hero has become lasting, or changed a setting
	Detach               // the connection is gone
	Return               // the hero has left a realm: find any run that they had, as Attach would
)

// A Hero is who a connection speaks for.
type Hero struct {
	ID             game.HeroID `json:"id"`
	Name           string      `json:"name"`
	Title          string      `json:"title,omitempty"`
	AFK            string      `json:"afk,omitempty"` // what they have said of it, while they are away from the keyboard
	Link           int64       `json:"link"`          // as its session knows it
	Transport      string      `json:"transport"`
	Address        string      `json:"address"`
	Key            string      `json:"key,omitempty"` // fingerprint
	Lasting        bool        `json:"lasting,omitempty"`
	NoWatchers     bool        `json:"shy,omitempty"`     // refuses watchers
	WaitsForOrders bool        `json:"patient,omitempty"` // as in a game.Input
	WantsStatus    bool        `json:"panel,omitempty"`   // wants a Status with their deliveries
}

// An Entry says where a hero wants to play: in Zone, or failing that, any
// zone that fits Spec. Either may be left out.
type Entry struct {
	Zone ZoneID    `json:"zone,omitempty"`
	Spec game.Spec `json:"spec,omitzero"`
	Seed *int64    `json:"seed,omitempty"` // of a new zone; nil is random

	Loadout *game.Loadout `json:"loadout,omitempty"`

	// Series and After ask for the next zone of a game by invitation: the one that a
	// friend from the zone After has already opened, or else a new one for them to find.
	Series ZoneID `json:"series,omitempty"`
	After  ZoneID `json:"after,omitempty"`

	Existing bool `json:"existing,omitempty"` // be Deferred rather than open a zone

	Watch  game.HeroID `json:"watch,omitempty"`  // whose run to follow from the camp
	Beside ZoneID      `json:"beside,omitempty"` // with Watch: the zone of that run, and of no later one
}

// A Ticket lets a browser come back to its hero with no question asked.
type Ticket struct {
	Hero          game.HeroID `json:"hero"`
	Name          string      `json:"name"`
	PasswordStamp string      `json:"seal,omitempty"`     // of the password; a guest has none
	Link          int64       `json:"link,omitempty"`     // that it was issued to
	Issued        int64       `json:"issued,omitempty"`   // in milliseconds
	Settings      string      `json:"settings,omitempty"` // a guest's, as JSON
	NoTakeover    bool        `json:"-"`                  // as in a Request
}

// TicketLife is how long a ticket lasts, and a guest's place with it.
const TicketLife = 15 * time.Minute

// ticketHolderBit is a bit above those of NewID, and still within what JSON holds exactly.
const ticketHolderBit game.HeroID = 1 << 52

// NewHeroID returns the ID of a new guest. It records whether their client can come back by a Ticket, since
// after a crash the ID is all that is known of a guest, and the others must free their names at once.
func NewHeroID(holdsTicket bool) game.HeroID {
	id := game.HeroID(NewID())
	if holdsTicket {
		return id | ticketHolderBit
	}
	return id
}

// HoldsTicket reports whether a guest's ID was made for a client that can come back by a Ticket.
func HoldsTicket(id game.HeroID) bool { return id&ticketHolderBit != 0 }
