package cluster

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"

	"catacomb/internal/wire"
)

// A member is a gateway or a world node, from the time it takes a lease until it loses that lease. A node that loses
// its lease joins again as a new member, with a new ID.
type member struct {
	*Network
	id wire.NodeID
	// After join, only the goroutine of run changes lease.
	lease lease
	// load is how many heroes are in the node's zones. It is published in the lease.
	load atomic.Int64

	// The member calls these functions from its own goroutines, and never with mu held.
	onFrame      func(from wire.NodeID, f *frame)
	onPeerLost   func(peer wire.NodeID)
	onLeaseCheck func(err error)

	subscriptions []*nats.Subscription
	leasesChanged chan struct{}

	mu sync.Mutex
	// alive is always replaced and never modified, so the map may be read after mu is unlocked.
	alive map[wire.NodeID]lease
	pipes map[wire.NodeID]*pipe
	// dead says when each dead member was found to be dead.
	dead map[wire.NodeID]time.Time
	// leaseValidUntil is the earliest time at which another member could revoke the lease.
	leaseValidUntil time.Time
}

// deadMemberRetention is how long a dead member is remembered, so that any late packets from it are ignored.
const deadMemberRetention = 24 * time.Hour

func (n *Network) newMember(r role) *member {
	id := wire.NodeID(wire.NewID())
	return &member{
		Network:       n,
		id:            id,
		leasesChanged: make(chan struct{}, 1),
		lease:         lease{ID: id, Role: r, Protocol: protocol, Version: n.config.Version, Database: n.config.DatabaseID},
		pipes:         make(map[wire.NodeID]*pipe),
		dead:          make(map[wire.NodeID]time.Time),
	}
}

// join subscribes to the member's packets and takes a lease. If it fails, the caller need not call leave.
func (m *member) join(ctx context.Context) (err error) {
	ctx, cancel := context.WithTimeout(ctx, 2*callTimeout)
	defer cancel()
	defer func() {
		if err != nil {
			err = m.explainError(err)
			m.leave()
		}
	}()
	handlers := map[string]nats.MsgHandler{
		subjectOf(m.id): m.receivePacket,
		changedSubject:  func(*nats.Msg) { signal(m.leasesChanged) },
	}
	for subject, handle := range handlers {
		subscription, err := m.conn.Subscribe(subject, handle)
		if err != nil {
			return err
		}
		m.subscriptions = append(m.subscriptions, subscription)
	}
	if err := m.renewOwnLease(ctx); err != nil {
		return err
	}
	all, err := m.readLeases(ctx, m.knownIDs())
	if err != nil {
		return err
	}
	m.mu.Lock()
	m.alive = all
	m.mu.Unlock()
	if err := checkCompatible(all[m.id], all); err != nil {
		return err
	}
	return m.conn.Publish(changedSubject, nil)
}

// signal wakes the reader of a channel with a buffer of one, without blocking.
func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// run renews the member's lease and watches the others, until ctx ends or the lease is revoked.
func (m *member) run(ctx context.Context) error {
	ticker := time.NewTicker(renewEvery)
	defer ticker.Stop()
	// renewingSince is the start of the current series of renewals that has had no gap.
	var renewingSince, lastRenewal time.Time
	for {
		began := time.Now()
		if began.Sub(lastRenewal) > 2*renewEvery {
			renewingSince = began
		}
		// After an outage every lease looks expired, so the other members get a full term in which to renew.
		mayRevoke := began.Sub(renewingSince) > leaseTerm
		err := m.checkLeases(began, mayRevoke)
		switch {
		case errors.Is(err, errRevoked):
			return err
		case err == nil:
			lastRenewal = began
		default:
			lastRenewal = time.Time{}
		}
		m.onLeaseCheck(err)
		select {
		case <-ticker.C:
		case <-m.leasesChanged:
		case <-ctx.Done():
			return nil
		}
	}
}

// checkLeases renews this member's lease, reads the others, and reports the peers that have gone. If mayRevoke is set,
// it also revokes the leases that have expired.
func (m *member) checkLeases(began time.Time, mayRevoke bool) error {
	ctx, cancel := context.WithTimeout(context.Background(), callTimeout)
	defer cancel()
	if err := m.renewOwnLease(ctx); err != nil {
		return err
	}
	all, err := m.readLeases(ctx, m.knownIDs())
	if err != nil {
		return err
	}
	own, listed := all[m.id]
	if !listed {
		return errRevoked
	}
	for id, other := range all {
		if !mayRevoke || !other.hasExpiredAt(own.renewed) {
			continue
		}
		if err := m.revokeLease(ctx, other); err == nil {
			m.config.Log.Warn("a node's lease has passed", "node", id, "role", other.Role)
			delete(all, id)
		}
	}
	for _, peer := range m.setAlive(all, began) {
		m.onPeerLost(peer)
	}
	return nil
}

func (m *member) renewOwnLease(ctx context.Context) error {
	validUntil := time.Now().Add(leaseTerm)
	err := nats.ErrDisconnected
	if m.conn.IsConnected() {
		m.lease.Load = int(m.load.Load())
		err = m.renewLease(ctx, &m.lease)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.leaseValidUntil = validUntil
	if err != nil {
		// NATS may restart without the lease, so the lease cannot be relied on until it has been renewed.
		m.leaseValidUntil = time.Time{}
	}
	return err
}

// mayReceive returns false for a world whose lease may have been revoked. The gateways would send their requests again
// to the next world, so any request that this world played would count twice.
func (m *member) mayReceive() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.lease.Role != worldRole || time.Now().Before(m.leaseValidUntil)
}

// knownIDs returns the ID of this member, and of every other that it believes to be alive.
func (m *member) knownIDs() []wire.NodeID {
	m.mu.Lock()
	defer m.mu.Unlock()
	ids := []wire.NodeID{m.id}
	ids = slices.AppendSeq(ids, maps.Keys(m.alive))
	return slices.AppendSeq(ids, maps.Keys(m.pipes))
}

// setAlive records the leases that were read at asOf. It closes the pipes to the members that have gone, and returns
// their IDs.
func (m *member) setAlive(alive map[wire.NodeID]lease, asOf time.Time) (lost []wire.NodeID) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for id := range m.alive {
		if _, isAlive := alive[id]; !isAlive {
			m.dead[id] = asOf
		}
	}
	m.alive = alive
	for id, p := range m.pipes {
		_, isAlive := alive[id]
		_, isDead := m.dead[id]
		// A pipe that was opened after the leases were read may lead to a member that is too new to be among them.
		isMissing := !isAlive && p.opened.Before(asOf)
		if isDead || isMissing {
			p.close()
			delete(m.pipes, id)
			m.dead[id] = asOf
			lost = append(lost, id)
		}
	}
	maps.DeleteFunc(m.dead, func(_ wire.NodeID, died time.Time) bool { return asOf.Sub(died) > deadMemberRetention })
	return lost
}

// peers returns the living members that have the given role and that this member can work with.
func (m *member) peers(r role) (found []lease) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, l := range m.alive {
		if l.Role == r && l.Protocol == protocol && l.Database == m.config.DatabaseID {
			found = append(found, l)
		}
	}
	return found
}

// pipeTo returns the pipe to a peer, and opens it if necessary. It returns nil if the peer is dead or this member has
// left.
func (m *member) pipeTo(peer wire.NodeID) *pipe {
	m.mu.Lock()
	defer m.mu.Unlock()
	p := m.pipes[peer]
	if _, dead := m.dead[peer]; p == nil && !dead && m.pipes != nil {
		p = openPipe(m.id, func(packet []byte) { m.publish(subjectOf(peer), packet) })
		m.pipes[peer] = p
	}
	return p
}

func (m *member) receivePacket(msg *nats.Msg) {
	packet, ok := parsePacket(msg.Data)
	if !ok || !m.mayReceive() {
		return
	}
	p := m.pipeTo(packet.from)
	if p == nil {
		return
	}
	if err := p.receive(packet, func(f *frame) { m.onFrame(packet.from, f) }); err != nil {
		m.config.Log.Error("cannot read a frame", "node", packet.from, "error", err)
	}
}

// drain waits for a short time, until the peers have acknowledged everything that was sent to them.
func (m *member) drain() {
	m.mu.Lock()
	pipes := maps.Clone(m.pipes)
	m.mu.Unlock()
	deadline := time.Now().Add(callTimeout)
	for len(pipes) > 0 && m.conn.IsConnected() && time.Now().Before(deadline) {
		maps.DeleteFunc(pipes, func(_ wire.NodeID, p *pipe) bool { return p.idle() })
		time.Sleep(5 * time.Millisecond)
	}
}

// leave deletes the member's lease, so that the others need not wait for it to expire.
func (m *member) leave() {
	for _, subscription := range m.subscriptions {
		// Unsubscribe fails only if the connection is already closed.
		_ = subscription.Unsubscribe()
	}
	m.mu.Lock()
	for _, p := range m.pipes {
		p.close()
	}
	m.pipes = nil
	m.mu.Unlock()
	if m.conn.IsConnected() {
		ctx, cancel := context.WithTimeout(context.Background(), callTimeout)
		defer cancel()
		// If this fails, the lease expires by itself.
		_ = m.revokeLease(ctx, lease{ID: m.id})
	}
}
