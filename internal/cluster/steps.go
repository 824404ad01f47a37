package cluster

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/wire"
)

// This file has the steps that bring a route to the right world node. Gateway.nextStep chooses among them.
// A step that returns an error is tried again.

// chooseNode asks every world about a hero or a game to enter. It returns the node with the strongest claim, and among
// equal claims the least loaded. The order is fixed, so gateways that ask at the same moment choose the same node.
func (g *Gateway) chooseNode(query wire.Query) (wire.NodeID, wire.Answer, error) {
	ctx, cancel := context.WithTimeout(g.ctx, 2*leaseTerm)
	defer cancel()
	query.Op = wire.GetClaim
	answers, err := g.askAllWorlds(ctx, func(wire.NodeID) wire.Query { return query })
	if err != nil {
		return 0, wire.Answer{}, err
	}
	best := slices.MinFunc(answers, func(a, b nodeAnswer) int {
		if a.Claim == wire.HasSpace && b.Claim == wire.HasSpace {
			// The load is ignored here, so that players fill one open zone and meet each other.
			return cmp.Compare(a.node, b.node)
		}
		return cmp.Or(cmp.Compare(b.Claim, a.Claim), cmp.Compare(a.Load, b.Load), cmp.Compare(a.node, b.node))
	})
	return best.node, *best.Answer, nil
}

// attach claims the hero of a player who is logging in, and attaches the hero to a node.
func (g *Gateway) attach(r *route, request wire.Request) error {
	hero := *request.Hero
	refusal, tookOver, err := g.claimHero(hero, r.link.ID, request)
	if err != nil {
		return err
	}
	if refusal != "" {
		g.replyToSession(r, wire.Delivery{Reply: wire.Refused, Refusal: refusal})
		return nil
	}
	node, answer, err := g.chooseNode(wire.Query{Asker: hero.ID, Name: hero.Name})
	// A hero who was online, but whom no node claims, may have been moving between two nodes.
	mayBeMoving := err == nil && tookOver && answer.Claim == wire.NoClaim
	if mayBeMoving && sleep(g.ctx, minRetryDelay) {
		node, _, err = g.chooseNode(wire.Query{Asker: hero.ID, Name: hero.Name})
	}
	if err != nil {
		return err
	}
	reply, err := g.attachAt(r, node, request)
	if err != nil {
		return err
	}
	g.replyToSession(r, reply)
	return nil
}

// attachAt sends a request that attaches the hero to a node. It fails if the hero's zone belongs to a dead node, and no
// other node has adopted the zone yet.
func (g *Gateway) attachAt(r *route, node wire.NodeID, request wire.Request) (wire.Delivery, error) {
	reply, err := g.exchange(r, node, request)
	if err != nil || reply.Reply == wire.Done {
		return reply, err
	}
	g.detachFrom(r, node)
	if reply.Reply == wire.Deferred {
		return reply, errNodeLost
	}
	return reply, nil
}

// detachFrom takes a route away from a node that has refused its hero.
func (g *Gateway) detachFrom(r *route, node wire.NodeID) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if r.node == node {
		g.forward(r, node, wire.Request{Op: wire.Detach})
		r.node = 0
	}
}

// reattach attaches a hero whose node has gone to the node that has their zone. The session does not notice.
func (g *Gateway) reattach(r *route, hero wire.Hero) error {
	if isHeld, err := g.confirmHeroLease(r, hero); !isHeld {
		return err
	}
	node, _, err := g.chooseNode(wire.Query{Asker: hero.ID})
	if err != nil {
		return err
	}
	reply, err := g.attachAt(r, node, wire.Request{Op: wire.Attach, Hero: &hero, Resume: true, Reattach: true})
	if err == nil && reply.Reply != wire.Done {
		err = errors.New(reply.Refusal)
	}
	return err
}

// showLocation shows a hero where they are after a crash. It does nothing for a hero who is in no zone or is in a
// fight, because those are shown without a request.
func (g *Gateway) showLocation(r *route, node wire.NodeID, location wire.Location) error {
	if location.Zone == 0 || location.Busy {
		return nil
	}
	_, err := g.exchange(r, node, wire.Request{Op: wire.Act, Input: game.Input{Kind: game.Back}})
	return err
}

// confirmHeroLease reports whether the route still holds its hero's lease. If the hero has logged in elsewhere, it
// drops the connection.
func (g *Gateway) confirmHeroLease(r *route, hero wire.Hero) (bool, error) {
	refusal, _, err := g.claimHero(hero, r.link.ID, wire.Request{NoTakeover: true})
	if refusal != "" {
		r.link.Drop(wire.TakenOver)
		err = errNodeLost
	}
	return err == nil, err
}

// enter starts a run on the node where the run belongs, and moves the hero to that node.
func (g *Gateway) enter(r *route, hero wire.Hero, entry wire.Entry) error {
	node, answer, err := g.chooseNode(wire.Query{Asker: hero.ID, Entry: &entry})
	if err != nil {
		return err
	}
	// If the zone fills up before the request arrives, this node must not open another. A new zone belongs on the least
	// loaded node.
	entry.ExistingOnly = answer.Claim == wire.HasSpace
	request := wire.Request{Op: wire.Enter, Entry: &entry}
	if node != g.nodeOf(r) {
		if isHeld, err := g.confirmHeroLease(r, hero); !isHeld {
			return err
		}
		request.Hero = &hero
	}
	reply, err := g.exchange(r, node, request)
	if err != nil {
		return err
	}
	if request.Hero != nil && reply.Reply == wire.Refused {
		// The node may have refused the hero and not just the run, and then it would answer no further request.
		g.detachFrom(r, node)
	}
	g.replyToSession(r, reply)
	return nil
}

// returnToRun takes a hero who has left a realm back to the run that they were in before.
func (g *Gateway) returnToRun(r *route, hero wire.Hero) error {
	node, _, err := g.chooseNode(wire.Query{Asker: hero.ID, ForRun: true})
	if err != nil {
		return err
	}
	request := wire.Request{Op: wire.Return}
	if node != g.nodeOf(r) {
		if isHeld, err := g.confirmHeroLease(r, hero); !isHeld {
			return err
		}
		request = wire.Request{Op: wire.Attach, Hero: &hero, Resume: true}
	}
	reply, err := g.attachAt(r, node, request)
	if err != nil {
		return err
	}
	if reply.Reply != wire.Done {
		return errors.New(reply.Refusal)
	}
	g.replyToSession(r, reply)
	return nil
}
