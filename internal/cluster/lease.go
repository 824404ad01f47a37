package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"catacomb/internal/wire"
)

const (
	renewEvery = time.Second
	leaseTerm  = 4 * time.Second
	sweepEvery = time.Hour
	// changedSubject tells members to look at the leases now, not at their next renewal.
	changedSubject = "catacomb.changed"
)

type role string

const (
	gatewayRole role = "gateway"
	worldRole   role = "world"
)

// A lease is a member's entry in the bucket. The member lives for as long as the
// entry does, and once that has been deleted its ID is never used again.
type lease struct {
	ID       wire.NodeID `json:"id"`
	Role     role        `json:"role"`
	Protocol int         `json:"protocol"`
	Version  string      `json:"version"`
	Database string      `json:"database"`
	Load     int         `json:"load"`

	revision uint64
	renewed  time.Time // by NATS's clock, so that the members' own need not agree
}

var errRevoked = errors.New("this node's lease has been revoked")

func leaseKey(id wire.NodeID) string { return strconv.FormatInt(int64(id), 10) }

// renew writes a lease, unless someone has revoked it since it was last written.
func (n *Network) renew(ctx context.Context, l *lease) error {
	value, _ := json.Marshal(l)
	revision, err := n.members.Update(ctx, leaseKey(l.ID), value, l.revision)
	if err == nil {
		l.revision = revision
		return nil
	}
	if _, _, err := n.makeBuckets(ctx); err != nil { // NATS may have come back empty
		return err
	}
	held, missing := n.readLease(ctx, l.ID)
	if errors.Is(missing, errNoLease) && l.revision != 0 {
		return errRevoked
	} else if missing == nil {
		l.revision = held.revision // an earlier write arrived, and its answer did not
	}
	return err
}

// revoke fails if the lease has been renewed since it was read.
func (n *Network) revoke(ctx context.Context, l lease) error {
	if err := n.members.Delete(ctx, leaseKey(l.ID), jetstream.LastRevision(l.revision)); err != nil {
		return err
	}
	return n.conn.Publish(changedSubject, nil)
}

// checkCompany refuses to work with living members that cannot be worked with.
func checkCompany(own lease, all map[wire.NodeID]lease) error {
	for _, other := range all {
		switch {
		case own.renewed.Sub(other.renewed) > leaseTerm:
		case other.Protocol != own.Protocol:
			return fmt.Errorf("incompatible version: a %s node runs mud %s, with cluster protocol %d, and this is mud %s, with protocol %d; "+
				"stop every node before starting the other version", other.Role, other.Version, other.Protocol, own.Version, own.Protocol)
		case other.Database != own.Database:
			return fmt.Errorf("a %s node on this NATS uses another database; give every node the same --database", other.Role)
		}
	}
	return nil
}
