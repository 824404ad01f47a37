package wire

import (
	"time"

	"catacomb/internal/game"
)

// A Ticket lets a browser come back to its hero with no question asked.
type Ticket struct {
	Hero game.HeroID `json:"hero"`
	Name string      `json:"name"`
	// PasswordStamp changes whenever the password does. A guest has none.
	PasswordStamp string `json:"seal,omitempty"`
	// Link is the ID of the connection that was given the ticket.
	Link int64 `json:"link,omitempty"`
	// Issued is in Unix milliseconds.
	Issued int64 `json:"issued,omitempty"`
	// Settings holds a guest's settings as JSON, since no account stores them.
	Settings string `json:"settings,omitempty"`
	// NoTakeover is passed on to the Request that attaches the hero.
	NoTakeover bool `json:"-"`
}

// TicketLifetime is how long a ticket is valid, and so how long a guest's place is kept.
const TicketLifetime = 15 * time.Minute

// ticketHolderBit is higher than the bits that NewID uses, but low enough for a JSON number to hold exactly.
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
