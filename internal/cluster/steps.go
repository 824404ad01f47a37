package cluster

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/wire"
)

// The steps that steer a route to the right world. One that gives an error is tried again.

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
	refusal, tookOver, err := g.claimHero(hero, r.link.ID, request)
	if err != nil {
		return err
	}
	if refusal != "" {
		g.finish(r, wire.Delivery{Reply: wire.Refused, Refusal: refusal})
		return nil
	}
	node, answer, err := g.seek(wire.Query{Asker: hero.ID, Name: hero.Name})
	if err == nil && tookOver && answer.Claim == wire.NoClaim && sleep(g.ctx, firstRetry) {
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
	g.withdraw(r, node)
	if reply.Reply == wire.Deferred {
		return reply, errLost
	}
	return reply, nil
}

// withdraw takes a route from a node that would not have its hero.
func (g *Gateway) withdraw(r *route, node wire.NodeID) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if r.node == node {
		g.forward(r, node, wire.Request{Op: wire.Detach})
		r.node = 0
	}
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

// showAgain shows a hero where they now stand. A fight shows itself, and so does the camp.
func (g *Gateway) showAgain(r *route, node wire.NodeID, place wire.Location) error {
	if place.Zone == 0 || place.Busy {
		return nil
	}
	_, err := g.exchange(r, node, wire.Request{Op: wire.Act, Input: game.Input{Kind: game.Back}})
	return err
}

// stillOurs ends the connection of a hero who has logged in elsewhere meanwhile.
func (g *Gateway) stillOurs(r *route, hero wire.Hero) (bool, error) {
	refusal, _, err := g.claimHero(hero, r.link.ID, wire.Request{NoTakeover: true})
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
	if err != nil {
		return err
	}
	if request.Hero != nil && reply.Reply == wire.Refused {
		g.withdraw(r, node) // it may be the hero that was refused, and then nothing more would be answered
	}
	g.finish(r, reply)
	return nil
}

// fetchRun takes a hero who has left a realm to the run that waits for them.
func (g *Gateway) fetchRun(r *route, hero wire.Hero) error {
	node, _, err := g.seek(wire.Query{Asker: hero.ID, ForRun: true})
	if err != nil {
		return err
	}
	request := wire.Request{Op: wire.Return}
	if node != r.currentNode(g) {
		if ours, err := g.stillOurs(r, hero); !ours {
			return err
		}
		request = wire.Request{Op: wire.Attach, Hero: &hero, Resume: true}
	}
	reply, err := g.attachAt(r, node, request)
	if err == nil && reply.Reply != wire.Done {
		return errors.New(reply.Refusal)
	} else if err == nil {
		g.finish(r, reply)
	}
	return err
}
