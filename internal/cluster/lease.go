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
	purgeEvery = time.Hour
	// A message on changedSubject tells the members to read the leases at once, and not at their next renewal.
	changedSubject = "catacomb.changed"
)

type role string

const (
	gatewayRole role = "gateway"
	worldRole   role = "world"
)

// A lease is a member's entry in the members bucket. The member counts as alive for as long as the entry exists. Once
// the entry has been deleted, its ID is never used again.
type lease struct {
	ID       wire.NodeID `json:"id"`
	Role     role        `json:"role"`
	Protocol int         `json:"protocol"`
	Version  string      `json:"version"`
	Database string      `json:"database"`
	Load     int         `json:"load"`

	revision uint64
	// renewed is read from NATS's clock, so that the clocks of the members need not agree.
	renewed time.Time
}

func (l lease) hasExpiredAt(now time.Time) bool { return now.Sub(l.renewed) > leaseTerm }

var errRevoked = errors.New("this node's lease has been revoked")

func leaseKey(id wire.NodeID) string { return strconv.FormatInt(int64(id), 10) }

// renewLease writes a lease. It returns errRevoked if another member has deleted the lease since it was last written.
func (n *Network) renewLease(ctx context.Context, l *lease) error {
	value, _ := json.Marshal(l)
	revision, err := n.members.Update(ctx, leaseKey(l.ID), value, l.revision)
	if err == nil {
		l.revision = revision
		return nil
	}
	// NATS may have restarted and lost the buckets.
	if _, _, err := n.makeBuckets(ctx); err != nil {
		return err
	}
	stored, readErr := n.readLease(ctx, l.ID)
	if errors.Is(readErr, errNoLease) && l.revision != 0 {
		return errRevoked
	}
	if readErr == nil {
		// An earlier write succeeded but its reply was lost, so the next write must start from the stored revision.
		l.revision = stored.revision
	}
	return err
}

// revokeLease deletes a lease and tells the other members. It fails if the lease has been renewed since it was read.
func (n *Network) revokeLease(ctx context.Context, l lease) error {
	if err := n.members.Delete(ctx, leaseKey(l.ID), jetstream.LastRevision(l.revision)); err != nil {
		return err
	}
	return n.conn.Publish(changedSubject, nil)
}

// CheckMembers returns the error that joining would, if a living member has another protocol or another database.
func (n *Network) CheckMembers(ctx context.Context) error {
	all, err := n.readLeases(ctx, nil)
	if err != nil {
		return n.explainError(err)
	}
	return checkCompatible(lease{Protocol: protocol, Version: n.config.Version, Database: n.config.DatabaseID, renewed: time.Now()}, all)
}

// checkCompatible returns an error if any living member has another protocol or another database.
func checkCompatible(own lease, all map[wire.NodeID]lease) error {
	for _, other := range all {
		switch {
		case other.hasExpiredAt(own.renewed):
			continue
		case other.Protocol != own.Protocol:
			return fmt.Errorf("incompatible version: a %s node runs mud %s, with cluster protocol %d, "+
				"and this is mud %s, with protocol %d; stop every node before starting the other version",
				other.Role, other.Version, other.Protocol, own.Version, own.Protocol)
		case other.Database != own.Database:
			return fmt.Errorf("a %s node on this NATS uses another database; give every node the same --database", other.Role)
		}
	}
	return nil
}
