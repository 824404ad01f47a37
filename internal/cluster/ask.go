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

// A call is one query that has been sent to every world. The gateway's mutex guards it.
type call struct {
	waitingFor []wire.NodeID
	answers    []nodeAnswer
	done       chan struct{}
}

type nodeAnswer struct {
	*wire.Answer
	node wire.NodeID
}

// addAnswer does nothing on a nil call, because an answer may arrive after its caller has given up.
func (c *call) addAnswer(from wire.NodeID, answer *wire.Answer) {
	if c != nil && slices.Contains(c.waitingFor, from) {
		c.answers = append(c.answers, nodeAnswer{Answer: answer, node: from})
		c.stopWaitingFor(from)
	}
}

// stopWaitingFor removes a node from those that have yet to answer, and finishes the call if none is left.
func (c *call) stopWaitingFor(node wire.NodeID) {
	if len(c.waitingFor) == 0 {
		return
	}
	c.waitingFor = slices.DeleteFunc(c.waitingFor, func(id wire.NodeID) bool { return id == node || node == everyNode })
	if len(c.waitingFor) == 0 {
		close(c.done)
	}
}

// askAllWorlds sends a query to each world, and returns the answers in order of node ID. It fails if no world answers.
func (g *Gateway) askAllWorlds(ctx context.Context, queryFor func(wire.NodeID) wire.Query) ([]nodeAnswer, error) {
	id := wire.NewID()
	c := &call{done: make(chan struct{})}
	g.mu.Lock()
	if g.member.conn.IsConnected() {
		for _, world := range g.member.peers(worldRole) {
			p := g.member.pipeTo(world.ID)
			if p == nil {
				continue
			}
			query := queryFor(world.ID)
			// Only the first world is asked to pass a reload on to the other gateways.
			relaysReload := query.Op == wire.Reload && c.waitingFor == nil
			p.push(item{Call: id, Query: &query, Reload: relaysReload})
			c.waitingFor = append(c.waitingFor, world.ID)
		}
	}
	asked := len(c.waitingFor) > 0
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

// timeUntilAdopted returns how much longer the zones of a lost node may be without an owner.
func (g *Gateway) timeUntilAdopted() time.Duration {
	g.mu.Lock()
	defer g.mu.Unlock()
	return time.Until(g.adoptedBy)
}

// Ask implements wire.World. It asks every world, and merges their answers into one.
func (g *Gateway) Ask(ctx context.Context, query wire.Query) (wire.Answer, error) {
	for {
		// A zone that is moving to another node would miss the query, so all but a health check wait for the move.
		if wait := g.timeUntilAdopted(); wait > 0 && query.Op != wire.GetHealth {
			if !sleep(ctx, wait) {
				return wire.Answer{}, context.Cause(ctx)
			}
		}
		queryFor, err := g.queryPerNode(ctx, query)
		if err != nil {
			return wire.Answer{}, err
		}
		answers, err := g.askAllWorlds(ctx, queryFor)
		if query.Op == wire.GetHealth && len(answers) > 0 {
			// One answer is enough for a health check. Otherwise one silent world would make a load balancer reject
			// every gateway.
			err = nil
		}
		answer := mergeAnswers(answers, query)
		// If a node was lost during the query, the named hero may be in one of its zones, so the query is repeated.
		mayHaveMissedHero := query.Name != "" && len(answer.Heroes) == 0 && g.timeUntilAdopted() > 0
		if err != nil || !mayHaveMissedHero {
			return answer, err
		}
	}
}

// queryPerNode returns a function that gives each node's version of a query. The versions differ only for a reseed with
// a chosen seed: if any catacomb is occupied, only one node gets the seed.
func (g *Gateway) queryPerNode(ctx context.Context, query wire.Query) (func(wire.NodeID) wire.Query, error) {
	var chosen wire.NodeID
	if query.Op == wire.Reseed && query.Seed != nil {
		overviews, err := g.askAllWorlds(ctx, func(wire.NodeID) wire.Query { return wire.Query{Op: wire.GetOverview} })
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(overviews, func(a nodeAnswer) bool { return a.Catacombs[0].Heroes > 0 }); i >= 0 {
			chosen = overviews[i].node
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

func mergeAnswers(answers []nodeAnswer, query wire.Query) (all wire.Answer) {
	for _, a := range answers {
		all.Count += a.Count
		all.Running += a.Running
		all.Queue += a.Queue
		all.Lag = max(all.Lag, a.Lag)
		all.Heroes = append(all.Heroes, a.Heroes...)
		all.Catacombs = append(all.Catacombs, a.Catacombs...)
		all.Refusal = cmp.Or(all.Refusal, a.Refusal)
		all.Rollback = cmp.Or(all.Rollback, a.Rollback)
		all.SaveError = cmp.Or(all.SaveError, a.SaveError)
		all.Nodes = append(all.Nodes, wire.NodeInfo{ID: a.node, Players: a.Count, Zones: a.Running})
	}
	if query.Op == wire.Who {
		slices.SortFunc(all.Heroes, func(a, b wire.OnlineHero) int { return strings.Compare(names.Key(a.Name), names.Key(b.Name)) })
		all.Heroes = all.Heroes[:min(len(all.Heroes), query.Limit)]
	}
	// A node with no players reports the catacomb that it would open next. One of those is kept only if none is
	// occupied.
	occupied := slices.DeleteFunc(slices.Clone(all.Catacombs), func(z wire.ZoneInfo) bool { return z.Heroes == 0 })
	if len(occupied) > 0 {
		all.Catacombs = occupied
	} else {
		all.Catacombs = all.Catacombs[:min(1, len(all.Catacombs))]
	}
	return all
}
