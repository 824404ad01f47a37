package server

import (
	"context"
	"fmt"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"catacomb/internal/client/display"
)

// An sshChannel wraps one session channel. The SSH library is given it as both the channel and the context.
// It handles window changes itself, because the library has a data race on them, and hangs on one that arrives before
// the shell has started.
type sshChannel struct {
	ssh.Context
	gossh.NewChannel

	conn   *sshConn
	stream gossh.Channel
	// requests is nil until the channel has been accepted.
	requests <-chan *gossh.Request
	// resizes holds only the latest size of the client's window.
	resizes chan display.Size
	// lifetime ends when the client closes the channel.
	lifetime context.Context
}

func serveChannel(srv *ssh.Server, serverConn *gossh.ServerConn, request gossh.NewChannel, ctx ssh.Context) {
	conn := ctx.Value(sshConnKey{}).(*sshConn)
	if !conn.openChannel() {
		_ = request.Reject(gossh.ResourceShortage, fmt.Sprintf("too many sessions on one connection: the limit is %d", maxChannels))
		return
	}
	defer conn.closeChannel()
	lifetime, cancel := context.WithCancel(context.Background())
	defer cancel()
	channel := &sshChannel{Context: ctx, NewChannel: request, conn: conn, resizes: make(chan display.Size, 1), lifetime: lifetime}
	ssh.DefaultSessionHandler(srv, serverConn, channel, channel)
	if channel.requests == nil {
		return
	}
	// The library has started the session and is done. From here on, only a window change means anything.
	for request := range channel.requests {
		_ = request.Reply(request.Type == "window-change" && channel.resize(request.Payload), nil)
	}
}

// Accept implements gossh.NewChannel.
func (c *sshChannel) Accept() (gossh.Channel, <-chan *gossh.Request, error) {
	stream, requests, err := c.NewChannel.Accept()
	if err != nil {
		return nil, nil, err
	}
	c.stream = stream
	c.requests = requests
	toLibrary := make(chan *gossh.Request)
	go c.filterRequests(toLibrary)
	return stream, toLibrary, nil
}

const (
	// maxEnvironmentBytes limits the variables that a client may set, because the library would keep any number.
	maxEnvironmentBytes = 8 << 10
	// bytesPerVariable is counted on top of each variable's text, so that empty variables are limited too.
	bytesPerVariable = 16
)

// filterRequests passes a channel's requests on to the library, except for window changes and excess variables.
// It returns once the client has asked for a session, so that a player costs one goroutine fewer.
func (c *sshChannel) filterRequests(toLibrary chan<- *gossh.Request) {
	defer close(toLibrary)
	environmentBytes := 0
	for request := range c.requests {
		switch request.Type {
		case "window-change":
			_ = request.Reply(c.resize(request.Payload), nil)
			continue
		case "env":
			environmentBytes += bytesPerVariable + len(request.Payload)
			if environmentBytes > maxEnvironmentBytes {
				_ = request.Reply(false, nil)
				continue
			}
		}
		toLibrary <- request
		if request.Type == "shell" || request.Type == "exec" {
			return
		}
	}
}

// resize replaces any size that the session has not yet read. It returns false if the request is malformed.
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
