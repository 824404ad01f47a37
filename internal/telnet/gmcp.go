package telnet

import (
	"bytes"
	"encoding/json"
	"strings"

	"catacomb/internal/text"
)

// optGMCP, the Generic MUD Communication Protocol, carries messages beside the
// text: a dotted name in any case, then perhaps a space and JSON.
const optGMCP = 0xc9

// maxClientName is in bytes.
const maxClientName = 40

type gmcpState struct {
	client  string
	modules moduleSet
}

// SpeaksGMCP reports whether GMCP is in force.
func (s *Session) SpeaksGMCP() bool { return s.agreed(optGMCP) }

// Wants reports whether the client speaks GMCP and has a use for a module or
// message, such as "Char.Vitals". Until it lists its modules, it wants them all.
func (s *Session) Wants(module string) bool {
	return s.SpeaksGMCP() && s.gmcp.modules.covers(module)
}

// ClientName returns the name given in Core.Hello, cleaned and cut short, or "".
func (s *Session) ClientName() string { return s.gmcp.client }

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

// receiveGMCP obeys the Core module. Unknown and malformed messages are dropped.
func (s *Session) receiveGMCP(payload []byte) {
	name, body, _ := bytes.Cut(bytes.TrimSpace(payload), []byte(" "))
	if len(body) > 0 && !json.Valid(body) {
		return
	}
	switch strings.ToLower(string(name)) {
	case "core.hello":
		s.gmcp.hello(body)
	case "core.ping":
		s.SendGMCP("Core.Ping", nil)
	case "core.supports.set":
		withModules(body, s.gmcp.modules.set)
	case "core.supports.add":
		withModules(body, s.gmcp.modules.add)
	case "core.supports.remove":
		withModules(body, s.gmcp.modules.remove)
	}
}

func (g *gmcpState) hello(body []byte) {
	var hello struct{ Client string }
	if json.Unmarshal(body, &hello) == nil && hello.Client != "" {
		name := hello.Client[:min(len(hello.Client), maxClientName)]
		g.client = strings.Clone(text.Clean(name)) // Let the uncut name go.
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
