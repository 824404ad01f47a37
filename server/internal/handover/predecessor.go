package handover

import (
	"context"
	"errors"
	"fmt"
	"os"
)

// A Predecessor is the server that has started this process to take over from it.
type Predecessor struct {
	// The files of the offer's sockets belong to whoever uses the Predecessor.
	Offer
	channel channel
}

func inherit() (*Predecessor, error) {
	conn, err := unixConn(os.NewFile(channelFD, "handover"))
	if err != nil {
		return nil, fmt.Errorf("%s is set, but no server has started this process: %w", variable, err)
	}
	p := &Predecessor{channel: newChannel(conn)}
	if err := p.channel.Decode(&p.Offer); err != nil {
		return nil, fmt.Errorf("cannot read the running server's offer: %w", err)
	}
	if p.Protocol != protocol {
		return nil, errors.New("this release cannot take over the running server's players; shut that down, and start this one")
	}
	for i := range p.Sockets {
		p.Sockets[i].File = inheritedFile(firstListenerFD+i, p.Sockets[i].Flag)
	}
	return p, nil
}

// AwaitTurn tells the old server that this one is ready. It returns once that has saved everything and unlocked the data directory,
// with the number of sessions that will come to be resumed.
func (p *Predecessor) AwaitTurn(ctx context.Context, readiness Readiness) (sessions int, err error) {
	stopWatching := context.AfterFunc(ctx, func() { _ = p.channel.conn.Close() })
	defer stopWatching()
	err = takeStderr()
	if err == nil {
		err = p.channel.Encode(readiness)
	}
	var turn proceed
	if err == nil {
		err = p.channel.Decode(&turn)
	}
	if err != nil {
		return 0, fmt.Errorf("the running server has not handed over: %w", err)
	}
	return turn.Sessions, nil
}

// Serving tells the old server that it is no longer needed.
func (p *Predecessor) Serving() {
	// If the old server has gone, this one serves all the same.
	_ = p.channel.Encode(struct{}{})
	_ = p.channel.conn.Close()
}
