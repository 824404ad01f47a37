package server

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
)

// A pageFrame is what the page sends: first a token, which may be empty, then lines.
type pageFrame struct {
	Token  string  `json:"token"`
	Gently bool    `json:"gently"`
	Line   *string `json:"line"`
	Ping   uint64  `json:"ping"` // comes back in a pong, since a page cannot see the protocol's own pings
}

// A socket is a WebSocket as a session's stream.
type socket struct {
	*websocket.Conn
	ctx    context.Context
	unread []byte
	heard  atomic.Int64 // when the last frame came, in nanoseconds
}

var errPageGone = errors.New("the page has gone")

func (c *socket) Read(p []byte) (int, error) {
	for len(c.unread) == 0 {
		_, data, err := c.Conn.Read(c.ctx)
		if err != nil {
			return 0, errPageGone // never io.EOF, which would be a player who quits
		}
		c.heard.Store(time.Now().UnixNano())
		var frame pageFrame
		if json.Unmarshal(data, &frame) != nil {
			continue
		}
		if frame.Ping != 0 {
			c.tell("pong", strconv.FormatUint(frame.Ping, 10))
		}
		if frame.Line != nil {
			c.unread = []byte(*frame.Line + "\n")
		}
	}
	n := copy(p, c.unread)
	c.unread = c.unread[n:]
	return n, nil
}

func (c *socket) lastHeard() time.Time { return time.Unix(0, c.heard.Load()) }

func (c *socket) Write(p []byte) (int, error) {
	return len(p), c.Conn.Write(c.ctx, websocket.MessageText, p)
}

// tell sends a message of the transport's own, and gives up on a page that does not read.
func (c *socket) tell(kind, text string) {
	ctx, cancel := context.WithTimeout(c.ctx, requestTimeout)
	defer cancel()
	frame, _ := json.Marshal([]map[string]string{{"type": kind, "text": text}})
	_ = c.Conn.Write(ctx, websocket.MessageText, frame) // the session finds a dead socket for itself
}
