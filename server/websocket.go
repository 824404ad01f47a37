package server

import (
	"context"
	"encoding/json"
	"math"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"catacomb/internal/client/display"
	"catacomb/internal/wire"
	"catacomb/server/internal/socket"
	"catacomb/server/internal/token"
)

const maxFrameBytes = 64 << 10

// serveWebSocket runs the session of a player who is in a browser.
func (s webServer) serveWebSocket(w http.ResponseWriter, r *http.Request) {
	// This Add cannot race with Wait, because the listener stays counted until each request has ended or been hijacked.
	s.connections.Add(1)
	defer s.connections.Done()
	ws, err := websocket.Accept(w, r, &websocket.AcceptOptions{OriginPatterns: s.config.Origins})
	if err != nil {
		return // Accept has already sent an error response.
	}
	abort := func() { _ = ws.CloseNow() }
	defer abort()
	ws.SetReadLimit(maxFrameBytes)
	stream := &webSocketStream{ws: ws}

	slot, refusal := s.limiter.Acquire(s.clientAddress(r))
	if slot == nil {
		stream.sendControl("goodbye", refusal)
		return
	}
	defer slot.Release()

	hello, err := s.readHello(ws)
	if err != nil {
		return
	}
	// A client may skip the token and start with a line, which must not be lost.
	if hello.Line != nil {
		stream.unread = []byte(*hello.Line + "\n")
	}
	ticket := s.tokenKey.Verify(hello.Token, time.Now())
	if ticket != nil {
		ticket.NoTakeover = hello.NoTakeover
	}
	tokens := &tokenSender{key: s.tokenKey, stream: stream, pageHadToken: ticket != nil}

	conn := newSessionConn("web", slot)
	conn.Stream = stream
	conn.Abort = abort
	conn.Display = new(display.Browser)
	conn.LastHeard = stream.lastHeard
	conn.Ticket = ticket
	conn.SendTicket = tokens.setTicket

	stopRenewing := every(token.RenewInterval, tokens.send)
	err = s.serveSession(s.connCtx, &conn)
	stopRenewing()
	if err == nil {
		// A player who quits is also logged out, which matters on a shared computer.
		tokens.setTicket(wire.Ticket{})
	}
	if !wire.ShouldReconnect(err) {
		stream.sendControl("goodbye", "")
	}
	abortTimer := time.AfterFunc(socket.LingerTime, abort)
	defer abortTimer.Stop()
	_ = ws.Close(websocket.StatusNormalClosure, "")
}

// readHello reads the first frame that a page sends.
func (s webServer) readHello(ws *websocket.Conn) (hello pageFrame, err error) {
	ctx, cancel := context.WithTimeout(s.connCtx, s.config.LoginTimeout)
	defer cancel()
	_, data, err := ws.Read(ctx)
	_ = json.Unmarshal(data, &hello) // A malformed frame counts as a hello with no token.
	return hello, err
}

// A tokenSender keeps a page supplied with a token for its session's latest ticket.
type tokenSender struct {
	key    token.Key
	stream *webSocketStream
	// pageHadToken is true if the page connected with a valid token.
	pageHadToken bool
	ticket       atomic.Pointer[wire.Ticket]
}

func (t *tokenSender) setTicket(ticket wire.Ticket) {
	previous := t.ticket.Swap(&ticket)
	// A session's first ticket has no hero. Sending it would erase the page's valid token, and the player would be
	// logged out if the connection were lost just then.
	if previous == nil && t.pageHadToken {
		return
	}
	t.send()
}

func (t *tokenSender) send() {
	t.stream.sendControl("token", t.key.Sign(t.ticket.Load(), time.Now()))
}

// every calls f after each interval, until stop is called. It uses a timer, so no goroutine waits between the calls.
func every(interval time.Duration, f func()) (stop func()) {
	var stopped atomic.Bool
	var timer *time.Timer
	// The timer starts with an endless delay, so that it cannot fire before the variable is assigned.
	timer = time.AfterFunc(math.MaxInt64, func() {
		if !stopped.Load() {
			f()
			timer.Reset(interval)
		}
	})
	timer.Reset(interval)
	return func() {
		stopped.Store(true)
		// A pending timer would keep the buffers of a closed connection in memory.
		timer.Stop()
	}
}
