package cluster

import (
	"context"
	"errors"
	"sync"
	"time"

	"catacomb/internal/wire"
)

// A Gateway is the world as one machine's sessions see it. It keeps each hero attached to the node that has their zone,
// and attaches them to another when that node goes.
type Gateway struct {
	network *Network
	reload  func(world string) error
	// ctx ends when the gateway has stopped.
	ctx  context.Context
	stop context.CancelFunc
	// routeTasks counts the goroutines that are running a route's steps or releasing its hero.
	routeTasks sync.WaitGroup

	// mu guards the fields below and every route. It is also held to post to a link, so that posts never overlap.
	mu     sync.Mutex
	member *member
	routes map[int64]*route
	calls  map[int64]*call
	// handedOver is the set of worlds that have said that they are stopping cleanly.
	handedOver map[wire.NodeID]bool
	// adoptedBy is the time by which other nodes should have adopted the zones of the last world that was lost.
	adoptedBy time.Time
	// outage says why no world can be reached. It is empty while all is well.
	outage      string
	outageStart time.Time
	// outageAnnounced is true once the players have been told of the outage.
	outageAnnounced bool
}

const (
	// adoptionTime is how long the other nodes may take to adopt the zones of a lost one.
	adoptionTime = 1500 * time.Millisecond
	// announceOutageAfter keeps the players from being told of an outage as short as a node's restart.
	announceOutageAfter = 500 * time.Millisecond
)

// NewGateway joins the cluster as a gateway. The gateway calls reload when another node asks it to read its files
// again.
func (n *Network) NewGateway(ctx context.Context, reload func(world string) error) (*Gateway, error) {
	g := &Gateway{
		network:    n,
		reload:     reload,
		routes:     make(map[int64]*route),
		calls:      make(map[int64]*call),
		handedOver: make(map[wire.NodeID]bool),
	}
	g.ctx, g.stop = context.WithCancel(context.Background())
	return g, g.join(ctx)
}

func (g *Gateway) join(ctx context.Context) error {
	m := g.network.newMember(gatewayRole)
	m.onFrame = g.receive
	m.onPeerLost = g.handleLostNode
	m.onLeaseCheck = func(err error) { g.updateOutage(m, err) }
	if err := m.join(ctx); err != nil {
		return err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.member = m
	return nil
}

func (g *Gateway) currentMember() *member {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.member
}

// Run keeps the gateway in the cluster until ctx ends, and joins again if its lease is revoked. The sessions must end,
// or be suspended, before ctx does.
func (g *Gateway) Run(ctx context.Context) {
	defer g.stop()
	go g.network.purgeDeletedLeases(g.ctx)
	for {
		m := g.currentMember()
		err := m.run(ctx)
		if err == nil {
			g.leave(m)
			return
		}
		g.network.config.Log.Error("this gateway starts again", "cause", err)
		m.leave()
		g.handleLostNode(everyNode)
		for g.join(ctx) != nil {
			g.updateOutage(m, err)
			if !sleep(ctx, renewEvery) {
				return
			}
		}
	}
}

// leave waits a short time for the routes to close and for the worlds to hear of it, and then leaves the cluster.
func (g *Gateway) leave(m *member) {
	timeout := time.AfterFunc(2*callTimeout, g.stop)
	defer timeout.Stop()
	if g.suspendRoutes() {
		// The answers come after all that the worlds have sent to those heroes. If there is no answer, nothing more can be done.
		_, _ = g.Ask(g.ctx, wire.Query{Op: wire.GetHealth})
		g.stop()
	}
	g.routeTasks.Wait()
	m.drain()
	m.leave()
}

// suspendRoutes asks the worlds to keep the heroes of suspended sessions in play until the next gateway attaches them.
// It reports whether there are any.
func (g *Gateway) suspendRoutes() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, r := range g.routes {
		if r.node != 0 {
			g.forward(r, r.node, wire.Request{Op: wire.Detach, KeepPresent: true})
		}
	}
	return len(g.routes) > 0
}

// updateOutage tells the players when no world can be reached, and when one can be again.
func (g *Gateway) updateOutage(m *member, err error) {
	outage := ""
	if err != nil {
		outage = "NATS cannot be reached"
	} else if len(m.peers(worldRole)) == 0 {
		outage = "no world node is running"
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if outage != g.outage {
		g.network.config.Log.Warn("the gateway's view of the cluster has changed", "trouble", outage, "error", err)
	}
	if g.outage == "" {
		g.outageStart = time.Now()
	}
	g.outage = outage
	isPaused := outage != "" && time.Since(g.outageStart) >= announceOutageAfter
	if isPaused != g.outageAnnounced {
		g.outageAnnounced = isPaused
		for _, r := range g.routes {
			r.setPaused(isPaused)
		}
	}
}

// Send implements wire.World.
func (g *Gateway) Send(_ context.Context, link *wire.Link, request wire.Request) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	r := g.routes[link.ID]
	if r == nil && request.Op == wire.Attach {
		r = &route{link: link}
		g.routes[link.ID] = r
		r.setPaused(g.outageAnnounced)
	}
	switch {
	case r == nil:
		return errors.New("no hero is attached to this link")
	case request.Op == wire.Detach:
		g.closeRoute(r, request)
		return nil
	case request.Hero != nil:
		r.hero = *request.Hero
	}
	r.pending = &request
	mayChangeNode := request.Op == wire.Enter || request.Op == wire.Return
	if r.isRouting || r.node == 0 || mayChangeNode {
		g.startRouting(r)
	} else {
		g.forward(r, r.node, request)
	}
	return nil
}

// forward sends a request to a node. The caller must hold g.mu.
func (g *Gateway) forward(r *route, node wire.NodeID, request wire.Request) {
	g.member.pipeTo(node).push(item{Link: r.link.ID, Hero: r.link.Hero, Request: &request})
}

// receive handles a frame from a world.
func (g *Gateway) receive(from wire.NodeID, f *frame) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, it := range f.Items {
		switch r := g.routes[it.Link]; {
		case it.Answer != nil:
			g.calls[it.Call].addAnswer(from, it.Answer)
		case it.HandOver:
			g.handedOver[from] = true
		case it.Reload:
			go func() {
				if err := g.reload(it.World); err != nil {
					g.network.config.Log.Error("reload failed", "error", err)
				}
			}()
		case r == nil:
			// The item is for a connection that has closed.
		case it.Delivery != nil:
			r.deliver(from, *it.Delivery)
		case it.Drop != "":
			r.link.Drop(it.Drop)
		}
	}
}

// everyNode stands for all the nodes. A gateway that loses its own lease has lost every world at once.
const everyNode wire.NodeID = -1

// handleLostNode stops waiting for a node that has gone, and starts to find a new node for each of its heroes.
func (g *Gateway) handleLostNode(node wire.NodeID) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.adoptedBy = time.Now().Add(adoptionTime)
	for _, c := range g.calls {
		c.stopWaitingFor(node)
	}
	for _, r := range g.routes {
		wasOnNode := r.node != 0 && (r.node == node || node == everyNode)
		if !wasOnNode {
			continue
		}
		r.node = 0
		if r.wasAttached && !g.handedOver[node] {
			r.nodeCrashed = true
		}
		r.abortStep()
		g.startRouting(r)
	}
	delete(g.handedOver, node)
}
