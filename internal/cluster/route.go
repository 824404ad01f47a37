package cluster

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"catacomb/internal/game"
	"catacomb/internal/wire"
)

// A route is how one connection's requests reach a world. The gateway's lock guards it.
type route struct {
	link     *wire.Link
	hero     wire.Hero
	node     wire.NodeID   // 0 until the hero is attached, and after their node has gone
	pending  *wire.Request // the session's, until it is answered
	place    wire.Place    // as last delivered
	attached bool          // has been, so the session believes that it still is
	shaken   bool          // its node died, and may have taken the last moment with it
	closed   bool

	// While a goroutine steers the route, it sends the requests and takes the replies.
	steering  bool
	attaching bool
	intercept chan wire.Delivery
}

const retryAfter = 100 * time.Millisecond

var errLost = errors.New("the node has gone")

func (r *route) post(d wire.Delivery) {
	d.Place = r.place
	r.link.Post(d)
}

func (r *route) announce(words string) {
	r.post(wire.Delivery{Messages: []*wire.Message{wire.Overhear(wire.Announcement{Words: words})}})
}

func (r *route) deliver(from wire.NodeID, d wire.Delivery) {
	if from != r.node {
		r.post(wire.Delivery{Messages: d.Messages}) // the last words of a node that the hero has left
		return
	}
	if !r.attaching || d.Reply == wire.Done { // until then, the node does not know where the hero is
		r.place = d.Place
	}
	switch {
	case d.Reply == wire.NoReply:
	case r.intercept != nil:
		r.intercept <- wire.Delivery{Reply: d.Reply, Refusal: d.Refusal}
		r.intercept, r.attaching, d.Reply = nil, false, wire.NoReply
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
	g.busy.Go(func() {
		for step := g.nextStep(r); step != nil; step = g.nextStep(r) {
			if step() != nil && !sleep(g.ctx, retryAfter) {
				return
			}
		}
	})
}

// nextStep returns what the route needs next. When that is nothing, it ends the steering.
func (g *Gateway) nextStep(r *route) func() error {
	g.mu.Lock()
	defer g.mu.Unlock()
	hero, pending := r.hero, r.pending
	switch {
	case r.closed:
		g.busy.Go(func() { g.releaseHero(hero, r.link.ID) })
	case r.node == 0 && !r.attached:
		return func() error { return g.attach(r, *pending) }
	case r.node == 0:
		return func() error { return g.reattach(r, hero) }
	case r.shaken && r.place.Zone != 0 && !r.place.Busy:
		r.shaken = false
		r.announce("A server has failed, and another has taken its place. The last moment may have been lost.")
		return func() error {
			_, err := g.exchange(r, r.currentNode(g), wire.Request{Op: wire.Act, Input: game.Input{Kind: game.Back}})
			return err
		}
	case pending != nil && pending.Op == wire.Enter:
		return func() error { return g.enter(r, hero, *pending.Entry) }
	case pending != nil:
		g.forward(r, r.node, *pending)
	}
	r.steering, r.shaken = r.closed, false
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
	r.node, r.intercept, r.attaching = node, replies, request.Op == wire.Attach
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
	if r.attached = r.attached || reply.Reply == wire.Done; !r.attached {
		g.closeRoute(r, wire.Request{Op: wire.Detach})
	}
}

// seek asks every world about a hero or an entry, and returns the best: the one
// with most claim, and among equals the least loaded. Gateways that ask at the
// same moment so choose alike.
func (g *Gateway) seek(query wire.Query) (wire.NodeID, wire.Answer, error) {
	ctx, cancel := context.WithTimeout(g.ctx, 2*leaseTerm)
	defer cancel()
	query.Op = wire.Seek
	answers, err := g.scatter(ctx, func(wire.NodeID) wire.Query { return query })
	if err != nil {
		return 0, wire.Answer{}, err
	}
	best := slices.MinFunc(answers, func(a, b nodeAnswer) int {
		if a.Claim == wire.HasRoom && b.Claim == wire.HasRoom {
			return cmp.Compare(a.node, b.node) // so that strangers gather
		}
		return cmp.Or(cmp.Compare(b.Claim, a.Claim), cmp.Compare(a.Load, b.Load), cmp.Compare(a.node, b.node))
	})
	return best.node, *best.Answer, nil
}

// attach serves a login.
func (g *Gateway) attach(r *route, request wire.Request) error {
	hero := *request.Hero
	refusal, tookOver, err := g.claimHero(hero, r.link.ID, !request.Gently)
	if err != nil {
		return err
	}
	if refusal != "" {
		g.finish(r, wire.Delivery{Reply: wire.Refused, Refusal: refusal})
		return nil
	}
	node, answer, err := g.seek(wire.Query{Asker: hero.ID, Name: hero.Name})
	if err == nil && tookOver && answer.Claim == wire.NoClaim && sleep(g.ctx, retryAfter) {
		node, _, err = g.seek(wire.Query{Asker: hero.ID, Name: hero.Name}) // the hero may have been between two nodes
	}
	if err != nil {
		return err
	}
	reply, err := g.attachAt(r, node, request)
	if err == nil {
		g.finish(r, reply)
	}
	return err
}

// attachAt fails if the hero's zone is with a dead node that nobody has yet adopted.
func (g *Gateway) attachAt(r *route, node wire.NodeID, request wire.Request) (wire.Delivery, error) {
	reply, err := g.exchange(r, node, request)
	if err != nil || reply.Reply == wire.Done {
		return reply, err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if r.node == node {
		g.forward(r, node, wire.Request{Op: wire.Detach})
		r.node = 0
	}
	if reply.Reply == wire.Deferred {
		return reply, errLost
	}
	return reply, nil
}

// reattach finds the hero's zone again, with nothing for the session to notice.
func (g *Gateway) reattach(r *route, hero wire.Hero) error {
	if ours, err := g.stillOurs(r, hero); !ours {
		return err
	}
	node, _, err := g.seek(wire.Query{Asker: hero.ID})
	if err != nil {
		return err
	}
	reply, err := g.attachAt(r, node, wire.Request{Op: wire.Attach, Hero: &hero, Resume: true, Again: true})
	if err == nil && reply.Reply != wire.Done {
		err = errors.New(reply.Refusal)
	}
	return err
}

// stillOurs ends the connection of a hero who has logged in elsewhere meanwhile.
func (g *Gateway) stillOurs(r *route, hero wire.Hero) (bool, error) {
	refusal, _, err := g.claimHero(hero, r.link.ID, false)
	if refusal != "" {
		r.link.Drop(wire.TakenOver)
		err = errLost
	}
	return err == nil, err
}

// enter starts a run on the node where it belongs, taking the hero there.
func (g *Gateway) enter(r *route, hero wire.Hero, entry wire.Entry) error {
	node, answer, err := g.seek(wire.Query{Asker: hero.ID, Entry: &entry})
	if err != nil {
		return err
	}
	// If the last place is taken meanwhile, the next zone belongs on the least loaded node.
	entry.Existing = answer.Claim == wire.HasRoom
	request := wire.Request{Op: wire.Enter, Entry: &entry}
	if node != r.currentNode(g) {
		if ours, err := g.stillOurs(r, hero); !ours {
			return err
		}
		request.Hero = &hero
	}
	reply, err := g.exchange(r, node, request)
	if err == nil {
		g.finish(r, reply)
	}
	return err
}
