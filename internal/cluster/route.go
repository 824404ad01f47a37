package cluster

import (
	"errors"
	"time"

	"catacomb/internal/wire"
)

// A route is the way from one connection to the world node that has its hero. The gateway's mutex guards it.
type route struct {
	link *wire.Link
	hero wire.Hero
	// node is 0 until the hero is attached, and again after their node has gone.
	node wire.NodeID
	// pending is the session's request that has not yet been answered.
	pending *wire.Request
	// location is where the hero was at the last delivery.
	location wire.Location
	// wasAttached is true once the session has been told that its hero is attached. It stays true if the node goes.
	wasAttached bool
	// nodeCrashed is true if the hero's node went without handing over, and the player has not yet been told.
	nodeCrashed bool
	// pauseAnnounced is true if the last thing that the player was told is that the world is paused.
	pauseAnnounced bool
	isClosed       bool

	// isRouting is true while a goroutine runs the steps in steps.go. That goroutine then sends the route's requests.
	isRouting bool
	// isAttaching is true while a step waits for the reply to an Attach.
	isAttaching bool
	// stepReply, if it is not nil, takes the next reply in place of the session.
	stepReply chan wire.Delivery
}

const (
	// The delay between tries grows, so that many routes together do not overload a cluster that is in trouble.
	minRetryDelay = 100 * time.Millisecond
	maxRetryDelay = time.Second
	// announceStallAfter is longer than the usual wait for a dead node's zones to be adopted.
	announceStallAfter = 2 * time.Second

	pausedNotice   = "The world is paused: this server has lost touch with the rest. Play will go on by itself."
	resumedNotice  = "The world is back, and play goes on."
	failoverNotice = "A server has failed, and another has taken its place. The last moment may have been lost."
)

var errNodeLost = errors.New("the node has gone")

func (r *route) post(d wire.Delivery) {
	d.Location = r.location
	r.link.Post(d)
}

func (r *route) announce(words string) {
	r.post(wire.Delivery{Messages: []*wire.Message{wire.ForBystander(wire.Announcement{Words: words})}})
}

// setPaused tells the player that the world is paused or is back, unless they already know.
func (r *route) setPaused(paused bool) {
	if paused && !r.pauseAnnounced {
		r.announce(pausedNotice)
	} else if !paused && r.pauseAnnounced {
		r.announce(resumedNotice)
	}
	r.pauseAnnounced = paused
}

// deliver passes a node's output to the session. A reply goes to the step that is waiting for it, if there is one.
func (r *route) deliver(from wire.NodeID, d wire.Delivery) {
	if from != r.node {
		// The hero has left that node, so its messages are shown, but its location and its reply are out of date.
		r.post(wire.Delivery{Messages: d.Messages})
		return
	}
	// A node does not know where the hero is until the Attach has succeeded.
	if !r.isAttaching || d.Reply == wire.Done {
		r.location = d.Location
	}
	switch {
	case d.Reply == wire.NoReply:
		// The delivery is only output, and answers no request.
	case r.stepReply != nil:
		r.stepReply <- wire.Delivery{Reply: d.Reply, Refusal: d.Refusal}
		r.stepReply = nil
		r.isAttaching = false
		d.Reply = wire.NoReply
	default:
		r.pending = nil
	}
	r.post(d)
}

// abortStep makes a step that is waiting for a reply fail with errNodeLost.
func (r *route) abortStep() {
	if r.stepReply != nil {
		close(r.stepReply)
		r.stepReply = nil
	}
}

// closeRoute detaches the hero and forgets the route. The caller must hold g.mu.
func (g *Gateway) closeRoute(r *route, detach wire.Request) {
	r.isClosed = true
	delete(g.routes, r.link.ID)
	if r.node != 0 {
		g.forward(r, r.node, detach)
	}
	r.abortStep()
	// The last step of a closed route releases the hero's lease.
	g.startRouting(r)
}

// startRouting starts a goroutine to run the route's steps, unless one is running. The caller must hold g.mu.
func (g *Gateway) startRouting(r *route) {
	if r.isRouting {
		return
	}
	r.isRouting = true
	g.routeTasks.Go(func() { g.runRoutingSteps(r) })
}

// runRoutingSteps runs steps until the route needs no more. After a step fails, it waits and then chooses a step again.
func (g *Gateway) runRoutingSteps(r *route) {
	var stalled time.Duration
	for step := g.nextStep(r); step != nil; step = g.nextStep(r) {
		if err := step(); err == nil {
			continue
		}
		if stalled >= announceStallAfter {
			g.mu.Lock()
			r.setPaused(true)
			g.mu.Unlock()
		}
		wait := min(max(minRetryDelay, stalled/4), maxRetryDelay)
		stalled += wait
		if !sleep(g.ctx, wait) {
			return
		}
	}
}

// nextStep returns the step that the route needs next. If it needs none, nextStep ends the routing and returns nil.
func (g *Gateway) nextStep(r *route) func() error {
	g.mu.Lock()
	defer g.mu.Unlock()
	hero := r.hero
	pending := r.pending
	if r.node != 0 && !r.isClosed {
		r.setPaused(g.outageAnnounced)
	}
	switch {
	case r.isClosed:
		g.routeTasks.Go(func() { g.releaseHero(hero, r.link.ID) })
	case r.node == 0 && !r.wasAttached:
		return func() error { return g.attach(r, *pending) }
	case r.node == 0:
		return func() error { return g.reattach(r, hero) }
	case r.nodeCrashed:
		r.nodeCrashed = false
		r.announce(failoverNotice)
		node := r.node
		location := r.location
		return func() error { return g.showLocation(r, node, location) }
	case pending != nil && pending.Op == wire.Enter:
		return func() error { return g.enter(r, hero, *pending.Entry) }
	case pending != nil && pending.Op == wire.Return:
		return func() error { return g.returnToRun(r, hero) }
	case pending != nil:
		g.forward(r, r.node, *pending)
	}
	// A closed route stays marked as routing, so that no goroutine is ever started for it again.
	r.isRouting = r.isClosed
	return nil
}

func (g *Gateway) nodeOf(r *route) wire.NodeID {
	g.mu.Lock()
	defer g.mu.Unlock()
	return r.node
}

// exchange moves the route to a node, sends the node a request, and waits for the reply.
func (g *Gateway) exchange(r *route, node wire.NodeID, request wire.Request) (wire.Delivery, error) {
	replies := make(chan wire.Delivery, 1)
	g.mu.Lock()
	if r.isClosed || node == 0 || g.member.pipeTo(node) == nil {
		g.mu.Unlock()
		return wire.Delivery{}, errNodeLost
	}
	if r.node != 0 && r.node != node {
		g.forward(r, r.node, wire.Request{Op: wire.Detach})
	}
	r.node = node
	r.stepReply = replies
	r.isAttaching = request.Op == wire.Attach
	g.forward(r, node, request)
	g.mu.Unlock()
	select {
	case reply, answered := <-replies:
		if answered {
			return reply, nil
		}
	case <-g.ctx.Done():
	}
	return wire.Delivery{}, errNodeLost
}

// replyToSession gives the session the reply to its pending request. It closes a route whose login was refused.
func (g *Gateway) replyToSession(r *route, reply wire.Delivery) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if r.isClosed {
		return
	}
	r.pending = nil
	r.post(reply)
	r.wasAttached = r.wasAttached || reply.Reply == wire.Done
	if !r.wasAttached {
		g.closeRoute(r, wire.Request{Op: wire.Detach})
	}
}
