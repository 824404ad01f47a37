package relay

import (
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/netip"
	"time"

	"catacomb/internal/client/display"
	"catacomb/internal/wire"
	"catacomb/session"
)

// A Relayed is the server's end of a relayed connection. It is the stream that the session reads and writes.
type Relayed struct {
	relay *link
	hello hello
	// unread is input that has come from the relay, and that the session has not yet read.
	unread []byte
	// resizes holds only the latest size of the client's window.
	resizes chan display.Size
}

// Accept takes over the session that a relay offers on conn.
func Accept(conn *net.UnixConn) (*Relayed, error) {
	r := &Relayed{relay: newLink(conn), resizes: make(chan display.Size, 1)}
	kind, payload, err := r.relay.receive()
	if err != nil {
		return nil, err
	}
	if kind != helloFrame {
		return nil, errors.New("the relay has not said hello")
	}
	if err := json.Unmarshal(payload, &r.hello); err != nil {
		return nil, err
	}
	r.unread = r.hello.Unread
	return r, r.relay.send(acceptedFrame, nil)
}

// Transport names the kind of connection that the relay holds.
func (r *Relayed) Transport() string { return r.hello.Transport }

// Address returns the client's address.
func (r *Relayed) Address() netip.Addr {
	address, _ := netip.ParseAddr(r.hello.Address) // The zero address is counted like any other.
	return address
}

// Connect makes conn lead to the relay's client, and returns the session's state.
func (r *Relayed) Connect(conn *session.Conn) json.RawMessage {
	conn.Stream = r
	conn.Abort = func() { _ = r.relay.Close() }
	conn.Resizes = r.resizes
	conn.Key = r.hello.Key
	if r.hello.UsesTickets {
		// If this write fails, the session will find the dead link on its next read.
		conn.SendTicket = func(ticket wire.Ticket) { _ = r.relay.sendJSON(ticketFrame, ticket) }
	}
	state := r.hello.State
	r.hello.State = nil
	return state
}

func (r *Relayed) Read(p []byte) (int, error) {
	for len(r.unread) == 0 {
		kind, payload, err := r.relay.receive()
		switch {
		case err != nil:
			return 0, errLinkLost
		case kind == endOfInputFrame:
			return 0, io.EOF
		case kind == inputFrame:
			r.unread = payload
		case kind == resizeFrame:
			r.resize(payload)
		}
	}
	n := copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}

func (r *Relayed) resize(payload []byte) {
	var size display.Size
	if json.Unmarshal(payload, &size) != nil {
		return
	}
	select {
	case <-r.resizes:
	default:
	}
	r.resizes <- size
}

func (r *Relayed) Write(p []byte) (int, error) { return len(p), r.relay.send(outputFrame, p) }

// Finish tells the relay how the session has ended, or gives it back a session that has been suspended.
// If the relay cannot be told, it drops its client.
func (r *Relayed) Finish(result error) {
	_ = r.relay.SetDeadline(time.Now().Add(stallTimeout))
	if suspended, ok := errors.AsType[*session.Suspended](result); ok {
		r.giveBack(suspended)
		return
	}
	var end ending
	if farewell, ok := errors.AsType[wire.Farewell](result); ok {
		end.Farewell = string(farewell)
	} else if result != nil {
		end.Error = result.Error()
	}
	_ = r.relay.sendJSON(endFrame, end)
}

func (r *Relayed) giveBack(suspended *session.Suspended) {
	defer suspended.Input.Close()
	if r.relay.send(pauseFrame, nil) != nil {
		return
	}
	// The relay answers the pause by closing its writing end, so the read is expected to fail.
	unread, _ := io.ReadAll(suspended.Input)
	_ = r.relay.sendJSON(suspendedFrame, suspension{State: suspended.State, Output: suspended.Output, Unread: unread})
}
