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
const membersStream, leasePrefix = "KV_" + membersBucket, "$KV." + membersBucket + "."

var errNoLease = errors.New("no such lease")

// leases returns those that are held. One that is known is looked up even if it is not listed.
func (n *Network) leases(ctx context.Context, known []wire.NodeID) (map[wire.NodeID]lease, error) {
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
	n.revoked.Range(func(id, _ any) bool {
		if !wanted[id.(wire.NodeID)] {
			n.revoked.Delete(id) // its mark has been swept away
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
	} else if err != nil {
		return lease{}, err
	}
	l := lease{revision: msg.Sequence, renewed: msg.Time}
	if json.Unmarshal(msg.Data, &l) != nil { // the mark of a deletion is empty
		n.revoked.Store(id, nil)
		return lease{}, errNoLease
	}
	return l, nil
}
