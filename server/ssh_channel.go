package server

import (
	"context"
	"fmt"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"catacomb/internal/client/display"
)

// An sshChannel stands between one session channel and the library's handler,
// as both its channel and its context. It takes window changes for itself: the
// library races on them, and hangs on one that comes before the shell.
type sshChannel struct {
	ssh.Context
	gossh.NewChannel

	conn    *sshConn
	stream  gossh.Channel
	resizes chan display.Size // holds the latest
	open    context.Context   // ends when the client closes the channel
	closed  context.CancelFunc
}

func serveChannel(srv *ssh.Server, conn *gossh.ServerConn, request gossh.NewChannel, ctx ssh.Context) {
	c := &sshChannel{Context: ctx, NewChannel: request, conn: ctx.Value(sshConnKey{}).(*sshConn), resizes: make(chan display.Size, 1)}
	if !c.conn.addChannels(1) {
		_ = request.Reject(gossh.ResourceShortage, fmt.Sprintf("too many sessions on one connection: the limit is %d", maxChannels))
		return
	}
	defer c.conn.addChannels(-1)
	c.open, c.closed = context.WithCancel(context.Background())
	defer c.closed()
	ssh.DefaultSessionHandler(srv, conn, c, c)
}

// Accept implements gossh.NewChannel.
func (c *sshChannel) Accept() (gossh.Channel, <-chan *gossh.Request, error) {
	stream, requests, err := c.NewChannel.Accept()
	if err != nil {
		return nil, nil, err
	}
	c.stream = stream
	passed := make(chan *gossh.Request)
	go c.filter(requests, passed)
	return stream, passed, nil
}

// maxEnvironment bounds the variables that the library would keep without limit.
const maxEnvironment = 8 << 10

func (c *sshChannel) filter(requests <-chan *gossh.Request, passed chan<- *gossh.Request) {
	defer close(passed)
	environment := 0
	for request := range requests {
		switch request.Type {
		case "window-change":
			_ = request.Reply(c.resize(request.Payload), nil)
			continue
		case "env":
			environment += 16 + len(request.Payload)
			if environment > maxEnvironment {
				_ = request.Reply(false, nil)
				continue
			}
		}
		passed <- request
	}
}

func (c *sshChannel) resize(payload []byte) bool {
	var window struct{ Cols, Rows, Width, Height uint32 }
	if gossh.Unmarshal(payload, &window) != nil {
		return false
	}
	select {
	case <-c.resizes:
	default:
	}
	c.resizes <- display.Size{Cols: int(min(window.Cols, 1<<16)), Rows: int(min(window.Rows, 1<<16))}
	return true
}
