package telnet

import (
	"slices"
	"strings"

	"catacomb/internal/text"
)

// optTTYPE (RFC 1091) has the client name its terminal, one name per request.
const optTTYPE = 0x18

const (
	ttypeIs   = 0x00
	ttypeSend = 0x01

	// maxTerminals covers the MTTS convention: client, terminal, capabilities.
	maxTerminals = 3
	// maxTerminalName is the RFC's limit, in bytes.
	maxTerminalName = 40
)

type terminalTypes struct {
	names []string
	done  bool

	abilities         MTTS
	reportedAbilities bool
}

// Terminals returns the distinct terminal names the client has given so far, in
// order and cleaned. The caller must not modify the slice.
func (s *Session) Terminals() []string { return slices.Clip(s.terminals.names) }

func (s *Session) askTerminal() {
	if !s.terminals.done {
		s.sendSubnegotiation(optTTYPE, []byte{ttypeSend})
	}
}

func (s *Session) receiveTerminal(payload []byte) {
	if s.terminals.done || len(payload) == 0 || payload[0] != ttypeIs {
		return
	}
	name := payload[1:min(len(payload), 1+maxTerminalName)]
	s.terminals.record(text.Clean(string(name)))
	s.askTerminal()
}

func (t *terminalTypes) record(name string) {
	if name == "" || slices.Contains(t.names, name) {
		t.done = true
		return
	}
	t.names = append(t.names, name)
	if abilities, ok := parseMTTS(name); ok {
		t.abilities = abilities
		t.reportedAbilities = true
	}
	// Windows telnet answers ANSI, and can hang if it is asked again.
	t.done = len(t.names) == maxTerminals || strings.EqualFold(t.names[0], "ANSI")
}
