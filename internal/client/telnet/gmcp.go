package telnet

import (
	"bytes"
	"encoding/json"
	"strings"
)

// optGMCP, the Generic MUD Communication Protocol, carries messages beside the
// text: a dotted name in any case, then perhaps a space and JSON.
const optGMCP = 0xc9

// SpeaksGMCP reports whether GMCP is in force.
func (s *Session) SpeaksGMCP() bool { return s.agreed(optGMCP) }

// Wants reports whether the client speaks GMCP and has a use for a module or
// message, such as "Char.Vitals". Until it lists its modules, it wants them all.
func (s *Session) Wants(module string) bool {
	return s.SpeaksGMCP() && s.modules.covers(module)
}

// SendGMCP buffers a message whose body is JSON or empty. It does nothing unless
// the client speaks GMCP; asking Wants is up to the caller.
func (s *Session) SendGMCP(name string, body []byte) {
	if !s.SpeaksGMCP() {
		return
	}
	s.sendCommand(cmdSB, optGMCP)
	s.sendPayload([]byte(name))
	if len(body) > 0 {
		s.out = append(s.out, ' ')
		s.sendPayload(body)
	}
	s.sendCommand(cmdSE)
}

// itemRequests are the lists of items that a client has asked for.
type itemRequests struct{ inventory, room bool }

// TakeItemRequests reports whether Char.Items.Inv and Char.Items.Room have come since it was last called.
func (s *Session) TakeItemRequests() (inventory, room bool) {
	asked := s.itemRequests
	s.itemRequests = itemRequests{}
	return asked.inventory, asked.room
}

// receiveGMCP obeys the Core module, and notes requests for items. Core.Hello,
// and unknown and malformed messages, are dropped.
func (s *Session) receiveGMCP(payload []byte) {
	name, body, _ := bytes.Cut(bytes.TrimSpace(payload), []byte(" "))
	if len(body) > 0 && !json.Valid(body) {
		return
	}
	switch strings.ToLower(string(name)) {
	case "core.ping":
		s.SendGMCP("Core.Ping", nil)
	case "char.items.inv":
		s.itemRequests.inventory = true
	case "char.items.room":
		s.itemRequests.room = true
	case "core.supports.set":
		withModules(body, s.modules.set)
	case "core.supports.add":
		withModules(body, s.modules.add)
	case "core.supports.remove":
		withModules(body, s.modules.remove)
	}
}

// withModules calls change with the names in a list like ["Char 1", "Room 1"],
// unless the body is no such list.
func withModules(body []byte, change func(names []string)) {
	var names []string
	if json.Unmarshal(body, &names) != nil || names == nil {
		return
	}
	for i, versioned := range names {
		names[i], _, _ = strings.Cut(versioned, " ")
	}
	change(names)
}
