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
)

const (
	maxFrame = 64 << 10
	// keepAlive is how often a page's token is renewed. That also keeps proxies
	// from closing a quiet socket, and lets the page notice a dead one.
	keepAlive = 30 * time.Second
)

func (s *server) serveWebSocket(w http.ResponseWriter, r *http.Request) {
	s.running.Add(1) // safe, since the listener's own count lasts until its requests end or are hijacked
	defer s.running.Done()
	ws, err := websocket.Accept(w, r, &websocket.AcceptOptions{OriginPatterns: s.config.Origins})
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = ws.CloseNow() }()
	ws.SetReadLimit(maxFrame)
	stream := &socket{Conn: ws, ctx: context.Background()}
	pass, refusal := s.gate.admit(s.clientAddress(r))
	if pass == nil {
		stream.tell("goodbye", refusal)
		return
	}
	defer pass.release()

	hello, err := s.readHello(ws)
	if err != nil {
		return
	}
	conn := pass.conn("web")
	conn.Stream, conn.Abort, conn.Display = stream, func() { _ = ws.CloseNow() }, new(display.Browser)
	conn.LastHeard = stream.lastHeard
	if hello.Line != nil {
		stream.unread = []byte(*hello.Line + "\n")
	}
	conn.Ticket = s.tokens.verify(hello.Token, time.Now())
	if conn.Ticket != nil {
		conn.Ticket.NoTakeover = hello.Gently
	}
	var ticket atomic.Pointer[wire.Ticket]
	renew := func() { stream.tell("token", s.tokens.sign(ticket.Load(), time.Now())) }
	conn.Vouch = func(t wire.Ticket) {
		// A session starts with no hero. A page that was told so, and then cut off, would have lost a good token.
		if isFirst := ticket.Swap(&t) == nil; !isFirst || conn.Ticket == nil {
			renew()
		}
	}
	stop := every(keepAlive, renew)
	err = s.host.Serve(s.ctx, conn)
	stop()
	if err == nil {
		conn.Vouch(wire.Ticket{}) // to quit is to log out, which matters on a shared computer
	}
	if !wire.MayReturn(err) {
		stream.tell("goodbye", "")
	}
	defer time.AfterFunc(lingerTime, conn.Abort).Stop()
	_ = ws.Close(websocket.StatusNormalClosure, "")
}

func (s *server) readHello(ws *websocket.Conn) (hello pageFrame, err error) {
	ctx, cancel := context.WithTimeout(s.ctx, s.config.LoginTimeout)
	defer cancel()
	_, data, err := ws.Read(ctx)
	_ = json.Unmarshal(data, &hello) // one that is malformed has no token
	return hello, err
}

// every calls f at intervals, with no goroutine between them, until it is stopped.
func every(interval time.Duration, f func()) (stop func()) {
	var stopped atomic.Bool
	var timer *time.Timer
	timer = time.AfterFunc(math.MaxInt64, func() {
		if !stopped.Load() {
			f()
			timer.Reset(interval)
		}
	})
	timer.Reset(interval)
	return func() {
		stopped.Store(true)
		timer.Stop() // or it would keep a closed socket's buffers until it was due
	}
}
