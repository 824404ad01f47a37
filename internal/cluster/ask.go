package cluster

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"catacomb/internal/login/names"
	"catacomb/internal/wire"
)

// A call is one query on its way to every world. The gateway's lock guards it.
type call struct {
	awaited []wire.NodeID
	answers []nodeAnswer
	done    chan struct{}
}

type nodeAnswer struct {
	*wire.Answer
	node wire.NodeID
}

func (c *call) hear(from wire.NodeID, answer *wire.Answer) {
	if c != nil && slices.Contains(c.awaited, from) {
		c.answers = append(c.answers, nodeAnswer{answer, from})
		c.lose(from)
	}
}

// lose stops waiting for a node.
func (c *call) lose(node wire.NodeID) {
	if len(c.awaited) == 0 {
		return
	}
	c.awaited = slices.DeleteFunc(c.awaited, func(id wire.NodeID) bool { return id == node || node == everyNode })
	if len(c.awaited) == 0 {
		close(c.done)
	}
}

// scatter puts a query to each world, and returns at least one answer, in order of node.
func (g *Gateway) scatter(ctx context.Context, queryFor func(wire.NodeID) wire.Query) ([]nodeAnswer, error) {
	id, c := wire.NewID(), &call{done: make(chan struct{})}
	g.mu.Lock()
	if g.member.conn.IsConnected() {
		for _, world := range g.member.peers(worldRole) {
			if p, query := g.member.pipeTo(world.ID), queryFor(world.ID); p != nil {
				p.push(item{Call: id, Query: &query, Reload: query.Op == wire.Reload && c.awaited == nil})
				c.awaited = append(c.awaited, world.ID)
			}
		}
	}
	asked := len(c.awaited) > 0
	g.calls[id] = c
	g.mu.Unlock()

	var err error
	if asked {
		select {
		case <-c.done:
		case <-ctx.Done():
			err = context.Cause(ctx)
		}
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.calls, id)
	if err == nil && len(c.answers) == 0 {
		err = wire.ErrOutOfReach
	}
	slices.SortFunc(c.answers, func(a, b nodeAnswer) int { return cmp.Compare(a.node, b.node) })
	return c.answers, err
}

func (g *Gateway) unsettled() time.Duration {
	g.mu.Lock()
	defer g.mu.Unlock()
	return time.Until(g.settled)
}

// Ask implements wire.World, with what all the worlds answer as one.
func (g *Gateway) Ask(ctx context.Context, query wire.Query) (wire.Answer, error) {
	for {
		// Zones that are between two nodes would miss it.
		if wait := g.unsettled(); wait > 0 && query.Op != wire.Pulse && !sleep(ctx, wait) {
			return wire.Answer{}, context.Cause(ctx)
		}
		queryFor, err := g.share(ctx, query)
		if err != nil {
			return wire.Answer{}, err
		}
		answers, err := g.scatter(ctx, queryFor)
		if query.Op == wire.Pulse && len(answers) > 0 {
			err = nil // or one silent world would have a balancer shun every gateway
		}
		answer := merge(answers, query)
		if missed := query.Name != "" && len(answer.Heroes) == 0 && g.unsettled() > 0; err != nil || !missed {
			return answer, err
		}
	}
}

// share gives a chosen seed to one catacomb alone, if any is being played.
func (g *Gateway) share(ctx context.Context, query wire.Query) (func(wire.NodeID) wire.Query, error) {
	var chosen wire.NodeID
	if query.Op == wire.Reseed && query.Seed != nil {
		surveys, err := g.scatter(ctx, func(wire.NodeID) wire.Query { return wire.Query{Op: wire.Survey} })
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(surveys, func(a nodeAnswer) bool { return a.Catacombs[0].Heroes > 0 }); i >= 0 {
			chosen = surveys[i].node
		}
	}
	return func(node wire.NodeID) wire.Query {
		q := query
		if chosen != 0 && node != chosen {
			q.Seed = nil
		}
		return q
	}, nil
}

func merge(answers []nodeAnswer, query wire.Query) (all wire.Answer) {
	for _, a := range answers {
		all.Count += a.Count
		all.Running += a.Running
		all.Queue += a.Queue
		all.Lag = max(all.Lag, a.Lag)
		all.Heroes = append(all.Heroes, a.Heroes...)
		all.Catacombs = append(all.Catacombs, a.Catacombs...)
		all.Refusal, all.Trouble = cmp.Or(all.Refusal, a.Refusal), cmp.Or(all.Trouble, a.Trouble)
		all.Nodes = append(all.Nodes, wire.NodeInfo{ID: a.node, Players: a.Count, Zones: a.Running})
	}
	if query.Op == wire.Who {
		slices.SortFunc(all.Heroes, func(a, b wire.OnlineHero) int { return strings.Compare(names.Key(a.Name), names.Key(b.Name)) })
		all.Heroes = all.Heroes[:min(len(all.Heroes), query.Limit)]
	}
	// Each idle node speaks of the catacomb that it would open next.
	if played := slices.DeleteFunc(slices.Clone(all.Catacombs), func(z wire.ZoneInfo) bool { return z.Heroes == 0 }); len(played) > 0 {
		all.Catacombs = played
	} else {
		all.Catacombs = all.Catacombs[:min(1, len(all.Catacombs))]
	}
	return all
}
