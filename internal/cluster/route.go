package cluster

import (
	"errors"
	"time"

	"catacomb/internal/wire"
)

// A route is how one connection's requests reach a world. The gateway's lock guards it.
type route struct {
	link     *wire.Link
	hero     wire.Hero
	node     wire.NodeID   // 0 until the hero is attached, and after their node has gone
	pending  *wire.Request // the session's, until it is answered
	place    wire.Location // as last delivered
	attached bool          // has been, so the session believes that it still is
	shaken   bool          // its node died, and may have taken the last moment with it
	paused   bool          // as far as its player has been told
	closed   bool

	// While a goroutine steers the route, it sends the requests and takes the replies.
	steering  bool
	attaching bool
	intercept chan wire.Delivery
}

const (
	// Tries grow further apart, so that a crowd does not swamp a cluster that is ailing.
	firstRetry, lastRetry = 100 * time.Millisecond, time.Second
	// tellStallAfter outlasts the wait for a dead node's zones to be adopted.
	tellStallAfter = 2 * time.Second

	pausedNotice  = "The world is paused: this server has lost touch with the rest. Play will go on by itself."
	resumedNotice = "The world is back, and play goes on."
	shakenNotice  = "A server has failed, and another has taken its place. The last moment may have been lost."
)

var errLost = errors.New("the node has gone")

func (r *route) post(d wire.Delivery) {
	d.Location = r.place
	r.link.Post(d)
}

func (r *route) announce(words string) {
	r.post(wire.Delivery{Messages: []*wire.Message{wire.ForBystander(wire.Announcement{Words: words})}})
}

func (r *route) tellPaused(paused bool) {
	if paused && !r.paused {
		r.announce(pausedNotice)
	} else if !paused && r.paused {
		r.announce(resumedNotice)
	}
	r.paused = paused
}

func (r *route) deliver(from wire.NodeID, d wire.Delivery) {
	if from != r.node {
		r.post(wire.Delivery{Messages: d.Messages}) // the last words of a node that the hero has left
		return
	}
	if !r.attaching || d.Reply == wire.Done { // until then, the node does not know where the hero is
		r.place = d.Location
	}
	switch {
	case d.Reply == wire.NoReply:
	case r.intercept != nil:
		r.intercept <- wire.Delivery{Reply: d.Reply, Refusal: d.Refusal}
		r.intercept = nil
		r.attaching = false
		d.Reply = wire.NoReply
	default:
		r.pending = nil
	}
	r.post(d)
}

// closeRoute is called with the lock held.
func (g *Gateway) closeRoute(r *route, detach wire.Request) {
	r.closed = true
	delete(g.routes, r.link.ID)
	if r.node != 0 {
		g.forward(r, r.node, detach)
	}
	if r.intercept != nil {
		close(r.intercept)
		r.intercept = nil
	}
	g.startSteering(r) // to give up the hero's lease
}

// startSteering is called with the lock held.
func (g *Gateway) startSteering(r *route) {
	if r.steering {
		return
	}
	r.steering = true
	g.busy.Go(func() { g.steer(r) })
}

func (g *Gateway) steer(r *route) {
	var stalled time.Duration
	for step := g.nextStep(r); step != nil; step = g.nextStep(r) {
		if step() == nil {
			continue
		}
		if stalled >= tellStallAfter {
			g.mu.Lock()
			r.tellPaused(true)
			g.mu.Unlock()
		}
		wait := min(max(firstRetry, stalled/4), lastRetry)
		stalled += wait
		if !sleep(g.ctx, wait) {
			return
		}
	}
}

// nextStep returns what the route needs next. When that is nothing, it ends the steering.
func (g *Gateway) nextStep(r *route) func() error {
	g.mu.Lock()
	defer g.mu.Unlock()
	hero := r.hero
	pending := r.pending
	if r.node != 0 && !r.closed {
		r.tellPaused(g.told)
	}
	switch {
	case r.closed:
		g.busy.Go(func() { g.releaseHero(hero, r.link.ID) })
	case r.node == 0 && !r.attached:
		return func() error { return g.attach(r, *pending) }
	case r.node == 0:
		return func() error { return g.reattach(r, hero) }
	case r.shaken:
		r.shaken = false
		r.announce(shakenNotice)
		node := r.node
		place := r.place
		return func() error { return g.showAgain(r, node, place) }
	case pending != nil && pending.Op == wire.Enter:
		return func() error { return g.enter(r, hero, *pending.Entry) }
	case pending != nil && pending.Op == wire.Return:
		return func() error { return g.fetchRun(r, hero) }
	case pending != nil:
		g.forward(r, r.node, *pending)
	}
	r.steering = r.closed
	return nil
}

func (r *route) currentNode(g *Gateway) wire.NodeID {
	g.mu.Lock()
	defer g.mu.Unlock()
	return r.node
}

// exchange makes a node the route's, sends it a request, and waits for the reply.
func (g *Gateway) exchange(r *route, node wire.NodeID, request wire.Request) (wire.Delivery, error) {
	replies := make(chan wire.Delivery, 1)
	g.mu.Lock()
	if r.closed || node == 0 || g.member.pipeTo(node) == nil {
		g.mu.Unlock()
		return wire.Delivery{}, errLost
	}
	if r.node != 0 && r.node != node {
		g.forward(r, r.node, wire.Request{Op: wire.Detach})
	}
	r.node = node
	r.intercept = replies
	r.attaching = request.Op == wire.Attach
	g.forward(r, node, request)
	g.mu.Unlock()
	select {
	case reply, answered := <-replies:
		if answered {
			return reply, nil
		}
	case <-g.ctx.Done():
	}
	return wire.Delivery{}, errLost
}

// finish gives the session the reply to its request.
func (g *Gateway) finish(r *route, reply wire.Delivery) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if r.closed {
		return
	}
	r.pending = nil
	r.post(reply)
	r.attached = r.attached || reply.Reply == wire.Done
	if !r.attached {
		g.closeRoute(r, wire.Request{Op: wire.Detach})
	}
}
