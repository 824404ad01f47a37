// Package telnet is the server side of the telnet protocol, without the socket. Its caller, display.Telnet, passes bytes in through
// Feed and takes them out through Flush.
//
// Clients stay in line mode, and nothing waits for an answer, since some
// clients never give one.
package telnet

import "catacomb/internal/text"

// Session is the protocol state of one connection. It is not safe for
// concurrent use.
type Session struct {
	// Report, if set, supplies the names and values that describe the game over
	// MSSP, such as NAME, PLAYERS and UPTIME. Feed calls it when the peer asks,
	// at most once.
	Report func() [][2]string

	parser parser
	lines  text.Splitter
	out    []byte

	negotiations []negotiation
	negotiated   bool

	echo       echoState
	window     window
	terminals  terminalTypes
	charset    charsetState
	sentReport bool
	zlib       zlibStream
	// modules are the GMCP modules that the client supports.
	modules      moduleSet
	itemRequests itemRequests
}

// New returns a Session with its opening offers buffered.
func New() *Session {
	s := &Session{}
	s.offerOptions()
	return s
}

// Negotiated reports whether the peer has sent any telnet command. A raw client
// such as nc never does.
func (s *Session) Negotiated() bool { return s.negotiated }
