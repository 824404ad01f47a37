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

// A pageFrame is one message from the page. The first frame has a token, which may be empty. The later ones have lines.
type pageFrame struct {
	Token string `json:"token"`
	// NoTakeover asks for the token to be refused if its hero is online on another connection.
	NoTakeover bool    `json:"gently"`
	Line       *string `json:"line"`
	// Ping is a number to send back in a pong. A page cannot see the pings of the WebSocket protocol itself.
	Ping uint64 `json:"ping"`
}

// A webSocketStream makes a WebSocket into the stream of bytes that a session reads and writes.
type webSocketStream struct {
	ws *websocket.Conn
	// unread is the part of the latest line that the session has not yet read.
	unread []byte
	// lastFrameNanos is the Unix time at which the latest frame arrived.
	lastFrameNanos atomic.Int64
}

var errPageGone = errors.New("the page has gone")

func (c *webSocketStream) Read(p []byte) (int, error) {
	for len(c.unread) == 0 {
		_, data, err := c.ws.Read(context.Background())
		if err != nil {
			// The error must not be io.EOF, which a session takes to mean that the player has quit.
			return 0, errPageGone
		}
		c.lastFrameNanos.Store(time.Now().UnixNano())
		var frame pageFrame
		if json.Unmarshal(data, &frame) != nil {
			continue
		}
		if frame.Ping != 0 {
			c.sendControl("pong", strconv.FormatUint(frame.Ping, 10))
		}
		if frame.Line != nil {
			c.unread = []byte(*frame.Line + "\n")
		}
	}
	n := copy(p, c.unread)
	c.unread = c.unread[n:]
	return n, nil
}

func (c *webSocketStream) lastHeard() time.Time { return time.Unix(0, c.lastFrameNanos.Load()) }

func (c *webSocketStream) Write(p []byte) (int, error) {
	return len(p), c.ws.Write(context.Background(), websocket.MessageText, p)
}

// sendControl sends a message that is about the connection and not about the game. It gives up if the page does not
// read.
func (c *webSocketStream) sendControl(kind, text string) {
	ctx, cancel := context.WithTimeout(context.Background(), requestTimeout)
	defer cancel()
	frame, _ := json.Marshal([]map[string]string{{"type": kind, "text": text}})
	// If this write fails, the session will find the dead connection on its next read.
	_ = c.ws.Write(ctx, websocket.MessageText, frame)
}
