package relay

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"time"

	"catacomb/internal/client/display"
	"catacomb/internal/wire"
	"catacomb/session"
)

const (
	// A relay waits this long for a server that it cannot reach. Once the socket has queued its call, it waits for as long as that takes.
	dialTimeout    = 30 * time.Second
	dialRetryDelay = 20 * time.Millisecond
	// A call goes unanswered if it reaches a server that is just handing over.
	maxUnansweredCalls = 100
	// stallTimeout is how long one write may wait for a client that has stopped reading.
	stallTimeout = 30 * time.Second
	// closeDelay holds back the end of the input, since an SSH channel that closes first looks like a player who has quit.
	closeDelay = 50 * time.Millisecond
	inputBytes = 1 << 10
)

// errLinkLost must not be io.EOF, which a session takes to mean that the player has quit.
var errLinkLost = errors.New("the relayed link is lost")

// A Dialer calls the current server.
type Dialer func() (*net.UnixConn, error)

// A relay passes one connection's bytes back and forth.
type relay struct {
	conn *session.Conn
	dial Dialer
	// input is closed at the end of the client's input.
	input chan []byte
	// clientLost ends if the client's connection fails.
	clientLost context.Context
	// size is the window's latest size, or nil if it has not changed. Each new server is told it, in case the last one had not read it.
	size *display.Size
}

// Run relays a suspended session until it ends, and returns what Host.Serve would. The connection is lost when ctx ends.
// The server is told even of a connection that is lost already, so that it can log the hero out.
func Run(ctx context.Context, dial Dialer, conn *session.Conn, suspended *session.Suspended) error {
	defer suspended.Input.Close()
	clientLost, markLost := context.WithCancel(ctx)
	defer markLost()
	r := &relay{conn: conn, dial: dial, input: make(chan []byte), clientLost: clientLost}
	go r.readClient(suspended.Input, markLost)

	next := &suspension{State: suspended.State, Output: suspended.Output}
	for {
		var err error
		next, err = r.relayToServer(next)
		if next == nil {
			return err
		}
	}
}

func (r *relay) readClient(client io.Reader, markLost func()) {
	buffer := make([]byte, inputBytes)
	for {
		n, err := client.Read(buffer)
		if n > 0 {
			select {
			case r.input <- bytes.Clone(buffer[:n]):
			case <-r.clientLost.Done():
				return
			}
		}
		switch {
		case errors.Is(err, io.EOF):
			time.Sleep(closeDelay)
			if r.clientLost.Err() == nil {
				close(r.input)
			}
			return
		case err != nil:
			markLost()
			return
		}
	}
}

// relayToServer gives a session to the current server. It returns a suspension if that server gives the session back.
func (r *relay) relayToServer(s *suspension) (*suspension, error) {
	greeting := hello{
		Transport: r.conn.Transport, Address: r.conn.Address, Key: r.conn.Key, UsesTickets: r.conn.SendTicket != nil,
		State: s.State, Unread: s.Unread,
	}
	server, err := r.call(greeting)
	// The output says that the server is restarting, so it must not wait for the answer.
	if writeErr := r.writeClient(s.Output); writeErr != nil {
		r.conn.Abort()
	}
	for calls := 1; err == nil && !isAccepted(server); calls++ {
		if calls == maxUnansweredCalls {
			return nil, errLinkLost
		}
		server, err = r.call(greeting)
	}
	if err != nil {
		return nil, errLinkLost
	}

	pause := make(chan struct{}, 1)
	forwarded := make(chan struct{})
	go func() {
		defer close(forwarded)
		r.forwardInput(server, pause)
	}()
	stopWatching := context.AfterFunc(r.clientLost, func() { _ = server.Close() })
	defer func() {
		stopWatching()
		_ = server.Close()
		close(pause)
		<-forwarded
	}()
	return r.forwardOutput(server, pause)
}

func (r *relay) call(greeting hello) (*link, error) {
	deadline := time.Now().Add(dialTimeout)
	for {
		conn, err := r.dial()
		if err == nil {
			server := newLink(conn)
			err = server.sendJSON(helloFrame, greeting)
			if err == nil {
				return server, nil
			}
			_ = server.Close()
		}
		if time.Now().After(deadline) || errors.Is(err, context.Canceled) {
			return nil, err
		}
		time.Sleep(dialRetryDelay)
	}
}

// isAccepted waits for the answer to a hello. It closes the link of a server that has gone without giving one.
func isAccepted(server *link) bool {
	if kind, _, err := server.receive(); err == nil && kind == acceptedFrame {
		return true
	}
	_ = server.Close()
	time.Sleep(dialRetryDelay)
	return false
}

// forwardInput runs until it is asked to pause. It ignores a failed write, because forwardOutput will find out why.
func (r *relay) forwardInput(server *link, pause <-chan struct{}) {
	if r.size != nil {
		_ = server.sendJSON(resizeFrame, r.size)
	}
	input := r.input
	for {
		select {
		case data, isOpen := <-input:
			if isOpen {
				_ = server.send(inputFrame, data)
			} else {
				_ = server.send(endOfInputFrame, nil)
				input = nil
			}
		case size := <-r.conn.Resizes:
			r.size = &size
			_ = server.sendJSON(resizeFrame, size)
		case <-pause:
			_ = server.CloseWrite()
			return
		}
	}
}

func (r *relay) forwardOutput(server *link, pause chan<- struct{}) (*suspension, error) {
	for {
		kind, payload, err := server.receive()
		if err != nil {
			return nil, errLinkLost
		}
		switch kind {
		case outputFrame:
			err = r.writeClient(payload)
		case ticketFrame:
			var ticket wire.Ticket
			err = json.Unmarshal(payload, &ticket)
			r.conn.SendTicket(ticket)
		case pauseFrame:
			pause <- struct{}{}
		case suspendedFrame:
			var next *suspension
			if err := json.Unmarshal(payload, &next); err != nil {
				return nil, err
			}
			return next, nil
		case endFrame:
			return nil, decodeEnding(payload)
		}
		if err != nil {
			return nil, err
		}
	}
}

func (r *relay) writeClient(output []byte) error {
	if len(output) == 0 {
		return nil
	}
	watchdog := time.AfterFunc(stallTimeout, r.conn.Abort)
	defer watchdog.Stop()
	_, err := r.conn.Stream.Write(output)
	return err
}

func decodeEnding(payload []byte) error {
	var end ending
	err := json.Unmarshal(payload, &end)
	switch {
	case end.Farewell != "":
		return wire.Farewell(end.Farewell)
	case end.Error != "":
		return errors.New(end.Error)
	}
	return err
}
