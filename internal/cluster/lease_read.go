package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"github.com/nats-io/nats.go"

	"catacomb/internal/wire"
)

// Leases are read by plain requests to the leader of the bucket's stream. The
// bucket's own listing makes a consumer, which NATS may place on a server that
// has died, and its Get may be answered by a replica that is behind.
const (
	membersStream = "KV_" + membersBucket
	leasePrefix   = "$KV." + membersBucket + "."
)

var errNoLease = errors.New("no such lease")

// readLeases returns every lease that exists. Each ID in known is looked up even if the stream's listing omits it.
func (n *Network) readLeases(ctx context.Context, known []wire.NodeID) (map[wire.NodeID]lease, error) {
	info, err := n.streams.StreamInfo(membersStream, &nats.StreamInfoRequest{SubjectsFilter: leasePrefix + "*"}, nats.Context(ctx))
	if err != nil {
		return nil, err
	}
	wanted := make(map[wire.NodeID]bool)
	for subject := range info.State.Subjects {
		if id, err := strconv.ParseInt(strings.TrimPrefix(subject, leasePrefix), 10, 64); err == nil {
			wanted[wire.NodeID(id)] = true
		}
	}
	n.revokedIDs.Range(func(id, _ any) bool {
		if !wanted[id.(wire.NodeID)] {
			// The deletion marker has been purged, so the ID will not be listed again.
			n.revokedIDs.Delete(id)
		}
		delete(wanted, id.(wire.NodeID))
		return true
	})
	for _, id := range known {
		wanted[id] = true
	}
	all := make(map[wire.NodeID]lease)
	for id := range wanted {
		if l, err := n.readLease(ctx, id); err == nil {
			all[id] = l
		} else if !errors.Is(err, errNoLease) {
			return nil, err
		}
	}
	return all, nil
}

func (n *Network) readLease(ctx context.Context, id wire.NodeID) (lease, error) {
	msg, err := n.streams.GetLastMsg(membersStream, leasePrefix+leaseKey(id), nats.Context(ctx))
	if errors.Is(err, nats.ErrMsgNotFound) {
		return lease{}, errNoLease
	}
	if err != nil {
		return lease{}, err
	}
	l := lease{revision: msg.Sequence, renewed: msg.Time}
	// A deleted lease leaves a marker with no data.
	if json.Unmarshal(msg.Data, &l) != nil {
		n.revokedIDs.Store(id, nil)
		return lease{}, errNoLease
	}
	return l, nil
}
