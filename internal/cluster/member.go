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

// A member is one life of a gateway or a host: from taking a lease to losing it.
type member struct {
	*Network
	id    wire.NodeID
	lease lease // belongs to run
	load  atomic.Int64

	// These are called from the member's goroutines, never with mu held.
	receive  func(from wire.NodeID, f *frame)
	lost     func(peer wire.NodeID)
	surveyed func(err error) // after each look at the leases

	subscriptions []*nats.Subscription
	changed       chan struct{}

	mu    sync.Mutex
	alive map[wire.NodeID]lease // replaced whole, so it may be read after unlocking
	pipes map[wire.NodeID]*pipe
	dead  map[wire.NodeID]time.Time
	sure  time.Time // until when nobody can have revoked the lease
}

// forgetDead is how long after its death a member's packets are still known to be void.
const forgetDead = 24 * time.Hour

func (n *Network) newMember(r role) *member {
	id := wire.NodeID(wire.NewID())
	return &member{
		Network: n, id: id, changed: make(chan struct{}, 1),
		lease: lease{ID: id, Role: r, Protocol: protocol, Version: n.config.Version, Database: n.config.Database},
		pipes: make(map[wire.NodeID]*pipe), dead: make(map[wire.NodeID]time.Time),
	}
}

// join takes a lease. If that fails, the member has already left.
func (m *member) join(ctx context.Context) (err error) {
	ctx, cancel := context.WithTimeout(ctx, 2*callTimeout)
	defer cancel()
	defer func() {
		if err != nil {
			err = m.explain(err)
			m.leave()
		}
	}()
	for subject, handle := range map[string]nats.MsgHandler{
		subjectOf(m.id): m.takePacket,
		changedSubject:  func(*nats.Msg) { nudge(m.changed) },
	} {
		subscription, err := m.conn.Subscribe(subject, handle)
		if err != nil {
			return err
		}
		m.subscriptions = append(m.subscriptions, subscription)
	}
	if err := m.keepLease(ctx); err != nil {
		return err
	}
	all, err := m.leases(ctx, m.known())
	if err != nil {
		return err
	}
	m.mu.Lock()
	m.alive = all
	m.mu.Unlock()
	if err := checkCompany(all[m.id], all); err != nil {
		return err
	}
	return m.conn.Publish(changedSubject, nil)
}

func nudge(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// run keeps the lease until ctx ends, or until it is revoked.
func (m *member) run(ctx context.Context) error {
	ticker := time.NewTicker(renewEvery)
	defer ticker.Stop()
	var since, last time.Time // of the unbroken run of renewals
	for {
		began := time.Now()
		if began.Sub(last) > 2*renewEvery {
			since = began
		}
		// After an outage every lease looks old, so the others get a full term to renew.
		err := m.survey(began, began.Sub(since) > leaseTerm)
		if errors.Is(err, errRevoked) {
			return err
		} else if err == nil {
			last = began
		} else {
			last = time.Time{}
		}
		m.surveyed(err)
		select {
		case <-ticker.C:
		case <-m.changed:
		case <-ctx.Done():
			return nil
		}
	}
}

func (m *member) survey(began time.Time, mayRevoke bool) error {
	ctx, cancel := context.WithTimeout(context.Background(), callTimeout)
	defer cancel()
	if err := m.keepLease(ctx); err != nil {
		return err
	}
	all, err := m.leases(ctx, m.known())
	if err != nil {
		return err
	}
	own, listed := all[m.id]
	if !listed {
		return errRevoked
	}
	for id, other := range all {
		if mayRevoke && own.renewed.Sub(other.renewed) > leaseTerm && m.revoke(ctx, other) == nil {
			m.config.Log.Warn("a node's lease has passed", "node", id, "role", other.Role)
			delete(all, id)
		}
	}
	for _, peer := range m.bury(all, began) {
		m.lost(peer)
	}
	return nil
}

func (m *member) keepLease(ctx context.Context) error {
	sure := time.Now().Add(leaseTerm)
	err := nats.ErrDisconnected
	if m.conn.IsConnected() {
		m.lease.Load = int(m.load.Load())
		err = m.renew(ctx, &m.lease)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.sure = sure
	if err != nil {
		m.sure = time.Time{} // NATS may come back without the lease
	}
	return err
}

// mayListen is false for a world that may have been given up for dead. Its gateways
// repeat their requests to the next world, so any that it played would count twice.
func (m *member) mayListen() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.lease.Role != worldRole || time.Now().Before(m.sure)
}

func (m *member) known() []wire.NodeID {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.AppendSeq(slices.AppendSeq([]wire.NodeID{m.id}, maps.Keys(m.alive)), maps.Keys(m.pipes))
}

// bury takes in who is alive, and closes the pipes to the rest. A pipe opened
// since the list was asked for may lead to someone newer than the list.
func (m *member) bury(alive map[wire.NodeID]lease, asOf time.Time) (lost []wire.NodeID) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for id := range m.alive {
		if _, lives := alive[id]; !lives {
			m.dead[id] = asOf
		}
	}
	m.alive = alive
	for id, p := range m.pipes {
		_, lives := alive[id]
		if _, died := m.dead[id]; died || !lives && p.opened.Before(asOf) {
			p.close()
			delete(m.pipes, id)
			m.dead[id] = asOf
			lost = append(lost, id)
		}
	}
	maps.DeleteFunc(m.dead, func(_ wire.NodeID, died time.Time) bool { return asOf.Sub(died) > forgetDead })
	return lost
}

// peers returns the living members of a role.
func (m *member) peers(r role) (found []lease) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, l := range m.alive {
		if l.Role == r && l.Protocol == protocol && l.Database == m.config.Database {
			found = append(found, l)
		}
	}
	return found
}

// pipeTo returns nil for a peer that is dead, or once this member has left.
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

func (m *member) takePacket(msg *nats.Msg) {
	packet, ok := parsePacket(msg.Data)
	if !ok || !m.mayListen() {
		return
	}
	if p := m.pipeTo(packet.from); p != nil {
		if err := p.take(packet, func(f *frame) { m.receive(packet.from, f) }); err != nil {
			m.config.Log.Error("cannot read a frame", "node", packet.from, "error", err)
		}
	}
}

// drain waits, briefly, until the peers have all that was sent to them.
func (m *member) drain() {
	m.mu.Lock()
	pipes := maps.Clone(m.pipes)
	m.mu.Unlock()
	for deadline := time.Now().Add(callTimeout); len(pipes) > 0 && m.conn.IsConnected() && time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		maps.DeleteFunc(pipes, func(_ wire.NodeID, p *pipe) bool { return p.idle() })
	}
}

// leave gives up the lease at once, so that nobody waits for it to pass.
func (m *member) leave() {
	for _, subscription := range m.subscriptions {
		_ = subscription.Unsubscribe() // fails only on a connection that has closed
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
		_ = m.revoke(ctx, lease{ID: m.id}) // or else it passes by itself
	}
}
